//! Turning a lambda with no captures into a named handler.

use super::action::{Action, ActionKind, reindented};
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{Delivery, Form, FunctionPlan, allows_macro};
use crate::analysis::{Context, Draft};
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::lower::handler_topic;
use crate::symbols::{Parameter, Project, WrittenType};

/// The lambda at the cursor, if it could be a named handler.
pub(super) fn at_cursor<'t>(
    cx: &Context<'_, 't>,
    function: &Draft<'t>,
    plan: &FunctionPlan<'t>,
    offset: usize,
) -> Option<LambdaId> {
    let id = function.scopes.lambdas.rposition(|lambda| lambda.syntax.node.span().contains(offset))?;
    let (lambda, scope) = (&function.lambdas[id], &function.scopes.lambdas[id]);
    let site = &plan.sites[*lambda.uses.first()?];
    let (start, after) = (scope.syntax.node.start(), cx.place.declaration().end());
    // A `UFUNCTION` may not stand under most conditions, and only script's events take a const `this`.
    let class_start = cx.place.class?.brace;
    let is_allowed = cx.file.conditions.beyond(start, after).is_empty()
        && cx.file.conditions.beyond(start, class_start).iter().all(|branch| allows_macro(branch))
        && (!cx.place.is_const() || site.takes_const_object());
    let is_handler = matches!(plan.lambdas[id].form, Form::Handler) && lambda.converted_from.is_none();
    if !site.at.hands_over() || !is_handler || !scope.captures.is_empty() || !is_allowed {
        return None;
    }
    Some(id)
}

pub(super) fn action<'t>(
    document: &Document,
    project: &Project,
    cx: &Context<'_, 't>,
    function: &Draft<'t>,
    plan: &FunctionPlan<'t>,
    offset: usize,
) -> Option<Action> {
    let id = at_cursor(cx, function, plan, offset)?;
    let (lambda, scope) = (&function.lambdas[id], &function.scopes.lambdas[id]);
    let site = &plan.sites[*lambda.uses.first()?];
    let name = free_name(document, project, "Handle", site.at.label);
    let pair = format!("this, n\"{name}\"");
    let mut edits = vec![match (&site.delivery, site.object) {
        (Delivery::Delegate(ty), _) => TextEdit::replace(site.at.value.span(), format!("{ty}({pair})")),
        (_, Some(_)) => TextEdit::replace(site.at.value.span(), format!("n\"{name}\"")),
        (_, None) => TextEdit::replace(site.at.value.span(), pair),
    }];
    edits.extend(site.callee_edit().map(|(span, text)| TextEdit::replace(span, text)));

    let mut written = scope.syntax.parameters();
    let declare = |(index, parameter): (usize, &Parameter)| match written.next() {
        _ if parameter.name.is_empty() => format!("{} Unused{index}", parameter.ty),
        Some(node) if !WrittenType::of_part(node.ty()).is_auto() => node.node.text().to_owned(),
        _ => format!("{} {}", parameter.ty, parameter.name),
    };
    let parameters = lambda.parameters.iter().enumerate().map(declare).collect::<Vec<_>>().join(", ");
    let indentation = cx.file.lines.indentation(cx.file.text, cx.place.declaration().start());
    let body = reindented(cx, scope.syntax.body, indentation);
    let new_line = format!("{}{indentation}", document.line_end());
    let attributes = if cx.place.is_const() { " const" } else { "" };
    let before_body = if body.contains('\n') { &new_line } else { " " };
    let handler = format!(
        "{}{new_line}UFUNCTION(){new_line}private {} {name}({parameters}){attributes}{before_body}{body}",
        document.line_end(),
        lambda.result.as_ref()?
    );
    edits.push(TextEdit::insert(cx.place.declaration().end(), handler));
    Some(Action::new(ActionKind::ExtractHandler, format!("Extract the lambda into `{name}`"), edits))
}

/// Methods are virtual, so the name must be one that no script uses, in any case.
pub(super) fn free_name(document: &Document, project: &Project, verb: &str, label: &str) -> String {
    let stem = format!("{verb}{}", handler_topic(label));
    let text = document.text().to_ascii_lowercase();
    let is_free = |name: &String| {
        !text.contains(&name.to_ascii_lowercase()) && project.mentioning(name, &document.path).is_empty()
    };
    std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}"))).find(is_free).unwrap_or(stem)
}
