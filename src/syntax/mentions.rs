//! The places where a script may name a method, read from its tokens. Comments never count.

use super::lexer::{Lexer, TokenKind, words};

/// Whose method a mention may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mention {
    /// `Name` or `this.Name`: that of the class around it.
    OwnName,
    /// `this, n"Name"`: likewise, in any case.
    OwnLiteral,
    /// `Other.Name`: that of any class that lets others call it.
    Member,
    /// Any other `n"Name"` or `"Name"`: that of any class, in any case.
    Literal,
}

/// Gives `found` each word that could be a method, and the text of each string, with its offset.
pub(crate) fn scan_mentions<'a>(bytes: &'a [u8], mut found: impl FnMut(&'a [u8], Mention, usize)) {
    // The last three tokens, nearest first.
    let mut before: [&[u8]; 3] = [b""; 3];
    let mut tokens = Lexer::new(bytes, 0).peekable();
    while let Some(token) = tokens.next() {
        let text = &bytes[token.span.start..token.span.end];
        let at = token.span.start;
        let next = tokens.peek().map(|next| next.kind);
        let may_be_called = matches!(next, Some(TokenKind::Sign(b'(' | b'<') | TokenKind::Directive(_)));
        match (token.kind, before) {
            // A method has no members, and all that an object can do with a method is to call it.
            (TokenKind::Word, _) if next == Some(TokenKind::Sign(b'.')) => {}
            (TokenKind::Word, [b".", ..]) if !may_be_called => {}
            (TokenKind::Word, [b".", receiver, _]) if receiver != b"this" => found(text, Mention::Member, at),
            (TokenKind::Word, _) => found(text, Mention::OwnName, at),
            (TokenKind::Literal, [b"f", ..]) => {
                for word in words(text) {
                    found(word, Mention::OwnName, at);
                    found(word, Mention::Member, at);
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

fn unquoted(literal: &[u8]) -> &[u8] {
    let quotes = if literal.starts_with(b"\"\"\"") { 3 } else { 1 };
    literal.get(quotes..literal.len() - quotes).unwrap_or_default().trim_ascii()
}
