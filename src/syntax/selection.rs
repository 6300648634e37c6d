//! Selecting lambdas and their parts with the shipped queries.

use std::sync::LazyLock;

use tree_sitter::{Query, QueryCursor, StreamingIterator};

use super::parser::language;
use super::tree::{LambdaParts, NodeId, Tree};
use crate::grammar::{LAMBDA_PARTS_QUERY, LAMBDAS_QUERY};
use crate::text::Span;

static QUERY: LazyLock<Query> = LazyLock::new(|| {
    let source = [LAMBDAS_QUERY, LAMBDA_PARTS_QUERY].concat();
    Query::new(language(), &source).expect("the grammar's tests compile these queries")
});

/// Tries the queries on each candidate alone. Over a whole tree they cost as much as parsing, and far more where
/// brackets are left open.
pub(super) fn select_lambdas(
    tree: &Tree<'_>,
    candidates: &[(NodeId, tree_sitter::Node<'_>)],
    parsed_text: &str,
    span_of: impl Fn(tree_sitter::Node<'_>) -> Span,
) -> Vec<LambdaParts> {
    let mut lambdas = Vec::new();
    if candidates.is_empty() {
        return lambdas;
    }
    let mut cursor = QueryCursor::new();
    cursor.set_max_start_depth(Some(0));
    for &(id, candidate) in candidates {
        let mut captured: Vec<(&str, NodeId)> = Vec::new();
        let mut matches = cursor.matches(&QUERY, candidate, parsed_text.as_bytes());
        while let Some(found) = matches.next() {
            for capture in found.captures() {
                let span = span_of(capture.node);
                let mut starting_there = tree.nodes_in(Span::new(span.start, span.start + 1));
                if let Some(node) = starting_there.find(|node| node.id() > id && node.span() == span) {
                    captured.push((QUERY.capture_names()[capture.index as usize], node.id()));
                }
            }
        }
        captured.sort_unstable_by_key(|&(_, node)| node);
        lambdas.extend(parts(id, &captured));
    }
    lambdas
}

fn parts(node: NodeId, captured: &[(&str, NodeId)]) -> Option<LambdaParts> {
    let all = |wanted: &'static str| captured.iter().filter(move |(name, _)| *name == wanted).map(|&(_, node)| node);
    Some(LambdaParts {
        node,
        capture_list: all("lambda.captures").next()?,
        parameter_list: all("lambda.parameters").next(),
        result: all("lambda.result").next(),
        body: all("lambda.body").next()?,
        entries: all("lambda.entry").collect(),
        parameters: all("lambda.parameter").collect(),
        default_capture: all("lambda.default").next(),
        is_once: all("lambda.once").next().is_some(),
        latest: all("lambda.latest").next(),
        is_mutable: all("lambda.mutable").next().is_some(),
    })
}
