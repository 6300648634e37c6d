//! From offsets to the protocol's positions.

use std::ops::Range;

use gen_lsp_types as lsp;

use crate::text::{Lines, Unit};

/// A text, and the unit that the client counts its columns in.
pub(super) struct Positions<'a> {
    text: &'a str,
    lines: Lines,
    unit: Unit,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str, unit: Unit) -> Self {
        Self { text, lines: Lines::of_editor(text), unit }
    }

    /// For a file as it is on disk. Offsets count its byte-order mark, but an editor does not.
    pub fn of_file(text: &'a str, unit: Unit) -> Self {
        Self { text, lines: Lines::of_editor(text).after_byte_order_mark(text), unit }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn position(&self, offset: usize) -> lsp::Position {
        let point = self.lines.point(self.text, offset, self.unit);
        lsp::Position { line: point.line as u32, character: point.column as u32 }
    }

    pub fn range(&self, range: &Range<usize>) -> lsp::Range {
        lsp::Range { start: self.position(range.start), end: self.position(range.end) }
    }

    /// In the client's units.
    pub fn width(&self, range: Range<usize>) -> u32 {
        self.lines.width(self.text, range.into(), self.unit) as u32
    }
}
