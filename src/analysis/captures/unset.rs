//! Locals that are captured before anything is assigned to them.

use super::capture::{Capture, CaptureMode};
use super::sharing::Boxes;
use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Change, Constant, Types};
use crate::symbols::Primitive;
use crate::syntax::ast::{Declarator, View};

/// The compiler warns of a number that is passed before it has a value, which a body that assigns it did not.
/// So each such local is given one, to go at the end of its declarator.
pub(crate) fn first_values<'c, 't>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    captures: impl Iterator<Item = &'c Capture>,
    boxes: &Boxes,
) -> Vec<(usize, Constant)> {
    let mut values = Vec::new();
    for capture in captures {
        for original in cx.scopes.originals(capture.variable) {
            if !boxes.contains_key(&original)
                && let Some(value) = first_value(cx, types, original)
                && (capture.mode != CaptureMode::Copy || types.change_of(capture.variable) > Change::No)
            {
                values.push(value);
            }
        }
    }
    values.sort_by_key(|&(end, _)| end);
    values.dedup();
    values
}

/// `None` if the variable has a value of its own, or is of a type that needs none.
fn first_value<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, id: VariableId) -> Option<(usize, Constant)> {
    let declarator = Declarator::of(cx.scopes.variables[id].declaration)?;
    if declarator.value().is_some() || declarator.argument_list().is_some() {
        return None;
    }
    let ty = types.of_variable(id)?;
    let value = match cx.canonical(&ty).primitive() {
        Some(Primitive::Bool) => Constant::False,
        Some(_) => Constant::Zero,
        None if cx.is_scalar(&ty) => Constant::ZeroOfEnum(cx.spell(&ty.bare())),
        None => return None,
    };
    Some((declarator.node.end(), value))
}
