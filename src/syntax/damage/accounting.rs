//! Accounting for everything in a declaration with syntax errors that could be a lambda.

use crate::syntax::head::body_follows;
use crate::syntax::kind::{Field, Kind};
use crate::syntax::lambda::LambdaSyntax;
use crate::syntax::lexer::{Lexer, Token, TokenKind};
use crate::syntax::scan;
use crate::syntax::tree::{Node, Tree};
use crate::text::{Lines, Span};

#[derive(Clone, Copy)]
pub(super) enum Trouble<'t> {
    /// The parser found a lambda, with an error in it, in its statement or in a block around it.
    Malformed(Node<'t>),
    /// The tokens show a capture list that the parser did not take for one. One that never closes is only its `[`.
    Unparsed { root: Node<'t>, list: Span },
    /// A broken statement has a `]` that goes on as a lambda would. Rewriting its neighbours could turn it into one.
    Doubtful { root: Node<'t>, bracket: usize },
}

pub(super) fn first_trouble<'t>(tree: &'t Tree<'t>, lines: &Lines) -> Option<Trouble<'t>> {
    let root = tree.root();
    let lambdas = LambdaSyntax::all_in(root);
    let mut nodes = root.subtree().filter(|node| node.is(Kind::LambdaExpression));
    let malformed = nodes.find(|&node| {
        let is_selected = lambdas.binary_search_by_key(&node.id(), |lambda| lambda.node.id()).is_ok();
        !is_selected || is_malformed(node, lines)
    });
    let is_parsed = |list: &Span| {
        tree.node_at(list.start)
            .parent()
            .and_then(Node::parent)
            .is_some_and(|holder| holder.is(Kind::LambdaExpression) && holder.start() == list.start)
    };
    let unparsed = capture_lists(tree.text(), root.span()).into_iter().find(|list| !is_parsed(list));
    match (malformed, unparsed) {
        (Some(lambda), Some(list)) if lambda.start() < list.start => Some(Trouble::Malformed(lambda)),
        (_, Some(list)) => Some(Trouble::Unparsed { root, list }),
        (Some(lambda), None) => Some(Trouble::Malformed(lambda)),
        (None, None) if lambdas.is_empty() => None,
        (None, None) => Some(Trouble::Doubtful { root, bracket: doubtful_bracket(root)? }),
    }
}

pub(super) fn is_sound(tree: &Tree<'_>) -> bool {
    !tree.root().has_error() && !tree.root().parts().any(is_container)
}

fn doubtful_bracket(root: Node<'_>) -> Option<usize> {
    let text = &root.tree().text().as_bytes()[..root.end()];
    let closing = root.subtree().filter(|node| node.is(Kind::Token) && node.text().ends_with(']'));
    let mut candidates = closing.filter(|token| scan::continues_as_lambda(&text[token.end()..]));
    candidates.find(|&token| statement_of(token).has_error()).map(Node::start)
}

/// Containers are split before they are parsed, so one inside a declaration is not what it seems.
fn is_container(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::ClassDefinition | Kind::StructDefinition | Kind::NamespaceDefinition)
}

/// Each `[...]` that stands where a value starts and goes on as a lambda does, or that has parameters and a body after
/// it, in order. No valid code has such brackets for any other purpose, and tokens show them however the parser has
/// recovered.
fn capture_lists(text: &str, span: Span) -> Vec<Span> {
    let bytes = text.as_bytes();
    let mut lists = Vec::new();
    let mut lexer = Lexer::over(bytes, span);
    let mut before: Option<Token> = None;
    // Each open `[` that is not yet listed, and whether it is where a value starts.
    let mut open: Vec<Option<(usize, bool)>> = Vec::new();
    while let Some(token) = lexer.next_code() {
        let Span { start, end } = token.span;
        match token.kind {
            TokenKind::Sign(b'[') if scan::opens_lambda_call(&bytes[..start]) => {
                lists.push(token.span);
                open.push(None);
            }
            TokenKind::Sign(b'[') => {
                let starts_value = before.is_some_and(|before| precedes_value(before, &lexer));
                open.push(Some((start, starts_value)));
            }
            TokenKind::Sign(b']') => {
                if let Some(Some((opening, starts_value))) = open.pop()
                    && scan::continues_as_lambda(&bytes[end..span.end])
                    && (starts_value || has_parameters_and_body(lexer.clone()))
                {
                    lists.push(Span::new(opening, end));
                }
            }
            TokenKind::Sign(b';') => open.clear(),
            // A quote that was just typed turns the lines up to the next one into a string, so look inside.
            TokenKind::Literal if bytes[start..end].contains(&b'\n') && is_misquoted(&lexer) => {
                lexer.offset = end - bytes[start..end].iter().skip_while(|&&byte| byte == b'"').count();
            }
            _ => {}
        }
        before = Some(token);
    }
    lists.sort_unstable();
    lists
}

/// `lexer` stands after a `]`.
fn has_parameters_and_body(mut lexer: Lexer<'_>) -> bool {
    lexer.next_code().is_some_and(|next| next.kind == TokenKind::Sign(b'(')) && body_follows(lexer)
}

/// Whether the literal that was just read is followed by a word, as the opening quote of another would be.
fn is_misquoted(lexer: &Lexer<'_>) -> bool {
    lexer.peek_code().is_none_or(|next| !matches!(next.kind, TokenKind::Sign(b';' | b',' | b')' | b'+')))
}

fn precedes_value(token: Token, lexer: &Lexer<'_>) -> bool {
    match token.kind {
        TokenKind::Word => matches!(lexer.text(token), b"return" | b"else"),
        TokenKind::Sign(sign) => b"(,=?:{};".contains(&sign),
        _ => false,
    }
}

fn is_malformed(lambda: Node<'_>, lines: &Lines) -> bool {
    let statement = statement_of(lambda);
    let continues_an_error = statement.previous_token().is_some_and(|token| {
        token.parent_if(Kind::Error).is_some()
            && !matches!(token.text(), ";" | "{" | "}")
            && lines.row(token.start()) == lines.row(statement.start())
    });
    let spoils = |outer: Node<'_>| outer.is(Kind::Error) || lacks_brace(outer) || is_container(outer);
    statement.has_error() || continues_an_error || statement.ancestors().any(spoils)
}

pub(super) fn lacks_brace(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::Block | Kind::SwitchBody | Kind::VirtualProperty)
        && node.has_error()
        && node.children().last().is_none_or(|last| !last.is_token("}"))
}

/// The statement around a lambda, or the header part of one that has a body.
pub(super) fn statement_of(lambda: Node<'_>) -> Node<'_> {
    let is_outside = |node: Node<'_>| match node.kind() {
        Kind::Block | Kind::CaseClause | Kind::SourceFile => true,
        Kind::ConditionalExpression => false,
        _ => node.field(Field::Body).or(node.field(Field::Consequence)).is_some(),
    };
    lambda.ancestors().take_while(|&node| !is_outside(node)).last().unwrap_or(lambda)
}
