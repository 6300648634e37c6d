//! The part of a script that is shown with a diagnostic.

use std::ops::Range;

use crate::project::printable;
use crate::text::Lines;

/// In bytes. A longer line is cut, or each of many diagnostics on it would print all of it.
const LONGEST_WHOLE_LINE: usize = 1000;

/// The bytes that a cut line keeps on either side of where a mark starts or ends.
const CONTEXT: usize = 30;

const ELLIPSIS: &str = "...";

/// The lines from the first mark to the last. A very long one has only what is near a mark.
pub(super) struct Excerpt {
    pub text: String,
    /// From 1.
    pub first_line: usize,
    /// The stretches of the script that `text` holds, in order. An ellipsis stands between each two.
    pieces: Vec<Piece>,
}

struct Piece {
    in_script: Range<usize>,
    /// Where it starts in the excerpt.
    start: usize,
}

impl Excerpt {
    pub fn around(marks: &[&Range<usize>], script: &str, lines: &Lines) -> Self {
        let mut edges: Vec<usize> = marks.iter().flat_map(|mark| [mark.start, mark.end]).collect();
        edges.sort_unstable();
        let first_row = lines.row(edges.first().copied().unwrap_or(0));
        let last_row = lines.row(edges.last().copied().unwrap_or(0));

        let mut excerpt = Self { text: String::new(), first_line: first_row + 1, pieces: Vec::new() };
        let mut start = lines.start(first_row);
        for row in first_row..=last_row {
            let line = lines.span(script, row);
            if line.end - line.start <= LONGEST_WHOLE_LINE {
                continue;
            }
            for gap in gaps(script, line.into(), &edges) {
                excerpt.push(script, start..gap.start);
                excerpt.text += ELLIPSIS;
                start = gap.end;
            }
        }
        excerpt.push(script, start..lines.span(script, last_row).end);
        excerpt
    }

    fn push(&mut self, script: &str, in_script: Range<usize>) {
        let start = self.text.len();
        self.text += &printable::text_of_same_length(&script[in_script.clone()]);
        self.pieces.push(Piece { in_script, start });
    }

    pub fn is_cut(&self) -> bool {
        self.pieces.len() > 1
    }

    /// Where one of the marks is in the excerpt.
    pub fn range_of(&self, mark: &Range<usize>) -> Range<usize> {
        self.offset_of(mark.start)..self.offset_of(mark.end)
    }

    fn offset_of(&self, offset: usize) -> usize {
        let index = self.pieces.partition_point(|piece| piece.in_script.start <= offset).saturating_sub(1);
        let Piece { in_script, start } = &self.pieces[index];
        character_start(&self.text, start + offset.clamp(in_script.start, in_script.end) - in_script.start)
    }
}

/// The stretches of a line that are far from every edge of a mark. `edges` is sorted.
fn gaps(script: &str, line: Range<usize>, edges: &[usize]) -> Vec<Range<usize>> {
    let mut gaps = Vec::new();
    let mut kept_to = line.start;
    // An edge in the line end is shown at the end of the line.
    let reach = line.start..=line.end + "\r".len();
    for &edge in edges.iter().filter(|edge| reach.contains(edge)) {
        gaps.push(kept_to..character_start(script, edge.saturating_sub(CONTEXT)));
        kept_to = character_start(script, line.end.min(edge + CONTEXT));
    }
    gaps.push(kept_to..line.end);
    gaps.retain(|gap| gap.len() > ELLIPSIS.len());
    gaps
}

/// The start of the character that `offset` is in.
fn character_start(text: &str, offset: usize) -> usize {
    (0..=offset).rfind(|&start| text.is_char_boundary(start)).unwrap_or(0)
}
