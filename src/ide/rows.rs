//! Lines and columns as editors count them.

/// A line and a column, both from 0. As in editors, `\n`, `\r\n` and a lone `\r` each end a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The line.
    pub line: usize,
    /// How many of some [`Unit`] come before it on the line.
    pub column: usize,
}

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Bytes of UTF-8.
    Utf8,
    /// Units of UTF-16.
    Utf16,
    /// Characters.
    Utf32,
}

impl Unit {
    pub(crate) fn width(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

/// Where an editor's lines start.
pub(super) struct Rows(pub Vec<usize>);

impl Rows {
    pub fn new(text: &str) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes())
            .filter(|&at| !text.as_bytes()[at..].starts_with(b"\r\n"));
        Self(std::iter::once(0).chain(ends.map(|end| end + 1)).collect())
    }

    pub fn point(&self, text: &str, offset: usize, unit: Unit) -> Point {
        let line = self.0.partition_point(|&start| start <= offset) - 1;
        let before = text[self.0[line]..]
            .char_indices()
            .take_while(|&(at, character)| self.0[line] + at + character.len_utf8() <= offset);
        Point { line, column: before.map(|(_, character)| unit.width(character)).sum() }
    }
}
