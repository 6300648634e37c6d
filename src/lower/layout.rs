//! Where lifted functions go.
//!
//! A body and the code around it cannot both keep their lines. Where nothing of substance follows a function's
//! lambdas, the rest of the function is joined onto the first lambda's line, and the bodies stay *in place*.
//! Otherwise the function stays, and the bodies are *joined* onto the line of its closing brace, or go on
//! [pages](super::pages).

use rustc_hash::FxHashSet;
use typed_index_collections::TiVec;

use super::code::{Piece, code};
use super::edits::{Edit, LiftedFunction};
use super::pages::Pages;
use crate::analysis::directives::first_directive;
use crate::analysis::scopes::{Frame, LambdaId};
use crate::analysis::{File, Function};
use crate::syntax::ast::{self, View};
use crate::syntax::{Field, Kind, Node, NodeId};
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// Every line outside the lambdas keeps its number.
    Joined,
    /// Every line keeps its number within a page.
    Paged,
    /// Each lifted function gets lines of its own, as [`readable`](super::readable) places them.
    Readable,
}

struct Placer<'a, 't> {
    file: File<'a>,
    function: &'a Function<'t>,
    lifted: TiVec<LambdaId, LiftedFunction>,
    /// The lambdas directly inside the function, and then those inside each lambda.
    children: Vec<Vec<LambdaId>>,
    /// What algorithms are called on.
    arrays: FxHashSet<NodeId>,
    placement: Placement,
}

/// `pages` is there for the paged layout. Returns the edit of the function itself, if it needs one.
pub(super) fn place(
    file: File<'_>,
    function: &Function<'_>,
    lifted: TiVec<LambdaId, LiftedFunction>,
    placement: Placement,
    pages: Option<&mut Pages<'_>>,
) -> Option<Edit> {
    let mut children = vec![Vec::new(); lifted.len() + 1];
    for (id, lambda) in function.scopes.lambdas.iter_enumerated() {
        children[slot(lambda.parent)].push(id);
    }
    let arrays = function.uses.iter().filter_map(|at| Some(at.algorithm.as_ref()?.receiver.id())).collect();
    let placer = Placer { file, function, lifted, children, arrays, placement };
    let declaration = function.place.declaration();
    let body = ast::Function::of(declaration).and_then(ast::Function::body);
    let in_place = body.and_then(|body| Some((body, placer.in_place_from(None, body)?)));

    if let Some(pages) = pages {
        let section = pages.section_of(function).filter(|_| in_place.is_none());
        for (id, lifted) in placer.lifted.iter_enumerated() {
            pages.name_frame(function, id, lifted);
            if let Some(section) = section {
                pages.add(section, function, id, lifted);
            }
        }
        if section.is_some() {
            return None;
        }
    }

    let mut pieces = Vec::new();
    let mut edit = match in_place {
        Some((body, start)) => {
            pieces.push(join_to_end(start, body));
            placer.add_children(None, true, &mut pieces);
            Edit::replace(Span::new(start, body.end()), pieces)
        }
        None => {
            placer.add_children(None, false, &mut pieces);
            Edit::after(declaration.end(), [Piece::Joined(pieces)])
        }
    };

    // The engine takes the last comment before a macro as its tooltip, unless a `;` comes between.
    if file.script.neighbour_on_line(declaration.end()).is_some() {
        edit.pieces.extend([Piece::At(declaration.end()), ";".into()]);
    } else if ends_in_directive(&edit.pieces) {
        edit.pieces.push(";".into());
    }
    Some(edit)
}

fn slot(frame: Frame) -> usize {
    frame.map_or(0, |id| usize::from(id) + 1)
}

fn ends_in_directive(pieces: &[Piece]) -> bool {
    match pieces.last() {
        Some(Piece::Joined(inner)) => ends_in_directive(inner),
        last => matches!(last, Some(Piece::Directive(_))),
    }
}

/// In two pieces, as an edit cannot copy the very text that it replaces.
fn join_to_end(start: usize, body: Node<'_>) -> Piece {
    let brace = body.end() - 1;
    Piece::Joined(vec![Piece::Source(Span::new(start, brace)), Piece::Source(Span::new(brace, body.end()))])
}

impl<'t> Placer<'_, 't> {
    /// `are_in_place` is false inside [`Piece::Joined`], and true outside.
    fn add_children(&self, frame: Frame, are_in_place: bool, pieces: &mut Vec<Piece>) {
        for &id in &self.children[slot(frame)] {
            let (function, body) = (&self.lifted[id], self.function.scopes.lambdas[id].syntax.body);
            pieces.push(Piece::Break(self.function.place.declaration().start()));
            pieces.extend(code![Piece::Line(function.start), &function.enter, &function.head]);
            let inner_start = self.in_place_from(Some(id), body).filter(|_| are_in_place);
            pieces.push(Piece::Body(Span::new(body.start(), inner_start.unwrap_or(body.end()))));
            pieces.extend(inner_start.map(|start| join_to_end(start, body)));
            if self.placement == Placement::Paged && function.has_members() {
                // The function's `}` has moved up, which leaves its line free.
                pieces.extend([Piece::Line(self.function.place.declaration().end()), Piece::Origin(function.start)]);
            }
            pieces.extend(code![&function.beside, &function.leave, &function.handler]);

            let mut inner = Vec::new();
            self.add_children(Some(id), inner_start.is_some(), &mut inner);
            if inner_start.is_some() || inner.is_empty() {
                pieces.extend(inner)
            } else {
                pieces.push(Piece::Joined(inner))
            }
        }
    }

    /// Whether the function has one lambda, no statement after it, and a line for the members that the lambda needs.
    fn moves_no_statement(&self, body: Node<'t>) -> bool {
        let ([lifted], [lambda]) = (&self.lifted.raw[..], &self.function.scopes.lambdas.raw[..]) else { return false };
        let rest = Span::new(lambda.syntax.node.end(), body.end());
        let tokens = body.tree().nodes_in(rest).filter(|node| node.is_leaf() && !node.is(Kind::Comment));
        let mut after_statement = tokens.skip_while(|token| !matches!(token.text(), ";" | "{"));
        let has_free_line = self.file.lines.row(rest.start) < self.file.lines.row(rest.end)
            && self.file.script.neighbour_on_line(body.end()).is_none();
        after_statement.all(|token| matches!(token.text(), ";" | "}")) && (has_free_line || !lifted.has_members())
    }

    /// If the lambdas directly inside `body` can stay in place, the offset of the first.
    fn in_place_from(&self, frame: Frame, body: Node<'t>) -> Option<usize> {
        let row = |offset| self.file.lines.row(offset);
        let lambda_node = |&id: &LambdaId| self.function.scopes.lambdas[id].syntax.node.with_parentheses();
        let lambdas: Vec<Node<'t>> = self.children[slot(frame)].iter().map(lambda_node).collect();
        let may_stay = match self.placement {
            Placement::Joined => true,
            Placement::Paged => self.moves_no_statement(body),
            Placement::Readable => false,
        };
        if !may_stay {
            return None;
        }

        for (index, &lambda) in lambdas.iter().enumerate() {
            // A capture list and an algorithm's array move as a whole, and the rest must stay on one line.
            let mut outer = lambda.and_ancestors().take_while(|&node| node != body);
            let is_whole = |node: Node<'t>| {
                matches!(node.kind(), Kind::CaptureList | Kind::FormatString) || self.arrays.contains(&node.id())
            };
            if outer.any(|node| is_whole(node) || node.role() == Field::Range) {
                return None;
            }
            let next = lambdas.get(index + 1).map(|next| next.start());
            let gap = Span::new(lambda.end(), next.unwrap_or(body.end()).max(lambda.end()));
            let holds_lambda =
                |offset| row(offset) == row(lambda.end()) || next.is_some_and(|next| row(offset) == row(next));
            let is_punctuation =
                |token: Node<'_>| matches!(token.text(), "{" | "}" | "(" | ")" | "[" | "]" | ";" | "," | "");
            let mut tokens = body.tree().nodes_in(gap).filter(|node| node.is_leaf() && !node.is(Kind::Comment));
            let is_light =
                tokens.all(|token| is_punctuation(token) || (holds_lambda(token.start()) && holds_lambda(token.end())));
            if !is_light || first_directive(body.tree(), gap).is_some() {
                return None;
            }
        }
        lambdas.first().map(|first| first.start())
    }
}
