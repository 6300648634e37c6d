//! Changes that an editor can offer at the cursor.

mod action;
mod extract;
mod inline;

pub use action::{Action, ActionKind};

use super::document::Document;
use super::lambdas::capture_type;
use crate::analysis::captures::fixes;
use crate::analysis::{Decisions, Draft};
use crate::diagnostic::{Diagnostic, TextEdit};
use crate::rewrite::{self, Job};
use crate::symbols::Project;
use crate::syntax::Kind;
use crate::text::apply_edits;

impl Document {
    /// The changes that apply at `offset`. The first refactoring of a handler reads the whole project, for its name.
    pub fn actions(&self, offset: usize, project: &Project) -> Vec<Action> {
        let (span, mut actions) = (self.clamp(offset..offset), Vec::new());
        self.for_functions(project, self.script.outline.touching(span), span, |cx, analysis| {
            let function = &analysis.function;
            actions.extend(state_type(function, offset));
            if let Decisions::Unreal(decisions) = &analysis.decisions
                && !function.place.function.has_error()
            {
                let refactorings = [
                    inline::action(self, project, &cx, offset),
                    extract::action(self, project, &cx, function, decisions, offset),
                ];
                actions.extend(
                    refactorings.into_iter().flatten().filter(|action| self.adds_no_diagnostic(action, project)),
                );
            }
        });
        actions
    }

    /// Moved code may meet a local of the same name, or a place that has no room for it. The analysis knows.
    fn adds_no_diagnostic(&self, action: &Action, project: &Project) -> bool {
        let Ok(edited) = apply_edits(self.text().as_bytes(), &action.edits) else { return false };
        let job = Job { path: &self.path, options: &self.options, project, layout: None };
        let (before, after) = (self.diagnostics(project), rewrite::try_out(job, &edited).0.diagnostics);
        let errors = |diagnostics: &[Diagnostic]| diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        after.len() <= before.len() && errors(&after) <= errors(&before)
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
