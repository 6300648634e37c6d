//! What each lambda is bound to, as far as its own function shows.

use super::site::{Delivery, Holder, Sink, Site};
use crate::analysis::captures::{Capture, CaptureMode};
use crate::analysis::context::Context;
use crate::analysis::scopes::{CaptureOrigin, VariableId};
use crate::analysis::typing::{Change, Overload, Types};
use crate::analysis::uses::{Argument, Position, position_of};
use crate::symbols::{DelegateKind, ItemKind, Type};
use crate::syntax::ast::{Call, Conditional, Declarator, Member, NamedArgument, View, last_name, text_of};
use crate::syntax::{Field, Kind, Node};

/// `System::TimerExists` finds the timers that these start.
const TIMERS: [&str; 3] = ["System::SetTimer", "System::SetTimerDelegate", "System::SetTimerForNextTickDelegate"];

pub(super) fn find<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Sink<'t>> {
    let is_statement = |expression: Node<'_>| {
        expression.parent_if(Kind::ExpressionStatement).is_some_and(|statement| statement.role() != Field::Initializer)
    };
    if let Some(binder) = &site.binder {
        let holder =
            holder(cx, types, binder.receiver).filter(|_| binder.handle.is_some() || is_statement(binder.call))?;
        return if binder.adds { Some(Sink::Event(holder)) } else { delegate(site, holder) };
    }
    let value = match site.at.position {
        Position::Argument(argument) if site.makes_delegate => argument.call.with_parentheses(),
        _ => site.at.value,
    };
    match position_of(value) {
        Position::Assigned(assignment) if is_statement(assignment.node) => {
            // The closure is made before the statement, and so on either branch of a `?:`.
            let is_certain = [value, site.at.value].iter().all(|&value| Conditional::outermost_around(value) == value);
            delegate(site, holder(cx, types, assignment.left().filter(|_| is_certain)?)?)
        }
        Position::Argument(argument) => of_argument(types, site, argument),
        _ => None,
    }
}

/// The engine may copy a delegate of its own.
fn delegate<'t>(site: &Site<'t>, holder: Holder<'t>) -> Option<Sink<'t>> {
    let delegate = site.at.delegate.as_ref()?.symbol;
    Some(Sink::Delegate(holder))
        .filter(|_| delegate.is_from_script() && delegate.delegate_kind() == Some(DelegateKind::Delegate))
}

fn of_argument<'t>(types: &Types<'_, 't>, site: &Site<'t>, argument: Argument<'t>) -> Option<Sink<'t>> {
    let call = Call::of(argument.call)?;
    let resolved = types.resolve_call(call.node);
    if TIMERS.iter().any(|timer| resolved.is_engine_function(timer)) {
        let later: Vec<_> = call.arguments().skip_while(|&other| other != argument.node).collect();
        let is_true =
            |other: Node<'_>| NamedArgument::of(other).and_then(NamedArgument::value).unwrap_or(other).text() == "true";
        let loops = later.get(2).is_some_and(|&other| is_true(other))
            || later.iter().any(|&other| other.text().starts_with("bLooping") && is_true(other));
        return Some(Sink::Timer { is_endless: loops && call.node.parent_if(Kind::ExpressionStatement).is_some() });
    }
    let is_function = |overload: &Overload<'_>| {
        overload.member().is_some_and(|member| member.symbol.is_from_script() && member.symbol.is_function())
    };
    let takes_delegate = site.makes_delegate || matches!(site.delivery, Delivery::Delegate(_));
    if resolved.candidates.is_empty() || !resolved.overloads().all(is_function) || !takes_delegate {
        return None;
    }
    let delegate = &site.at.delegate.as_ref()?.symbol.item.name;
    let mut parameters = Vec::new();
    for overload in resolved.overloads() {
        let function = overload.member()?.symbol;
        for (index, parameter) in function.item.signature()?.parameters.iter().enumerate() {
            if parameter.ty.unqualified_name() == delegate {
                parameters.push((function, index));
            }
        }
    }
    if parameters.is_empty() { None } else { Some(Sink::Call { function: last_name(call.callee()?), parameters }) }
}

/// `Name`, `this.Name` or `Object.Name`, if that is a field of an object whose class can be named.
pub(super) fn holder<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, field: Node<'t>) -> Option<Holder<'t>> {
    let (object, member) = match Member::of(field) {
        Some(access) => (Some(access.object()?).filter(|object| !object.is(Kind::This)), text_of(access.member())),
        None if field.is(Kind::Identifier) && cx.scopes.meaning(field).is_empty() => (None, field.text()),
        None => return None,
    };
    let class = match object {
        Some(object) => types.of(object)?,
        None => cx.this_type()?,
    };
    let ancestors = cx.ancestors(&class);
    let declared = |name: &str| cx.file.symbols.members(&ancestors, name).found().unwrap_or_default();
    let is_field = declared(member).iter().any(|found| matches!(found.symbol.kind, ItemKind::Variable(_)));
    let is_accessor =
        !is_field && declared(&format!("Get{member}")).iter().any(|getter| getter.symbol.is_from_script());
    if class.is_const || !cx.is_handle(&class) || is_accessor {
        return None;
    }
    let is_placed = |ty: &Type<'t>| ty.is_named("AActor") || ty.to_string().ends_with("Component");
    let is_destroyed_by_hand = ancestors.declared.iter().chain(&ancestors.undeclared).any(is_placed);
    let free_function = cx.place.class.is_none().then(|| cx.place.name());
    Some(Holder { object, class: cx.spell(&class.bare()), member, is_destroyed_by_hand, free_function })
}

/// Whether an event is a variable's own, or a field of a struct, and so is not the member of any object.
pub(super) fn has_no_holder<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, event: Node<'t>) -> bool {
    let Some(access) = Member::of(event) else {
        let is_value = |&id: &VariableId| {
            let variable = &cx.scopes.variables[id];
            // The fork passes every struct by reference.
            Declarator::of(variable.declaration).is_some() && !variable.is_reference()
        };
        return matches!(cx.scopes.meaning(event), [only] if is_value(only));
    };
    let Some(class) = access.object().and_then(|object| types.of(object)) else { return false };
    let fields = cx.file.symbols.members(&cx.ancestors(&class), text_of(access.member())).found().unwrap_or_default();
    class.declaration().is_some_and(|symbol| symbol.class().is_some_and(|class| class.is_struct))
        && fields.iter().any(|found| matches!(found.symbol.kind, ItemKind::Variable(_)))
}

/// Whether a capture is the very object that an expression gives, and stays so.
pub(super) fn is_same_object<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    capture: &Capture,
    object: Node<'t>,
) -> bool {
    let variable = &cx.scopes.variables[capture.variable];
    let captured = match variable.capture {
        Some(CaptureOrigin::Initializer(value)) => value.text(),
        _ => variable.name,
    };
    object.is(Kind::Identifier)
        && object.text() == captured
        && (!cx.scopes.meaning(object).is_empty() || !types.may_be_accessor(captured))
        && matches!(capture.mode, CaptureMode::Copy | CaptureMode::Snapshot)
        && capture.only_at.is_none()
        && types.change_of(capture.variable) < Change::Likely
        && types.of_variable(capture.variable).is_some_and(|ty| cx.is_handle(&ty) && !ty.is_const)
}
