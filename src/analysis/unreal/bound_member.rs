//! The object, and the field of it, that a lambda is bound to.

use super::site::Site;
use super::usage::Usage;
use crate::analysis::context::Context;
use crate::analysis::typing::Types;
use crate::symbols::{self, Ancestors, ItemKind, Type, WrittenType};
use crate::syntax::ast::{Member, View, text_of};
use crate::syntax::{Kind, Node};

/// The `Button` of `Button.OnClicked`. A closure remembers it, to ask later whether it is still bound there.
#[derive(Clone, Debug)]
pub(crate) struct Source<'t> {
    /// There is none for `this`.
    pub object: Option<Node<'t>>,
    /// Spelt for the function's namespace.
    pub class: WrittenType,
    /// Whether the object is known to be valid for as long as script can reach it.
    pub(super) stays_valid: bool,
    /// Whether the expression is a variable or a chain of fields, so that reading it again runs no code.
    pub(super) is_variable: bool,
}

/// `Button.OnClicked`, `this.OnClicked` or `OnClicked`.
#[derive(Clone, Debug)]
pub(crate) struct BoundMember<'t> {
    pub source: Source<'t>,
    pub name: &'t str,
    /// The name, and then any fields of structs inside it, as in `Data.OnHit`.
    pub path: String,
    /// The type of the field. There is none if no source declares the field.
    pub(super) ty: Option<Type<'t>>,
    pub(super) is_private: bool,
    /// The name of the function that binds the lambda, unless that is a method.
    free_function: Option<&'t str>,
}

impl<'t> Source<'t> {
    /// There is none unless a weak pointer can hold the object.
    pub(super) fn of(cx: &Context<'_, 't>, types: &Types<'_, 't>, object: Option<Node<'t>>) -> Option<Self> {
        let class = class_of(cx, types, object)?;
        // In some engines `TWeakObjectPtr<UObject>` has no `Get()`.
        if class.is_const || !cx.is_handle(&class) || class.is_named("UObject") {
            return None;
        }
        let is_field = |object| {
            BoundMember::of(cx, types, object).is_some_and(|field| field.ty.is_some() && field.source.is_variable)
        };
        let is_variable = object.is_none_or(|object| !cx.scopes.meaning(object).is_empty() || is_field(object));
        Some(Self {
            object,
            class: cx.spell(&class.bare()),
            stays_valid: stays_valid(&cx.ancestors(&class)),
            is_variable,
        })
    }

    /// Whether a binding must first put the object in a local, rather than name it twice.
    pub fn needs_local(&self, site: &Site<'t>) -> bool {
        self.object.is_some() && (!self.is_variable || site.may_change_variables())
    }
}

fn class_of<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, object: Option<Node<'t>>) -> Option<Type<'t>> {
    match object {
        Some(object) => types.of(object),
        None => cx.this_type(),
    }
}

impl<'t> BoundMember<'t> {
    /// There is none for a local, a field of a struct, a property accessor, or an object of unknown class.
    pub(super) fn of(cx: &Context<'_, 't>, types: &Types<'_, 't>, expression: Node<'t>) -> Option<Self> {
        let (object, name) = match Member::of(expression) {
            Some(access) => (Some(access.object()?), text_of(access.member())),
            None if expression.is(Kind::Identifier) && cx.scopes.meaning(expression).is_empty() => {
                (None, expression.text())
            }
            None => return None,
        };
        let object = object.filter(|object| !object.is(Kind::This));
        let source = Source::of(cx, types, object)?;
        let ancestors = cx.ancestors(&class_of(cx, types, object)?);
        let field = field_named(cx, &ancestors, name);
        if may_be_accessor(cx, &ancestors, name, field.is_some()) {
            return None;
        }
        let ty = field.as_ref().and_then(|field| match &field.symbol.item.kind {
            ItemKind::Variable(written) => Some(cx.file.symbols.resolve_for(field, written)),
            _ => None,
        });
        Some(Self {
            source,
            name,
            path: name.to_owned(),
            ty,
            is_private: field.is_some_and(|field| field.symbol.has_word("private") && !field.symbol.has_word("access")),
            free_function: cx.place.class.is_none().then(|| cx.place.name()),
        })
    }

    /// As [`Self::of`], and also for a field of a struct that is such a member. That tells which event is meant, but
    /// proves nothing about its copies.
    pub(super) fn inside_structs(
        cx: &Context<'_, 't>,
        types: &Types<'_, 't>,
        mut expression: Node<'t>,
    ) -> Option<Self> {
        let mut fields = String::new();
        loop {
            if let Some(member) = Self::of(cx, types, expression) {
                return Some(Self { path: format!("{}{fields}", member.name), ..member });
            }
            let access = Member::of(expression)?;
            let name = text_of(access.member());
            expression = access.object()?;
            let outer = types.of(expression).filter(|ty| !cx.is_handle(ty))?;
            field_named(cx, &cx.ancestors(&outer), name)?;
            fields = format!(".{name}{fields}");
        }
    }

    /// Whether an `access` rule may let the binding function reach the field, and not the code generated beside it.
    pub fn may_be_out_of_reach(&self, usage: &Usage<'t>) -> bool {
        self.free_function.is_some_and(|function| usage.is_named_as_value(function))
    }
}

fn field_named<'t>(cx: &Context<'_, 't>, ancestors: &Ancestors<'t>, name: &str) -> Option<symbols::Member<'t>> {
    let members = cx.file.symbols.members(ancestors, name).found()?;
    members.into_iter().find(|member| matches!(member.symbol.kind, ItemKind::Variable(_)))
}

/// An accessor can store a delegate anywhere. Some engines need no `property` after one, but a field then wins.
fn may_be_accessor<'t>(cx: &Context<'_, 't>, ancestors: &Ancestors<'t>, name: &str, has_field: bool) -> bool {
    for prefix in ["Get", "Set"] {
        let accessor = format!("{prefix}{name}");
        let methods = cx.file.symbols.members(ancestors, &accessor).found().unwrap_or_default();
        let is_accessor = if has_field {
            methods.iter().any(|method| method.symbol.is_from_script() && method.symbol.is_property())
        } else {
            !methods.is_empty() || !cx.globals(&accessor).is_empty()
        };
        if is_accessor {
            return true;
        }
    }
    false
}

/// The engine destroys actors, components, ability tasks and more while script still holds them. Such an object can
/// raise events after a weak pointer to it has turned null. Only plain objects and widgets are known not to.
pub(super) fn stays_valid(ancestors: &Ancestors<'_>) -> bool {
    if ancestors.undeclared.is_some() {
        return false;
    }
    let is_from_engine = |ty: &&Type<'_>| ty.declaration().is_some_and(|class| !class.is_from_script());
    let nearest_from_engine = ancestors.declared.iter().find(is_from_engine);
    nearest_from_engine.is_some_and(|ty| ty.is_named("UObject"))
        || ancestors.declared.iter().any(|ty| ty.is_named("UWidget"))
}

/// The statement that has to be split in two. A handle needs the closure after the call, and a source that is no
/// variable must be evaluated only once. `source` is there if the closure remembers one.
pub(crate) fn split_statement<'t>(site: &Site<'t>, source: Option<&Source<'t>>) -> Option<Node<'t>> {
    if site.handle().is_some() {
        return site.handle();
    }
    let object = source.filter(|source| source.needs_local(site))?.object?;
    object.ancestors().find(|node| node.is(Kind::ExpressionStatement))
}
