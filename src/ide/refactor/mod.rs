//! Changes that an editor can offer at the cursor.

mod extract;
mod inline;

use super::Document;
use super::lambdas::capture_type;
use crate::analysis::captures::fixes;
use crate::analysis::symbols::Project;
use crate::analysis::{Context, Function};
use crate::diagnostic::{Diagnostic, TextEdit};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

/// A change to offer. The fixes of diagnostics come with those instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Action {
    /// A name for a menu.
    pub title: String,
    /// Which change it is.
    pub kind: ActionKind,
    /// Sorted, disjoint replacements.
    pub edits: Vec<TextEdit>,
}

/// Which change an [`Action`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ActionKind {
    /// Writes a capture's type. Where that is unknown, it writes `Type` for the user to replace.
    StateType,
    /// Turns a named handler into a lambda where it is bound.
    InlineHandler,
    /// Turns a lambda with no captures into a named handler.
    ExtractHandler,
}

impl Action {
    fn new(kind: ActionKind, title: String, mut edits: Vec<TextEdit>) -> Self {
        edits.sort_by_key(|edit| edit.range.start);
        Self { title, kind, edits }
    }
}

impl Document {
    /// The changes that apply at `offset`. Turning a handler into a lambda reads the whole project for its name.
    pub fn actions(&self, offset: usize, project: &Project) -> Vec<Action> {
        let mut actions = Vec::new();
        self.for_functions(project, self.clamp(offset..offset), |cx, function| {
            actions.extend(state_type(function, offset));
            if cx.is_unreal() && !function.place.function.has_error() {
                let refactorings =
                    [inline::action(self, project, &cx, offset), extract::action(self, project, &cx, function, offset)];
                actions.extend(
                    refactorings.into_iter().flatten().filter(|action| self.adds_no_diagnostic(action, project)),
                );
            }
        });
        actions
    }

    /// Moved code may meet a local of the same name, or a place that has no room for it. The analysis knows.
    fn adds_no_diagnostic(&self, action: &Action, project: &Project) -> bool {
        let mut text = self.text().to_owned();
        action.edits.iter().rev().for_each(|edit| text.replace_range(edit.range.clone(), &edit.text));
        let errors = |diagnostics: &[Diagnostic]| diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let (before, after) =
            (self.diagnostics(project), crate::rewrite::check(&self.path, text.as_bytes(), &self.options, project));
        after.len() <= before.len() && errors(&after) <= errors(&before)
    }
}

fn state_type(function: &Function<'_>, offset: usize) -> Option<Action> {
    let scopes = &function.scopes;
    let (id, variable) = scopes.variables.iter().enumerate().find(|&(id, variable)| {
        let entry = variable.declaration;
        let is_untyped =
            variable.capture.is_some() && entry.field(Field::Type).is_none() && scopes.callable(id).is_none();
        is_untyped && !entry.is(Kind::ReferenceCapture) && entry.start() <= offset && offset <= entry.end()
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

/// A block's text for a place where its closing brace has the indentation `new`.
fn reindented(cx: &Context<'_, '_>, block: Node<'_>, new: &str) -> String {
    let text = &cx.file.text[block.span()];
    // Indentation inside a string is part of its value.
    if block
        .subtree()
        .any(|node| (node.kind().is_quoted() || node.is(Kind::HeredocLiteral)) && node.text().contains('\n'))
    {
        return text.to_owned();
    }
    let old = cx.file.lines.indentation(cx.file.text, block.end());
    let shift =
        |(index, line): (usize, &str)| match line.strip_prefix(old).filter(|rest| index > 0 && !rest.trim().is_empty())
        {
            Some(rest) => format!("{new}{rest}"),
            None => line.to_owned(),
        };
    text.split_inclusive('\n').enumerate().map(shift).collect()
}

/// The name of the method in `Receiver.Method(...)`.
fn method_of(call: Node<'_>) -> Option<Span> {
    call.field(Field::Function)?.field(Field::Member).map(Node::span)
}
