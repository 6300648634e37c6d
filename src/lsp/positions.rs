//! From offsets to the client's lines and columns.

use std::ops::Range;

use gen_lsp_types as lsp;

use crate::ide::Unit;

/// Finds a column without counting from the start of its line, which may be long and hold many diagnostics or tokens.
pub(super) struct Positions<'a> {
    text: &'a str,
    /// As in editors, `\n`, `\r\n` and a lone `\r` each end a line.
    line_starts: Vec<usize>,
    /// In order, an offset for each byte that the client does not count. Each is the start of its character.
    uncounted: Vec<usize>,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str, unit: Unit) -> Self {
        let mut line_starts = vec![0];
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            if !text[end..].starts_with("\r\n") {
                line_starts.push(end + 1);
            }
        }
        let mut uncounted = Vec::new();
        if !text.is_ascii() {
            for (offset, character) in text.char_indices() {
                uncounted.extend(std::iter::repeat_n(offset, character.len_utf8() - unit.width(character)));
            }
        }
        Self { text, line_starts, uncounted }
    }

    /// For a file as it is on disk. Offsets count its byte-order mark, but an editor does not.
    pub fn of_file(text: &'a str, unit: Unit) -> Self {
        let mut positions = Self::new(text, unit);
        positions.line_starts[0] = text.len() - text.trim_start_matches('\u{feff}').len();
        positions
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    /// An offset inside a character gives that character's start, and one past the text its end.
    pub fn position(&self, offset: usize) -> lsp::Position {
        let mut offset = offset.clamp(self.line_starts[0], self.text.len());
        while !self.text.is_char_boundary(offset) {
            offset -= 1;
        }
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        lsp::Position { line: line as u32, character: self.width(self.line_starts[line]..offset) }
    }

    pub fn range(&self, range: &Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    /// In the client's units.
    pub fn width(&self, range: Range<usize>) -> u32 {
        let units_before = |offset: usize| offset - self.uncounted.partition_point(|&start| start < offset);
        (units_before(range.end) - units_before(range.start)) as u32
    }
}
