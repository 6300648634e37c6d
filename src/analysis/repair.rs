//! Keeping a syntax error in one statement from spoiling the lambda in the next.
//!
//! The parser recovers from `int X = ;` by dropping the `;`, which makes the next statement the initializer. Here
//! such a statement is blanked for the parser alone. The output still has it, so the engine still reports it.

use std::borrow::Cow;

use super::{malformed, units};
use crate::syntax::{self, Field, Kind, Limit, Node, Part, Tree, syntax_errors};
use crate::text::{Lines, Span};

/// The tree to analyse. A part that `wants` turns down stays empty.
pub(crate) fn tree<'s>(
    parsed: &tree_sitter::Tree,
    text: &'s str,
    lines: &Lines,
    wants: impl Fn(Part, Span) -> bool,
) -> Result<Tree<'s>, Limit> {
    let tree = Tree::new(parsed, Cow::Borrowed(text), &wants)?;
    if !tree.root().has_error() {
        return Ok(tree);
    }
    let mut blanked = Cow::Borrowed(text.as_bytes());
    for lambda in tree.lambdas_in(tree.root()) {
        blank_errors_before(lambda.node, lines, &mut blanked);
    }
    let Some(blanked) = Some(blanked)
        .filter(|bytes| matches!(bytes, Cow::Owned(_)))
        .and_then(|bytes| String::from_utf8(bytes.into_owned()).ok())
    else {
        return Ok(tree);
    };
    let repaired = Tree::new(&syntax::parse(&blanked, None)?, Cow::Owned(blanked), &wants)?;
    let malformed_count = |tree: &Tree<'_>| units(tree).filter_map(|unit| malformed::first_in(unit, lines)).count();
    Ok(if malformed_count(&repaired) < malformed_count(&tree) { repaired } else { tree })
}

fn blank_errors_before(lambda: Node<'_>, lines: &Lines, text: &mut Cow<'_, [u8]>) -> Option<()> {
    let statement =
        Some(malformed::statement_of(lambda)).filter(|statement| statement.has_error() && !lambda.has_error())?;
    let last_error =
        syntax_errors(statement).map(|error| error.span).take_while(|error| error.end <= lambda.start()).last()?;
    // The broken statement ends with a `;` that was dropped, or before a line whose first word was, or with its line.
    let (source, row) = (lambda.tree().text(), lines.row(last_error.start));
    let end = if source[last_error].ends_with(';') {
        last_error.end
    } else if !last_error.is_empty() && source[lines.start(row)..last_error.start].trim().is_empty() {
        last_error.start
    } else {
        lines.start(row + 1)
    };
    let tokens: Vec<_> = statement.tokens().take_while(|token| token.end() <= end).collect();
    let is_in_body = lambda.ancestors().any(|node| node.is(Kind::LambdaExpression));
    let must_stay = |&token: &Node<'_>| {
        matches!(token.text(), "{" | "}") || (token.is_token("[") && malformed::opens_unparsed_lambda(token))
    };
    if end > lambda.start() || is_in_body || tokens.iter().any(must_stay) {
        return None;
    }
    // A variable stays declared, as the lambda may capture it.
    let name = statement.field(Field::Declarator).and_then(|declarator| declarator.field(Field::Name));
    let kept = name.map(Node::end).filter(|&kept| kept <= last_error.start).unwrap_or(0);
    for (index, token) in tokens.iter().filter(|token| token.start() >= kept).enumerate() {
        let bytes = &mut text.to_mut()[token.start()..token.end()];
        bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        if index == 0 {
            bytes[0] = b';';
        }
    }
    Some(())
}
