//! The expression that makes a closure and fills in its captures.
//!
//! The compiler evaluates arguments from right to left, and passes structs by reference, so one call cannot give
//! initializers their order. Each capture that could notice gets a call of its own, around the one before:
//! `With2(C, With1(B, Make(Owner, A)))`.

use std::sync::Arc;

use super::code::{Code, Piece, code, comma_separated, moved, under};
use crate::analysis::scopes::{CaptureOrigin, Variable, VariableId};
use crate::symbols::WrittenType;
use crate::syntax::{Branch, Kind};
use crate::text::Span;

/// A closure's copy of something.
#[derive(Clone)]
pub(super) struct Slot {
    pub field: String,
    pub ty: WrittenType,
    /// Evaluated where the lambda stands.
    pub value: Code,
    pub may_have_effects: bool,
    /// The branches that it exists under, beyond those of the closure.
    pub branches: Vec<Arc<Branch>>,
}

/// What a capture copies. `spell` names a variable.
pub(super) fn value_of(variable: &Variable<'_>, spell: impl Fn(VariableId) -> String) -> Code {
    match (&variable.capture, variable.sources().first()) {
        (Some(CaptureOrigin::Initializer(value)), _) => {
            let source = moved(value.span());
            // Without parentheses an assignment would be a named argument.
            if value.is(Kind::AssignmentExpression) { code!["(", source, ")"] } else { code![source] }
        }
        (_, Some(&source)) => vec![spell(source).into()],
        (_, None) => vec![variable.name.into()],
    }
}

/// The indices of the slots that the factory fills, and then of those that have a call of their own.
pub(super) fn stages(slots: &[Slot]) -> (Vec<usize>, Vec<usize>) {
    let first_with_effects = slots.iter().position(|slot| slot.may_have_effects).unwrap_or(slots.len());
    (0..slots.len()).partition(|&index| slots[index].branches.is_empty() && (index == 0 || index < first_with_effects))
}

pub(super) fn expression(factory: &str, setter: impl Fn(usize) -> String, leading: Vec<Code>, slots: &[Slot]) -> Code {
    let (together, staged) = stages(slots);
    let arguments = leading.into_iter().chain(together.iter().map(|&index| slots[index].value.clone()));
    let mut made = code![factory, "(", comma_separated(arguments), ")"];
    for index in staged {
        let Slot { value, branches, .. } = &slots[index];
        let open = under(branches, code![setter(index), "(", value, ", "]);
        made = code![open, made, under(branches, code![")"])];
    }
    made
}

/// The span that a lambda's expression replaces, and the text to put after it.
///
/// After a lambda of several lines, a bare `);` moves up, so that the statement reads as one line.
pub(super) fn with_statement_end(text: &str, value: Span) -> (Span, Piece) {
    let rest = &text[value.end..];
    let closers = &rest[..rest.len() - rest.trim_start_matches([')', ' ']).len()];
    if text[value].contains('\n') && rest[closers.len()..].starts_with(';') {
        ((value.start..value.end + closers.len() + 1).into(), format!("{closers};").into())
    } else {
        (value, "".into())
    }
}
