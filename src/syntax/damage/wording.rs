//! Saying what is wrong with a broken declaration. Only the first trouble is told, as later ones are mostly its echoes.

use super::accounting::{Trouble, lacks_brace, statement_of};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::braces;
use crate::syntax::errors::{SyntaxError, syntax_errors};
use crate::syntax::kind::{Field, Kind};
use crate::syntax::tree::Node;
use crate::text::{Lines, Span};

const SYNTAX: &str = "a lambda is written `[captures](parameters) { body }`";
const MEND: &str = "fix this syntax error, so that the lambda can be rewritten";

pub(super) fn describe(trouble: Trouble<'_>, lines: &Lines) -> Diagnostic {
    match trouble {
        Trouble::Malformed(lambda) => describe_malformed(lambda, lines),
        Trouble::Unparsed { root, list } => describe_unparsed(root, list, lines),
        Trouble::Doubtful { root, bracket } => match error_before(root, bracket) {
            Some(error) => {
                from_syntax_error(error, "fix this syntax error, so that the lambdas around it can be rewritten")
            }
            None => malformed(Span::new(bracket, bracket + 1), "cannot parse this statement", MEND),
        },
    }
}

fn describe_malformed(lambda: Node<'_>, lines: &Lines) -> Diagnostic {
    let opening = Span::new(lambda.start(), lambda.start() + 1);
    let body = lambda.field(Field::Body).unwrap_or(lambda);

    let is_continued = lambda.next_token().is_some_and(|token| matches!(token.text(), ")" | "," | ";"));
    if !body.text().ends_with('}') || lacks_brace(body) || (took_outer_brace(lambda, lines) && !is_continued) {
        let brace = if body.span().is_empty() { opening } else { Span::new(body.start(), body.start() + 1) };
        return malformed(
            brace,
            "this lambda's body is never closed",
            format!("end the body with `}}{}`", closers(lambda)),
        );
    }
    if let Some(error) = syntax_errors(lambda).next() {
        let help = if error.span.start < body.start() { SYNTAX } else { MEND };
        return from_syntax_error(error, help).with_related(opening, "in this lambda");
    }
    if !is_continued {
        let closers = closers(lambda);
        return malformed(
            Span::empty(lambda.end()),
            format!("expected `{closers}` after the lambda"),
            format!("add `{closers}`"),
        )
        .with_related(opening, "the lambda starts here")
        .with_fix(Fix::suggestion(format!("Add `{closers}`"), [TextEdit::insert(lambda.end(), closers)]));
    }
    let holder = lambda.ancestors().find(|node| node.has_error()).unwrap_or(lambda);
    let unclosed = holder.and_ancestors().find(|&node| lacks_brace(node));
    let cause = if let Some(block) = unclosed.filter(|_| !statement_of(lambda).has_error()) {
        describe_unclosed(block, lines)
    } else if let Some(line) = unfinished_line_before(lambda, lines) {
        malformed(line, "this statement is not finished", "finish the statement, or remove it")
    } else if let Some(error) = syntax_errors(holder).next() {
        from_syntax_error(error, MEND)
    } else {
        return malformed(opening, "cannot parse the statement around this lambda", SYNTAX);
    };
    cause.with_related(opening, "this lambda cannot be rewritten because of the error")
}

/// An unclosed block takes the next brace, which is then less indented than the line that `node` starts on.
fn took_outer_brace(node: Node<'_>, lines: &Lines) -> bool {
    let text = node.tree().text();
    let indentation = lines.indentation(text, node.end());
    let starts_its_line = lines.start(lines.row(node.end())) + indentation.len() + 1 == node.end();
    starts_its_line && indentation.len() < lines.indentation(text, node.start()).len()
}

fn describe_unclosed(block: Node<'_>, lines: &Lines) -> Diagnostic {
    if let Some(alternative) =
        block.subtree().find(|node| matches!(node.kind(), Kind::ElseDirective | Kind::ElifDirective))
    {
        return braces::unpaired_across_branches(alternative.span());
    }
    match syntax_errors(block).find(|error| error.missing != Some("}")) {
        Some(error) => from_syntax_error(error, MEND),
        None => braces::unclosed(block.tree().text(), lines, block.span()),
    }
}

/// A line that runs on into the lambda's statement, though that is indented as one of its own.
fn unfinished_line_before(lambda: Node<'_>, lines: &Lines) -> Option<Span> {
    let text = lambda.tree().text();
    let mut earlier = std::iter::successors(lambda.previous_token(), |token| token.previous_token())
        .take_while(|token| !matches!(token.text(), ";" | "{" | "}"));
    let last = earlier.find(|token| lines.row(token.start()) < lines.row(lambda.start()))?;
    let (start, indentation) = (lines.start(lines.row(last.start())), lines.indentation(text, last.start()).len());
    let is_continued = last.text() == "," || indentation < lines.indentation(text, lambda.start()).len();
    (!is_continued).then(|| Span::new(start + indentation, last.end()))
}

fn describe_unparsed(root: Node<'_>, list: Span, lines: &Lines) -> Diagnostic {
    let (tree, text) = (root.tree(), root.tree().text());
    let bracket = tree.node_at(list.start);
    let is_at_error = bracket.is_token("[")
        && bracket.parent_if(Kind::Metadata).is_none()
        && (bracket.parent().is_some_and(Node::has_error) || bracket.ancestors().any(|node| node.is(Kind::Error)));
    if is_at_error {
        let rest_of_line = &text[list.start..lines.span(text, lines.row(list.start)).end];
        let span = Span::new(list.start, list.start + rest_of_line.trim_end().len());
        return malformed(span, "this lambda is incomplete", format!("{SYNTAX}; check that each bracket is closed"));
    }
    // An earlier error has made it part of something else, such as metadata or the arguments of a macro.
    let help = "look for a bracket that is not closed, or a line that is not finished";
    let hidden = malformed(list, "a syntax error hides this lambda", help);
    match error_before(root, list.start) {
        Some(cause) => hidden.with_related(Span::empty(cause.span.start), "parsing fails here"),
        None => hidden,
    }
}

/// The last syntax error that starts by `offset`, or else the first after it.
fn error_before(root: Node<'_>, offset: usize) -> Option<SyntaxError> {
    syntax_errors(root).take_while(|error| error.span.start <= offset).last().or_else(|| syntax_errors(root).next())
}

/// What would end the statement after a lambda: a `)` for each one still open, and `;`.
fn closers(lambda: Node<'_>) -> String {
    let mut open = 0;
    let mut braces = 0;
    for token in std::iter::successors(lambda.previous_token(), |token| token.previous_token()) {
        match token.text() {
            ";" | "{" if braces == 0 => break,
            "}" if braces == 0 && token.next_token().is_some_and(|next| !matches!(next.text(), ")" | ",")) => break,
            "}" => braces += 1,
            "{" => braces -= 1,
            "(" => open += 1,
            ")" => open -= 1,
            _ => {}
        }
    }
    format!("{};", ")".repeat(usize::try_from(open).unwrap_or(0)))
}

fn from_syntax_error(error: SyntaxError, help: &str) -> Diagnostic {
    match error.missing {
        Some(token) => malformed(error.span, error.message, format!("add `{token}`"))
            .with_fix(Fix::suggestion(format!("Add `{token}`"), [TextEdit::insert(error.span.start, token)])),
        None => malformed(error.span, error.message, help),
    }
}

fn malformed(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::MalformedLambda, span, message, help)
}
