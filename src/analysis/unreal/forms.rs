//! Which form each lambda takes.
//!
//! ```angelscript
//! Items.CountIf([Limit](int Item) { return Item > Limit; });   // Direct
//! OnHit.AddLambda([] { Flash(); });                            // Handler
//! OnHit.AddLambda([Color] latest { Flash(Color); });           // Latest
//! OnHit.AddLambda([Color] { Flash(Color); });                  // Closure
//! ```
//!
//! A specifier that changes what a lambda becomes is a new arm of [`choose`], with a template of its own.

use typed_index_collections::{TiSlice, TiVec};

use super::closures::{ClosurePlan, ClosurePlanner};
use crate::analysis::captures::{Capture, CaptureMode, CaptureType};
use crate::analysis::function::{DraftLambdas, Lambda};
use crate::analysis::scopes::LambdaId;
use crate::analysis::typing::Change;
use crate::analysis::uses::UseId;

#[derive(Debug)]
pub(crate) enum Form<'t> {
    /// Each use calls the lifted function, and passes what the lambda captures.
    Direct,
    /// The lifted function is a `UFUNCTION`, bound on `this`.
    Handler,
    /// As a handler, with the captures in hidden members of `this`.
    Latest {
        /// Whether the body may change a capture, and a later call could see that.
        keeps_changes: bool,
    },
    /// Evaluating the lambda makes an object.
    Closure(Box<ClosurePlan<'t>>),
}

impl Form<'_> {
    pub fn is_direct(&self) -> bool {
        matches!(self, Self::Direct)
    }

    pub fn is_closure(&self) -> bool {
        matches!(self, Self::Closure(_))
    }
}

/// A lambda can capture only itself and earlier lambdas, so the forms are chosen in source order.
pub(super) fn choose<'t>(
    planner: &ClosurePlanner<'_, '_, 't>,
    lambdas: &DraftLambdas,
    needs_object: &TiSlice<LambdaId, bool>,
) -> TiVec<LambdaId, Form<'t>> {
    let mut forms = TiVec::with_capacity(lambdas.len());
    for (id, lambda) in lambdas.iter_enumerated() {
        let form = if needs_object[id] { form_with_object(planner, id, lambda, &forms) } else { Form::Direct };
        forms.push(form);
    }
    forms
}

fn form_with_object<'t, R>(
    planner: &ClosurePlanner<'_, '_, 't>,
    id: LambdaId,
    lambda: &Lambda<R>,
    earlier: &TiSlice<LambdaId, Form<'t>>,
) -> Form<'t> {
    let sites = planner.sites;
    let syntax = planner.cx.scopes.lambdas[id].syntax;
    // A lambda that stands where it cannot has no site of its own, and has been reported.
    let Some(&own_site) = lambda.uses.first().filter(|&&site| sites[site].at.is_literal()) else { return Form::Direct };

    // A callable local that is bound with a handle or a named owner gets another closure there.
    let binds_this_lambda =
        |&site: &UseId| sites[site].at.hands_over() && (site == own_site || !sites[site].needs_own_closure());
    let bindings: Vec<_> = lambda.uses.iter().copied().filter(binds_this_lambda).collect();
    let is_bound = !bindings.is_empty();

    // Whether binding a lambda twice binds it once must not depend on the form of the lambdas that it captures.
    let has_captures = if is_bound {
        lambda.captures.iter().any(|capture| capture.mode != CaptureMode::Itself)
    } else {
        lambda.captures.iter().any(|capture| has_value(capture, earlier))
    };
    let has_state = has_captures || syntax.is_once() || sites[own_site].needs_own_closure();

    if has_state && syntax.latest().is_some() {
        let may_change = |capture: &Capture| {
            capture.mode != CaptureMode::Box && planner.types.change_of(capture.variable) > Change::No
        };
        Form::Latest { keeps_changes: !syntax.is_once() && lambda.captures.iter().any(may_change) }
    } else if has_state || (is_bound && planner.cx.place.class.is_none()) {
        Form::Closure(Box::new(planner.plan(own_site, bindings, &lambda.captures)))
    } else if is_bound {
        Form::Handler
    } else {
        Form::Direct
    }
}

/// Whether a capture has anything to hold. A callable local that is no closure is only a name for its function.
pub(super) fn has_value(capture: &Capture, forms: &TiSlice<LambdaId, Form<'_>>) -> bool {
    match capture.ty {
        CaptureType::Value(_) | CaptureType::MapEntry { .. } => true,
        CaptureType::Callable(callable) => forms.get(callable).is_some_and(Form::is_closure),
    }
}
