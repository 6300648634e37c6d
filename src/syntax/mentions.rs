//! The places where a script may name a method, read from its tokens. Comments never count.

use super::lexer::{Lexer, TokenKind, words};

/// Whose method a mention may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mention {
    /// `Name` or `this.Name`: that of the class around it.
    OwnName,
    /// `this, n"Name"`: likewise, in any case.
    OwnLiteral,
    /// `Other.Name(...)`: that of any class that lets others call it.
    Call,
    /// Any other `n"Name"` or `"Name"`: that of any class, in any case.
    Literal,
}

/// Gives `found` each word that could be a method, and the text of each string, with its offset.
pub(crate) fn scan_mentions<'a>(bytes: &'a [u8], mut found: impl FnMut(&'a [u8], Mention, usize)) {
    // The last three tokens, nearest first.
    let mut before: [&[u8]; 3] = [b""; 3];
    // A word waits for the token after it.
    let mut word_at = None;
    for token in Lexer::new(bytes, 0) {
        if let Some(at) = word_at.take()
            && let Some(mention) = mention_by_word(before[1], before[2], token.kind)
        {
            found(before[0], mention, at);
            // A directive may hide a `.`.
            if before[1].starts_with(b"#") {
                found(before[0], Mention::Call, at);
            }
        }
        let text = &bytes[token.span.start..token.span.end];
        let at = token.span.start;
        match (token.kind, before) {
            (TokenKind::Word, _) => word_at = Some(at),
            (TokenKind::Literal, [b"f", ..]) => {
                for word in words(text) {
                    found(word, Mention::OwnName, at);
                    found(word, Mention::Call, at);
                }
                found(unquoted(text), Mention::Literal, at);
            }
            (TokenKind::Literal, [b"n", b",", b"this"] | [b",", b"this", _]) => {
                found(unquoted(text), Mention::OwnLiteral, at);
            }
            (TokenKind::Literal, _) => found(unquoted(text), Mention::Literal, at),
            _ => {}
        }
        before = [text, before[0], before[1]];
    }
}

/// A method has no members, and all that an object can do with a method is to call it.
fn mention_by_word(previous: &[u8], before_previous: &[u8], next: TokenKind) -> Option<Mention> {
    let may_be_called = matches!(next, TokenKind::Sign(b'(' | b'<') | TokenKind::Directive(_));
    let is_member = previous == b".";
    if next == TokenKind::Sign(b'.') || (is_member && !may_be_called) {
        return None;
    }
    Some(if is_member && before_previous != b"this" { Mention::Call } else { Mention::OwnName })
}

fn unquoted(literal: &[u8]) -> &[u8] {
    let quotes = if literal.starts_with(b"\"\"\"") { 3 } else { 1 };
    literal.get(quotes..literal.len() - quotes).unwrap_or_default().trim_ascii()
}
