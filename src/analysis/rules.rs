//! What is refused on any target.

use super::context::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Field, Kind, Node};

/// A capture is a variable, even if what it copies is a constant.
pub(super) fn check_case_labels(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    let is_label = |node: Node<'_>| node.role() == Field::Value && node.parent_if(Kind::CaseClause).is_some();
    if !cx.place.function.subtree().any(is_label) {
        return;
    }
    let captures = cx.scopes.variables.iter().filter(|variable| variable.capture.is_some());
    for name in captures.flat_map(|variable| &variable.uses).filter(|name| name.and_ancestors().any(is_label)) {
        let message = format!("a `case` needs a constant, and `{}` is a copy that the lambda may change", name.text());
        let help = "declare the constant inside the body, or as a global";
        diagnostics.push(Diagnostic::new(Code::UnsupportedUse, name.span(), message, help));
    }
}
