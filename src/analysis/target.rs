//! The one place that chooses between the targets.

use super::captures::first_values;
use super::context::{Context, File};
use super::cost::{Cost, Extent};
use super::function::{Draft, Function};
use super::language::Language;
use super::place::Place;
use super::routing::Router;
use super::scopes::{LambdaId, Scopes};
use super::typing::Types;
use super::{plain, rules, unreal};
use crate::diagnostic::{Code, Diagnostic};
use crate::options::{Options, Target};
use crate::syntax::ast::Delegate;
use crate::syntax::{DeclarationId, Node, callback_names, scan};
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

impl<'a> Decisions<'a> {
    pub fn cost<R>(&self, file: File<'a>, function: &Function<'a, R>, id: LambdaId) -> Cost {
        let extent = match self {
            Self::Unreal(plan) => unreal::extent_of(&function.context(file), plan, id),
            Self::Plain(decisions) if decisions.makes_closure[id] => {
                (Extent::Bounded, "The closure is freed when no handle refers to it.".to_owned())
            }
            Self::Plain(_) => (Extent::None, "The lambda needs no closure.".to_owned()),
        };
        Cost::new(&function.lambdas[id].captures, extent)
    }
}

/// The methods whose calls are noted even in a function with no lambda. Fewer matter in a script that has none.
pub(super) fn noted_methods(options: &Options, has_lambdas: bool) -> &'static [&'static str] {
    match options.target {
        Target::Unreal if has_lambdas => &unreal::EVENT_METHODS,
        Target::Unreal => &[scan::REMOVE_LAMBDA],
        Target::Plain => &[],
    }
}

/// The offset of each name that may be that of a callback, and is used as C++ would use one. A funcdef's handle is a
/// pointer, so the plain target has none.
pub(super) fn cpp_spelling_suspects(file: File<'_>) -> Vec<usize> {
    match file.options.target {
        Target::Unreal => callback_names::used_as_in_cpp(file.text.as_bytes()),
        Target::Plain => Vec::new(),
    }
}

pub(super) fn check_cpp_spelling<'t>(types: &Types<'_, 't>, suspect: Node<'t>) -> Option<Diagnostic> {
    unreal::check_callback(types, suspect)
}

/// The plain target has nothing to compare between declarations, so its notes stay empty.
pub(crate) type Notes = unreal::Notes;
pub(crate) type EventCalls = unreal::EventCalls;

pub(super) fn take_notes<'a>(file: File<'a>, analysis: &Analysis<'a>, has_errors: bool, notes: &mut Notes) {
    if let Decisions::Unreal(plan) = &analysis.decisions {
        notes.add_function(&analysis.function.context(file), &analysis.function.lambdas, plan, has_errors);
    }
}

/// What is wrong with a declaration that says `owning`.
pub(super) fn check_owning(
    file: File<'_>,
    id: DeclarationId,
    delegate: Delegate<'_>,
    specifier: Span,
) -> Option<Diagnostic> {
    match file.options.target {
        Target::Unreal => unreal::check_owning_delegate(file, id, delegate, specifier),
        Target::Plain => {
            let message =
                "plain AngelScript has no `owning`, because a funcdef's handle already keeps its closure alive";
            Some(Diagnostic::new(Code::MisusedOwning, specifier, message, "remove `owning`"))
        }
    }
}
