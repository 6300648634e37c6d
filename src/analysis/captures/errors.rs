//! The wording of what can be wrong with a capture.

use super::fixes;
use crate::analysis::context::Context;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, Scopes, Variable, VariableId};
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::Node;
use crate::syntax::ast::Entry;

pub(super) fn unused(cx: &Context<'_, '_>, lambda: LambdaId, id: VariableId) -> Diagnostic {
    let variable = &cx.scopes.variables[id];
    let Variable { name, declaration: entry, .. } = *variable;
    let is_last_in_method = cx.place.class.is_some() && cx.scopes.lambdas[lambda].captures.len() == 1;
    let note = if is_last_in_method { cx.file.language.last_capture_note } else { None };
    let help = note.map_or("remove it".to_owned(), |note| format!("remove it; {note}"));
    let fix = Fix::safe(format!("Remove the capture `{name}`"), [fixes::removal(entry)]);
    let fix = Fix { is_safe: note.is_none() && !variable.has_initializer(), ..fix };
    Diagnostic::new(Code::UnusedCapture, entry.span(), format!("`{name}` is captured and never used"), help)
        .with_fix(fix)
}

/// Reported once for a chain of lambdas that all lack it, at the outermost.
pub(super) fn uncaptured(scopes: &Scopes<'_>, lambda: LambdaId, id: VariableId) -> Option<Diagnostic> {
    let variable = &scopes.variables[id];
    let lacks = |variable: &Variable<'_>| {
        variable.is_implicit_capture()
            && variable.frame.is_some_and(|frame| scopes.lambdas[frame].syntax.default_capture().is_none())
    };
    let mut chain =
        std::iter::successors(variable.sources().first(), |&&source| scopes.variables[source].sources().first());
    if chain.any(|&source| lacks(&scopes.variables[source])) {
        return None;
    }
    let syntax = scopes.lambdas[lambda].syntax;
    let originals = scopes.originals(id);
    let inside = scopes.lambdas[lambda..].iter().take_while(|inner| syntax.node.contains(inner.syntax.node));
    let lacking = inside.filter(|inner| {
        let is_same = |&other: &VariableId| lacks(&scopes.variables[other]) && scopes.originals(other) == originals;
        inner.captures.iter().any(is_same)
    });
    let name = variable.name;
    let fix =
        Fix::safe(format!("Capture `{name}`"), lacking.map(|inner| fixes::addition(inner.syntax.capture_list, name)));
    let original = &scopes.variables[originals[0]];
    let help = format!("add `{name}` to the capture list, or capture every local with `[=]`");
    let error = Diagnostic::new(
        Code::UncapturedLocal,
        variable.declaration.span(),
        format!("`{name}` is a local that this lambda does not capture"),
        help,
    );
    let error = error.with_related(original.declared_name().unwrap_or(original.declaration).span(), "declared here");
    Some(error.with_related(syntax.capture_list.span(), "not captured here").with_fix(fix))
}

pub(super) fn unknown_type(
    cx: &Context<'_, '_>,
    types: &Types<'_, '_>,
    lambda: LambdaId,
    id: VariableId,
) -> Diagnostic {
    let variable = &cx.scopes.variables[id];
    let name = variable.name;
    let help = match variable.capture {
        Some(CaptureOrigin::Initializer(_)) => format!("state it before the name: `[Type {name} = ...]`"),
        Some(CaptureOrigin::Outside) => {
            format!("it is no local, and no one type is declared for it; state it, as in `[Type {name}]`")
        }
        _ if variable.is_implicit_capture() => {
            format!("state it in the capture list, as in `[=, Type {name}]`, or in the declaration")
        }
        _ => format!("state it in the capture list, as in `[Type {name}]`, or in the declaration"),
    };
    let mut error = Diagnostic::new(
        Code::UnknownCaptureType,
        variable.declaration.span(),
        format!("cannot tell the type of `{name}`"),
        format!("{help}; {}", cx.file.language.declarations_help),
    );
    for &source in variable.sources() {
        let reason = types
            .of_variable(source)
            .map_or("nothing declared shows what this `auto` is".to_owned(), |ty| format!("here it is `{ty}`"));
        error = error.with_related(cx.scopes.variables[source].declaration.span(), reason);
    }
    let list = cx.scopes.lambdas[lambda].syntax.capture_list;
    if variable.is_implicit_capture() { error.with_related(list.span(), "captured here") } else { error }
}

pub(crate) fn too_early(variable: &Variable<'_>) -> Diagnostic {
    let message = format!("`{}` would be copied before it has its value", variable.name);
    let help = "keep the value in a member, which the body reads when it runs; to run only one time, use `once`";
    Diagnostic::new(Code::CapturedTooEarly, variable.declaration.span(), message, help)
}

pub(super) fn by_reference(entry: Node<'_>, edit: TextEdit) -> Diagnostic {
    let help = "the variable may be gone when the lambda runs; capture a copy, and share changes through a member";
    Diagnostic::new(Code::CaptureByReference, entry.span(), "a lambda cannot capture by reference", help)
        .with_fix(Fix::suggestion("Capture a copy", [edit]))
}

pub(super) fn duplicate(name: &str, second: Node<'_>, first: Entry<'_>) -> Diagnostic {
    let fix = Fix::safe("Remove the second capture", [fixes::removal(second)]);
    let fix = Fix { is_safe: first.node.compact_text() == second.compact_text() && first.value().is_none(), ..fix };
    let error = Diagnostic::new(
        Code::DuplicateCapture,
        second.span(),
        format!("`{name}` is captured twice"),
        "remove one of them",
    );
    error.with_related(first.node.span(), "first captured here").with_fix(fix)
}
