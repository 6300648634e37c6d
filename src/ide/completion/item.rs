//! One entry of a list of completions.

use crate::diagnostic::TextEdit;
use crate::text::Span;

/// Something that could be typed next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// What to show in the list.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// A variable's type, a member's declaration, or the delegate that a lambda is for.
    pub detail: Option<String>,
    /// What choosing it does at the cursor.
    pub edit: TextEdit,
    /// Where in the edit's text the cursor then belongs.
    pub cursor: usize,
    /// Other edits that it needs: adding a local to capture lists.
    pub other_edits: Vec<TextEdit>,
    /// Whether to select it before any other that matches as well, including those of other tools.
    pub is_preferred: bool,
}

/// What a [`Completion`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CompletionKind {
    /// A local, a parameter or a capture.
    Variable,
    /// A whole lambda.
    Lambda,
    /// A member variable or a property.
    Field,
    /// A method.
    Method,
    /// `once`, `owning` or their like.
    Specifier,
    /// `CountIf` or its like. These belong after the container's own methods.
    Algorithm,
    /// A word of the language, or a key or a value of a contract.
    Keyword,
    /// The word that has been typed, where it declares a variable. It keeps another tool's nearest match from replacing it.
    NewName,
}

impl Completion {
    /// One that puts its label in place of `word`.
    pub(in crate::ide) fn new(word: Span, label: &str, kind: CompletionKind, detail: Option<String>) -> Self {
        Self {
            label: label.to_owned(),
            kind,
            detail,
            edit: TextEdit::replace(word, label),
            cursor: label.len(),
            other_edits: Vec::new(),
            is_preferred: false,
        }
    }
}

/// What could be typed at one place.
#[derive(Default)]
pub(crate) struct CompletionList {
    pub items: Vec<Completion>,
    /// Whether the next key may bring items that are not here.
    pub is_incomplete: bool,
}

impl From<Vec<Completion>> for CompletionList {
    fn from(items: Vec<Completion>) -> Self {
        Self { items, is_incomplete: false }
    }
}
