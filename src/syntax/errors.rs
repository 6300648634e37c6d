//! Syntax errors in words.

use super::kind::Kind;
use super::tree::Node;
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
        } else if lacks_only_semicolon(node) {
            return Some(Self {
                span: Span::empty(node.end()),
                message: "expected `;`".to_owned(),
                missing: Some(";"),
            });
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

/// For a short statement the parser finds it cheaper to drop the whole than to assume a `;`.
fn lacks_only_semicolon(error: Node<'_>) -> bool {
    let is_statement = |node: Node<'_>| {
        matches!(node.kind(), Kind::CallExpression | Kind::AssignmentExpression | Kind::UpdateExpression)
            && !node.has_error()
    };
    error.is(Kind::Error) && error.parent_if(Kind::Block).is_some() && error.children().map(is_statement).eq([true])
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
