//! Which brace is the mistake, when they do not pair up. Counting blames the outermost; indentation knows better.

use super::lexer::{Lexer, TokenKind};
use super::outline::{Fault, FaultKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::{Lines, Span};

impl Fault {
    pub fn diagnostic(self, text: &str, lines: &Lines) -> Diagnostic {
        match self.kind {
            FaultKind::Unclosed => unclosed(text, lines, self.reach),
            FaultKind::EndsTwice(alternative) => unpaired_across_branches(alternative),
            FaultKind::Stray { suspects_from } => {
                let early = pair_up(text, lines, Span::new(suspects_from, self.reach.end)).closes_early;
                let brace = early.unwrap_or(self.reach.end - 1);
                let help = "remove this `}`, or add the missing `{`";
                Diagnostic::new(
                    Code::MalformedLambda,
                    Span::new(brace, brace + 1),
                    "this `}` has no matching `{`",
                    help,
                )
            }
        }
    }
}

pub(super) fn unpaired_across_branches(alternative: Span) -> Diagnostic {
    let message = "the braces around this lambda do not match when all `#if` branches are read together";
    let help = "close each `{` in the branch that opens it; you can put only the condition \
         in the `#if`, and the brace after it";
    Diagnostic::new(Code::DirectiveInTheWay, alternative, message, help)
}

/// The error for a stretch of text that has more `{` than `}`.
pub(super) fn unclosed(text: &str, lines: &Lines, span: Span) -> Diagnostic {
    let brace = unclosed_brace(text, lines, span).unwrap_or(span.start);
    let help = "add the missing `}`";
    Diagnostic::new(Code::MalformedLambda, Span::new(brace, brace + 1), "this `{` is never closed", help)
}

pub(super) fn unclosed_brace(text: &str, lines: &Lines, span: Span) -> Option<usize> {
    let pairing = pair_up(text, lines, span);
    pairing.closed_late.or(pairing.left_open)
}

/// Offsets of braces.
#[derive(Default)]
struct Pairing {
    /// The first `{` that takes a `}` which is indented less than its statement.
    closed_late: Option<usize>,
    /// The first `}` whose line is indented more than the statement of the `{` that it takes.
    closes_early: Option<usize>,
    /// The innermost `{` that takes none.
    left_open: Option<usize>,
}

fn pair_up(text: &str, lines: &Lines, span: Span) -> Pairing {
    let indentation = |offset| lines.indentation(text, offset).len();
    let mut pairing = Pairing::default();
    // Each `{` with the least and the most indentation that its `}` could fairly have.
    let mut open: Vec<(usize, usize, usize)> = Vec::new();
    let mut statement_start = None;
    let mut lexer = Lexer::over(text.as_bytes(), span);
    while let Some(token) = lexer.next_code() {
        let at = token.span.start;
        let start = *statement_start.get_or_insert(at);
        match token.kind {
            TokenKind::Sign(b'{') => {
                let (own, of_statement) = (indentation(at), indentation(start));
                open.push((at, own.min(of_statement), own.max(of_statement)));
            }
            TokenKind::Sign(b'}') => match open.pop() {
                // That is the end of a lambda or a list, however it is indented.
                _ if lexer.peek_code().is_some_and(|next| matches!(next.kind, TokenKind::Sign(b')' | b','))) => {}
                Some((brace, least, _)) if token.starts_line && indentation(at) < least => {
                    pairing.closed_late.get_or_insert(brace);
                }
                Some((_, _, most)) if indentation(at) > most => {
                    pairing.closes_early.get_or_insert(at);
                }
                _ => {}
            },
            TokenKind::Sign(b';') => {}
            _ => continue,
        }
        statement_start = None;
    }
    Pairing { left_open: open.last().map(|&(brace, ..)| brace), ..pairing }
}
