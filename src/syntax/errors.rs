//! Syntax errors in words.

use super::{Kind, Node};
use crate::text::Span;

pub(crate) struct SyntaxError {
    pub span: Span,
    pub message: String,
    /// The token that would mend it, where the parser could tell.
    pub missing: Option<&'static str>,
}

/// The outermost errors at or below `node`.
pub(crate) fn syntax_errors(node: Node<'_>) -> impl Iterator<Item = SyntaxError> {
    let nodes = node.walk(|node| node.has_error() && !node.is(Kind::Error));
    nodes.take(if node.is(Kind::Error) { 1 } else { usize::MAX }).filter_map(SyntaxError::of)
}

impl SyntaxError {
    pub fn of(node: Node<'_>) -> Option<Self> {
        let (message, missing) = if node.is_missing() {
            let name = node.grammar_name();
            match node.kind() {
                Kind::Token => (format!("expected `{name}`"), Some(name)),
                Kind::Identifier | Kind::MemberIdentifier => ("expected a name or a value".to_owned(), None),
                _ => (format!("expected a {}", name.replace('_', " ")), None),
            }
        } else if node.is(Kind::Error) {
            (format!("cannot parse {}", excerpt(node.text())), None)
        } else if node.has_error() && !node.is_leaf() && !node.children().any(Node::has_error) {
            // The missing token is one that the grammar hides.
            (format!("this {} is incomplete", node.grammar_name().replace('_', " ")), None)
        } else {
            return None;
        };
        Some(Self { span: node.span(), message, missing })
    }
}

fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let line = text.lines().next().unwrap_or_default().trim_end();
    let shown: String = line.chars().take(LENGTH).map(|c| if c.is_control() { ' ' } else { c }).collect();
    match shown.len() {
        0 => "this".to_owned(),
        length if length < text.len() => format!("`{shown}...`"),
        _ => format!("`{shown}`"),
    }
}
