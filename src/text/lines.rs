//! Between byte offsets and lines and columns. Diagnostics, source maps and editors all count with this one index.

use std::sync::OnceLock;

use super::span::Span;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// A place in a file, as people count: lines and characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    /// The line. Only `\n` ends one, as in the compiler.
    pub line: usize,
    /// The character within the line. A tab is one, and a byte-order mark is none.
    pub column: usize,
}

/// A line and a column, both from 0. In an editor's document, `\n`, `\r\n` and a lone `\r` each end a line.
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

/// Where the lines of a text start. Rows count from 0. A method that takes a text needs the one that was indexed.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    starts: Vec<usize>,
    length: usize,
    /// The end of each character that is not ASCII. A column is found by searching these, as a line may be very long.
    wide_ends: OnceLock<Vec<Offset>>,
}

/// An offset from the start of the text, in each unit.
#[derive(Clone, Copy, Debug, Default)]
struct Offset {
    utf8: usize,
    utf16: usize,
    utf32: usize,
}

impl Lines {
    /// The lines as the compiler counts them: only `\n` ends one, and the first starts after a byte-order mark.
    pub fn new(text: &str) -> Self {
        Self::from_ends(text, memchr::memchr_iter(b'\n', text.as_bytes())).after_byte_order_mark(text)
    }

    /// The lines as an editor counts them: a lone `\r` ends one too.
    pub fn of_editor(text: &str) -> Self {
        let breaks = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
        Self::from_ends(text, breaks.filter(|&at| !text[at..].starts_with("\r\n")))
    }

    fn from_ends(text: &str, ends: impl Iterator<Item = usize>) -> Self {
        let starts = std::iter::once(0).chain(ends.map(|end| end + 1)).collect();
        Self { starts, length: text.len(), wide_ends: OnceLock::new() }
    }

    /// Starts the first line after the byte-order mark, if there is one.
    pub fn after_byte_order_mark(mut self, text: &str) -> Self {
        if text.starts_with(BYTE_ORDER_MARK) {
            self.starts[0] = BYTE_ORDER_MARK.len_utf8();
        }
        self
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn row(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset).saturating_sub(1)
    }

    pub fn start(&self, row: usize) -> usize {
        self.starts.get(row).copied().unwrap_or(self.length)
    }

    /// A row without its line end.
    pub fn span(&self, text: &str, row: usize) -> Span {
        Span::new(self.start(row), self.start(row + 1) - self.line_end(text, row).len())
    }

    /// The characters that end a row. The last row has none.
    pub fn line_end(&self, text: &str, row: usize) -> &'static str {
        match self.starts.get(row + 1) {
            Some(&next) if text[..next].ends_with("\r\n") => "\r\n",
            Some(&next) if text[..next].ends_with('\r') => "\r",
            Some(_) => "\n",
            None => "",
        }
    }

    /// The white space that starts the line of `offset`.
    pub fn indentation<'t>(&self, text: &'t str, offset: usize) -> &'t str {
        let rest = &text[self.start(self.row(offset))..];
        &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()]
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let point = self.point(text, offset, Unit::Utf32);
        Position { line: point.line + 1, column: point.column + 1 }
    }

    /// An offset inside a character gives that character's start, and one past the text gives its end.
    pub fn point(&self, text: &str, offset: usize, unit: Unit) -> Point {
        let mut offset = offset.clamp(self.start(0), self.length);
        while !text.is_char_boundary(offset) {
            offset -= 1;
        }
        let line = self.row(offset);
        Point { line, column: self.width(text, Span::new(self.start(line), offset), unit) }
    }

    /// A column past the end of its line gives that end, and a line past the last gives the end of the text.
    pub fn offset(&self, text: &str, point: Point, unit: Unit) -> usize {
        if point.line >= self.count() {
            return self.length;
        }
        let line = self.span(text, point.line);
        let mut column = 0;
        for (at, character) in text[line].char_indices() {
            column += unit.width(character);
            if column > point.column {
                return line.start + at;
            }
        }
        line.end
    }

    /// The length of a span of whole characters.
    pub fn width(&self, text: &str, span: Span, unit: Unit) -> usize {
        self.units_before(text, span.end, unit) - self.units_before(text, span.start, unit)
    }

    fn units_before(&self, text: &str, offset: usize, unit: Unit) -> usize {
        let wide_ends = self.wide_ends.get_or_init(|| wide_ends(text));
        let passed = wide_ends.partition_point(|end| end.utf8 <= offset);
        let last = wide_ends[..passed].last().copied().unwrap_or_default();
        let ascii_since = offset - last.utf8;
        match unit {
            Unit::Utf8 => offset,
            Unit::Utf16 => last.utf16 + ascii_since,
            Unit::Utf32 => last.utf32 + ascii_since,
        }
    }
}

fn wide_ends(text: &str) -> Vec<Offset> {
    let mut ends = Vec::new();
    if text.is_ascii() {
        return ends;
    }
    let mut end = Offset::default();
    for character in text.chars() {
        end.utf8 += character.len_utf8();
        end.utf16 += character.len_utf16();
        end.utf32 += 1;
        if !character.is_ascii() {
            ends.push(end);
        }
    }
    ends
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_skip_the_byte_order_mark() {
        let text = "\u{feff}é=1\r\nb";
        let lines = Lines::new(text);
        assert_eq!(lines.position(text, text.find('=').unwrap()), Position { line: 1, column: 2 });
        assert_eq!(lines.position(text, 0), Position { line: 1, column: 1 });
        assert_eq!([lines.line_end(text, 0), lines.line_end(text, 1)], ["\r\n", ""]);
    }

    #[test]
    fn only_an_editor_ends_a_line_at_a_lone_carriage_return() {
        let text = "🚪\ré🚪x";
        let offset = text.find('x').unwrap();
        assert_eq!(Lines::new(text).point(text, offset, Unit::Utf16), Point { line: 0, column: 6 });
        assert_eq!(Lines::of_editor(text).point(text, offset, Unit::Utf16), Point { line: 1, column: 3 });
        assert_eq!(Lines::of_editor(text).offset(text, Point { line: 0, column: 9 }, Unit::Utf16), 4);
    }
}
