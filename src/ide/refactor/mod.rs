//! Changes that an editor can offer at the cursor.

mod action;
mod captures;
mod convert;
mod extract;
mod extract_method;
mod handler_usage;
mod inline;
mod mentions;
mod obstacle;
mod reading;
mod trial;

pub(crate) use action::{Action, ActionKind, Refusal};
pub(crate) use convert::{Converter, Skip, Skipped};
pub(crate) use mentions::{Mentions, bound_names};

use self::trial::Trial;
use super::document::Document;
use super::lambdas::capture_type;
use crate::analysis::captures::fixes;
use crate::analysis::{Decisions, Draft};
use crate::diagnostic::TextEdit;
use crate::symbols::Project;
use crate::syntax::Kind;

impl Document {
    /// The changes of the wanted kinds at `offset`, with those that cannot be made. The first refactoring of a handler
    /// reads the whole project, for its name.
    pub(crate) fn offers(
        &self,
        offset: usize,
        project: &Project,
        is_wanted: impl Fn(ActionKind) -> bool,
    ) -> Vec<Result<Action, Refusal>> {
        let (span, mut offers) = (self.clamp(offset..offset), Vec::new());
        self.for_functions(project, self.script.outline.touching(span), span, |cx, analysis| {
            let function = &analysis.function;
            offers.extend(state_type(function, offset).filter(|action| is_wanted(action.kind)).map(Ok));
            let Decisions::Unreal(decisions) = &analysis.decisions else { return };
            let mut refactorings = Vec::new();
            if is_wanted(ActionKind::InlineHandler) && !function.place.function.has_error() {
                refactorings.extend(inline::action(self, project, &function.types(cx.file), offset));
            }
            if is_wanted(ActionKind::ExtractHandler) && !function.place.function.has_error() {
                refactorings.extend(extract::action(self, project, &cx, function, decisions, offset).map(Ok));
            }
            // A lambda that could be a handler needs no lambda to remain.
            let could_be_handler = extract::at_cursor(&cx, function, decisions, offset).is_some();
            if is_wanted(ActionKind::ExtractMethod) && !could_be_handler && !function.place.function.has_error() {
                refactorings.extend(extract_method::action(self, project, &cx, function, decisions, offset));
            }
            offers.extend(refactorings.into_iter().map(|offer| self.if_it_passes_trial(offer?, project)));
        });
        offers
    }

    /// The refactorings of handlers that the cursor is at. No other script is searched, so any may yet be refused.
    pub(crate) fn refactoring_titles(&self, offset: usize, project: &Project) -> Vec<(ActionKind, String)> {
        let titles = self.in_function(project, offset, |cx, analysis| {
            let Decisions::Unreal(decisions) = &analysis.decisions else { return None };
            let inlining =
                inline::at_cursor(&cx, offset).map(|(binding, _)| (ActionKind::InlineHandler, inline::title(binding)));
            let extraction = extract::at_cursor(&cx, &analysis.function, decisions, offset)
                .map(|_| (ActionKind::ExtractHandler, "Extract the lambda into a handler".to_owned()))
                .or_else(|| {
                    extract_method::at_cursor(&analysis.function, offset)?;
                    Some((ActionKind::ExtractMethod, extract_method::title(&cx)))
                });
            Some(inlining.into_iter().chain(extraction).filter(|_| !cx.place.function.has_error()).collect())
        });
        titles.unwrap_or_default()
    }

    fn if_it_passes_trial(&self, action: Action, project: &Project) -> Result<Action, Refusal> {
        match Trial::new(self, project).check(&action.edits) {
            Ok(()) => Ok(action),
            Err(obstacle) => Err(Refusal::new(action.kind, action.title, obstacle.to_string())),
        }
    }
}

fn state_type(function: &Draft<'_>, offset: usize) -> Option<Action> {
    let scopes = &function.scopes;
    let (id, variable) = scopes.variables.iter_enumerated().find(|&(id, variable)| {
        let entry = variable.declaration;
        let is_untyped =
            variable.capture.is_some() && variable.stated_type().is_none() && scopes.callable(id).is_none();
        is_untyped
            && !entry.is(Kind::ReferenceCapture)
            && !variable.is_reference()
            && entry.start() <= offset
            && offset <= entry.end()
    })?;
    let syntax = scopes.lambdas[variable.frame?].syntax;
    let ty = capture_type(function, id).map_or("Type".to_owned(), ToString::to_string);
    let edit = if variable.is_implicit_capture() {
        syntax.default_capture()?;
        fixes::addition(syntax.capture_list, &format!("{ty} {}", variable.name))
    } else {
        TextEdit::insert(variable.declaration.start(), format!("{ty} "))
    };
    let advice = if capture_type(function, id).is_none() { ", in place of `Type`" } else { "" };
    Some(Action::new(ActionKind::StateType, format!("State the type of `{}`{advice}", variable.name), vec![edit]))
}
