//! What is wrong with a script, where, and how to mend it.

mod code;

use std::ops::Range;

pub use code::{Code, Severity};

pub(crate) use crate::text::TextEdit;
use crate::text::{Lines, Position, Span};

/// An error or a warning.
///
/// Ranges are byte offsets into the source, a byte-order mark included. For a UTF-16 file they are offsets into its
/// UTF-8 form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Diagnostic {
    /// The kind of problem, which also gives its [`Severity`].
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// The text that is wrong.
    pub range: Range<usize>,
    /// Where that text starts.
    pub position: Position,
    /// Other places in the file that explain the problem.
    pub related: Vec<Related>,
    /// What to do about it.
    pub help: String,
    /// That advice as edits, where it can be.
    pub fix: Option<Fix>,
}

/// A second place that a [`Diagnostic`] points at.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Related {
    /// The text pointed at.
    pub range: Range<usize>,
    /// Its part in the problem.
    pub message: String,
}

/// Edits that mend a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Fix {
    /// A name for a menu, such as "Capture `Count`".
    pub title: String,
    /// Sorted, disjoint replacements in the source.
    pub edits: Vec<TextEdit>,
    /// Whether a tool may apply it without asking. If not, it is a guess, or it can change what the program does.
    pub is_safe: bool,
}

impl Diagnostic {
    /// Whether this stops the rewrite.
    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    /// The position is filled in by [`finish`].
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            range: span.into(),
            position: Position { line: 1, column: 1 },
            related: Vec::new(),
            help: help.into(),
            fix: None,
        }
    }

    pub(crate) fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related { range: span.into(), message: message.into() });
        self
    }

    pub(crate) fn with_fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into();
        self
    }
}

impl Fix {
    /// A fix that a tool must not apply without asking.
    pub(crate) fn suggestion(title: impl Into<String>, edits: impl IntoIterator<Item = TextEdit>) -> Self {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|edit| edit.range.start);
        Self { title: title.into(), edits, is_safe: false }
    }

    /// Marks the fix as safe, given proof that the program can mean nothing else.
    pub(crate) fn safe_if(self, has_one_meaning: bool) -> Self {
        Self { is_safe: has_one_meaning, ..self }
    }
}

/// Sorts a file's diagnostics, drops repeats and gives each its position.
pub(crate) fn finish(mut diagnostics: Vec<Diagnostic>, text: &str, lines: &Lines) -> Vec<Diagnostic> {
    diagnostics.sort_by_key(|diagnostic| (diagnostic.range.start, diagnostic.code));
    diagnostics.dedup_by(|a, b| (a.code, &a.range, &a.message) == (b.code, &b.range, &b.message));
    for diagnostic in &mut diagnostics {
        diagnostic.position = lines.position(text, diagnostic.range.start);
    }
    diagnostics
}
