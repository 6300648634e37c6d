//! UE-Angelscript, where a callback is an object and the name of a `UFUNCTION`.
//!
//! The modules here choose the values, and the text that they go into is in `templates/`.

mod calls;
mod closure;
mod events;
mod keeping;
mod latest;
mod lifted;
mod lists;
mod lowering;
mod owning;
mod preprocessor;
mod script_parts;
mod sites;
mod templates;

pub(super) use script_parts::ScriptParts;
use typed_index_collections::TiVec;

use self::lowering::Lowering;
use super::edits::{Edits, LiftedFunction};
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::FunctionPlan;
use crate::analysis::{File, Function};
use crate::syntax::ast::Delegate;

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
    let closing_braces = lowering.open_call_scopes();
    for site in plan.sites.keys() {
        lowering.rewrite_site(site);
    }
    lowering.out.edits.extend(closing_braces);
    let lifted = function.lambdas.keys().map(|id| lowering.lifted_function(id)).collect();
    preprocessor::protect_function(file, function, first_edit, out);
    lifted
}

/// Adds what the script needs only one of.
pub(super) fn finish(file: File<'_>, mut script: ScriptParts<'_>, owning_delegates: &[Delegate<'_>], out: &mut Edits) {
    script.add_owners(out);
    script.rewrite_removals(out);
    script.rewrite_unbindings(out);
    for &delegate in owning_delegates {
        owning::declare(delegate, &script.names, &mut out.edits);
    }
    preprocessor::escape_characters(file.script, &mut out.edits);
    out.subjects = script.names.into_subjects();
}
