//! The parts of a lambda, as `queries/lambdas.scm` selects them.

use std::sync::LazyLock;

use tree_sitter::{Query, QueryCursor, StreamingIterator};

use super::{Kind, Node, NodeId, Tree, language};
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct LambdaSyntax<'t> {
    pub node: Node<'t>,
    pub capture_list: Node<'t>,
    pub parameter_list: Option<Node<'t>>,
    pub result: Option<Node<'t>>,
    pub body: Node<'t>,
}

impl<'t> LambdaSyntax<'t> {
    pub fn is_once(&self) -> bool {
        self.node.has_child(Kind::LambdaSpecifier, "once")
    }

    pub fn default_capture(&self) -> Option<Node<'t>> {
        self.capture_list.parts().find(|part| part.is(Kind::DefaultCapture))
    }

    pub fn parameters(&self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.parameter_list
            .into_iter()
            .flat_map(Node::parts)
            .filter(|part| part.is(Kind::Parameter) && part.text() != "void")
    }

    /// All that comes before the body.
    pub fn head(&self) -> Span {
        Span::new(self.node.start(), self.body.previous_token().map_or(self.body.start(), Node::end))
    }
}

pub(super) struct LambdaIds {
    pub node: NodeId,
    capture_list: NodeId,
    parameter_list: Option<NodeId>,
    result: Option<NodeId>,
    body: NodeId,
}

impl LambdaIds {
    /// Runs the query on each lambda alone. Over a whole tree it costs as much as parsing, and far more where
    /// brackets are left open.
    pub fn select(tree: &Tree<'_>, lambdas: &[(NodeId, tree_sitter::Node<'_>)]) -> Vec<Self> {
        static QUERY: LazyLock<Query> = LazyLock::new(|| {
            Query::new(language(), crate::grammar::LAMBDAS_QUERY).expect("the grammar's tests compile this query")
        });
        let mut cursor = QueryCursor::new();
        cursor.set_max_start_depth(Some(0));
        let select_one = |&(id, parsed): &(NodeId, tree_sitter::Node<'_>)| {
            let mut matches = cursor.matches(&QUERY, parsed, tree.text().as_bytes());
            let found = matches.next()?;
            let part = |name| {
                let span = found.nodes_for_capture_index(QUERY.capture_index_for_name(name)?).next()?.byte_range();
                tree.node(id).children().find(|child| child.span() == span.clone().into()).map(Node::id)
            };
            Some(Self {
                node: id,
                capture_list: part("lambda.captures")?,
                parameter_list: part("lambda.parameters"),
                result: part("lambda.result"),
                body: part("lambda.body")?,
            })
        };
        lambdas.iter().filter_map(select_one).collect()
    }

    pub fn resolve<'t>(&self, tree: &'t Tree<'t>) -> LambdaSyntax<'t> {
        LambdaSyntax {
            node: tree.node(self.node),
            capture_list: tree.node(self.capture_list),
            parameter_list: self.parameter_list.map(|id| tree.node(id)),
            result: self.result.map(|id| tree.node(id)),
            body: tree.node(self.body),
        }
    }
}
