//! What a call, an index or a member access does to its object and its arguments.

use super::effect::{Change, Effect};
use super::values::{Transfer, Values};
use crate::analysis::algorithms::Access;
use crate::analysis::typing::callees::{CalleeKind, Overload};
use crate::analysis::typing::conversion::Match;
use crate::analysis::typing::resolved_call::{ResolvedCall, Slot, value_of};
use crate::symbols::{ItemKind, Member, Origin, Type};
use crate::syntax::ast::{self, Call, Unary, View, text_of};
use crate::syntax::{Field, Kind, Node};

/// `argument` comes with its name. `call` may also be an index expression or a declarator.
pub(super) fn argument<'a>(values: Values<'_, '_, 'a>, argument: Node<'a>, call: Node<'a>) -> Change {
    let value = value_of(argument);
    if let Some(change) = by_algorithm(values, value, call) {
        return change;
    }
    let call = values.inference.resolve_call(call);
    let Some(index) = call.index_of(argument) else { return Change::Unknown };
    if let Some(change) = given_to_call(values, &call, index) {
        return change;
    }
    match &call.kind {
        CalleeKind::Constructor(ty) if call.arguments.len() == 1 && values.has_type(value, ty) => {
            values.given_to(value, ty, Transfer::Copy)
        }
        CalleeKind::Constructor(ty) if values.hides_no_operators(ty) => values.read_or_handle_taken(value),
        _ => Change::Unknown,
    }
}

/// What an algorithm does to a value that is its container.
fn by_algorithm<'a>(values: Values<'_, '_, 'a>, value: Node<'a>, call: Node<'a>) -> Option<Change> {
    let algorithm =
        values.inference.algorithm(Call::of(call)?).filter(|algorithm| algorithm.receiver.contains(value))?;
    Some(match algorithm.kind.access() {
        Access::Changes => Change::Yes,
        Access::Visits if algorithm.changes_receiver => Change::Likely,
        Access::Visits | Access::Reads => values.read(value),
    })
}

/// The most that the overloads do to the argument with this index. `None` if no declared overload could take it.
pub(super) fn given_to_call<'a>(values: Values<'_, '_, 'a>, call: &ResolvedCall<'a>, index: usize) -> Option<Change> {
    let value = value_of(call.arguments[index]);
    let mut changes = Vec::new();
    for candidate in &call.candidates {
        if !candidate.lines_up() && !candidate.slots.contains(&Slot::UnknownName) {
            continue;
        }
        let wanted = values.inference.type_wanted_for(candidate, index).filter(Type::is_stated);
        let Some(wanted) = wanted else {
            changes.push(Change::Unknown);
            continue;
        };
        if values.inference.match_of_argument(value, &wanted) != Match::Impossible {
            let transfer = if is_built_in(&candidate.overload) { Transfer::Copy } else { Transfer::ByValue };
            changes.push(values.given_to(value, &wanted, transfer));
        }
    }
    if call.may_be_hidden {
        changes.push(Change::Unknown);
    }
    // Nobody takes a number by reference only to read it.
    if changes == [Change::Likely] && values.inference.of(value).is_some_and(|ty| ty.primitive().is_some()) {
        return Some(Change::Yes);
    }
    changes.into_iter().max()
}

/// `user` is `value.Member`, `value.Method(...)`, `value[...]` or `value(...)`.
pub(super) fn accessed<'a>(values: Values<'_, '_, 'a>, value: Node<'a>, user: Node<'a>) -> Effect {
    if values.is_handle(value) {
        return Change::No.into();
    }
    // A value of an unknown type may be a handle, so no more than this is certain.
    let Some(ty) = values.inference.of(value) else { return Change::Unknown.into() };
    if let Some(access) = ast::Member::of(user) {
        return accessed_member(values, value, &ty, access);
    }
    if let Some(change) = by_algorithm(values, value, user) {
        return change.into();
    }
    let unknown = Effect { change: Change::Unknown, gives_part: user.is(Kind::IndexExpression) };
    effect_on_receiver(values, value, &values.inference.resolve_call(user), Some(user)).unwrap_or(unknown)
}

fn accessed_member<'a>(values: Values<'_, '_, 'a>, value: Node<'a>, ty: &Type<'a>, access: ast::Member<'a>) -> Effect {
    let name = text_of(access.member());
    let names = values.inference.names;
    let members = names.members_for(ty, name).unwrap_or_default();
    let is_field = |member: &Member<'a>| matches!(member.symbol.kind, ItemKind::Variable(_));
    let has_setter = || !members.iter().all(is_field) || !names.setters_of(ty, name).is_empty();
    if is_assigned(access.node) && has_setter() {
        return Effect { change: Change::Yes, gives_part: true };
    }
    let effects = members.iter().map(|member| match member.symbol.kind {
        ItemKind::Variable(_) => Effect::PART,
        ItemKind::Function { is_property: true, .. } => effect_of_method(values, value, member, Some(access.node)),
        _ => Effect { change: Change::Unknown, gives_part: true },
    });
    // An engine's member that no source declares is a field or a const getter.
    effects.reduce(Effect::max).unwrap_or(Effect { change: values.read(value), gives_part: true })
}

/// What a call does to the value that it is called on. `None` if no overload is declared.
pub(super) fn effect_on_receiver<'a>(
    values: Values<'_, '_, 'a>,
    value: Node<'a>,
    call: &ResolvedCall<'a>,
    user: Option<Node<'a>>,
) -> Option<Effect> {
    // What the built-in declarations say of a method is more exact than what generated ones say.
    let has_built_in = call.candidates.iter().any(|it| is_built_in(&it.overload) && it.lines_up());
    let overloads = call.overloads().filter(|it| !has_built_in || is_built_in(it) || it.is_from_script());
    let effects = overloads.map(|overload| match overload {
        Overload::Declared { member, signature, takes_receiver: true } => {
            let wanted = values.cx.file.symbols.resolve_for(member, &signature.parameters[0].ty);
            values.given_to(value, &wanted, Transfer::ByValue).into()
        }
        Overload::Declared { member, .. } => effect_of_method(values, value, member, user),
        Overload::Lambda(_) => Change::No.into(),
    });
    let of_hiding_method = call.may_be_hidden.then_some(Change::Unknown.into());
    effects.chain(of_hiding_method).reduce(Effect::max)
}

/// What one method, getter or operator does to its object. `user` is the expression that calls it.
fn effect_of_method<'a>(
    values: Values<'_, '_, 'a>,
    value: Node<'a>,
    method: &Member<'a>,
    user: Option<Node<'a>>,
) -> Effect {
    let symbol = method.symbol;
    // Calling a delegate does not change it.
    if symbol.delegate_kind().is_some() {
        return Change::No.into();
    }
    let Some(signature) = symbol.item.signature() else { return Change::Unknown.into() };
    let gives_reference = signature.result.reference.is_some();
    if symbol.origin() != Origin::BuiltIn {
        if symbol.is_const_method() {
            return values.read(value).into();
        }
        // People leave `const` off, so such a method is not known to change anything.
        let is_accessor = user.is_some_and(|user| !user.is(Kind::CallExpression));
        return Effect { change: Change::Unknown, gives_part: gives_reference && is_accessor };
    }
    if gives_reference {
        Effect::PART
    } else if symbol.is_const_method() {
        // The engine may give an element by const reference where the declaration has a plain `T`.
        let element = method.argument_for(&signature.result);
        Effect { change: Change::No, gives_part: element.is_some_and(|ty| !values.purity.is_pure(ty)) }
    } else if user.is_some_and(|user| user.parent_if(Kind::ExpressionStatement).is_some()) {
        Change::Yes.into()
    } else {
        Change::Unknown.into()
    }
}

/// Whether an expression is what an assignment, `++` or `--` writes to, with or without `@`.
fn is_assigned(target: Node<'_>) -> bool {
    let mut target = target.with_parentheses();
    if let Some(unary) = Unary::around(target)
        && text_of(unary.operator()) == "@"
    {
        target = unary.node.with_parentheses();
    }
    target.parent_if(Kind::UpdateExpression).is_some()
        || (target.role() == Field::Left && target.parent_if(Kind::AssignmentExpression).is_some())
}

fn is_built_in(overload: &Overload<'_>) -> bool {
    overload.member().is_some_and(|member| member.symbol.origin() == Origin::BuiltIn)
}
