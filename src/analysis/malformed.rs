//! Syntax errors that touch a lambda. Any other is the engine's to report.

use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::{Field, Kind, Node, SyntaxError, Tree, scan, syntax_errors};
use crate::text::{Lines, Span};

const SYNTAX: &str = "a lambda is written `[captures](parameters) { body }`";
const MEND: &str = "mend this, and the lambda can be rewritten";

/// The first such error in a declaration. Later ones are mostly its echoes.
pub(super) fn first_in(declaration: Node<'_>, lines: &Lines) -> Option<Diagnostic> {
    if is_sound(declaration) {
        return None;
    }
    declaration.subtree().filter(|node| node.is_token("[")).find_map(|bracket| {
        match bracket.parent_if(Kind::CaptureList).and_then(|list| list.parent_if(Kind::LambdaExpression)) {
            Some(lambda) => is_malformed(lambda, lines).then(|| describe(lambda, lines)),
            None => opens_unparsed_lambda(bracket).then(|| describe_unparsed(bracket, lines)),
        }
    })
}

/// What to report for a file whose errors, though they are in no lambda, leave it unclear where the lambdas are.
pub(crate) fn first_syntax_error(tree: &Tree<'_>) -> Diagnostic {
    const HELP: &str = "mend this, and the file's lambdas can be rewritten";
    // An error that takes in the whole file starts with the declarations that are sound.
    let root = tree.root();
    match root.children().find(|child| root.is(Kind::Error) && (child.has_error() || child.is(Kind::Token))) {
        Some(first) => malformed(Span::new(first.start(), root.end()), "cannot parse the file from here on", HELP),
        None => syntax_errors(root).next().map_or_else(
            || malformed(root.span(), "cannot parse the file", HELP),
            |error| from_syntax_error(error, HELP),
        ),
    }
}

/// A syntax error can hide a declaration or put a function in the wrong class, so errors of those kinds point to it.
pub(super) fn mention_in(diagnostics: &mut [Diagnostic], tree: &Tree<'_>) {
    let Some(error) = syntax_errors(tree.root()).next() else { return };
    for diagnostic in diagnostics {
        if matches!(diagnostic.code, Code::UnknownCaptureType | Code::UnknownResult | Code::UnsupportedPlace) {
            let cause = Span::empty(error.span.start);
            *diagnostic = diagnostic.clone().with_related(cause, "this syntax error may be the cause");
        }
    }
}

pub(super) fn is_sound(declaration: Node<'_>) -> bool {
    !declaration.has_error() && !declaration.ancestors().any(is_broken_container)
}

fn is_broken_container(node: Node<'_>) -> bool {
    let is_braced = matches!(node.kind(), Kind::Block | Kind::SwitchBody | Kind::ClassBody | Kind::NamespaceBody);
    (node.is(Kind::Error) && !holds_only_whole_declarations(node)) || (is_braced && lacks_brace(node))
}

/// An error at the end of a file can take in all that comes before it, and spoil none of it.
pub(super) fn holds_only_whole_declarations(error: Node<'_>) -> bool {
    let is_whole =
        |node: &Node<'_>| !node.is(Kind::Token) && !node.is(Kind::Error) && node.text().ends_with(['}', ';']);
    let rest = error.children().skip_while(|child| child.kind().is_extra() || child.is_token(";") || is_whole(child));
    error.parent().is_none() && !rest.flat_map(Node::subtree).any(|node| node.is_token("["))
}

fn lacks_brace(node: Node<'_>) -> bool {
    node.has_error() && node.children().last().is_none_or(|last| !last.is_token("}"))
}

/// The statement around a lambda, or the header part of one that has a body.
pub(super) fn statement_of(lambda: Node<'_>) -> Node<'_> {
    let holds_statements = |node: Node<'_>| {
        node.field(Field::Body)
            .or(node.field(Field::Consequence))
            .is_some_and(|_| !node.is(Kind::ConditionalExpression))
    };
    let is_outside = |node: Node<'_>| {
        matches!(node.kind(), Kind::Block | Kind::CaseClause | Kind::ClassBody | Kind::NamespaceBody | Kind::SourceFile)
            || holds_statements(node)
    };
    lambda.ancestors().take_while(|&node| !is_outside(node)).last().unwrap_or(lambda)
}

fn is_malformed(lambda: Node<'_>, lines: &Lines) -> bool {
    let statement = statement_of(lambda);
    let continues_an_error = statement.previous_token().is_some_and(|token| {
        token.parent_if(Kind::Error).is_some()
            && !matches!(token.text(), ";" | "{" | "}")
            && lines.row(token.start()) == lines.row(statement.start())
    });
    statement.has_error() || continues_an_error || statement.ancestors().any(is_broken_container)
}

/// No valid code has a `[` where a value starts, unless it opens a lambda. `F([1, 2])` is some other mistake.
pub(super) fn opens_unparsed_lambda(bracket: Node<'_>) -> bool {
    let text = bracket.tree().text().as_bytes();
    let starts_value = bracket.previous_token().is_some_and(|token| matches!(token.text(), "(" | "," | "=" | "return"));
    if !starts_value || !bracket.ancestors().any(|node| node.is(Kind::Error)) && !follows_error(bracket) {
        return false;
    }
    const LONGEST_LIST: usize = 256;
    let mut depth = 0;
    let mut tokens = std::iter::successors(Some(bracket), |token| token.next_token()).take(LONGEST_LIST);
    let close = tokens.find(|token| {
        depth += i32::from(token.text() == "[") - i32::from(token.text() == "]");
        depth == 0 || token.text() == ";"
    });
    scan::opens_lambda_call(&text[..bracket.start()])
        || close.is_some_and(|close| close.text() == "]" && scan::continues_as_lambda(&text[close.end()..]))
}

/// Recovery may drop a `(` and read the capture list as an index.
fn follows_error(bracket: Node<'_>) -> bool {
    bracket.parent().is_some_and(Node::has_error)
}

fn describe(lambda: Node<'_>, lines: &Lines) -> Diagnostic {
    let opening = Span::new(lambda.start(), lambda.start() + 1);
    let body = lambda.field(Field::Body).unwrap_or(lambda);

    let next = lambda.next_token();
    let is_continued = next.is_some_and(|token| matches!(token.text(), ")" | "," | ";"));
    if !body.text().ends_with('}') || lacks_brace(body) || (took_outer_brace(lambda, lines) && !is_continued) {
        let brace = Span::new(body.start(), body.start() + 1);
        return malformed(brace, "this lambda's body is never closed", format!("end it with `}}{}`", closers(lambda)));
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
    let unclosed = holder.and_ancestors().find(|&node| is_broken_container(node) && !node.is(Kind::Error));
    let alternative = unclosed.and_then(|block| {
        block.subtree().find(|node| matches!(node.kind(), Kind::ElseDirective | Kind::ElifDirective))
    });
    let diagnostic = match (statement_of(lambda).has_error(), unclosed) {
        (false, Some(_)) if alternative.is_some() => {
            let message = "the braces around this lambda do not pair up when every `#if` branch is read";
            let help =
                "close each `{`, in the same branch that opens it; an `#if` can choose a condition without its brace";
            Diagnostic::new(Code::DirectiveInTheWay, alternative.map_or(opening, Node::span), message, help)
        }
        (false, Some(block)) => describe_unclosed(block, lines),
        _ => match (unfinished_line_before(lambda, lines), syntax_errors(holder).next()) {
            (Some(line), _) => malformed(line, "this statement is not finished", "finish it, or take it out"),
            (None, Some(error)) => from_syntax_error(error, MEND),
            (None, None) => return malformed(opening, "cannot parse the statement around this lambda", SYNTAX),
        },
    };
    diagnostic.with_related(opening, "it keeps this lambda from being rewritten")
}

/// An unclosed block takes the next brace, which is then less indented than the line that `node` starts on.
fn took_outer_brace(node: Node<'_>, lines: &Lines) -> bool {
    let text = node.tree().text();
    let indentation = lines.indentation(text, node.end());
    let starts_its_line = lines.start(lines.row(node.end())) + indentation.len() + 1 == node.end();
    starts_its_line && indentation.len() < lines.indentation(text, node.start()).len()
}

/// The parser misses the outermost `}`, and the mistake is mostly further in.
fn describe_unclosed(outermost: Node<'_>, lines: &Lines) -> Diagnostic {
    let blocks = outermost.subtree().filter(|&node| node.is(Kind::Block) && took_outer_brace(node, lines));
    let block = blocks.min_by_key(|block| block.end()).unwrap_or(outermost);
    if let Some(error) = syntax_errors(block).find(|error| error.missing != Some("}")) {
        return from_syntax_error(error, MEND);
    }
    let message =
        if block.is_leaf() { "this `{`, or one inside it, is never closed" } else { "this `{` is never closed" };
    malformed(Span::new(block.start(), block.start() + 1), message, "add the `}` that is missing")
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

fn describe_unparsed(bracket: Node<'_>, lines: &Lines) -> Diagnostic {
    let text = bracket.tree().text();
    let rest_of_line = Span::new(bracket.start(), lines.span(text, lines.row(bracket.start())).end);
    let span = Span::new(bracket.start(), bracket.start() + text[rest_of_line].trim_end().len());
    malformed(span, "this lambda is incomplete", format!("{SYNTAX}; check that each bracket is closed"))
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
