//! A byte scan that tells which file to parse for a name, and which parts of it. The parser has the last word.

use memchr::memmem;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::scan::is_word_byte;
use crate::text::Span;

/// A hash of a name and its namespace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NameKey(u64);

impl NameKey {
    /// The keys under which an item may be listed: its own, or that of its scope if that is a class.
    pub fn of_item(scope: &str, name: &str) -> [Self; 2] {
        let (namespace, class) = scope.rsplit_once("::").unwrap_or(("", scope));
        [Self::new(scope.as_bytes(), name.as_bytes()), Self::new(namespace.as_bytes(), class.as_bytes())]
    }

    fn new(namespace: &[u8], name: &[u8]) -> Self {
        Self(xxh3_64_with_seed(name, xxh3_64(namespace)))
    }
}

pub(crate) struct Outline<'a> {
    bytes: &'a [u8],
    bodies: Vec<Span>,
    /// The types, functions and variables that the file may declare outside any class, and some other words.
    pub names: Vec<NameKey>,
}

#[derive(Clone, Copy, PartialEq)]
enum Braces {
    Namespace { outer_length: usize },
    Type,
}

impl<'a> Outline<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mut outline = Self { bytes, bodies: Vec::new(), names: Vec::new() };
        let mut open: Vec<Braces> = Vec::new();
        let mut namespace: Vec<u8> = Vec::new();
        let mut next_braces = None;
        let mut parentheses = 0usize;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            match byte {
                b'/' | b'"' | b'\'' | b'#' => at = skip_opaque(bytes, start),
                b'(' | b';' => {
                    parentheses = if byte == b'(' { parentheses + 1 } else { 0 };
                    leave(next_braces.take(), &mut namespace);
                }
                b')' => parentheses = parentheses.saturating_sub(1),
                b'}' => leave(open.pop(), &mut namespace),
                b'{' => match next_braces.take() {
                    Some(braces) => open.push(braces),
                    None => {
                        // A body that never closes is left for the parser to recover from.
                        let Some(close) = closing_brace(bytes, at) else {
                            let words = bytes[at..].split(|&byte| !is_word_byte(byte)).filter(|word| !word.is_empty());
                            outline.names.extend(words.map(|word| NameKey::new(&namespace, word)));
                            break;
                        };
                        outline.bodies.push(Span::new(at, close));
                        at = close + 1;
                    }
                },
                _ if is_word_byte(byte) => {
                    at += bytes[at..].iter().take_while(|&&byte| is_word_byte(byte)).count();
                    match &bytes[start..at] {
                        _ if parentheses > 0 || open.last() == Some(&Braces::Type) => {}
                        word if matches!(next_braces, Some(Braces::Namespace { .. })) => {
                            namespace.extend_from_slice(if namespace.is_empty() { b"" } else { b"::" });
                            namespace.extend_from_slice(word);
                        }
                        b"namespace" => next_braces = Some(Braces::Namespace { outer_length: namespace.len() }),
                        b"class" | b"struct" | b"interface" | b"enum" => next_braces = Some(Braces::Type),
                        word if may_be_declared(bytes, start, at) => outline.names.push(NameKey::new(&namespace, word)),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        outline.names.sort_unstable();
        outline.names.dedup();
        outline
    }

    /// The file with its function bodies emptied. It declares the same, and parses several times faster.
    pub fn without_bodies(&self) -> Vec<u8> {
        let mut kept = Vec::with_capacity(self.bytes.len() / 2);
        let mut done = 0;
        for body in &self.bodies {
            kept.extend_from_slice(&self.bytes[done..body.start]);
            done = body.end;
        }
        kept.extend_from_slice(&self.bytes[done..]);
        kept
    }
}

fn leave(braces: Option<Braces>, namespace: &mut Vec<u8>) {
    if let Some(Braces::Namespace { outer_length }) = braces {
        namespace.truncate(outer_length);
    }
}

/// Rules out the words that occur in thousands of files without being declared there: bases and result types.
fn may_be_declared(bytes: &[u8], start: usize, end: usize) -> bool {
    let is_base = bytes[..start].trim_ascii_end().ends_with(b":");
    let after = bytes[end..].trim_ascii_start();
    let is_type =
        after.first().is_some_and(|&byte| is_word_byte(byte) || b"<&@".contains(&byte)) && !after.starts_with(b"of");
    !is_base && !is_type
}

fn closing_brace(bytes: &[u8], mut at: usize) -> Option<usize> {
    const STOPS: [bool; 256] = {
        let mut stops = [false; 256];
        let mut index = 0;
        while index < 6 {
            stops[b"{}/\"'#"[index] as usize] = true;
            index += 1;
        }
        stops
    };
    let mut depth = 0usize;
    loop {
        at += bytes.get(at..)?.iter().position(|&byte| STOPS[usize::from(byte)])?;
        match bytes[at] {
            b'}' if depth == 0 => return Some(at),
            b'}' => (depth, at) = (depth - 1, at + 1),
            b'{' => (depth, at) = (depth + 1, at + 1),
            _ => at = skip_opaque(bytes, at),
        }
    }
}

/// The offset after the comment, string or directive at `start`, or after the one byte if it starts none.
fn skip_opaque(bytes: &[u8], start: usize) -> usize {
    let rest = &bytes[start..];
    let past =
        |from: usize, end: &[u8]| memmem::find(&rest[from..], end).map_or(rest.len(), |at| from + at + end.len());
    let length = match rest {
        [b'/', b'/', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
        [b'/', b'*', ..] => past(2, b"*/"),
        [b'#', b'i', b'f', ..] | [b'#', b'e', b'l' | b'n', ..] => {
            memchr::memchr2(b'\n', b'/', rest).unwrap_or(rest.len())
        }
        [b'#', ..] => memchr::memchr(b'\n', rest).unwrap_or(rest.len()),
        [b'"', b'"', b'"', ..] => past(3, b"\"\"\""),
        [quote @ (b'"' | b'\''), ..] => {
            let mut at = 1;
            while rest.get(at).is_some_and(|byte| byte != quote && (*byte != b'\n' || *quote == b'"')) {
                at += if rest[at] == b'\\' { 2 } else { 1 };
            }
            (at + 1).min(rest.len())
        }
        _ => 1,
    };
    start + length
}
