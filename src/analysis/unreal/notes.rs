//! What each declaration notes, to be compared with the others of its script.

use super::construction::{check_bindings, unsaved_bindings};
use super::events::{EventCall, EventUse, event_uses};
use super::owning::{check_blueprint_use, check_taking_apart};
use super::plan::FunctionPlan;
use super::removals::match_removals;
use super::repetition::{Binding, repeatable_bindings, warn_of_repetition};
use super::unbinding::{Unbindings, match_unbindings};
use crate::analysis::context::{Context, File};
use crate::analysis::function::DraftLambdas;
use crate::diagnostic::Diagnostic;
use crate::text::Span;

/// It is plain data, so an editor can keep it across edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    event_uses: Vec<EventUse>,
    /// The bindings that would be wrong in a construction script.
    unsaved_bindings: Vec<Span>,
    repeatable_bindings: Vec<Binding>,
    /// The name of each owning delegate, and its `owning`.
    owning_delegates: Vec<(String, Span)>,
}

/// The calls on events that lowering must rewrite.
#[derive(Default)]
pub(crate) struct EventCalls {
    /// Those of `RemoveLambda`.
    pub removals: Vec<EventCall>,
    pub unbindings: Unbindings,
}

impl Notes {
    pub fn add_function<'t>(
        &mut self,
        cx: &Context<'_, 't>,
        lambdas: &DraftLambdas,
        plan: &FunctionPlan<'t>,
        has_errors: bool,
    ) {
        self.event_uses.extend(event_uses(cx, plan));
        self.unsaved_bindings.extend(unsaved_bindings(cx, lambdas, plan));
        // Advice on lifetime can wait until the function is right.
        if !has_errors {
            self.repeatable_bindings.extend(repeatable_bindings(cx, lambdas, plan));
        }
    }

    pub fn add_owning_delegate(&mut self, name: &str, specifier: Span) {
        self.owning_delegates.push((name.to_owned(), specifier));
    }

    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        let of_events = self.event_uses.iter_mut().flat_map(EventUse::spans_mut);
        let of_bindings = self.repeatable_bindings.iter_mut().flat_map(Binding::spans_mut);
        let of_delegates = self.owning_delegates.iter_mut().map(|(_, specifier)| specifier);
        of_events.chain(&mut self.unsaved_bindings).chain(of_bindings).chain(of_delegates)
    }

    /// `all` are the notes of a whole script.
    pub fn conclude(file: File<'_>, all: &[&Self], has_lambdas: bool, diagnostics: &mut Vec<Diagnostic>) -> EventCalls {
        for (name, specifier) in all.iter().flat_map(|notes| &notes.owning_delegates) {
            diagnostics.extend(check_blueprint_use(file, name, *specifier));
            diagnostics.extend(check_taking_apart(file, name, *specifier));
        }
        check_bindings(file, all.iter().flat_map(|notes| &notes.unsaved_bindings).copied(), diagnostics);
        let bindings: Vec<_> = all.iter().flat_map(|notes| &notes.repeatable_bindings).collect();
        warn_of_repetition(file, &bindings, diagnostics);

        let uses: Vec<_> = all.iter().flat_map(|notes| &notes.event_uses).collect();
        EventCalls {
            removals: match_removals(file, &uses, has_lambdas, diagnostics),
            unbindings: match_unbindings(file, &uses, diagnostics),
        }
    }
}
