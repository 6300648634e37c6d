//! The one way from a written type to its meaning, and the one way back.

use super::lookup::{Lookup, Symbols};
use super::types::{Primitive, Type, TypeKind};
use super::written::{Suffix, WrittenType};
use crate::syntax::TypeLimit;

/// Where a type is written.
#[derive(Clone, Copy)]
pub(super) struct Setting<'s, 'a> {
    pub scope: &'s str,
    /// Inside a template, its parameters and what each stands for.
    pub parameters: &'s [String],
    pub arguments: &'s [Type<'a>],
}

impl<'a> Symbols<'a> {
    /// What a type means in `scope`, a namespace or a class.
    pub fn resolve(&self, written: &WrittenType, scope: &str) -> Type<'a> {
        self.resolve_in(written, Setting { scope, parameters: &[], arguments: &[] })
    }

    pub(super) fn resolve_in(&self, written: &WrittenType, setting: Setting<'_, 'a>) -> Type<'a> {
        let name = written.name.as_str();
        let is_too_long = written.suffixes.len() > TypeLimit::SUFFIXES;
        if is_too_long {
            self.note_limit(TypeLimit::Suffixes);
        } else if written.is_too_deep() {
            self.note_limit(TypeLimit::TemplateDepth);
        }
        let mut is_const = written.is_const;
        let mut kind = if written.is_auto() || name.is_empty() || is_too_long {
            return Type { is_const, kind: TypeKind::Unstated, reference: written.reference };
        } else if let Some(primitive) = Primitive::named(name) {
            TypeKind::Primitive(primitive)
        } else if let Some(index) = setting.parameters.iter().position(|parameter| parameter == name) {
            let argument = setting.arguments.get(index).cloned().unwrap_or(TypeKind::Unstated.into());
            is_const |= argument.is_const;
            argument.kind
        } else {
            let arguments = written.arguments.iter().map(|argument| self.resolve_in(argument, setting)).collect();
            match self.type_named(setting.scope, name) {
                Lookup::Found(symbol) => TypeKind::Declared { symbol, arguments },
                Lookup::Absent | Lookup::Unknown => {
                    TypeKind::Undeclared { path: name.trim_start_matches("::").to_owned(), arguments }
                }
            }
        };
        for suffix in &written.suffixes {
            kind = match suffix {
                Suffix::Handle => TypeKind::Handle { object: Box::new(kind), is_const: false },
                Suffix::ConstHandle => TypeKind::Handle { object: Box::new(kind), is_const: true },
                Suffix::Array => TypeKind::Array(Box::new(kind)),
            };
        }
        Type { is_const, kind, reference: written.reference }
    }

    /// The type with this full path.
    pub fn global_type(&self, path: &str) -> Type<'a> {
        self.resolve(&WrittenType::named(path), "")
    }

    /// A global template with these arguments, if it is declared.
    pub fn instance_of(&self, template: &str, arguments: Vec<Type<'a>>) -> Option<Type<'a>> {
        Some(TypeKind::Declared { symbol: self.global_type(template).declaration()?, arguments }.into())
    }

    /// How to write a type so that it means the same inside `namespace`.
    pub fn spell(&self, ty: &Type<'_>, namespace: &str) -> WrittenType {
        let meaning = |written: &str| self.type_named(namespace, written).found().map(|symbol| symbol.path());
        ty.write(&|path| {
            let short = path.rsplit("::").next().unwrap_or_default();
            if namespace.is_empty() {
                path
            } else if meaning(short).is_some_and(|meant| meant == path) {
                short.to_owned()
            } else if meaning(&path).is_some_and(|meant| meant != path) {
                format!("::{path}")
            } else {
                path
            }
        })
    }
}
