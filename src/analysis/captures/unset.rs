//! Locals that are captured before anything is assigned to them.

use super::checker::{Capture, CaptureMode};
use super::sharing::Boxes;
use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Change, Types};
use crate::symbols::Primitive;
use crate::syntax::ast::{Declarator, View};

/// The compiler warns of a number that is passed before it has a value, which a body that assigns it did not.
/// So each such local is given one, to go at the end of its declarator.
pub(crate) fn first_values<'c, 't>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    captures: impl Iterator<Item = &'c Capture>,
    boxes: &Boxes,
) -> Vec<(usize, String)> {
    let first_value = |id: VariableId| {
        let declarator = Declarator::of(cx.scopes.variables[id].declaration).filter(|_| !boxes.contains_key(&id))?;
        if declarator.value().is_some() || declarator.argument_list().is_some() {
            return None;
        }
        let ty = types.of_variable(id)?;
        let value = match cx.canonical(&ty).primitive() {
            Some(Primitive::Bool) => "false".to_owned(),
            Some(_) => "0".to_owned(),
            None if ty.is_enum() || cx.file.language.rules.may_be_enum(&ty) => format!("{}(0)", cx.spell(&ty.bare())),
            None => return None,
        };
        Some((declarator.node.end(), value))
    };
    let may_be_assigned =
        |capture: &&Capture| capture.mode != CaptureMode::Copy || types.change_of(capture.variable) > Change::No;
    let sources = captures.filter(may_be_assigned).flat_map(|capture| cx.scopes.originals(capture.variable));
    let mut values: Vec<_> = sources.filter_map(first_value).collect();
    values.sort();
    values.dedup();
    values
}
