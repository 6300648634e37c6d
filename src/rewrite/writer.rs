//! Carries out the edits in one forward pass, keeping count of lines and recording the position map as it goes.

use super::map::{PositionMap, Segment};
use super::style;
use crate::lower::{Applies, Edit, Edits, Piece, Placement, Side, page_length};
use crate::text::{Lines, Span};

/// Padding to keep a column is not worth more than this. Without a bound, many lambdas on one line would be quadratic.
const WIDEST_PADDING: usize = 200;

/// Stands for a line break in joined text, and names the source line that follows.
fn marker(line: usize) -> String {
    format!("/*@asl {line}*/")
}

/// `bytes` is what is copied, and `text` its stand-in with the same offsets.
pub(super) fn write(
    bytes: &[u8],
    text: &str,
    lines: &Lines,
    edits: &Edits,
    placement: Placement,
) -> (Vec<u8>, PositionMap) {
    let line_end = style::line_end(text, lines);
    let mut writer = Writer {
        bytes,
        text,
        lines,
        edits: &edits.edits,
        is_readable: placement == Placement::Readable,
        page_length: if placement == Placement::Paged { page_length(text) } else { 0 },
        counted: (0, 0),
        line_end,
        // The engine reads the whole appendix on every start, and tabs make it shorter.
        level: if placement == Placement::Readable { style::level(text) } else { "\t" },
        out: Vec::with_capacity(bytes.len() * 3 / 2),
        map: PositionMap::default(),
        row: 0,
        reported_row: Some(0),
        origin: 0,
        is_joining: false,
        is_unmarked: false,
        is_apart: false,
        replacing_at: None,
        indentation: ("", ""),
    };
    writer.source(Span::new(0, bytes.len()));
    writer.move_down_to(bytes.len());
    if !edits.appendix.is_empty() && !writer.out.ends_with(b"\n") {
        writer.out.extend_from_slice(line_end.as_bytes());
    }
    if !edits.last_pages.is_empty() {
        writer.pieces(&edits.last_pages);
        writer.start_line();
    }
    writer.is_unmarked = true;
    writer.is_apart = true;
    writer.indentation = ("", "");
    writer.pieces(&edits.appendix);
    (writer.out, writer.map)
}

struct Writer<'a> {
    bytes: &'a [u8],
    text: &'a str,
    lines: &'a Lines,
    edits: &'a [Edit],
    is_readable: bool,
    page_length: usize,
    /// How far the lines of the output have been counted, and how many had ended by then.
    counted: (usize, usize),
    line_end: &'static str,
    /// One level of indentation.
    level: &'a str,
    out: Vec<u8>,
    map: PositionMap,
    /// The row being written.
    row: usize,
    /// The row that an engine with the line hook would report here. After a directive it depends on the flags.
    reported_row: Option<usize>,
    /// The source offset that generated text stands for.
    origin: usize,
    is_joining: bool,
    is_unmarked: bool,
    /// Whether this is generated code that stands apart from the source: in the appendix, or between two pages.
    is_apart: bool,
    /// The start of the text that is being replaced. What goes before it has been written.
    replacing_at: Option<usize>,
    /// In the readable layout, the indentation that a moved body had, and the one that it gets.
    indentation: (&'a str, &'a str),
}

impl Writer<'_> {
    fn pieces(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Text(text) => self.generated(text),
                Piece::Source(span) => self.source(*span),
                Piece::Body(span) => self.body(*span),
                Piece::Unmarked(span) => {
                    let outer = std::mem::replace(&mut self.is_unmarked, true);
                    self.source(*span);
                    self.is_unmarked = outer;
                }
                Piece::Repeated(span) => self.repeat(*span),
                Piece::Joined(inner) => {
                    let outer = std::mem::replace(&mut self.is_joining, true);
                    self.pieces(inner);
                    self.is_joining = outer;
                }
                Piece::Line(offset) => {
                    if self.move_down_to(*offset) {
                        self.out.extend_from_slice(self.lines.indentation(self.text, *offset).as_bytes());
                    }
                    self.origin = *offset;
                }
                Piece::At(offset) => {
                    self.move_down_to(*offset);
                    self.mark_if_needed(*offset);
                    self.origin = *offset;
                }
                Piece::OnPage(offset) => self.move_to_page(*offset),
                Piece::OwnLines(inner) => self.own_lines(inner),
                Piece::Origin(offset) => self.origin = *offset,
                Piece::Directive(directive) if self.has_room() => self.directive_on_own_line(directive),
                Piece::Directive(directive) | Piece::InlineDirective(directive) => self.inline_directive(directive),
                Piece::Break(offset) => self.break_before_declaration(*offset),
                Piece::NewLine(depth) if self.has_room() => self.new_line(*depth),
                Piece::NewLine(_) => self.generated(" "),
                Piece::BlankLine if self.has_room() => {
                    self.start_line();
                    self.generated("\n");
                }
                Piece::Comment(text) if self.is_readable => {
                    self.new_line(0);
                    self.generated(&format!("// {text}"));
                }
                Piece::BlankLine | Piece::Comment(_) => {}
            }
        }
    }

    fn move_to_page(&mut self, offset: usize) {
        let row = self.lines.row(offset);
        self.trim_line();
        let (counted_to, ended) = self.counted;
        let output_row = ended + memchr::memchr_iter(b'\n', &self.out[counted_to..]).count();
        let padding = (row + self.page_length - output_row % self.page_length) % self.page_length;
        self.map.push(Segment { output: self.out.len(), source: offset, is_copy: false });
        self.out.extend_from_slice(self.line_end.repeat(padding).as_bytes());
        self.counted = (self.out.len(), output_row + padding);
        self.origin = offset;
        if self.out.ends_with(b"\n") {
            self.reported_row = Some(row);
            let indentation = self.lines.indentation(self.text, offset);
            // What starts the line after an `#if EDITOR` group counts as inside it, unless it is a brace.
            let needs_space = indentation.is_empty() && !self.text[offset..].starts_with('}');
            self.generated(if needs_space { " " } else { indentation });
        } else {
            self.generated(" ");
        }
        self.row = row;
    }

    fn own_lines(&mut self, pieces: &[Piece]) {
        (self.is_unmarked, self.is_apart) = (true, true);
        self.pieces(pieces);
        self.start_line();
        (self.is_unmarked, self.is_apart) = (false, false);
    }

    fn repeat(&mut self, span: Span) {
        let was_unmarked = std::mem::replace(&mut self.is_unmarked, true);
        let was_replacing = self.replacing_at.replace(span.start);
        let origin = self.origin;
        // Only the first copy is in the position map.
        let start = self.out.len();
        self.source(span);
        self.map.truncate(start);
        self.map.push(Segment { output: start, source: origin, is_copy: false });
        self.origin = origin;
        self.replacing_at = was_replacing;
        self.is_unmarked = was_unmarked;
    }

    /// Whether generated code can have lines of its own here.
    fn has_room(&self) -> bool {
        self.is_readable || self.is_apart
    }

    fn new_line(&mut self, depth: usize) {
        self.start_line();
        self.generated(self.indentation.1);
        for _ in 0..depth {
            self.generated(self.level);
        }
    }

    fn generated(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        self.map.push(Segment { output: self.out.len(), source: self.origin, is_copy: false });
        let mut rest = text.as_bytes();
        while let Some(newline) = memchr::memchr(b'\n', rest) {
            self.out.extend_from_slice(&rest[..newline]);
            self.out.extend_from_slice(self.line_end.as_bytes());
            rest = &rest[newline + 1..];
        }
        self.out.extend_from_slice(rest);
    }

    fn directive_on_own_line(&mut self, directive: &str) {
        self.start_line();
        // What starts the line after an `#if EDITOR` group counts as inside it.
        let indentation = if self.is_apart { "\t" } else { self.indentation.1 };
        self.generated(&format!("{directive}\n{indentation}"));
    }

    fn inline_directive(&mut self, directive: &str) {
        // The engine ends a directive at the first `/`.
        let space = if self.out.last().is_some_and(u8::is_ascii_whitespace) { "" } else { " " };
        self.generated(&format!("{space}{directive}/**/"));
        if self.is_joining || self.reported_row != Some(self.row) {
            self.reported_row = None;
        }
    }

    fn trim_line(&mut self) {
        self.out.truncate(self.out.len() - self.out.iter().rev().take_while(|byte| b" \t".contains(byte)).count());
        self.map.truncate(self.out.len());
    }

    /// Ends the current line, unless it is blank.
    fn start_line(&mut self) {
        self.trim_line();
        if !self.out.ends_with(b"\n") {
            self.generated("\n");
        }
    }

    fn break_before_declaration(&mut self, offset: usize) {
        if !self.is_readable {
            return self.generated(" ");
        }
        let follows_brace = self.out.ends_with(b"{");
        let beside = if follows_brace { self.text.len() - self.text[offset..].trim_start().len() } else { offset };
        let indentation = self.lines.indentation(self.text, beside);
        self.indentation = (indentation, indentation);
        self.start_line();
        self.generated(&format!("{}{}", if follows_brace { "" } else { "\n" }, self.indentation.1));
    }

    fn body(&mut self, span: Span) {
        let line = self.lines.span(self.text, self.lines.row(span.start));
        let after_brace = self.text[Span::new(span.start + 1, line.end.max(span.start + 1))].trim_start();
        if self.is_joining && !self.is_readable && !after_brace.is_empty() && !after_brace.starts_with("//") {
            // The head is not as long as the text that it stands for, so columns need a fresh start.
            self.reported_row = None;
        }
        self.indentation.0 = self.lines.indentation(self.text, span.start);
        self.source(span);
        self.indentation.0 = self.indentation.1;
    }

    /// Copies `span`, applying the outermost edits inside it.
    fn source(&mut self, span: Span) {
        let edits = self.edits;
        let first_from =
            |offset: usize, side: Side| edits.partition_point(|edit| (edit.span.start, edit.side) < (offset, side));
        let mut next =
            first_from(span.start, if self.replacing_at == Some(span.start) { Side::Instead } else { Side::Before });
        let mut done = span.start;
        while let Some(edit) = edits.get(next).filter(|edit| (edit.span.start, edit.side) < (span.end, Side::Before)) {
            next += 1;
            if !span.covers(edit.span) || !self.applies(edit) {
                continue;
            }
            self.copy(Span::new(done, edit.span.start));
            if edit.side != Side::After && edit.applies == Applies::Always
                || edit.pieces.iter().any(|piece| matches!(piece, Piece::Unmarked(_)))
            {
                self.arrive_at(edit.span.start, true);
            }
            self.origin = edit.span.start - usize::from(edit.side == Side::After);
            let outer = self.replacing_at;
            self.replacing_at = if edit.side == Side::Instead { Some(edit.span.start) } else { outer };
            self.pieces(&edit.pieces);
            self.replacing_at = outer;
            done = edit.span.end;
            if !edit.span.is_empty() {
                next = first_from(done, Side::After);
            }
        }
        self.copy(Span::new(done, span.end));
    }

    fn applies(&self, edit: &Edit) -> bool {
        match edit.applies {
            Applies::Always => true,
            Applies::WhenMoved => self.is_joining,
            Applies::WhenOnOneLine => self.is_joining && !self.is_readable,
        }
    }

    fn copy(&mut self, span: Span) {
        if span.is_empty() {
            return;
        }
        let first_line = self.text[span].split('\n').next().unwrap_or_default().trim_start();
        self.arrive_at(span.start, !first_line.is_empty() && !first_line.starts_with("//"));
        if !self.is_joining {
            self.verbatim(span);
            let row = self.lines.row(span.end);
            if row > self.row && !self.is_unmarked {
                (self.row, self.reported_row) = (row, Some(row));
            }
            return;
        }
        let mut start = span.start;
        for newline in memchr::memchr_iter(b'\n', &self.bytes[span.start..span.end]).map(|offset| span.start + offset) {
            let line = Span::new(start, start + self.text[start..newline].trim_end().len());
            self.verbatim(line);
            start = newline + 1;
            if self.is_readable {
                let (old, new) = self.indentation;
                let rest = &self.text[start..span.end];
                start += if rest.starts_with(old) { old.len() } else { 0 };
                self.start_line();
                self.generated(if rest.starts_with(['\r', '\n']) {
                    "\n"
                } else if rest.starts_with(old) {
                    new
                } else {
                    ""
                });
            } else {
                self.mark(self.lines.row(start));
            }
        }
        self.verbatim(Span::new(start, span.end));
    }

    fn verbatim(&mut self, span: Span) {
        if !span.is_empty() {
            self.map.push(Segment { output: self.out.len(), source: span.start, is_copy: true });
            self.out.extend_from_slice(&self.bytes[span.start..span.end]);
        }
    }

    /// Gets ready to write what stands at `offset`. If that is code, it is given its line and its column.
    fn arrive_at(&mut self, offset: usize, is_code: bool) {
        let has_moved = self.move_down_to(offset);
        if is_code && (self.mark_if_needed(offset) || has_moved) {
            let before = &self.bytes[self.lines.start(self.lines.row(offset)).min(offset)..offset];
            let padding = if before.len() > WIDEST_PADDING { b" " } else { before };
            self.out.extend(padding.iter().map(|&byte| if byte == b'\t' { byte } else { b' ' }));
        }
    }

    /// Each line that is skipped keeps its own kind of line end.
    fn move_down_to(&mut self, offset: usize) -> bool {
        let row = self.lines.row(offset);
        if self.is_joining || self.is_readable || self.is_unmarked || row <= self.row {
            return false;
        }
        if self.out.ends_with(b"} ") || self.out.ends_with(b") ") {
            self.out.pop();
            self.map.truncate(self.out.len());
        }
        self.map.push(Segment { output: self.out.len(), source: offset, is_copy: false });
        for skipped in self.row..row {
            self.out.extend_from_slice(self.lines.line_end(self.text, skipped).as_bytes());
        }
        (self.row, self.reported_row) = (row, Some(row));
        true
    }

    fn mark_if_needed(&mut self, offset: usize) -> bool {
        let row = self.lines.row(offset);
        let is_needed = !self.is_readable && !self.is_unmarked && self.reported_row != Some(row);
        if is_needed {
            self.mark(row);
        }
        is_needed
    }

    fn mark(&mut self, row: usize) {
        // After a division, `/*` would make `//`.
        self.out.extend_from_slice(if self.out.ends_with(b"/") && !self.out.ends_with(b"*/") { b" " } else { b"" });
        self.map.push(Segment { output: self.out.len(), source: self.lines.start(row), is_copy: false });
        self.out.extend_from_slice(marker(row + 1).as_bytes());
        self.reported_row = Some(row);
    }
}
