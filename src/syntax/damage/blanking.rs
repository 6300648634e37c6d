//! Keeping a syntax error in one statement from spoiling the lambda in the next.
//!
//! The parser recovers from `int X = ;` by dropping the `;`, which makes the next statement the initializer. Such a
//! statement is blanked for the parser alone. The output still has it, so the engine still reports it.

use super::accounting::statement_of;
use crate::syntax::ast::{VariableDeclaration, View};
use crate::syntax::errors::syntax_errors;
use crate::syntax::kind::Kind;
use crate::syntax::lambda::LambdaSyntax;
use crate::syntax::tree::{Node, Tree};
use crate::text::{Lines, Span};

/// The tree's text with those statements blanked, if there are any.
pub(super) fn without_broken_neighbours(tree: &Tree<'_>, lines: &Lines) -> Option<String> {
    let root = tree.root();
    let mut code = root.text().as_bytes().to_vec();
    for lambda in LambdaSyntax::all_in(root) {
        for (index, token) in broken_tokens_before(lambda.node, lines).into_iter().enumerate() {
            let bytes = &mut code[token.start - root.start()..token.end - root.start()];
            for byte in bytes.iter_mut().filter(|byte| **byte != b'\n') {
                *byte = b' ';
            }
            if index == 0 {
                bytes[0] = b';';
            }
        }
    }
    if code == root.text().as_bytes() { None } else { String::from_utf8(code).ok() }
}

/// The tokens of a broken statement that the parser has joined to the lambda's.
fn broken_tokens_before(lambda: Node<'_>, lines: &Lines) -> Vec<Span> {
    let statement = statement_of(lambda);
    let is_in_other_lambda = lambda.ancestors().any(|node| node.is(Kind::LambdaExpression));
    if !statement.has_error() || lambda.has_error() || is_in_other_lambda {
        return Vec::new();
    }
    let errors = syntax_errors(statement).map(|error| error.span);
    let Some(last_error) = errors.take_while(|error| error.end <= lambda.start()).last() else { return Vec::new() };
    let end = end_of_broken_statement(last_error, lambda.tree().text(), lines);
    let tokens: Vec<_> = statement.tokens().take_while(|token| token.end() <= end).collect();
    if end > lambda.start() || tokens.iter().any(|token| matches!(token.text(), "{" | "}")) {
        return Vec::new();
    }
    // A variable stays declared, as the lambda may capture it.
    let name = VariableDeclaration::of(statement).and_then(|declaration| declaration.declarators().next()?.name());
    let kept = match name {
        Some(name) if name.end() <= last_error.start => name.end(),
        _ => 0,
    };
    tokens.into_iter().filter(|token| token.start() >= kept).map(Node::span).collect()
}

/// It ends with a `;` that was dropped, or before a line whose first word was, or else with its line.
fn end_of_broken_statement(error: Span, text: &str, lines: &Lines) -> usize {
    let row = lines.row(error.start);
    if text[error].ends_with(';') {
        error.end
    } else if !error.is_empty() && text[lines.start(row).min(error.start)..error.start].trim().is_empty() {
        error.start
    } else {
        lines.start(row + 1)
    }
}
