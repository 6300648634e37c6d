//! Bindings that a construction script makes.
//!
//! An actor that is placed in a level does not run its construction script again in play. The level stores the
//! actor's bindings, but no closure and no hidden member. So the lambda would never run, or run with empty captures.

use super::callers::Callers;
use super::forms::Form;
use super::lifetime::{Lifetime, Sink};
use super::plan::FunctionPlan;
use super::usage::Usage;
use crate::analysis::context::{Context, File};
use crate::analysis::escape::Escape;
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::Frame;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::Span;

const CONSTRUCTION_SCRIPTS: [&str; 2] = ["ConstructionScript", "UserConstructionScript"];

/// The bindings in a function that need more than the level stores, if its script has a construction script.
pub(crate) fn unsaved_bindings<'t>(cx: &Context<'_, 't>, lambdas: &DraftLambdas, plan: &FunctionPlan<'t>) -> Vec<Span> {
    // Both names end in this one.
    if !cx.file.script.contains(CONSTRUCTION_SCRIPTS[0]) {
        return Vec::new();
    }
    let mut spans = Vec::new();
    for (id, site) in plan.sites.iter_enumerated() {
        if !site.at.hands_over() || !runs_with_the_method(cx, lambdas, site.at.frame) {
            continue;
        }
        let is_unsaved = match plan.closure_used_at(id) {
            Some(closure) if matches!(closure.possible_sink(), Some(Sink::Call { .. })) => {
                !matches!(closure.lifetime(&Usage::new(cx.file)), Lifetime::Bounded(_))
            }
            Some(_) => true,
            None => matches!(plan.lambdas[site.at.lambda].form, Form::Latest { .. }),
        };
        if is_unsaved {
            spans.push(site.at.head);
        }
    }
    spans
}

/// The body of a lambda that is bound runs later.
pub(super) fn runs_with_the_method(cx: &Context<'_, '_>, lambdas: &DraftLambdas, frame: Frame) -> bool {
    let mut around = std::iter::successors(frame, |&lambda| cx.scopes.lambdas[lambda].parent);
    around.all(|lambda| lambdas[lambda].escape == Escape::Never)
}

/// Whether a construction script of this script is the function, or calls it.
#[cfg(feature = "cli")]
pub(crate) fn runs_in_construction(file: File<'_>, function: crate::syntax::DeclarationId) -> bool {
    if !file.script.contains(CONSTRUCTION_SCRIPTS[0]) {
        return false;
    }
    let callers = Callers::of(file, [function].into_iter());
    callers.reached_from(|method| CONSTRUCTION_SCRIPTS.contains(&callers.name_of(method))).contains_key(&function)
}

/// Refuses the bindings in functions that a construction script calls, unless `BeginPlay` calls them too.
pub(crate) fn check_bindings(file: File<'_>, bindings: impl Iterator<Item = Span>, diagnostics: &mut Vec<Diagnostic>) {
    let outline = &file.script.outline;
    let bindings: Vec<_> = bindings.filter_map(|span| Some((span, outline.at(span.start)?))).collect();
    let callers = Callers::of(file, bindings.iter().map(|&(_, method)| method));
    let constructing = callers.reached_from(|method| CONSTRUCTION_SCRIPTS.contains(&callers.name_of(method)));
    let playing = callers.reached_from(|method| callers.name_of(method) == "BeginPlay");
    for (span, method) in bindings {
        if constructing.contains_key(&method) && !playing.contains_key(&method) {
            let message =
                "the construction script binds this lambda, but a placed actor does not save the lambda's captures";
            let help = "bind the lambda in `BeginPlay`";
            diagnostics.push(Diagnostic::new(Code::UnsupportedPlace, span, message, help));
        }
    }
}
