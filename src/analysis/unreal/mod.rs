//! UE-Angelscript, where a callback is an object and the name of a `UFUNCTION`, and something has to keep the object.
//!
//! [`analyze`] runs the passes in order. Their result is a [`FunctionPlan`], which nothing changes afterwards.

mod algorithms;
mod array_readers;
mod binders;
mod bound_member;
mod callee_usage;
mod callers;
mod choices;
mod classify;
mod closures;
mod construction;
mod contracts;
mod cost;
mod cpp_spellings;
mod directives;
mod engine_class;
mod events;
mod family;
mod forms;
mod inputs;
mod language;
mod latest;
mod lifetime;
mod local_delegate;
mod notes;
mod objects;
mod operands;
mod owning;
mod plan;
mod removals;
mod repetition;
mod resizing;
mod rules;
mod site;
mod taken_apart;
mod timers;
mod unbinding;
mod usage;
mod vocabulary;
mod warnings;
mod weak_captures;

pub(crate) use bound_member::{Source, split_statement};
pub(crate) use closures::{ClosurePlan, Keeper};
#[cfg(feature = "cli")]
pub(crate) use construction::runs_in_construction;
pub(super) use cost::extent_of;
pub(super) use cpp_spellings::check_callback;
pub(crate) use directives::{allows_macro, directive_in_loop, has_editor_directive};
pub(super) use events::EVENT_METHODS;
pub(crate) use events::{EventCall, EventObject};
pub(crate) use forms::Form;
pub(crate) use inputs::{Input, Passing};
pub(super) use language::LANGUAGE;
pub(crate) use lifetime::{Lifetime, Sink};
pub(crate) use notes::{EventCalls, Notes};
pub(super) use owning::check_declaration as check_owning_delegate;
pub(crate) use plan::FunctionPlan;
pub(crate) use site::{AlgorithmTypes, Delivery, Site};
use typed_index_collections::TiVec;
pub(crate) use usage::Usage;

use super::captures::Boxes;
use super::function::{DraftLambdas, check_lambdas, share};
use super::routing::Router;
use super::uses::{self, UseId};
use crate::diagnostic::Diagnostic;
use crate::syntax::ast::{Call, View};

pub(super) fn analyze<'a>(
    router: &mut Router<'_, 'a>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (DraftLambdas, Boxes, FunctionPlan<'a>) {
    let cx = router.cx;
    let mut sites = classify_uses(router, diagnostics);
    let types = router.types.with_results();
    for site in &mut sites {
        let Some(call) = site.handed_to().and_then(|argument| Call::of(argument.call)) else { continue };
        match contracts::promise_of(&cx, &types, call, site.at.head) {
            Ok(promise) => site.promise = promise,
            Err(warning) => diagnostics.push(warning),
        }
    }
    timers::separate(&cx, &mut sites);
    let mut lambdas = check_lambdas(router, &types, diagnostics);
    for site in &mut sites {
        diagnostics.extend(algorithms::complete(&cx, &types, &lambdas, site).err());
    }
    cpp_spellings::check_optionals(&types, &sites.raw, diagnostics);
    let needs_object = objects::needs_object(&cx, &types, &lambdas, &sites, diagnostics);
    let may_be_kept = |id| sites.iter().any(|site| site.at.lambda == id && lifetime::may_keep(&types, site));
    let boxes = share(cx, &types, &mut lambdas, &needs_object, &may_be_kept, diagnostics);
    let plan = FunctionPlan::new(&cx, &types, &lambdas, &boxes, &needs_object, sites);

    let in_the_way = super::directives::check_lambdas(&cx).and_then(|()| directives::check(&cx, &plan));
    diagnostics.extend(in_the_way.err());
    diagnostics.extend(operands::check(&cx, &lambdas, &plan.referenced_boxes).err());
    choices::check(&types, &boxes, &plan, diagnostics);
    rules::check(&cx, &types, &lambdas, &boxes, &plan, diagnostics);
    (lambdas, boxes, plan)
}

fn classify_uses<'a>(router: &mut Router<'_, 'a>, diagnostics: &mut Vec<Diagnostic>) -> TiVec<UseId, Site<'a>> {
    let cx = router.cx;
    let mut uses = uses::find(cx.scopes);
    uses.retain(|at| !classify::replaces_callable(&cx, at));
    router.settle_auto_parameters(&uses, |router, at| Some(classify::site(router, at).ok()?.at));
    let mut sites = TiVec::new();
    for at in uses {
        match classify::site(router, at) {
            Ok(site) => {
                router.accept(site.at.clone());
                sites.push(site);
            }
            Err(error) => diagnostics.push(error),
        }
    }
    sites
}
