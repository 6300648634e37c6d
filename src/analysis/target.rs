//! The one place that chooses between the targets.

use super::captures::first_values;
use super::context::{Context, File};
use super::function::{Draft, Function};
use super::language::Language;
use super::place::Place;
use super::routing::Router;
use super::scopes::Scopes;
use super::{plain, rules, unreal};
use crate::diagnostic::Diagnostic;
use crate::options::{Options, Target};
use crate::syntax::scan;
use crate::text::Span;

/// What a target makes of one function's lambdas.
pub(crate) enum Decisions<'a> {
    Unreal(unreal::FunctionPlan<'a>),
    Plain(plain::Decisions),
}

/// All that could be told of a function, whatever is wrong with it.
pub(crate) struct Analysis<'a> {
    pub function: Draft<'a>,
    pub decisions: Decisions<'a>,
}

/// A function with no errors, which is all that lowering takes.
pub(crate) struct Model<'a> {
    pub function: Function<'a>,
    pub decisions: Decisions<'a>,
}

pub(crate) fn language_of(options: &Options) -> &'static Language {
    match options.target {
        Target::Unreal => &unreal::LANGUAGE,
        Target::Plain => &plain::LANGUAGE,
    }
}

pub(super) fn other_language(options: &Options) -> &'static Language {
    match options.target {
        Target::Unreal => &plain::LANGUAGE,
        Target::Plain => &unreal::LANGUAGE,
    }
}

impl<'a> Analysis<'a> {
    pub(super) fn new(file: File<'a>, place: Place<'a>, scopes: Scopes<'a>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let cx = Context { file, place: &place, scopes: &scopes };
        let mut router = Router::new(cx);
        let (lambdas, boxes, decisions) = match file.options.target {
            Target::Unreal => {
                let (lambdas, boxes, decisions) = unreal::analyze(&mut router, diagnostics);
                (lambdas, boxes, Decisions::Unreal(decisions))
            }
            Target::Plain => {
                let (lambdas, boxes, decisions) = plain::analyze(&mut router, diagnostics);
                (lambdas, boxes, Decisions::Plain(decisions))
            }
        };
        rules::check(&cx, &lambdas, diagnostics);
        let captures = lambdas.iter().flat_map(|lambda| &lambda.captures);
        let first_values = first_values(&cx, &router.types, captures, &boxes);
        let uses = router.accepted;
        Self { function: Function { place, scopes, lambdas, uses, boxes, first_values }, decisions }
    }

    pub(super) fn into_model(self) -> Option<Model<'a>> {
        Some(Model { function: self.function.completed()?, decisions: self.decisions })
    }
}

/// What a target takes note of in one function, to compare with the others. It is plain data.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    event_uses: Vec<unreal::EventUse>,
    /// The bindings that would be wrong in a construction script.
    unsaved_bindings: Vec<Span>,
}

impl Notes {
    /// The methods whose calls are noted even in a function with no lambda. Fewer matter in a script that has none.
    pub fn methods(options: &Options, has_lambdas: bool) -> &'static [&'static str] {
        match options.target {
            Target::Unreal if has_lambdas => &unreal::EVENT_METHODS,
            Target::Unreal => &[scan::REMOVE_LAMBDA],
            Target::Plain => &[],
        }
    }

    pub fn take<'a>(&mut self, file: File<'a>, analysis: &Analysis<'a>) {
        if let Decisions::Unreal(plan) = &analysis.decisions {
            let cx = analysis.function.context(file);
            self.event_uses.extend(unreal::event_uses(&cx, plan));
            self.unsaved_bindings.extend(unreal::unsaved_bindings(&cx, &analysis.function.lambdas, plan));
        }
    }

    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        self.event_uses.iter_mut().map(|event_use| &mut event_use.span).chain(&mut self.unsaved_bindings)
    }

    /// Returns the calls that remove a lambda by its handle.
    pub fn conclude<'n>(
        file: File<'_>,
        all: impl Iterator<Item = &'n Self> + Clone,
        has_lambdas: bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<unreal::Removal> {
        unreal::check_bindings(file, all.clone().flat_map(|notes| &notes.unsaved_bindings).copied(), diagnostics);
        let uses: Vec<_> = all.flat_map(|notes| &notes.event_uses).collect();
        unreal::match_removals(file, &uses, has_lambdas, diagnostics)
    }
}

pub(crate) type Removals = Vec<unreal::Removal>;
