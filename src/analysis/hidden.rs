//! Lambdas that a syntax error has turned into something else, such as metadata or the arguments of a macro.

use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Kind, Node, Tree, scan, syntax_errors};
use crate::text::Span;

/// The first such lambda. The tree has no token for it, so it is told by its bytes.
pub(super) fn first_in(tree: &Tree<'_>) -> Option<Diagnostic> {
    if !tree.root().has_error() {
        return None;
    }
    let list = scan::likely_capture_lists(tree.text().as_bytes()).find(|list| is_misread(tree.node_at(list.start)))?;
    let error = syntax_errors(tree.root()).take_while(|error| error.span.start < list.end).last();
    let help = "look for a bracket that is not closed, or a line that is not finished";
    let diagnostic = Diagnostic::new(Code::MalformedLambda, list, "a syntax error hides this lambda", help);
    Some(match error.or_else(|| syntax_errors(tree.root()).next()) {
        Some(cause) => diagnostic.with_related(Span::empty(cause.span.start), "parsing fails here"),
        None => diagnostic,
    })
}

/// `holder` is the innermost node around a `[`.
fn is_misread(holder: Node<'_>) -> bool {
    let is_parsed = holder.parent_if(Kind::CaptureList).and_then(|list| list.parent_if(Kind::LambdaExpression));
    // A comment, a directive, or sound code that was left out of the tree.
    let is_opaque = holder.is_leaf() && !holder.is(Kind::Token) && !holder.has_error();
    is_parsed.is_none() && !is_opaque && !holder.kind().is_quoted()
}
