//! Changes that an editor can offer at the cursor.

mod action;
mod extract;
mod handler_usage;
mod inline;

pub(crate) use action::{Action, ActionKind, Refusal};

use super::document::Document;
use super::lambdas::capture_type;
use crate::analysis::captures::fixes;
use crate::analysis::{Decisions, Draft};
use crate::diagnostic::TextEdit;
use crate::rewrite::{self, Job, Product};
use crate::symbols::Project;
use crate::syntax::Kind;
use crate::text::apply_edits;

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
                refactorings.extend(inline::action(self, project, &cx, offset));
            }
            if is_wanted(ActionKind::ExtractHandler) && !function.place.function.has_error() {
                refactorings.extend(extract::action(self, project, &cx, function, decisions, offset).map(Ok));
            }
            offers.extend(refactorings.into_iter().map(|offer| self.unless_it_adds_diagnostic(offer?, project)));
        });
        offers
    }

    /// The refactorings of handlers that the cursor is at. No other script is searched, so any may yet be refused.
    #[cfg(feature = "cli")]
    pub(crate) fn refactoring_titles(&self, offset: usize, project: &Project) -> Vec<(ActionKind, String)> {
        let titles = self.in_function(project, offset, |cx, analysis| {
            let Decisions::Unreal(decisions) = &analysis.decisions else { return None };
            let inlining =
                inline::at_cursor(&cx, offset).map(|(binding, _)| (ActionKind::InlineHandler, inline::title(binding)));
            let extraction = extract::at_cursor(&cx, &analysis.function, decisions, offset)
                .map(|_| (ActionKind::ExtractHandler, "Extract the lambda into a handler".to_owned()));
            Some(inlining.into_iter().chain(extraction).filter(|_| !cx.place.function.has_error()).collect())
        });
        titles.unwrap_or_default()
    }

    /// Moved code may meet a local of the same name, or a place that has no room for it. The analysis knows.
    fn unless_it_adds_diagnostic(&self, action: Action, project: &Project) -> Result<Action, Refusal> {
        let refuse = |reason: &str| Refusal::new(action.kind, action.title.clone(), reason.to_owned());
        let edited =
            apply_edits(self.text().as_bytes(), &action.edits).map_err(|_| refuse("its edits would overlap"))?;
        let job = Job { path: &self.path, options: &self.options, project, product: Product::Diagnostics };
        let mut added = rewrite::try_out(job, &edited).0.diagnostics;
        for known in self.diagnostics(project) {
            if let Some(place) = added.iter().position(|new| new.code == known.code) {
                added.remove(place);
            }
        }
        match added.first() {
            Some(new) => Err(refuse(&format!("it would give {}: {}", new.code, new.message))),
            None => Ok(action),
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
