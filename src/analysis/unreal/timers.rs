//! Making a lambda's timer behave as a user expects.
//!
//! ```angelscript
//! for (int Shot = 1; Shot <= 3; ++Shot)
//!     System::SetTimer([] { Fire(); }, Shot * 0.5, false);   // Three timers, so it needs three closures.
//! ```
//!
//! The engine has one timer for each object and function, and clears timers by their object. So a loop needs a closure
//! for each pass, and a closure's timer must notice when the engine has cleared those of `this`.

use typed_index_collections::TiSlice;

use super::contracts::Promise;
use super::engine_class::EngineClass;
use super::site::{Delivery, Site};
use crate::analysis::context::Context;
use crate::analysis::uses::UseId;

/// Marks the sites whose timer needs a closure of its own.
pub(super) fn separate<'t>(cx: &Context<'_, 't>, sites: &mut TiSlice<UseId, Site<'t>>) {
    for id in sites.keys() {
        let site = &sites[id];
        if !site.promise.as_ref().is_some_and(Promise::schedules) && !is_stored_for_timer(site) {
            continue;
        }
        let lambda = &cx.scopes.lambdas[site.at.lambda];
        let can_have_closure =
            lambda.syntax.latest().is_none() && site.needs_this.is_none() && !cx.place.is_constructor();

        // A closure that ends with the timers of `this` would stop serving its other bindings too.
        let is_other_binding = |other: &Site<'t>| {
            other.at.lambda == site.at.lambda && other.at.hands_over() && !other.starts_engine_timer()
        };
        let has_state = !lambda.captures.is_empty() || lambda.syntax.is_once();
        let is_shared = !site.at.is_literal() && has_state && sites.iter().any(is_other_binding);

        let needs_closure = is_repeated(sites, site) || (is_shared && ends_with_owner(cx, site));
        sites[id].has_own_timer = can_have_closure && needs_closure;
    }
}

/// Whether the lambda becomes the delegate of the engine's timers, and is not given straight to one.
pub(super) fn is_stored_for_timer(site: &Site<'_>) -> bool {
    site.promise.is_none() && site.delegate_made().is_some_and(|delegate| delegate.name == "FTimerDynamicDelegate")
}

/// Whether a loop is around the site, or around a call of the local helper that it stands in.
fn is_repeated<'t>(sites: &TiSlice<UseId, Site<'t>>, site: &Site<'t>) -> bool {
    let repeats_helper = |call: &Site<'t>| {
        let is_call = !call.at.hands_over() && (call.at.algorithm.is_some() || call.is_repeated());
        Some(call.at.lambda) == site.at.frame && is_call && call.delivery != Delivery::Local
    };
    site.is_repeated() || (site.at.frame.is_some() && sites.iter().any(repeats_helper))
}

/// Whether the engine is known to clear the timers of `this` while it lives.
pub(super) fn are_cleared_with_owner(cx: &Context<'_, '_>) -> bool {
    cx.own_class().is_some_and(|class| EngineClass::of(cx.file, class).clears_timers())
}

/// Whether a site starts a timer that the engine would clear, if it were bound on `this`.
pub(super) fn ends_with_owner(cx: &Context<'_, '_>, site: &Site<'_>) -> bool {
    site.starts_engine_timer() && cx.own_class().is_some_and(|class| EngineClass::of(cx.file, class).may_clear_timers())
}
