use std::sync::Arc;

use super::place::Place;
use super::scopes::Scopes;
use super::symbols::{Item, ItemKind, Suffix, Symbols, Type};
use crate::options::{Options, Target};
use crate::syntax::Conditions;
use crate::text::Lines;

/// What is known about a file before any function is analysed.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub text: &'a str,
    pub lines: &'a Lines,
    pub conditions: &'a Conditions,
    pub symbols: &'a Symbols<'a>,
    pub options: &'a Options,
}

/// One function of that file.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a, 't> {
    pub file: File<'a>,
    pub place: &'a Place<'t>,
    pub scopes: &'a Scopes<'t>,
}

impl Context<'_, '_> {
    pub fn is_unreal(&self) -> bool {
        self.file.options.target == Target::Unreal
    }

    /// The declaration of what `this` is.
    pub fn own_class(&self) -> Option<Arc<Item>> {
        self.file.symbols.declaration(&self.place.this_type()?)
    }

    /// Resolves a type that is written in this function.
    pub fn resolve(&self, written: &Type) -> Type {
        // Only plain AngelScript declares types inside a class.
        let scope = if self.is_unreal() { self.place.namespace.clone() } else { self.place.scope() };
        self.file.symbols.resolve(written, &scope)
    }

    /// Spells a resolved type for code in the function's namespace.
    pub fn spell(&self, resolved: &Type) -> Type {
        self.file.symbols.spell(resolved, &self.place.namespace)
    }

    /// Spells a type that is written in this function for code outside its class.
    pub fn respell(&self, written: Type) -> Type {
        if self.is_unreal() || self.place.class.is_none() { written } else { self.spell(&self.resolve(&written)) }
    }

    /// Whether a variable of this resolved type refers to an object, rather than holding a value.
    pub fn is_handle(&self, ty: &Type) -> bool {
        if !self.is_unreal() || ty.is_primitive() || !ty.arguments.is_empty() {
            return ty.is_explicit_handle();
        }
        match self.file.symbols.declaration(ty) {
            Some(item) => matches!(&item.kind, ItemKind::Class(class) if !class.is_struct),
            None => matches!(ty.unreal_prefix(), Some('A' | 'I' | 'U')),
        }
    }

    /// The type of a copy that may be changed. On a handle `const` is about the object, so it stays.
    pub fn copy_of(&self, ty: &Type) -> Type {
        let mut copy = ty.clone().without_reference();
        if let Some(last @ Suffix::ConstHandle) = copy.suffixes.last_mut() {
            *last = Suffix::Handle;
        }
        // In plain AngelScript a reference parameter may be to something that can only be held by a handle.
        if !self.is_unreal() && ty.reference.is_some() && copy.suffixes.is_empty() {
            let declaration = self.file.symbols.declaration(&self.resolve(&copy));
            if declaration.is_some_and(|item| item.class().is_some_and(|class| class.is_abstract)) {
                copy.suffixes.push(Suffix::Handle);
            }
        }
        copy.is_const = ty.is_const && self.is_handle(&self.resolve(&copy));
        copy
    }

    /// Whether two resolved types are one, however they are spelt.
    pub fn are_same(&self, a: &Type, b: &Type) -> bool {
        let arguments_agree = |(a, b): (&Type, &Type)| a.is_const == b.is_const && self.are_same(a, b);
        let (a, b) = (self.canonical(a), self.canonical(b));
        (&a.name, &a.suffixes, a.arguments.len()) == (&b.name, &b.suffixes, b.arguments.len())
            && a.arguments.iter().zip(&b.arguments).all(arguments_agree)
    }

    /// One spelling for each type. In UE-Angelscript `float` is 64 bits wide, unless a project turns that off.
    pub fn canonical(&self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        if !self.is_unreal() {
            if let Some(ItemKind::Typedef(alias)) = self.file.symbols.declaration(&ty).as_deref().map(|item| &item.kind)
            {
                ty.name.clone_from(&alias.name);
            }
            if let Some(at) = ty.suffixes.iter().rposition(|&suffix| suffix == Suffix::Array) {
                let element =
                    Type { is_const: false, reference: None, suffixes: ty.suffixes[..at].to_vec(), ..ty.clone() };
                ty = Type {
                    name: "array".into(),
                    arguments: vec![element],
                    suffixes: ty.suffixes.split_off(at + 1),
                    ..ty
                };
            }
        }
        let name = match ty.name.as_str() {
            "int32" => "int",
            "uint32" => "uint",
            "double" => "float64",
            "float" if self.is_unreal() => "float64",
            "float" => "float32",
            _ => return ty,
        };
        Type { name: name.to_owned(), ..ty }
    }
}
