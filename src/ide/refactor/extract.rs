//! Turning a lambda with no captures into a named handler.

use super::action::{Action, ActionKind};
use super::new_method::{self, free_name};
use crate::analysis::scopes::LambdaId;
use crate::analysis::unreal::{Delivery, Form, FunctionPlan, allows_macro};
use crate::analysis::{Context, Draft};
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::symbols::{Parameter, Project, WrittenType};

pub(super) fn could_be_handler<'t>(
    cx: &Context<'_, 't>,
    function: &Draft<'t>,
    plan: &FunctionPlan<'t>,
    id: LambdaId,
) -> bool {
    let (lambda, scope) = (&function.lambdas[id], &function.scopes.lambdas[id]);
    let (Some(&first_use), Some(class)) = (lambda.uses.first(), cx.place.class) else { return false };
    let site = &plan.sites[first_use];
    let (start, after) = (scope.syntax.node.start(), cx.place.declaration().end());
    // A `UFUNCTION` may not stand under most conditions, and only script's events take a const `this`.
    let is_allowed = cx.file.conditions.beyond(start, after).is_empty()
        && cx.file.conditions.beyond(start, class.brace).iter().all(|branch| allows_macro(branch))
        && (!cx.place.is_const() || site.takes_const_object());
    let is_handler = matches!(plan.lambdas[id].form, Form::Handler) && lambda.converted_from.is_none();
    site.at.hands_over() && is_handler && scope.captures.is_empty() && is_allowed
}

pub(super) fn action<'t>(
    document: &Document,
    project: &Project,
    cx: &Context<'_, 't>,
    function: &Draft<'t>,
    plan: &FunctionPlan<'t>,
    id: LambdaId,
) -> Option<Action> {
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
    let head = format!("private {} {name}({parameters})", lambda.result.as_ref()?);
    edits.push(new_method::insertion(cx, &["UFUNCTION()", &head], scope.syntax.body, Vec::new(), document.line_end()));
    Some(Action::new(ActionKind::ExtractHandler, format!("Extract the lambda into `{name}`"), edits))
}
