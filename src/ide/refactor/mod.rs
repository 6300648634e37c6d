//! Changes that an editor can offer at the cursor.

mod action;
mod captures;
mod convert;
mod extract;
mod extract_method;
mod handler_usage;
mod inline;
mod mentions;
mod new_method;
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
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::FunctionPlan;
use crate::analysis::{Context, Decisions, Draft};
use crate::diagnostic::TextEdit;
use crate::symbols::Project;
use crate::syntax::Kind;

/// What an editor shows while the cursor moves. It takes one parse of the function there.
#[derive(Default)]
pub(crate) struct Glance {
    pub state_type: Option<Action>,
    /// The costly changes. None is worked out, so any may yet be refused.
    pub titles: Vec<(ActionKind, String)>,
}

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
            if function.place.function.has_error() {
                return;
            }
            let mut refactorings = Vec::new();
            if is_wanted(ActionKind::InlineHandler) {
                refactorings.extend(inline::action(self, project, &function.types(cx.file), offset));
            }
            match extraction_at(&cx, function, decisions, offset).filter(|&(kind, _)| is_wanted(kind)) {
                Some((ActionKind::ExtractHandler, id)) => {
                    refactorings.extend(extract::action(self, project, &cx, function, decisions, id).map(Ok));
                }
                Some((_, id)) => {
                    refactorings.extend(extract_method::action(self, project, &cx, function, decisions, id))
                }
                None => {}
            }
            offers.extend(refactorings.into_iter().map(|offer| self.if_it_passes_trial(offer?, project)));
        });
        offers.extend(self.capture_actions(offset, project, is_wanted).into_iter().map(Ok));
        offers
    }

    pub(crate) fn glance(&self, offset: usize, project: &Project) -> Glance {
        let diagnostics = self.diagnostics(project);
        let glance = self.in_function(project, offset, |cx, analysis| {
            let function = &analysis.function;
            let mut titles = Vec::new();
            if let Decisions::Unreal(decisions) = &analysis.decisions
                && !cx.place.function.has_error()
            {
                if let Some((binding, _)) = inline::at_cursor(&cx, offset) {
                    titles.push((ActionKind::InlineHandler, inline::title(binding)));
                }
                titles.extend(extraction_at(&cx, function, decisions, offset).map(|(kind, _)| match kind {
                    ActionKind::ExtractHandler => (kind, "Extract the lambda into a handler".to_owned()),
                    _ => (kind, extract_method::title(&cx)),
                }));
            }
            titles.extend(captures::titles(cx.place.function, offset, &diagnostics));
            Some(Glance { state_type: state_type(function, offset), titles })
        });
        glance.unwrap_or_default()
    }

    fn if_it_passes_trial(&self, action: Action, project: &Project) -> Result<Action, Refusal> {
        match Trial::new(self, project).check(&action.edits) {
            Ok(()) => Ok(action),
            Err(obstacle) => Err(Refusal::new(action.kind, action.title, obstacle.to_string())),
        }
    }
}

/// The innermost lambda at the cursor, and how it can be extracted. One that could be a handler needs no lambda to remain.
fn extraction_at<'t>(
    cx: &Context<'_, 't>,
    function: &Draft<'t>,
    plan: &FunctionPlan<'t>,
    offset: usize,
) -> Option<(ActionKind, LambdaId)> {
    let id = function.scopes.lambdas.rposition(|lambda| lambda.syntax.node.span().contains(offset))?;
    if extract::could_be_handler(cx, function, plan, id) {
        return Some((ActionKind::ExtractHandler, id));
    }
    extract_method::is_possible(function, id).then_some((ActionKind::ExtractMethod, id))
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
