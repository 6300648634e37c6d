//! Coarse tokens, to find where declarations start and end without parsing them.
//!
//! Comments, strings and directives end where the grammar ends them. One that is never closed hides no later line.

use memchr::memmem;

use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A name, a keyword or a number.
    Word,
    /// A string, a heredoc or a character.
    Literal,
    /// `::`
    Scope,
    Directive(DirectiveKind),
    /// Any other character, by its first byte.
    Sign(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DirectiveKind {
    If,
    /// `#elif` or `#else`.
    Alternative,
    Endif,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
    pub starts_line: bool,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    bytes: &'a [u8],
    pub offset: usize,
    /// Once a search for `*/` has failed, every later one would.
    lacks_comment_end: bool,
}

/// Whether a name can hold this byte.
pub(crate) fn is_word_byte(byte: u8) -> bool {
    const WORD_BYTES: [bool; 256] = table(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    WORD_BYTES[usize::from(byte)]
}

const fn table(bytes: &[u8]) -> [bool; 256] {
    let mut table = [false; 256];
    let mut index = 0;
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
}

/// Every run of the bytes that a name can hold, in comments and strings too.
pub(crate) fn words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| !is_word_byte(byte)).filter(|word| !word.is_empty())
}

impl<'a> Lexer<'a> {
    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        Self { bytes, offset, lacks_comment_end: false }
    }

    pub fn over(bytes: &'a [u8], span: Span) -> Self {
        Self::new(&bytes[..span.end], span.start)
    }

    pub fn text(&self, token: Token) -> &'a [u8] {
        &self.bytes[token.span.start..token.span.end]
    }

    /// The next token that is not a directive.
    pub fn next_code(&mut self) -> Option<Token> {
        self.find(|token| !matches!(token.kind, TokenKind::Directive(_)))
    }

    pub fn peek_code(&self) -> Option<Token> {
        self.clone().next_code()
    }

    /// The next brace or directive. Skipping the rest of a body this way is several times faster than by tokens.
    pub fn next_brace_or_directive(&mut self) -> Option<Token> {
        const STOPS: [bool; 256] = table(b"{}/\"'#");
        loop {
            let rest = &self.bytes[self.offset..];
            self.offset += rest.iter().position(|&byte| STOPS[usize::from(byte)]).unwrap_or(rest.len());
            let token = self.next()?;
            if matches!(token.kind, TokenKind::Sign(b'{' | b'}') | TokenKind::Directive(_)) {
                return Some(token);
            }
        }
    }

    /// Moves past a comment or a byte-order mark, and returns whether there is one.
    fn skip_comment(&mut self) -> bool {
        let rest = &self.bytes[self.offset..];
        self.offset += match rest {
            [0xEF, 0xBB, 0xBF, ..] => 3,
            [b'/', b'/', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
            [b'/', b'*', inside @ ..] if !self.lacks_comment_end => match memmem::find(inside, b"*/") {
                Some(length) => length + 4,
                None => {
                    self.lacks_comment_end = true;
                    return false;
                }
            },
            _ => return false,
        };
        true
    }

    /// The kind and length of a token that is neither a word nor a plain sign. A comment is skipped, and gives none.
    #[inline(never)]
    fn special_token(&mut self) -> Option<(TokenKind, usize)> {
        if self.skip_comment() {
            return None;
        }
        let rest = &self.bytes[self.offset..];
        Some(match rest {
            [b'"', ..] => (TokenKind::Literal, string_length(rest)),
            [b'\'', ..] if !self.is_in_number() => (TokenKind::Literal, character_length(rest)),
            [b':', b':', ..] => (TokenKind::Scope, 2),
            [b'#', ..] => directive(rest),
            [0x80..=0xFF, later @ ..] => {
                (TokenKind::Sign(rest[0]), 1 + later.iter().take_while(|&&byte| byte & 0xC0 == 0x80).count())
            }
            _ => (TokenKind::Sign(rest[0]), 1),
        })
    }

    /// Whether the `'` that comes next stands between digits, as in `1'000`.
    fn is_in_number(&self) -> bool {
        const LONGEST_NUMBER: usize = 80;
        let before = self.bytes[..self.offset].iter().rev().take(LONGEST_NUMBER);
        let first = before.take_while(|&&byte| is_word_byte(byte) || byte == b'\'').last();
        first.is_some_and(u8::is_ascii_digit) && self.bytes.get(self.offset + 1).is_some_and(u8::is_ascii_hexdigit)
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    /// Every script of a project passes through here, so words and plain signs take a short way.
    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        const SPACES: [bool; 256] = table(b" \t\n\x0B\x0C\r\0");
        const SPECIAL: [bool; 256] = table(b"/\"':#");
        let mut starts_line = false;
        let mut start = self.offset;
        let (kind, length) = loop {
            let Some(&first) = self.bytes.get(start) else {
                self.offset = start;
                return None;
            };
            if SPACES[usize::from(first)] {
                starts_line |= first == b'\n';
                start += 1;
            } else if is_word_byte(first) {
                break (TokenKind::Word, word_length(&self.bytes[start..]));
            } else if first.is_ascii() && !SPECIAL[usize::from(first)] {
                break (TokenKind::Sign(first), 1);
            } else {
                self.offset = start;
                match self.special_token() {
                    Some(token) => break token,
                    None => start = self.offset,
                }
            }
        };
        self.offset = start + length;
        Some(Token { kind, span: Span::new(start, self.offset), starts_line })
    }
}

/// It tests 16 bytes at once, in a form that the compiler turns into vector instructions.
#[inline(always)]
fn word_length(rest: &[u8]) -> usize {
    let mut length = 0;
    while let Some(chunk) = rest[length..].first_chunk::<16>() {
        let mut ends = [0; 16];
        for (end, &byte) in ends.iter_mut().zip(chunk) {
            let is_in_word = ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_');
            *end = if is_in_word { 0 } else { 0xFF };
        }
        let in_word = u128::from_le_bytes(ends).trailing_zeros() as usize / 8;
        length += in_word;
        if in_word < 16 {
            return length;
        }
    }
    length + rest[length..].iter().take_while(|&&byte| is_word_byte(byte)).count()
}

/// The offset of the first of `stops` after the opening quote that no `\` escapes.
fn find_unescaped(literal: &[u8], stops: [u8; 2]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr::memchr3(stops[0], stops[1], b'\\', literal.get(at..)?)?;
        if literal[at] != b'\\' {
            return Some(at);
        }
        at += 2;
    }
}

/// A quote that is not closed is a token by itself, so that what follows it still counts as code.
fn string_length(rest: &[u8]) -> usize {
    if let Some(inside) = rest.strip_prefix(b"\"\"\"") {
        return memmem::find(inside, b"\"\"\"").map_or(3, |length| length + 6);
    }
    let Some(first_stop) = find_unescaped(rest, [b'"', b'\n']) else { return 1 };
    if rest[first_stop] == b'"' {
        return first_stop + 1;
    }
    match length_across_lines(rest) {
        Some(length) if !leaves_quote_open(&rest[length..]) => length,
        _ => 1,
    }
}

/// A string may span lines, but usually the next quote starts another one. That shows in what follows the quote.
fn length_across_lines(string: &[u8]) -> Option<usize> {
    let length = find_unescaped(string, [b'"', b'"'])? + 1;
    let follower = string[length..].trim_ascii_start().first()?;
    if b";,)]}+.:?=!<>\"'/#".contains(follower) { Some(length) } else { None }
}

/// Whether the rest of a line has a quote that opens no string.
fn leaves_quote_open(mut rest: &[u8]) -> bool {
    loop {
        rest = match rest {
            [] | [b'\n', ..] | [b'/', b'/' | b'*', ..] | [b'"', b'"', b'"', ..] => return false,
            [b'"', ..] => match find_unescaped(rest, [b'"', b'\n']) {
                Some(close) if rest[close] == b'"' => &rest[close + 1..],
                _ => return length_across_lines(rest).is_none(),
            },
            [b'\'', ..] => &rest[character_length(rest)..],
            [_, later @ ..] => later,
        };
    }
}

fn character_length(rest: &[u8]) -> usize {
    match find_unescaped(rest, [b'\'', b'\n']) {
        Some(close) if rest[close] == b'\'' => close + 1,
        _ => 1,
    }
}

fn after_blanks(bytes: &[u8]) -> Option<u8> {
    bytes.iter().copied().find(|&byte| byte != b' ' && byte != b'\t')
}

fn directive(rest: &[u8]) -> (TokenKind, usize) {
    let has_test = |word: &[u8]| match rest.strip_prefix(word) {
        Some([b'!' | b'(', ..]) => true,
        Some([b' ' | b'\t', later @ ..]) => !matches!(after_blanks(later), None | Some(b'/' | b'\n'..=b'\r')),
        _ => false,
    };
    let kind = if has_test(b"#if") || has_test(b"#ifdef") || has_test(b"#ifndef") {
        DirectiveKind::If
    } else if has_test(b"#elif") || rest.starts_with(b"#else") {
        DirectiveKind::Alternative
    } else if rest.starts_with(b"#endif") {
        DirectiveKind::Endif
    } else {
        match after_blanks(&rest[1..]) {
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'!') => DirectiveKind::Other,
            _ => return (TokenKind::Sign(b'#'), 1),
        }
    };
    // As in the engine, a conditional directive ends at a `/`.
    let end = match kind {
        DirectiveKind::Other => memchr::memchr2(b'\r', b'\n', rest),
        _ => memchr::memchr3(b'\r', b'\n', b'/', rest),
    };
    (TokenKind::Directive(kind), end.unwrap_or(rest.len()))
}
