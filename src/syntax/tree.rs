//! A copy of a parse tree, in one array.
//!
//! Tree-sitter finds a node's parent by walking down from the root, and analysis looks upwards all the time. Here
//! that is one step, and a subtree is a range of indices, so nothing needs recursion.

use std::borrow::Cow;
use std::fmt;

use super::kind::{Field, Kind};
use super::parser::language;
use crate::text::Span;

/// A node's place in its [`Tree`]. Ids rise in source order, parents first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub(super) u32);

pub(super) struct Entry {
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    /// The first index after this node's descendants.
    pub past: u32,
    pub symbol: u16,
    pub kind: Kind,
    pub field: Field,
    pub has_error: bool,
    pub is_missing: bool,
}

/// One parsed stretch of a script, under a root that stands for the stretch. Offsets are those of the whole script.
pub(crate) struct Tree<'s> {
    /// The whole script.
    pub(super) source: &'s str,
    /// The stretch as it was parsed, which differs from the script where a broken statement was blanked.
    pub(super) code: Cow<'s, str>,
    pub(super) entries: Vec<Entry>,
    /// In source order.
    pub(super) lambdas: Vec<LambdaParts>,
}

/// What the queries selected of one lambda.
#[derive(Debug)]
pub(super) struct LambdaParts {
    pub node: NodeId,
    pub capture_list: NodeId,
    pub parameter_list: Option<NodeId>,
    pub result: Option<NodeId>,
    pub body: NodeId,
    pub entries: Vec<NodeId>,
    pub parameters: Vec<NodeId>,
    pub default_capture: Option<NodeId>,
    pub is_once: bool,
    pub is_mutable: bool,
    pub latest: Option<NodeId>,
}

impl<'s> Tree<'s> {
    /// The text of the whole script.
    pub fn text(&self) -> &'s str {
        self.source
    }

    pub fn root(&self) -> Node<'_> {
        self.node(NodeId(0))
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    /// The nodes that start inside `span`, in source order.
    pub fn nodes_in(&self, span: Span) -> impl DoubleEndedIterator<Item = Node<'_>> {
        let first_from = |offset| self.entries.partition_point(|entry| (entry.start as usize) < offset) as u32;
        (first_from(span.start)..first_from(span.end)).map(|index| self.node(NodeId(index)))
    }

    /// The innermost node that holds `offset`.
    pub fn node_at(&self, offset: usize) -> Node<'_> {
        let last = self.nodes_in(Span::new(0, offset + 1)).next_back().unwrap_or(self.root());
        last.and_ancestors().find(|node| node.span().contains(offset)).unwrap_or(self.root())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'t> {
    tree: &'t Tree<'t>,
    id: NodeId,
}

impl<'t> Node<'t> {
    fn entry(self) -> &'t Entry {
        &self.tree.entries[self.id.0 as usize]
    }

    fn at(self, index: u32) -> Self {
        Self { tree: self.tree, id: NodeId(index) }
    }

    pub fn tree(self) -> &'t Tree<'t> {
        self.tree
    }

    pub fn id(self) -> NodeId {
        self.id
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub fn is_token(self, text: &str) -> bool {
        self.is(Kind::Token) && self.text() == text
    }

    /// The grammar's name for this node, which is all that a missing one has.
    pub fn grammar_name(self) -> &'static str {
        language().node_kind_for_id(self.entry().symbol).unwrap_or("ERROR")
    }

    /// This node's role in its parent.
    pub fn role(self) -> Field {
        self.entry().field
    }

    pub fn start(self) -> usize {
        self.entry().start as usize
    }

    pub fn end(self) -> usize {
        self.entry().end as usize
    }

    pub fn span(self) -> Span {
        Span::new(self.start(), self.end())
    }

    pub fn text(self) -> &'t str {
        let offset = self.tree.entries[0].start as usize;
        self.tree.code.get(self.start() - offset..self.end() - offset).unwrap_or_default()
    }

    /// The tokens alone, with nothing between them: `A . B /* c */` gives `A.B`.
    pub fn compact_text(self) -> String {
        self.tokens().map(Node::text).collect()
    }

    pub fn has_error(self) -> bool {
        self.entry().has_error
    }

    pub fn is_missing(self) -> bool {
        self.entry().is_missing
    }

    pub fn is_leaf(self) -> bool {
        self.entry().past == self.id.0 + 1
    }

    pub fn contains(self, other: Node<'_>) -> bool {
        (self.id.0..self.entry().past).contains(&other.id.0)
    }

    pub fn parent(self) -> Option<Self> {
        (self.id.0 != 0).then(|| self.at(self.entry().parent))
    }

    /// The parent, if it is of this kind.
    pub fn parent_if(self, kind: Kind) -> Option<Self> {
        self.parent().filter(|parent| parent.is(kind))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.and_ancestors().skip(1)
    }

    pub fn and_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    /// Every child: tokens, comments and directives too.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let first = (!self.is_leaf()).then(|| self.at(self.id.0 + 1));
        std::iter::successors(first, |child| child.next_sibling())
    }

    pub fn next_sibling(self) -> Option<Self> {
        let next = self.entry().past;
        (next < self.parent()?.entry().past).then(|| self.at(next))
    }

    /// The children that are neither tokens, comments nor directives.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| !child.is(Kind::Token) && !child.kind().is_extra())
    }

    /// Code outside this module reads fields through the typed views of [`ast`](super::ast).
    pub(super) fn field(self, field: Field) -> Option<Self> {
        self.fields(field).next()
    }

    pub(super) fn fields(self, field: Field) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.role() == field)
    }

    pub fn token(self, text: &str) -> Option<Self> {
        self.children().find(|child| child.is_token(text))
    }

    pub(super) fn has_child(self, kind: Kind, text: &str) -> bool {
        self.children().any(|child| child.is(kind) && child.text() == text)
    }

    /// This node and all below it, in source order.
    pub fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.id.0..self.entry().past).map(move |index| self.at(index))
    }

    /// As [`Self::subtree`], but not below the nodes that `enter` turns down.
    pub fn walk(self, mut enter: impl FnMut(Self) -> bool) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |&node| {
            let next = if node == self || enter(node) { node.id.0 + 1 } else { node.entry().past };
            (next < self.entry().past).then(|| self.at(next))
        })
    }

    /// The leaves that are code. A quoted literal counts as one.
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        let is_whole = |node: Self| node.is_leaf() || node.kind().is_quoted();
        let nodes = self.walk(move |node| !is_whole(node)).take(if is_whole(self) { 1 } else { usize::MAX });
        nodes.filter(move |&node| is_whole(node) && !node.kind().is_extra() && !node.span().is_empty())
    }

    pub fn previous_token(self) -> Option<Self> {
        (0..self.id.0).rev().map(|index| self.at(index)).find(|node| node.is_code_leaf())
    }

    pub fn next_token(self) -> Option<Self> {
        let rest = self.entry().past..self.tree.entries.len() as u32;
        rest.map(|index| self.at(index)).find(|node| node.is_code_leaf())
    }

    fn is_code_leaf(self) -> bool {
        self.is_leaf() && !self.kind().is_extra() && !self.span().is_empty()
    }

    /// `((A))` gives `A`.
    pub fn without_parentheses(self) -> Self {
        let inner = |node: &Self| node.parts().next().filter(|_| node.is(Kind::ParenthesizedExpression));
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    /// The `A` of `((A))` gives the whole.
    pub fn with_parentheses(self) -> Self {
        self.ancestors().take_while(|node| node.is(Kind::ParenthesizedExpression)).last().unwrap_or(self)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}..{}", self.grammar_name(), self.start(), self.end())
    }
}
