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
use super::site::Site;
use crate::analysis::context::Context;
use crate::analysis::uses::UseId;

/// Marks the sites whose timer needs a closure of its own.
pub(super) fn separate<'t>(cx: &Context<'_, 't>, sites: &mut TiSlice<UseId, Site<'t>>) {
    for id in sites.keys() {
        let site = &sites[id];
        if !site.promise.as_ref().is_some_and(Promise::schedules) {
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

        let needs_closure = site.is_repeated() || (is_shared && ends_with_owner(cx, site));
        sites[id].has_own_timer = can_have_closure && needs_closure;
    }
}

/// Whether a site starts a timer that the engine would clear, if it were bound on `this`.
pub(super) fn ends_with_owner(cx: &Context<'_, '_>, site: &Site<'_>) -> bool {
    site.starts_engine_timer() && cx.own_class().is_some_and(|class| EngineClass::of(cx.file, class).may_clear_timers())
}
