//! The event or delegate that a lambda is bound to, where that is a field of an object.

use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::Types;
use crate::symbols::{self, Ancestors, ItemKind, Type, WrittenType};
use crate::syntax::ast::{Declarator, Member, View, text_of};
use crate::syntax::{Kind, Node};

/// `Button.OnClicked`, `this.OnClicked` or `OnClicked`.
#[derive(Clone, Debug)]
pub(crate) struct BoundMember<'t> {
    /// The expression before the dot. There is none for `this`.
    pub object: Option<Node<'t>>,
    /// The class of the object, spelt for the function's namespace.
    pub class: WrittenType,
    pub name: &'t str,
    /// The type of the field. There is none if no source declares the field.
    pub(super) ty: Option<Type<'t>>,
    pub(super) is_private: bool,
    /// Whether the object is known to be valid for as long as script can reach it.
    pub(super) stays_valid: bool,
    /// The name of the function that binds the lambda, unless that is a method.
    pub(super) free_function: Option<&'t str>,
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
        let class = match object {
            Some(object) => types.of(object)?,
            None => cx.this_type()?,
        };
        if class.is_const || !cx.is_handle(&class) {
            return None;
        }
        let ancestors = cx.ancestors(&class);
        let field = field_named(cx, &ancestors, name);
        if may_be_accessor(cx, &ancestors, name, field.is_some()) {
            return None;
        }
        let ty = field.as_ref().and_then(|field| match &field.symbol.item.kind {
            ItemKind::Variable(written) => Some(cx.file.symbols.resolve_for(field, written)),
            _ => None,
        });
        Some(Self {
            object,
            class: cx.spell(&class.bare()),
            name,
            ty,
            is_private: field.is_some_and(|field| field.symbol.has_word("private") && !field.symbol.has_word("access")),
            stays_valid: stays_valid(&ancestors),
            free_function: cx.place.class.is_none().then(|| cx.place.name()),
        })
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
fn stays_valid(ancestors: &Ancestors<'_>) -> bool {
    if ancestors.undeclared.is_some() {
        return false;
    }
    let is_from_engine = |ty: &&Type<'_>| ty.declaration().is_some_and(|class| !class.is_from_script());
    let nearest_from_engine = ancestors.declared.iter().find(is_from_engine);
    nearest_from_engine.is_some_and(|ty| ty.is_named("UObject"))
        || ancestors.declared.iter().any(|ty| ty.is_named("UWidget"))
}

/// Whether an event is a local or a field of a struct, and so is the member of no object.
pub(super) fn is_outside_objects<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, event: Node<'t>) -> bool {
    let Some(access) = Member::of(event) else {
        // A parameter may be any event, as the engine passes every struct by reference.
        let is_local = |&id: &VariableId| {
            let variable = &cx.scopes.variables[id];
            Declarator::of(variable.declaration).is_some() && !variable.is_reference()
        };
        return matches!(cx.scopes.meaning(event), [only] if is_local(only));
    };
    let Some(class) = access.object().and_then(|object| types.of(object)) else { return false };
    let is_struct = class.declaration().is_some_and(|symbol| symbol.class().is_some_and(|class| class.is_struct));
    is_struct && field_named(cx, &cx.ancestors(&class), text_of(access.member())).is_some()
}
