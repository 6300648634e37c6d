//! How far the syntax errors of a tree reach.

use tree_sitter::{Node, Tree};

use crate::syntax::Kind;
use crate::text::Span;

/// A stretch of text outside which a syntax error has no effect on the tree.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Damage {
    /// A function with an error between its braces.
    Body(Span),
    /// Any other broken declaration, with its neighbours: the parser reads on into them to recover.
    Declarations(Span),
}

impl Damage {
    pub fn span(self) -> Span {
        let (Self::Body(span) | Self::Declarations(span)) = self;
        span
    }
}

/// There is no answer if a class, a namespace or the file lacks its end.
pub(super) fn damage(tree: &Tree) -> Option<Vec<Damage>> {
    let mut found = Vec::new();
    let mut containers = vec![tree.root_node()];
    while let Some(container) = containers.pop().filter(Node::has_error) {
        let members = parts(container);
        if container.is_error() || !members.iter().any(Node::has_error) {
            return None;
        }
        for (index, &member) in members.iter().enumerate().filter(|(_, member)| member.has_error()) {
            let body = closed_body(member);
            let is_head_sound = parts(member).iter().all(|&part| !part.has_error() || Some(part) == body);
            let is_only_in_body = is_head_sound && body.is_some_and(|body| body.has_error());
            let start = members[..index].last().map_or(member, |&before| last_member(before)).start_byte();
            if is_container(member) {
                containers.extend(Some(body?).filter(Node::has_error));
                let head = Span::new(start, first_member(member).end_byte());
                found.extend((!is_only_in_body).then_some(Damage::Declarations(head)));
            } else if is_only_in_body && Kind::of(member.kind_id()).is_function() {
                found.push(Damage::Body(member.byte_range().into()));
            } else {
                let end = members.get(index + 1).map_or(member, |&after| first_member(after)).end_byte();
                found.push(Damage::Declarations(Span::new(start, end)));
            }
        }
    }
    Some(found)
}

/// The children, less comments and directives.
fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

fn is_container(node: Node<'_>) -> bool {
    matches!(Kind::of(node.kind_id()), Kind::NamespaceDefinition | Kind::ClassDefinition | Kind::StructDefinition)
}

fn closed_body(declaration: Node<'_>) -> Option<Node<'_>> {
    let body = declaration.child_by_field_name("body")?;
    let last = body.child(body.child_count().checked_sub(1)?)?;
    (last.kind() == "}" && !last.is_missing()).then_some(body)
}

/// The first thing between the braces of a class or namespace. Any other node stands for itself.
fn first_member(node: Node<'_>) -> Node<'_> {
    let body = Some(node).filter(|&node| is_container(node)).and_then(closed_body);
    body.and_then(|body| parts(body).get(1).copied()).unwrap_or(node)
}

/// As [`first_member`], from the other end.
fn last_member(node: Node<'_>) -> Node<'_> {
    let body = Some(node).filter(|&node| is_container(node)).and_then(closed_body);
    body.and_then(|body| parts(body).into_iter().nth_back(1)).unwrap_or(node)
}
