//! One script as the engine compiled it, and the way from its positions back to the source.

use std::path::PathBuf;

use sourcemap::SourceMap;

use super::expansions;
use crate::symbols::{Declarations, Origin};
use crate::syntax::Fragment;
use crate::text::{Lines, Position, Source, Span};

pub(crate) struct Located {
    pub position: Position,
    pub is_approximate: bool,
}

/// What the engine compiled, and where it came from.
pub(crate) struct Compiled {
    pub source: PathBuf,
    text: String,
    lines: Lines,
    /// A script with no lambda has none.
    map: Option<SourceMap>,
    /// Whether the source has changed since the output was written.
    is_stale: bool,
    expansions: Vec<(Span, usize)>,
    pub(super) declarations: Declarations,
}

impl Compiled {
    pub(super) fn new(source: PathBuf, output: &[u8], map: Option<SourceMap>, is_stale: bool) -> Self {
        let text = Source::decode(output).text().into_owned();
        let tree = Fragment::whole(&text).and_then(|whole| whole.tree()).ok();
        let mut expansions: Vec<_> =
            tree.iter().flat_map(|tree| tree.root().subtree()).filter_map(expansions::expansion).collect();
        expansions.sort_unstable();
        let declarations = Declarations::of_text(&text, Origin::Script);
        Self { source, lines: Lines::new(&text), text, map, is_stale, expansions, declarations }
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
            });
        };
        let span = self.lines.span(&self.text, row);
        let is_joined = self.text[span].contains("/*@asl ");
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
        Some(Located { position, is_approximate: self.is_stale || is_shifted || (is_joined && column.is_none()) })
    }
}
