//! Lists of parameters and of arguments, some of which exist only under an `#if`.

use std::sync::Arc;

use crate::lower::appendix::comma_separated;
use crate::lower::plan::{Piece, under};
use crate::syntax::Branch;

/// Stands in the parameters where every real one is under an `#if`, so that each of those can start with a comma.
pub(super) const FILLER_PARAMETER: &str = "int AslUnused";
pub(super) const FILLER_ARGUMENT: &str = "0";

/// A parameter or an argument. One that may be compiled out has the branches that it exists under.
#[derive(Clone)]
pub(super) struct Item {
    pub pieces: Vec<Piece>,
    pub branches: Option<Vec<Arc<Branch>>>,
}

impl Item {
    pub fn certain(text: impl Into<Piece>) -> Self {
        Self { pieces: vec![text.into()], branches: None }
    }
}

/// Those that may be compiled out come last, so that each can start with a comma.
pub(super) fn listed(items: Vec<Item>, filler: &str) -> Vec<Piece> {
    let (certain, conditional): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| item.branches.is_none());
    let mut pieces = comma_separated(certain.into_iter().map(|item| item.pieces));
    if pieces.is_empty() && !conditional.is_empty() {
        pieces.push(filler.into());
    }
    for Item { pieces: own, branches } in conditional {
        pieces.extend(under(&branches.unwrap_or_default(), std::iter::once(", ".into()).chain(own)));
    }
    pieces
}

pub(super) fn then(mut first: Vec<Piece>, second: Vec<Piece>) -> Vec<Piece> {
    if !first.is_empty() && !second.is_empty() {
        first.push(", ".into());
    }
    first.extend(second);
    first
}
