//! Byte scans that tell where lambdas may be, with no tree.

pub(crate) use super::lexer::is_word_byte;
use super::lexer::{Lexer, TokenKind};
use super::specifier::Specifier;
use crate::text::Span;

/// Whether the file could hold a lambda, whole or half-typed. It may say yes too often, and never says no wrongly.
pub(crate) fn may_hold_lambda(bytes: &[u8]) -> bool {
    lambda_candidates(bytes).next().is_some()
}

/// Whether the file could hold a lambda, a call that removes one, or an owning delegate.
pub(crate) fn may_need_analysis(bytes: &[u8]) -> bool {
    may_be_rewritten(bytes) || memchr::memmem::find(bytes, REMOVE_LAMBDA.as_bytes()).is_some()
}

/// Whether the file could hold a lambda or an owning delegate.
pub(crate) fn may_be_rewritten(bytes: &[u8]) -> bool {
    may_hold_lambda(bytes) || owning_candidates(bytes).next().is_some()
}

/// Whether a `[` stands where an expression starts. It is only a guess, but comments and strings do not mislead it.
#[cfg(feature = "cli")]
pub(crate) fn likely_holds_lambda(bytes: &[u8]) -> bool {
    let mut starts_expression = false;
    for token in Lexer::new(bytes, 0) {
        if starts_expression && token.kind == TokenKind::Sign(b'[') {
            return true;
        }
        starts_expression = matches!(token.kind, TokenKind::Sign(b'(' | b',' | b'='));
    }
    false
}

/// The tokens of some code, without its comments and directives.
#[cfg(feature = "cli")]
pub(crate) fn tokens(bytes: &[u8], code: Span) -> Vec<Span> {
    let mut lexer = Lexer::over(bytes, code);
    std::iter::from_fn(|| lexer.next_code()).map(|token| token.span).collect()
}

/// The offset of each `owning` that may end the declaration of a delegate. The word is common in comments.
pub(crate) fn owning_candidates(bytes: &[u8]) -> impl Iterator<Item = usize> {
    const WORD: &[u8] = b"owning";
    memchr::memmem::find_iter(bytes, WORD).filter(|&at| {
        let next = bytes[at + WORD.len()..].trim_ascii_start().first();
        matches!(next, Some(b';' | b'/' | b'#')) || bytes[..at].trim_ascii_end().ends_with(b")")
    })
}

/// Each name in some code that is called with no receiver, or on `this`.
pub(crate) fn callees_without_receiver(bytes: &[u8], code: Span) -> Vec<Span> {
    let mut callees = Vec::new();
    let mut earlier = [Span::empty(code.start); 3];
    for token in Lexer::over(bytes, code) {
        let [receiver, before, name] = earlier.map(|span| &bytes[span.start..span.end]);
        let is_name = name.first().is_some_and(|&byte| is_word_byte(byte));
        if token.kind == TokenKind::Sign(b'(') && is_name && (before != b"." || receiver == b"this") {
            callees.push(earlier[2]);
        }
        earlier = [earlier[1], earlier[2], token.span];
    }
    callees
}

/// Each comment, without any white space at its end.
pub(crate) fn comments(text: &str) -> Vec<Span> {
    let mut comments = Vec::new();
    let mut at = 0;
    for token in Lexer::new(text.as_bytes(), 0).map(|token| token.span).chain([Span::empty(text.len())]) {
        while let Some(start) = text[at..token.start].find('/').map(|offset| at + offset) {
            let rest = &text[start..token.start];
            let length = match rest.strip_prefix("/*") {
                Some(inside) => inside.find("*/").map(|length| length + 4),
                None => rest.find('\n'),
            };
            at = start + length.unwrap_or(rest.len());
            comments.push(Span::new(start, start + text[start..at].trim_end().len()));
        }
        at = token.end;
    }
    comments
}

/// Each word that may name something: those of the code, of format strings, and of strings that are one word.
#[cfg(feature = "cli")]
pub(crate) fn names(text: &str) -> Vec<Span> {
    let mut names = Vec::new();
    for token in Lexer::new(text.as_bytes(), 0) {
        match token.kind {
            TokenKind::Word => names.push(token.span),
            TokenKind::Literal if text[token.span].contains('{') || !text[token.span].contains(' ') => {
                names.extend(words_in(text, token.span));
            }
            _ => {}
        }
    }
    names
}

/// Every word of a span, in comments and strings too.
#[cfg(feature = "cli")]
pub(crate) fn words_in(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let mut start = span.start;
    let runs = text[span].as_bytes().split(|&byte| !is_word_byte(byte)).map(move |run| {
        let word = Span::new(start, start + run.len());
        start = word.end + 1;
        word
    });
    runs.filter(|word| !word.is_empty())
}

/// Whether the next token from an offset is a `.`.
pub(crate) fn has_dot_at(bytes: &[u8], offset: usize) -> bool {
    Lexer::new(bytes, offset).next().is_some_and(|token| token.kind == TokenKind::Sign(b'.'))
}

pub(crate) const REMOVE_LAMBDA: &str = "RemoveLambda";

/// The offset of a bracket in each capture list, and of some other brackets. Then those of the arrow functions.
pub(crate) fn lambda_candidates(bytes: &[u8]) -> impl Iterator<Item = usize> {
    let brackets = memchr::memchr2_iter(b'[', b']', bytes).filter(|&at| match bytes[at] {
        b'[' => opens_lambda_call(&bytes[..at]),
        _ => continues_as_lambda(&bytes[at + 1..]),
    });
    brackets.chain(memchr::memmem::find_iter(bytes, b"=>").filter(|&at| may_be_in_lambda_call(&bytes[..at])))
}

/// Whether the text before a `=>` has `Lambda` in the same statement. Stopping at a `=` keeps the scan linear.
fn may_be_in_lambda_call(before: &[u8]) -> bool {
    let start = memchr::memrchr3(b';', b'{', b'=', before).unwrap_or(0);
    memchr::memmem::find(&before[start..], b"Lambda").is_some()
}

/// Whether the text before a `[` ends in `Lambda(`.
pub(super) fn opens_lambda_call(before: &[u8]) -> bool {
    before.trim_ascii_end().strip_suffix(b"(").is_some_and(|name| name.trim_ascii_end().ends_with(b"Lambda"))
}

/// Whether the text after a `]` starts with parameters, a specifier, a result or a body.
pub(super) fn continues_as_lambda(mut after: &[u8]) -> bool {
    loop {
        after = match after {
            [b'(' | b'{', ..] | [b'-', b'>', ..] => return true,
            [b'a'..=b'z', ..] => return Specifier::is_at_start_of(after),
            [b' ' | b'\t'..=b'\r', rest @ ..] | [0xEF, 0xBB, 0xBF, rest @ ..] => rest,
            // Stopping at the next `]` keeps the scan linear.
            [b'/', b'/', rest @ ..] | [b'#', rest @ ..] => match memchr::memchr3(b'\n', b']', b'*', rest) {
                Some(at) if rest[at] == b'\n' && !rest[..at].trim_ascii_end().contains(&b'\r') => &rest[at..],
                Some(_) => return true,
                None => return rest.contains(&b'\r'),
            },
            // The parser reads NUL as a space, and steps over a pasted no-break space with an error.
            [b'/', b'*', ..] | [0 | 0x80.., ..] => return true,
            _ => return false,
        };
    }
}
