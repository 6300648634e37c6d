//! UE-Angelscript, where a callback is an object and the name of a `UFUNCTION`.

mod algorithms;
mod boxes;
mod calls;
mod closure;
mod keeping;
mod latest;
mod lists;
mod lowering;
mod preprocessor;
mod shared;
mod sibling;
mod sites;

pub(super) use shared::Shared;
use typed_index_collections::TiVec;

use self::lowering::Lowering;
use super::plan::{Plan, Sibling};
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{Decisions, Removal};
use crate::analysis::{File, Function};

/// Rewrites the places where a function's lambdas stand, and returns a sibling for each lambda.
pub(super) fn lower<'a, 't>(
    file: File<'a>,
    function: &Function<'t>,
    decisions: &Decisions<'t>,
    shared: &mut Shared<'a>,
    plan: &mut Plan,
) -> TiVec<LambdaId, Sibling> {
    let first_edit = plan.edits.len();
    let mut lowering = Lowering::new(file, function, decisions, shared, plan);
    for site in &decisions.sites {
        lowering.rewrite_site(site);
    }
    let siblings = function.lambdas.keys().map(|id| lowering.sibling(id)).collect();
    preprocessor::protect_function(file, function, first_edit, &mut plan.edits);
    siblings
}

/// Adds what the script needs only one of.
pub(super) fn finish(file: File<'_>, mut shared: Shared<'_>, removals: &[Removal], plan: &mut Plan) {
    shared.finish(removals, plan);
    preprocessor::escape_characters(file.script, &mut plan.edits);
}
