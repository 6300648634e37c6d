//! UE-Angelscript, where a callback is an object and the name of a `UFUNCTION`.
//!
//! The modules here choose the values, and the text that they go into is in `templates/`.

mod calls;
mod closure;
mod latest;
mod lifted;
mod lists;
mod lowering;
mod preprocessor;
mod script_parts;
mod sites;
mod templates;

pub(super) use script_parts::ScriptParts;
use typed_index_collections::TiVec;

use self::lowering::Lowering;
use super::edits::{Edits, LiftedFunction};
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{FunctionPlan, Removal};
use crate::analysis::{File, Function};

/// Rewrites the places where a function's lambdas stand, and returns a lifted function for each lambda.
pub(super) fn lower<'a>(
    file: File<'a>,
    function: &Function<'a>,
    plan: &FunctionPlan<'a>,
    script: &mut ScriptParts<'a>,
    out: &mut Edits,
) -> TiVec<LambdaId, LiftedFunction> {
    let first_edit = out.edits.len();
    let mut lowering = Lowering::new(file, function, plan, script, out);
    for site in plan.sites.keys() {
        lowering.rewrite_site(site);
    }
    let lifted = function.lambdas.keys().map(|id| lowering.lifted_function(id)).collect();
    preprocessor::protect_function(file, function, first_edit, &mut out.edits);
    lifted
}

/// Adds what the script needs only one of.
pub(super) fn finish(file: File<'_>, script: ScriptParts<'_>, removals: &[Removal], out: &mut Edits) {
    script.finish(removals, out);
    preprocessor::escape_characters(file.script, &mut out.edits);
}
