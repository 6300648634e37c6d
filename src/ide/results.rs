//! The answers that a document remembers.

use std::ops::Range;

/// A run of text of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Highlight {
    /// It may span lines.
    pub range: Range<usize>,
    /// A capture name of [`HIGHLIGHTS_QUERY`](crate::grammar::HIGHLIGHTS_QUERY), such as `variable.capture`.
    /// A capture by reference is `variable.capture.shared`.
    pub name: &'static str,
}

/// A declaration or a lambda, for an outline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    /// For a lambda, its head.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// All of it.
    pub range: Range<usize>,
    /// Its name.
    pub name_range: Range<usize>,
    /// What is declared inside it.
    pub children: Vec<Symbol>,
}

/// What a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SymbolKind {
    Namespace,
    Class,
    Struct,
    Interface,
    Enum,
    Enumerator,
    Delegate,
    Function,
    Method,
    Constructor,
    Field,
    Variable,
    Lambda,
}

/// What a name in a function stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NameKind {
    Local,
    Parameter,
    Field,
    Method,
    Global,
    Function,
    Type,
    /// Nothing has that name.
    Misspelt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub kind: NameKind,
    /// It is a variable that is used where the other server does not look.
    pub is_used_unseen: bool,
}
