//! Which calls of `RemoveLambda` are ours to rewrite.

use super::events::{Action, EventCall, EventUse};
use crate::analysis::context::File;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};

/// `uses` are those of a whole script.
pub(crate) fn match_removals(
    file: File<'_>,
    uses: &[&EventUse],
    has_lambdas: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<EventCall> {
    let with_handles: Vec<_> =
        uses.iter().filter(|other| matches!(other.action, Action::AddClosure { takes_handle: true })).collect();
    let mut removals = Vec::new();
    for this in uses {
        let Action::RemoveLambda { call, is_certain, takes_one_argument } = &this.action else { continue };
        let unbind = || Fix::suggestion("Call `UnbindObject`", [TextEdit::replace(this.span, "UnbindObject")]);
        if !has_lambdas {
            if *is_certain {
                let message =
                    "the engine has no `RemoveLambda`, and `asl` does not rewrite a script that has no lambda";
                let help = "call `UnbindObject` to unbind the lambda; to free the closure immediately, call \
                     `RemoveLambda` in the class that added the lambda";
                diagnostics.push(Diagnostic::new(Code::StrayRemoval, this.span, message, help).with_fix(unbind()));
            }
            continue;
        }
        let mut in_reach =
            with_handles.iter().filter(|added| added.class.is_none() || added.class == this.class).peekable();
        let has_handles = in_reach.peek().is_some();
        let is_event = *is_certain || in_reach.any(|added| added.event == this.event);
        if has_handles && *takes_one_argument && (is_event || !file.symbols.own.has_function("RemoveLambda")) {
            removals.push(call.clone());
        } else if is_event && !takes_one_argument {
            let help = "write `Event.RemoveLambda(Handle)`";
            diagnostics.push(Diagnostic::new(Code::MisusedHandle, this.span, "`RemoveLambda` takes one handle", help));
        } else if is_event {
            let message = "`RemoveLambda` works only in the class that added the lambda and stored its handle";
            let help = "call `UnbindObject` to unbind the lambda; the closure is then freed with its owner";
            diagnostics.push(Diagnostic::new(Code::MisusedHandle, this.span, message, help).with_fix(unbind()));
        }
    }
    removals
}
