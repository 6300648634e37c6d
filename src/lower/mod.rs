//! From what the lambdas mean to the edits that say it without them.
//!
//! Each lambda becomes an expression in its place, and its body becomes a sibling of the function around it. What
//! those look like is up to a [`Dialect`]. Where the siblings go, and how text is joined, is the same for all.

mod appendix;
mod creation;
mod joining;
mod layout;
mod names;
mod plain;
mod plan;
mod unreal;

pub(crate) use layout::Layout;
pub(crate) use plan::{Applies, Edit, Piece, Plan, Side};

use self::names::Names;
use crate::analysis::{File, Function};
use crate::options::Target;
use crate::syntax::Tree;
use crate::text::Span;

/// The function that holds a lambda's body, less the body.
struct Sibling {
    head: Vec<Piece>,
    tail: Vec<Piece>,
}

trait Dialect<'t> {
    /// Rewrites the places where a function's lambdas stand, and returns a sibling for each lambda.
    fn lower(&mut self, function: &Function<'t>, plan: &mut Plan) -> Vec<Sibling>;

    /// Adds what the file needs only one of.
    fn finish(&mut self, _plan: &mut Plan) {}
}

pub(crate) struct Input<'a, 't> {
    pub path: &'a str,
    pub file: File<'a>,
    pub tree: &'t Tree<'t>,
    pub functions: &'a [Function<'t>],
    /// The names of the `RemoveLambda` calls to rewrite.
    pub removals: &'a [Span],
}

/// The input must have no errors.
pub(crate) fn lower(input: &Input<'_, '_>, layout: Layout) -> Plan {
    let names = Names::new(input.path);
    let mut dialect: Box<dyn Dialect<'_>> = match input.file.options.target {
        Target::Unreal => Box::new(unreal::Unreal::new(input, names)),
        Target::Plain => Box::new(plain::Plain::new(input.file, names)),
    };
    let mut plan = Plan::default();
    for function in input.functions {
        let siblings = dialect.lower(function, &mut plan);
        plan.edits.push(layout::place(input.file, function, siblings, layout));
        joining::prepare(function.place.function, &mut plan.edits);
    }
    dialect.finish(&mut plan);
    plan.edits.sort_by_key(Edit::order);
    plan
}
