//! What lowering hands to the writer.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::syntax::Branch;
use crate::text::Span;

#[derive(Debug, Default)]
pub(crate) struct Plan {
    /// Any two are disjoint, or one lies inside the other. An inner one applies where its text is copied.
    pub edits: Vec<Edit>,
    /// Whole lines for the end of the file.
    pub appendix: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    /// Generated text. Only the appendix has line breaks in it.
    Text(String),
    /// Source text, with the edits inside it. It keeps its lines, unless it is inside [`Piece::Joined`].
    Source(Span),
    /// A lambda's body, or its start: source text that keeps its columns where it is joined.
    Body(Span),
    /// Source text that must have no marker in it.
    Unmarked(Span),
    /// All on the current line, with a marker for each line break.
    Joined(Vec<Piece>),
    /// Moves down to the line of this offset, unless joining.
    Line(usize),
    /// As `Line`, and what follows is reported on that line even when joining.
    At(usize),
    /// What follows was generated for this offset. It changes only the position map.
    Origin(usize),
    /// A conditional directive in the middle of a line.
    Directive(String),
    /// A space. The readable layout has a blank line instead, and then the indentation of this offset's line.
    Break(usize),
    /// A space. The readable layout starts a line instead, this many levels inside the last `Break`.
    Wrap(usize),
}

impl<T: Into<String>> From<T> for Piece {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// The function that holds a lambda's body, less the body.
pub(super) struct Sibling {
    pub head: Vec<Piece>,
    pub tail: Vec<Piece>,
}

/// The directives that enter these branches, and those that leave them.
pub(super) fn directives_around(branches: &[Arc<Branch>]) -> (Vec<Piece>, Vec<Piece>) {
    let enter =
        branches.iter().flat_map(|branch| branch.directives()).map(|directive| Piece::Directive(directive.to_owned()));
    (enter.collect(), vec![Piece::Directive("#endif".to_owned()); branches.len()])
}

pub(super) fn under(branches: &[Arc<Branch>], pieces: impl IntoIterator<Item = Piece>) -> Vec<Piece> {
    let (enter, leave) = directives_around(branches);
    enter.into_iter().chain(pieces).chain(leave).collect()
}

#[derive(Debug)]
pub(crate) struct Edit {
    pub span: Span,
    pub side: Side,
    pub applies: Applies,
    pub pieces: Vec<Piece>,
}

/// Which text an edit goes with, where several meet at one offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    After,
    Before,
    Instead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Applies {
    Always,
    /// Inside [`Piece::Joined`].
    WhenMoved,
    /// Likewise, except in the readable layout.
    WhenOnOneLine,
}

impl Edit {
    pub fn replace(span: Span, pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self { span, side: Side::Instead, applies: Applies::Always, pieces: pieces.into_iter().collect() }
    }

    pub fn text(span: Span, text: impl Into<String>) -> Self {
        Self::replace(span, [Piece::Text(text.into())])
    }

    pub fn before(offset: usize, pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self { side: Side::Before, ..Self::replace(Span::empty(offset), pieces) }
    }

    pub fn after(offset: usize, pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self { side: Side::After, ..Self::replace(Span::empty(offset), pieces) }
    }

    pub fn only(self, applies: Applies) -> Self {
        Self { applies, ..self }
    }

    /// Source order, outer edits first.
    pub fn order(&self) -> (usize, Side, Reverse<usize>) {
        (self.span.start, self.side, Reverse(self.span.end))
    }
}
