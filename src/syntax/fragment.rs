//! Parsing one stretch of a script by itself, so that no error elsewhere can change how it is read.

use std::borrow::Cow;

use super::kind::{Field, Kind};
use super::limit::Limit;
use super::outline::Container;
use super::parser::parse;
use super::selection::select_lambdas;
use super::tree::{Entry, NodeId, Tree};
use crate::text::Span;

/// A stretch of a script, parsed inside a frame that stands for the container around it.
pub(crate) struct Fragment<'s> {
    source: &'s str,
    span: Span,
    code: Cow<'s, str>,
    /// What the parser read: the code in its frame.
    pub framed: String,
    frame_length: usize,
    pub parsed: tree_sitter::Tree,
}

impl<'s> Fragment<'s> {
    /// A whole script, as an editor that uses the grammar directly would parse it.
    pub fn whole(source: &'s str) -> Result<Self, Limit> {
        Self::new(source, Span::new(0, source.len()), None, "")
    }

    /// `ending` is added for the parser alone, and the tree has its tokens as missing ones.
    pub fn new(source: &'s str, span: Span, holder: Option<Container>, ending: &str) -> Result<Self, Limit> {
        Self::with_code(source, span, Cow::Borrowed(&source[span]), holder, ending)
    }

    /// As [`Self::new`], with other text of the same length in place of the script's.
    pub(super) fn with_code(
        source: &'s str,
        span: Span,
        code: Cow<'s, str>,
        holder: Option<Container>,
        ending: &str,
    ) -> Result<Self, Limit> {
        if code.len() > Limit::FILE_SIZE {
            return Err(Limit::FileSize);
        }
        let (opening, closing) = match holder {
            Some(Container::Class | Container::Struct) => ("class _{", "\n}"),
            Some(Container::Interface) => ("interface _{", "\n}"),
            Some(Container::Namespace) | None => ("", ""),
        };
        let framed = [opening, &code, ending, closing].concat();
        let parsed = parse(&framed).ok_or(Limit::ParserSteps { at: span.start })?;
        Ok(Self { source, span, code, framed, frame_length: opening.len(), parsed })
    }

    /// Where a node of [`Self::parsed`] is in the script. What belongs to the frame is empty.
    pub fn span_of(&self, node: tree_sitter::Node<'_>) -> Span {
        let in_script = |offset: usize| self.span.end.min(self.span.start + offset.saturating_sub(self.frame_length));
        Span::new(in_script(node.start_byte()), in_script(node.end_byte()))
    }

    pub fn has_error(&self) -> bool {
        self.parsed.root_node().has_error()
    }

    /// Copies the nodes that are not of the frame.
    pub fn tree(&self) -> Result<Tree<'s>, Limit> {
        let root = self.parsed.root_node();
        let has_errors = root.has_error();
        let code_end = self.frame_length + self.code.len();
        let mut entries = Vec::with_capacity(self.code.len() / 3 + 1);
        entries.push(Entry {
            start: self.span.start as u32,
            end: self.span.end as u32,
            parent: 0,
            past: 1,
            symbol: root.kind_id(),
            kind: Kind::SourceFile,
            field: Field::None,
            has_error: has_errors,
            is_missing: false,
        });
        // The nodes that start with a `[`, among which the query finds the lambdas.
        let mut bracketed = Vec::new();
        // The entry of each node above the cursor. Those of the frame have the root's.
        let mut open: Vec<u32> = Vec::new();
        let mut cursor = root.walk();
        loop {
            let node = cursor.node();
            let (start, symbol) = (node.start_byte(), node.kind_id());
            let (parent, kind) = (open.last().copied().unwrap_or(0), Kind::of(symbol));
            let is_of_frame = open.is_empty() || start < self.frame_length || (parent == 0 && start >= code_end);
            let index = if is_of_frame { 0 } else { entries.len() as u32 };
            if is_of_frame {
                if kind == Kind::Error && start < code_end {
                    entries[0].kind = Kind::Error;
                }
            } else {
                let (span, has_error) = (self.span_of(node), has_errors && node.has_error());
                let is_added = start >= code_end && kind == Kind::Token;
                entries.push(Entry {
                    start: span.start as u32,
                    end: span.end as u32,
                    parent,
                    past: index + 1,
                    symbol,
                    kind,
                    field: cursor.field_id().map_or(Field::None, |id| Field::of(id.get())),
                    has_error: has_error || is_added,
                    is_missing: is_added || (has_error && node.is_missing()),
                });
                if open.len() > Limit::TREE_DEPTH {
                    return Err(Limit::TreeDepth { at: span.start });
                }
                if is_added {
                    open.iter().for_each(|&outer| entries[outer as usize].has_error = true);
                }
                if kind != Kind::Token && self.framed.as_bytes().get(start) == Some(&b'[') {
                    bracketed.push((NodeId(index), node));
                }
            }
            if cursor.goto_first_child() {
                open.push(index);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(closed) = open.pop() else {
                    let mut tree = Tree { source: self.source, code: self.code.clone(), entries, lambdas: Vec::new() };
                    tree.lambdas = select_lambdas(&tree, &bracketed, &self.framed, |node| self.span_of(node));
                    return Ok(tree);
                };
                entries[closed as usize].past = entries.len() as u32;
                cursor.goto_parent();
            }
        }
    }
}
