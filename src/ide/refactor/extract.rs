//! Turning a lambda with no captures into a named handler.

use super::{Action, ActionKind, reindented};
use crate::analysis::site::{Delivery, Site};
use crate::analysis::symbols::Project;
use crate::analysis::{Context, Form, Function};
use crate::diagnostic::TextEdit;
use crate::ide::Document;
use crate::syntax::{Field, Node};

pub(super) fn action<'t>(
    document: &Document,
    project: &Project,
    cx: &Context<'_, 't>,
    function: &Function<'t>,
    offset: usize,
) -> Option<Action> {
    let id = function.scopes.lambdas.iter().rposition(|lambda| lambda.syntax.node.span().contains(offset))?;
    let (lambda, scope) = (&function.lambdas[id], &function.scopes.lambdas[id]);
    let site = Some(&function.sites[*lambda.sites.first()?]).filter(|site| site.binds())?;
    let (start, after) = (scope.syntax.node.start(), cx.place.declaration().end());
    // A `UFUNCTION` may not stand under most conditions, and only an event takes a const `this`.
    let class_start = cx.place.class?.field(Field::Body)?.start();
    let is_allowed = cx.file.conditions.beyond(start, after).is_empty()
        && cx.file.conditions.beyond(start, class_start).iter().all(|branch| branch.flag_that_is_on().is_some())
        && (!cx.place.is_const() || site.binder.as_ref().is_some_and(|binder| binder.adds));
    if lambda.form != (Form::Direct { is_handler: true }) || !scope.captures.is_empty() || !is_allowed {
        return None;
    }

    let name = free_name(document, project, site);
    let pair = format!("this, n\"{name}\"");
    let mut edits = vec![match (&site.delivery, site.object) {
        (Delivery::Delegate(ty), _) => TextEdit::replace(site.value.span(), format!("{ty}({pair})")),
        (_, Some(_)) => TextEdit::replace(site.value.span(), format!("n\"{name}\"")),
        (_, None) => TextEdit::replace(site.value.span(), pair),
    }];
    edits.extend(site.binder.iter().map(|binder| {
        TextEdit::replace(binder.method.span(), if binder.adds { "AddUFunction" } else { "BindUFunction" })
    }));

    let parameter = |(index, node): (usize, Node<'_>)| match node.field(Field::Name) {
        Some(_) => node.text().to_owned(),
        None => format!("{} Unused{index}", node.field_text(Field::Type)),
    };
    let parameters = scope.syntax.parameters().enumerate().map(parameter).collect::<Vec<_>>().join(", ");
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
    edits.push(TextEdit::insert(after, handler));
    Some(Action::new(ActionKind::ExtractHandler, format!("Extract the lambda into `{name}`"), edits))
}

/// Methods are virtual, so the name must be one that no script uses, in any case.
fn free_name(document: &Document, project: &Project, site: &Site<'_>) -> String {
    let subject = ["On", "Set", "Bind"]
        .iter()
        .find_map(|prefix| site.label.strip_prefix(prefix).filter(|rest| rest.starts_with(char::is_uppercase)));
    let stem = format!("Handle{}", subject.unwrap_or(if site.label.is_empty() { "Callback" } else { site.label }));
    let text = document.text().to_ascii_lowercase();
    let is_free = |name: &String| {
        !text.contains(&name.to_ascii_lowercase()) && project.mentioning(name, &document.path).is_empty()
    };
    std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}"))).find(is_free).unwrap_or(stem)
}
