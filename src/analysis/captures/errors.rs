//! The wording of what can be wrong with a capture.

use super::fixes;
use super::options::UNCOPYABLE_HELP;
use crate::analysis::context::Context;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, Scopes, Variable, VariableId};
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::Type;
use crate::syntax::Node;
use crate::syntax::ast::Entry;

pub(super) fn unused<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, lambda: LambdaId, id: VariableId) -> Diagnostic {
    let variable = &cx.scopes.variables[id];
    let Variable { name, declaration: entry, .. } = *variable;
    let mut captures = cx.scopes.lambdas[lambda].captures.iter();
    let is_last_in_method = cx.place.class.is_some() && !captures.any(|&other| cx.scopes.variables[other].is_used());
    let note = if is_last_in_method { cx.file.language.last_capture_note } else { None };
    let help = note.map_or("remove the capture".to_owned(), |note| format!("remove the capture; {note}"));
    // Anything else may run code when it is captured, or keep an object alive.
    let language = cx.file.language;
    let is_inert = |id: VariableId| {
        types.of_variable(id).is_some_and(|ty| {
            let is_text = ty.is_named(language.string_type) || language.name_type.is_some_and(|name| ty.is_named(name));
            ty.primitive().is_some() || ty.is_enum() || is_text
        })
    };
    let sources = variable.sources();
    let has_no_effect = !sources.is_empty() && is_inert(id) && sources.iter().all(|&source| is_inert(source));
    let fix = Fix::suggestion(format!("Remove the capture `{name}`"), [fixes::removal(entry)]);
    let fix = fix.safe_if(note.is_none() && has_no_effect);
    Diagnostic::new(Code::UnusedCapture, entry.span(), format!("`{name}` is captured but never used"), help)
        .with_fix(fix)
}

/// `can_share` says that the variable can be captured by reference instead.
pub(super) fn uncopyable(scopes: &Scopes<'_>, id: VariableId, ty: &Type<'_>, can_share: bool) -> Diagnostic {
    let variable = &scopes.variables[id];
    let name = variable.name;
    let message = format!("this lambda captures a copy of `{name}`, but a `{}` cannot be copied", ty.bare());
    let (help, fix) = if can_share {
        (format!("capture `&{name}`"), fixes::to_reference(scopes, id))
    } else {
        (UNCOPYABLE_HELP.to_owned(), None)
    };
    Diagnostic::new(Code::UncopyableCapture, variable.declaration.span(), message, help).with_fix(fix)
}

pub(super) fn unknown_type<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambda: LambdaId,
    id: VariableId,
) -> Diagnostic {
    let variable = &cx.scopes.variables[id];
    let name = variable.name;
    let help = match variable.capture {
        Some(CaptureOrigin::Initializer(value)) if types.of(value).is_some_and(|ty| cx.rules().is_iterator(&ty)) => {
            let message = format!("`{}` points into its map, so it cannot initialize `{name}`", value.text());
            let help = format!(
                "capture the map entry by its own name, or capture a part of it, as in `[{name} = {}.Key]`",
                value.text()
            );
            return Diagnostic::new(Code::UnknownCaptureType, variable.declaration.span(), message, help);
        }
        _ if variable.is_reference() => {
            format!("write the type in the declaration, or in the capture list, as in `[Type& {name}]`")
        }
        Some(CaptureOrigin::Initializer(_)) => format!("write the type before the name: `[Type {name} = ...]`"),
        Some(CaptureOrigin::Outside) => {
            format!(
                "`{name}` is not a local, and no single type is declared for it; write the type, as in `[Type {name}]`"
            )
        }
        _ if variable.is_implicit_capture() => {
            format!("write the type in the capture list, as in `[=, Type {name}]`, or in the declaration")
        }
        _ => format!("write the type in the capture list, as in `[Type {name}]`, or in the declaration"),
    };
    let mut error = Diagnostic::new(
        Code::UnknownCaptureType,
        variable.declaration.span(),
        format!("cannot infer the type of `{name}`"),
        format!("{help}; {}", cx.file.declarations_help()),
    );
    for &source in variable.sources() {
        let reason = types
            .of_variable(source)
            .map_or("no declaration shows the type of this `auto`".to_owned(), |ty| format!("the type is `{ty}` here"));
        error = error.with_related(cx.scopes.variables[source].declaration.span(), reason);
    }
    let list = cx.scopes.lambdas[lambda].syntax.capture_list;
    if variable.is_implicit_capture() { error.with_related(list.span(), "captured here") } else { error }
}

pub(crate) fn too_early(scopes: &Scopes<'_>, id: VariableId) -> Diagnostic {
    let variable = &scopes.variables[id];
    let name = variable.name;
    let error = |message: String, help: &str| {
        Diagnostic::new(Code::CapturedTooEarly, variable.declaration.span(), message, help)
    };
    if variable.is_reference() || scopes.callable(id).is_some() {
        return error(
            format!("`{name}` has no value yet where this lambda runs"),
            "declare the variable on an earlier line",
        );
    }
    if variable.sources().is_empty() {
        let help = "remove the capture, so that the body reads the member when it runs; to run \
             the lambda only one time, use `once`";
        return error(format!("`{name}` would be copied before it has a value"), help);
    }
    let help = "capture the variable by reference; to run the lambda only one time, use `once`";
    error(format!("`{name}` would be copied before it has a value"), help).with_fix(fixes::to_reference(scopes, id))
}

pub(super) fn reference_to_no_local(variable: &Variable<'_>, entry: Entry<'_>) -> Diagnostic {
    let (name, span) = (variable.name, entry.node.span());
    if entry.value().is_some() {
        let help = "capture a copy, or declare a reference before the lambda and capture that reference";
        let error = Diagnostic::new(
            Code::CaptureByReference,
            span,
            "a capture with an initializer cannot be a reference",
            help,
        );
        return error.with_fix(Fix::suggestion("Capture a copy", fixes::without_ampersand(entry)));
    }
    let message = format!("`{name}` is not a local, so it cannot be captured by reference");
    let error = Diagnostic::new(
        Code::CaptureByReference,
        span,
        message,
        "remove the capture; a lambda uses members and globals directly",
    );
    error.with_fix(Fix::suggestion(format!("Remove the capture `{name}`"), [fixes::removal(entry.node)]))
}

pub(super) fn reference_of_other_type(variable: &Variable<'_>, entry: Entry<'_>, real: &Type<'_>) -> Diagnostic {
    let (name, span) = (variable.name, entry.node.span());
    let message = format!("`{name}` has the type `{}`, and a capture by reference cannot convert it", real.bare());
    let fix = Fix::suggestion("Remove the type", [TextEdit::replace(span, format!("&{name}"))]);
    Diagnostic::new(Code::CaptureByReference, span, message, format!("write `&{name}`")).with_fix(fix)
}

pub(super) fn two_defaults(first: Entry<'_>, second: Entry<'_>) -> Diagnostic {
    let help = "keep either `=` or `&`, and list the exceptions, as in `[=, &Count]` or `[&, Count]`";
    let error = Diagnostic::new(
        Code::DuplicateCapture,
        second.node.span(),
        "a capture list cannot have both `=` and `&`",
        help,
    );
    error.with_related(first.node.span(), "the other default capture")
}

pub(super) fn duplicate(name: &str, second: Node<'_>, first: Entry<'_>) -> Diagnostic {
    let is_repeat = first.node.compact_text() == second.compact_text() && first.value().is_none();
    let fix = Fix::suggestion("Remove the second capture", [fixes::removal(second)]).safe_if(is_repeat);
    let error = Diagnostic::new(
        Code::DuplicateCapture,
        second.span(),
        format!("`{name}` is captured twice"),
        "remove one of the two captures",
    );
    error.with_related(first.node.span(), "first captured here").with_fix(fix)
}
