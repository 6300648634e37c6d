//! What analysis reads of the tree outside a declaration.

use super::{File, malformed};
use crate::syntax::{Field, Kind, Node};

/// A declaration gives the same report wherever its text, its surroundings and the symbols that it uses are the same.
#[derive(PartialEq)]
pub(crate) struct Surroundings {
    /// The declaration and each node around it, with its name.
    holders: Vec<(Kind, String)>,
    /// The directives that lead into each `#if` branch around it.
    branches: Vec<Vec<String>>,
    /// Whether its class starts in a branch that it is not in.
    has_left_branch: bool,
}

impl Surroundings {
    /// There are none where more than this matters: near a syntax error, with a directive, and in an accessor.
    pub fn of(file: File<'_>, unit: Node<'_>) -> Option<Self> {
        let is_repaired = unit.text() != &file.text[unit.span()];
        let is_accessor = unit.parent_if(Kind::VirtualProperty).is_some();
        if !malformed::is_sound(unit) || is_repaired || is_accessor || unit.text().contains('#') {
            return None;
        }
        let mut class_bodies = unit.ancestors().filter(|node| node.is(Kind::ClassBody));
        let name = |node: Node<'_>| node.field(Field::Name).map(Node::compact_text).unwrap_or_default();
        Some(Self {
            holders: unit.and_ancestors().map(|node| (node.kind(), name(node))).collect(),
            branches: file.conditions.at(unit.start()).iter().map(|branch| branch.directives.clone()).collect(),
            has_left_branch: class_bodies.any(|body| !file.conditions.beyond(body.start(), unit.start()).is_empty()),
        })
    }
}
