//! UE-Angelscript, where a callback is an object and the name of a `UFUNCTION`, and something has to keep the object.

mod algorithms;
mod binders;
mod callee_usage;
mod calls;
mod classify;
mod decisions;
mod directives;
mod events;
mod language;
mod latest;
mod lifetime;
mod rules;
mod sinks;
mod site;
mod usage;
mod warnings;

pub(crate) use calls::Passing;
pub(crate) use decisions::{Decisions, Form};
pub(crate) use directives::{directive_in_loop, has_editor_directive};
pub(super) use events::{EVENT_METHODS, EventUse, event_uses, match_removals};
pub(crate) use events::{EventObject, Removal};
pub(super) use language::LANGUAGE;
pub(crate) use site::{AlgorithmTypes, Closure, Delivery, Keeper, Sink, Site};
use typed_index_collections::TiVec;
pub(crate) use usage::Usage;

use super::captures::Boxes;
use super::function::{DraftLambdas, check_lambdas, share};
use super::routing::Router;
use super::uses;
use crate::diagnostic::Diagnostic;

pub(super) fn analyze<'a>(
    router: &mut Router<'_, 'a>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (DraftLambdas, Boxes, Decisions<'a>) {
    let cx = router.cx;
    let mut sites = TiVec::new();
    let mut uses = uses::find(cx.scopes);
    uses.retain(|at| !classify::replaces_callable(&cx, at));
    router.settle_auto_parameters(&uses, |router, at| Some(classify::site(router, at).ok()?.at));
    for at in uses {
        match classify::site(router, at) {
            Ok(site) => {
                router.accept(site.at.clone());
                sites.push(site);
            }
            Err(error) => diagnostics.push(error),
        }
    }
    let types = router.types.with_results();
    let mut lambdas = check_lambdas(router, &types, diagnostics);
    for site in &mut sites {
        diagnostics.extend(algorithms::complete(&cx, &types, &lambdas, site).err());
    }
    let needs_object = calls::needs_object(&cx, &types, &lambdas, &sites, diagnostics);
    let boxes = share(cx, &types, &mut lambdas, &needs_object, diagnostics);
    let mut decisions = Decisions::new(&cx, &types, &mut lambdas, &boxes, &needs_object, sites);
    decisions.drop_useless_sinks(&cx);
    let in_the_way = super::directives::check_lambdas(&cx).and_then(|()| directives::check(&cx, &decisions.sites.raw));
    diagnostics.extend(in_the_way.err());
    rules::check(&cx, &types, &lambdas, &boxes, &decisions, diagnostics);
    (lambdas, boxes, decisions)
}
