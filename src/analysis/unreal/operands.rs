//! Boxed structs that an operator may change.
//!
//! The compiler copies the left operand of a binary operator, unless that is a variable. So `Meter.Value + 1` would
//! change only a copy, and the box gets a reference local:
//!
//! ```angelscript
//! Box Meter = Make(); FMeter& AslValue0_Meter = Meter.Value;
//! Show(AslValue0_Meter + 1);
//! ```

use crate::analysis::captures::Boxes;
use crate::analysis::context::Context;
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Change, Types};
use crate::diagnostic::{Code, Diagnostic};

/// The boxed variables and captures that need such a local.
pub(super) fn needing_references<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, boxes: &Boxes) -> Vec<VariableId> {
    let mut found = Vec::new();
    for (id, variable) in cx.scopes.variables.iter_enumerated() {
        if boxes.contains_key(&id) && variable.uses.iter().any(|&name| types.change_as_left_operand(name) > Change::No)
        {
            found.push(id);
        }
    }
    found
}

/// A capture's reference is declared at the start of the body, where there is no room for an `#if`.
pub(super) fn check(cx: &Context<'_, '_>, lambdas: &DraftLambdas, references: &[VariableId]) -> Result<(), Diagnostic> {
    for capture in lambdas.iter().flat_map(|lambda| &lambda.captures) {
        if capture.only_at.is_some() && references.contains(&capture.variable) {
            let variable = &cx.scopes.variables[capture.variable];
            let message = format!("`{}` exists only under an `#if`, and an operator may change it here", variable.name);
            let help = "declare the variable before the `#if`, or call the operator's method by name";
            return Err(Diagnostic::new(Code::DirectiveInTheWay, variable.declaration.span(), message, help));
        }
    }
    Ok(())
}
