//! What an assignment or another operator does to its operands.

use super::calls::{effect_on_receiver, given_to_call};
use super::effect::{Change, Effect};
use super::values::{Transfer, Values};
use crate::analysis::typing::numbers::{method_of_assignment, method_of_unary, methods_of_binary};
use crate::syntax::ast::{Assignment, Binary, Unary, View, text_of};
use crate::syntax::{Field, Kind, Node};

pub(super) fn assigned<'a>(values: Values<'_, '_, 'a>, value: Node<'a>) -> Change {
    let is_reseated = value.without_parentheses().is(Kind::UnaryExpression);
    // With no `@`, upstream assigns to the object.
    let is_object_assigned = !is_reseated
        && match values.inference.of(value) {
            Some(ty) => ty.is_explicit_handle(),
            None => values.cx.rules().is_lambda_a_handle() && values.cx.scopes.lambda_value(value).is_some(),
        };
    if is_object_assigned { Change::No } else { Change::Yes }
}

pub(super) fn right_of_assignment<'a>(values: Values<'_, '_, 'a>, value: Node<'a>, assignment: Node<'a>) -> Change {
    let Some(assignment) = Assignment::of(assignment) else { return Change::Unknown };
    let Some(left) = assignment.left().map(Node::without_parentheses) else { return Change::Unknown };
    let reseated = Unary::of(left).and_then(Unary::operand);
    let by_setter = given_to_setters(values, value, reseated.unwrap_or(left));
    let Some(wanted) = values.inference.of(left) else {
        return by_setter.unwrap_or_else(|| values.given_to_unseen_operator(value));
    };
    let wanted = wanted.without_reference();
    let method = method_of_assignment(text_of(assignment.operator()));
    let by_operator = if reseated.is_some() || values.cx.is_scalar(&wanted) {
        values.given_to(value, &wanted, Transfer::Copy)
    } else if let Some(change) = given_to_operator(values, value, left, method) {
        change
    } else if values.hides_no_operators(&wanted) || values.has_type(value, &wanted) {
        values.given_to(value, &wanted.bare(), Transfer::Copy)
    } else {
        values.given_to_unseen_operator(value)
    };
    by_operator.max(by_setter.unwrap_or(Change::No))
}

/// `None` if `property` has no declared setter.
fn given_to_setters<'a>(values: Values<'_, '_, 'a>, value: Node<'a>, property: Node<'a>) -> Option<Change> {
    let wanted = values.inference.taken_by_setters(property);
    wanted.iter().map(|ty| values.given_to(value, ty, Transfer::ByValue)).max()
}

pub(super) fn unary_operand<'a>(values: Values<'_, '_, 'a>, value: Node<'a>, unary: Node<'a>) -> Effect {
    let operator = text_of(Unary::of(unary).and_then(Unary::operator));
    if operator == "@" {
        let change = if values.is_handle(value) { Change::No } else { Change::Unknown };
        return Effect { change, gives_part: true };
    }
    match method_of_unary(operator) {
        Some(method) => receiver_of_operator(values, value, method, None).into(),
        None => values.read(value).into(),
    }
}

/// In `A + B` the compiler may call `A.opAdd(B)` or `B.opAdd_r(A)`, so each operand has both roles.
pub(super) fn binary_operand<'a>(values: Values<'_, '_, 'a>, value: Node<'a>, binary: Node<'a>) -> Change {
    let Some(binary) = Binary::of(binary) else { return Change::Unknown };
    let is_left = value.role() == Field::Left;
    let Some(other) = (if is_left { binary.right() } else { binary.left() }) else { return Change::Unknown };
    let mut change = values.read(value);
    for &(of_left, of_right) in methods_of_binary(text_of(binary.operator())) {
        let (own_method, others_method) = if is_left { (of_left, of_right) } else { (of_right, of_left) };
        change = change.max(receiver_of_operator(values, value, own_method, Some(other)));
        if values.is_scalar(other) {
            continue;
        }
        change = change.max(match given_to_operator(values, value, other, others_method) {
            Some(declared) => declared,
            None if values.inference.of(other).is_some_and(|ty| values.hides_no_operators(&ty)) => Change::No,
            // A stream reads into its operand.
            None if is_shift(others_method) => Change::Unknown,
            None => values.given_to_unseen_operator(value),
        });
    }
    change
}

/// What the methods of a binary operator do to its left operand as their object. `No` for a value that is no such operand.
pub(super) fn left_operand<'a>(values: Values<'_, '_, 'a>, value: Node<'a>) -> Change {
    let value = value.with_parentheses();
    let Some(binary) = Binary::around(value) else { return Change::No };
    if value.role() != Field::Left {
        return Change::No;
    }
    let methods = methods_of_binary(text_of(binary.operator())).iter();
    let changes = methods.map(|&(method, _)| receiver_of_operator(values, value, method, binary.right()));
    changes.max().unwrap_or(Change::No)
}

fn receiver_of_operator<'a>(
    values: Values<'_, '_, 'a>,
    value: Node<'a>,
    method: &str,
    argument: Option<Node<'a>>,
) -> Change {
    if values.is_scalar(value) || values.is_handle(value) {
        return Change::No;
    }
    let call = values.inference.resolve_operator(Some(value), method, Vec::from_iter(argument));
    match effect_on_receiver(values, value, &call, None) {
        Some(effect) => effect.change,
        None if values.inference.of(value).is_some_and(|ty| values.hides_no_operators(&ty)) => values.read(value),
        None if is_shift(method) => Change::Unknown,
        None => Change::Hidden,
    }
}

/// `None` if the receiver has no declared operator that could take the value.
fn given_to_operator<'a>(
    values: Values<'_, '_, 'a>,
    value: Node<'a>,
    receiver: Node<'a>,
    method: &str,
) -> Option<Change> {
    given_to_call(values, &values.inference.resolve_operator(Some(receiver), method, vec![value]), 0)
}

fn is_shift(method: &str) -> bool {
    method.starts_with("opSh")
}
