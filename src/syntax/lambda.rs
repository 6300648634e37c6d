//! The typed view of a lambda, whose parts the queries have selected.

use super::ast::{Entry, Parameter, View};
use super::kind::Kind;
use super::tree::{LambdaParts, Node, Tree};
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LambdaSyntax<'t> {
    pub node: Node<'t>,
    pub capture_list: Node<'t>,
    pub parameter_list: Option<Node<'t>>,
    pub result: Option<Node<'t>>,
    pub body: Node<'t>,
    parts: &'t LambdaParts,
}

impl<'t> LambdaSyntax<'t> {
    /// The lambdas at or below `node`, in source order.
    pub fn all_in(node: Node<'t>) -> Vec<Self> {
        let tree = node.tree();
        let later = &tree.lambdas[tree.lambdas.partition_point(|parts| parts.node < node.id())..];
        later.iter().map(|parts| Self::new(tree, parts)).take_while(|lambda| node.contains(lambda.node)).collect()
    }

    fn new(tree: &'t Tree<'t>, parts: &'t LambdaParts) -> Self {
        Self {
            node: tree.node(parts.node),
            capture_list: tree.node(parts.capture_list),
            parameter_list: parts.parameter_list.map(|id| tree.node(id)),
            result: parts.result.map(|id| tree.node(id)),
            body: tree.node(parts.body),
            parts,
        }
    }

    pub fn is_once(&self) -> bool {
        self.parts.is_once
    }

    /// The specifier, if it has it.
    pub fn latest(&self) -> Option<Node<'t>> {
        self.parts.latest.map(|id| self.node.tree().node(id))
    }

    /// Where a specifier can be added.
    pub fn after_parameters(&self) -> usize {
        self.parameter_list.unwrap_or(self.capture_list).end()
    }

    pub fn is_mutable(&self) -> bool {
        self.parts.is_mutable
    }

    /// The `=` of the capture list, or else a `&` that has no name.
    pub fn default_capture(&self) -> Option<Node<'t>> {
        match self.parts.default_capture {
            Some(id) => Some(self.node.tree().node(id)),
            None => Some(self.entries().find(|entry| entry.is_reference() && entry.name().is_none())?.node),
        }
    }

    pub fn shares_by_default(&self) -> bool {
        self.default_capture().is_some_and(|default| default.is(Kind::ReferenceCapture))
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<'t>> + use<'t> {
        let tree = self.node.tree();
        self.parts.entries.iter().filter_map(|&id| Entry::of(tree.node(id)))
    }

    pub fn parameters(&self) -> impl Iterator<Item = Parameter<'t>> + use<'t> {
        let tree = self.node.tree();
        self.parts.parameters.iter().filter_map(|&id| Parameter::of(tree.node(id)))
    }

    /// All that comes before the body.
    pub fn head(&self) -> Span {
        Span::new(self.node.start(), self.body.previous_token().map_or(self.body.start(), Node::end))
    }
}
