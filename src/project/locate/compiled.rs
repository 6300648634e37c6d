//! One script as the engine compiled it, and the way from its positions back to the source.

use std::path::PathBuf;

use sourcemap::SourceMap;

use super::expansions;
use crate::symbols::{Declarations, Origin};
use crate::syntax::{Fragment, Outline, split};
use crate::text::{Lines, Point, Position, Source, Span, Unit};

/// It starts the comment that stands for a line break in joined text.
pub(crate) const MARKER: &str = "/*@asl ";

/// Byte code keeps 12 bits of a column, so at run time the engine reports only the remainder.
const COLUMN_WRAP: usize = 1 << 12;

pub(crate) struct Located {
    pub position: Position,
    pub is_approximate: bool,
    /// The other places that a wrapped column may stand for.
    pub alternatives: Vec<Position>,
}

impl Located {
    /// What follows the position where it is shown.
    pub fn note(&self) -> String {
        let mut note = String::new();
        if !self.alternatives.is_empty() {
            let lines: Vec<_> = self.alternatives.iter().map(|other| other.line.to_string()).collect();
            note = format!(" (or line {})", lines.join(", "));
        }
        if self.is_approximate { note + " (approximate)" } else { note }
    }
}

/// What the engine compiled, and where it came from.
pub(crate) struct Compiled {
    pub source: PathBuf,
    text: String,
    lines: Lines,
    /// A script with no lambda has none.
    map: Option<SourceMap>,
    /// Whether the source has changed since the output was written.
    pub(super) is_stale: bool,
    expansions: Vec<(Span, usize)>,
    outline: Outline,
    pub(super) declarations: Declarations,
}

impl Compiled {
    pub(super) fn new(source: PathBuf, output: &[u8], map: Option<SourceMap>, is_stale: bool) -> Self {
        let text = Source::decode(output).text().into_owned();
        let tree = Fragment::whole(&text).and_then(|whole| whole.tree()).ok();
        let mut expansions: Vec<_> =
            tree.iter().flat_map(|tree| tree.root().subtree()).filter_map(expansions::expansion).collect();
        expansions.sort_unstable();
        let outline = split(text.as_bytes());
        let declarations = Declarations::new(&text, &outline, Origin::Script);
        Self { source, lines: Lines::new(&text), text, map, is_stale, expansions, outline, declarations }
    }

    /// As [`Self::locate`], for a column that may have wrapped. `function` is the name in the stack frame, if that is known.
    pub fn locate_at_run_time(&self, line: usize, column: usize, function: Option<&str>) -> Option<Located> {
        let first = self.locate(line, Some(column))?;
        let span = self.lines.span(&self.text, line - 1);
        if column >= COLUMN_WRAP || !self.text[span].contains(MARKER) {
            return Some(first);
        }
        let mut columns = Vec::new();
        for candidate in (column..).step_by(COLUMN_WRAP) {
            let (offset, _) = expansions::unshift(span, candidate.saturating_sub(1), &self.expansions);
            if offset >= span.end {
                break;
            }
            columns.push((candidate, offset));
        }
        let is_in_function = |offset: usize| function.is_some_and(|name| self.declares_at(offset, name));
        if columns.iter().any(|&(_, offset)| is_in_function(offset)) {
            columns.retain(|&(_, offset)| is_in_function(offset));
        }
        let mut found = columns.into_iter().filter_map(|(column, _)| self.locate(line, Some(column)));
        let mut located = found.next().unwrap_or(first);
        for other in found {
            located.is_approximate |= other.is_approximate;
            if other.position.line != located.alternatives.last().unwrap_or(&located.position).line {
                located.alternatives.push(other.position);
            }
        }
        Some(located)
    }

    /// The place in the source for a cursor in the output. Its column counts UTF-16 units.
    pub fn source_point(&self, cursor: Point, unit: Unit) -> Option<Point> {
        let point = self.lines.point(&self.text, self.lines.offset(&self.text, cursor, unit), Unit::Utf16);
        let Some(map) = &self.map else { return Some(point) };
        let token = map.lookup_token(point.line as u32, point.column as u32)?;
        Some(Point { line: token.get_src_line() as usize, column: token.get_src_col() as usize })
    }

    fn declares_at(&self, offset: usize, name: &str) -> bool {
        let Some(id) = self.outline.at(offset) else { return false };
        self.outline.names_of(&self.outline.declarations[id]).iter().any(|&word| &self.text[word] == name)
    }

    /// `line` and `column` count from 1, and the column is in bytes, as the compiler has them.
    pub fn locate(&self, line: usize, column: Option<usize>) -> Option<Located> {
        if line == 0 || line > self.lines.count() {
            return None;
        }
        let row = line - 1;
        let Some(map) = &self.map else {
            return Some(Located {
                position: Position { line, column: column.unwrap_or(1) },
                is_approximate: self.is_stale,
                alternatives: Vec::new(),
            });
        };
        let span = self.lines.span(&self.text, row);
        let is_joined = self.text[span].contains(MARKER);
        let indentation = self.lines.indentation(&self.text, span.start).len();
        // On any other line an expansion shifts columns just as it does in code without lambdas.
        let expansions = if is_joined { &self.expansions[..] } else { &[] };
        let (offset, is_shifted) =
            expansions::unshift(span, column.map_or(indentation, |column| column.saturating_sub(1)), expansions);

        let units = self.text[span]
            .char_indices()
            .take_while(|&(at, _)| span.start + at < offset)
            .map(|(_, character)| character.len_utf16() as u32);
        let token = map.lookup_token(row as u32, units.sum())?;
        let position = Position { line: token.get_src_line() as usize + 1, column: token.get_src_col() as usize + 1 };
        let is_approximate = self.is_stale || is_shifted || (is_joined && column.is_none());
        Some(Located { position, is_approximate, alternatives: Vec::new() })
    }
}
