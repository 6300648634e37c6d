//! A change to offer, and what the refactorings share.

use crate::analysis::Context;
use crate::diagnostic::TextEdit;
use crate::syntax::{Kind, Node};

/// A change to offer. The fixes of diagnostics come with those instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Action {
    /// A name for a menu.
    pub title: String,
    /// Which change it is.
    pub kind: ActionKind,
    /// Sorted, disjoint replacements.
    pub edits: Vec<TextEdit>,
}

/// Which change an [`Action`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum ActionKind {
    /// Writes a capture's type. Where that is unknown, it writes `Type` for the user to replace.
    StateType,
    /// Turns a named handler into a lambda where it is bound.
    InlineHandler,
    /// Turns a lambda with no captures into a named handler.
    ExtractHandler,
    /// Moves the body of any other lambda into a method, which the lambda then calls.
    ExtractMethod,
    /// Adds all the captures that one lambda lacks.
    AddCaptures,
    /// Removes all the captures that one lambda does not use.
    RemoveCaptures,
    AddCapturesToFile,
    RemoveCapturesFromFile,
}

/// A change that the cursor is at, and that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    /// A name for a menu.
    pub title: String,
    /// Which change it is.
    pub kind: ActionKind,
    /// Why not.
    pub reason: String,
}

impl Refusal {
    pub(super) fn new(kind: ActionKind, title: String, reason: String) -> Self {
        Self { title, kind, reason }
    }
}

impl Action {
    pub(super) fn new(kind: ActionKind, title: String, mut edits: Vec<TextEdit>) -> Self {
        edits.sort_by_key(|edit| edit.range.start);
        Self { title, kind, edits }
    }
}

/// A block's text for a place where its closing brace has the indentation `new`.
pub(super) fn reindented(cx: &Context<'_, '_>, block: Node<'_>, new: &str) -> String {
    reindented_with(cx, block, new, Vec::new())
}

/// As [`reindented`], after edits within the block.
pub(super) fn reindented_with(cx: &Context<'_, '_>, block: Node<'_>, new: &str, mut edits: Vec<TextEdit>) -> String {
    let mut text = cx.file.text[block.span()].to_owned();
    edits.sort_by_key(|edit| edit.range.start);
    edits.dedup();
    for edit in edits.iter().rev() {
        text.replace_range(edit.range.start - block.start()..edit.range.end - block.start(), &edit.text);
    }
    // Indentation inside a string is part of its value.
    if block
        .subtree()
        .any(|node| (node.kind().is_quoted() || node.is(Kind::HeredocLiteral)) && node.text().contains('\n'))
    {
        return text;
    }
    let old = cx.file.lines.indentation(cx.file.text, block.end());
    let shift =
        |(index, line): (usize, &str)| match line.strip_prefix(old).filter(|rest| index > 0 && !rest.trim().is_empty())
        {
            Some(rest) => format!("{new}{rest}"),
            None => line.to_owned(),
        };
    text.split_inclusive('\n').enumerate().map(shift).collect()
}
