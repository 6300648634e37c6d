//! All that the translator may ask about files.

use super::script::Line;

/// A source and its output. The paths have `/` between their parts, as the engine's do.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pair {
    pub source: String,
    /// It has one spelling, however the file was named.
    pub output: String,
    /// What the engine calls the output: `Doors.Gate`.
    pub module: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Source,
    Output,
}

pub(super) trait Files {
    /// The path as its sender means it, with the letters that the wire has lost. A file that does not exist has none.
    fn spelling(&self, path: &str) -> Option<String>;

    /// The pair that a file belongs to, and which of the two it is.
    fn pair(&self, path: &str) -> Option<(Side, Pair)>;

    /// The text that the output has now.
    fn read(&self, pair: &Pair) -> Option<String>;

    /// Whether the source has edits that the output lacks.
    fn is_stale(&mut self, pair: &Pair) -> bool;

    /// For each line and column of the output, those of the source.
    fn locate(&mut self, pair: &Pair, positions: &[(Line, i32)]) -> Vec<Option<(Line, i32)>>;
}
