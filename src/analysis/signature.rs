//! A lambda's parameters and result, and whether they suit its delegate.

use super::context::Context;
use super::scopes::LambdaId;
use super::typing::{Types, returned_values};
use super::uses::Use;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{Parameter, Signature, Symbol, Type, WrittenType};
use crate::syntax::{Kind, LambdaSyntax, Node};
use crate::text::Span;

pub(super) fn parameters_match<'t>(
    cx: &Context<'_, 't>,
    given: &[Parameter<Type<'t>>],
    wanted: &[Parameter<Type<'t>>],
) -> bool {
    given.len() == wanted.len()
        && given.iter().zip(wanted).all(|(given, wanted)| passes_alike(cx, &given.ty, &wanted.ty))
}

fn passes_alike<'t>(cx: &Context<'_, 't>, a: &Type<'t>, b: &Type<'t>) -> bool {
    let rules = cx.file.language.rules;
    cx.are_same(a, b) && rules.passing(a) == rules.passing(b)
}

/// The result as it is spelt in the function's namespace, or else the one thing that is wrong with the signature.
pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    id: LambdaId,
    uses: &[Use<'t>],
) -> Result<WrittenType, Diagnostic> {
    let syntax = &cx.scopes.lambdas[id].syntax;
    for at in uses {
        if let Some(delegate) = at.delegate
            && let Some(wanted) = cx.file.symbols.signature(&delegate.into())
        {
            check_parameters(cx, types, at, delegate, &wanted)?;
            check_result(cx, types, at, delegate, &wanted)?;
        }
    }
    let is_open = |ty: WrittenType| ty.is_auto() || ty.name == "?";
    if let Some(parameter) = syntax.parameters().find(|parameter| is_open(WrittenType::of_part(parameter.ty()))) {
        let message = "a lambda's parameter needs a type that is known in advance";
        return Err(Diagnostic::new(
            Code::InvalidSignature,
            parameter.node.span(),
            message,
            "write the type that the caller passes",
        ));
    }
    let mut defaults = syntax.parameters().filter_map(|parameter| parameter.default());
    if let Some(default) = defaults.find(|default| default.text().contains('\n')) {
        let message = "a lambda's default argument must fit on one line";
        return Err(Diagnostic::new(
            Code::InvalidSignature,
            default.span(),
            message,
            "join its lines, or name it as a constant",
        ));
    }

    let stated = syntax.result.filter(|result| !result.is(Kind::AutoType));
    // A stated result is used as it is written, so that no other script needs to be read.
    let result = match stated.map(WrittenType::of) {
        Some(written) => Some(cx.respell(written)),
        None => types.result(id).map(|result| cx.spell(&result)),
    };
    if result.as_ref().is_some_and(|result| result.reference.is_some()) {
        let span = stated.map_or(syntax.head(), Node::span);
        let help = "there is nothing to refer to once its owner is gone; return a copy or a handle";
        return Err(Diagnostic::new(Code::InvalidSignature, span, "a lambda cannot return a reference", help));
    }
    let Some(result) = result else {
        let mut error = Diagnostic::new(
            Code::UnknownResult,
            syntax.head(),
            "cannot tell what this lambda returns",
            "state it after the parameters, as in `-> int`",
        );
        for value in returned_values(syntax.body).take(4) {
            let ty = types
                .of(value)
                .map_or("of a type that script does not show".to_owned(), |ty| format!("`{}`", ty.without_reference()));
            error = error.with_related(value.span(), format!("this is {ty}"));
        }
        return Err(error);
    };
    let is_seen = uses.iter().any(|at| at.delegate.is_some());
    // Where a callable local is a handle, the compiler checks where it goes.
    let is_unseen =
        uses.iter().any(|at| at.hands_over() && (at.is_literal() || !cx.file.language.has_function_handles));
    if stated.is_none() && is_unseen && !is_seen && !result.is_void() && !result.is("bool") {
        let message = "cannot tell which signature this lambda's result must match";
        let error = Diagnostic::new(
            Code::UnknownResult,
            syntax.head(),
            message,
            format!("state the exact type after the parameters, as in `-> {result}`"),
        );
        return Err(error.with_fix(Fix::suggestion(format!("Return `{result}`"), [state_result(syntax, &result)])));
    }
    Ok(result)
}

fn state_result(syntax: &LambdaSyntax<'_>, result: &WrittenType) -> TextEdit {
    match syntax.result {
        Some(stated) => TextEdit::replace(stated.span(), result.to_string()),
        None => TextEdit::insert(syntax.head().end, format!(" -> {result}")),
    }
}

fn check_parameters<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    at: &Use<'t>,
    delegate: Symbol<'t>,
    wanted: &Signature<Type<'t>>,
) -> Result<(), Diagnostic> {
    let syntax = &cx.scopes.lambdas[at.lambda].syntax;
    let given = types.parameters(at.lambda);
    if parameters_match(cx, &given, &wanted.parameters) {
        return Ok(());
    }
    let list = syntax.parameter_list.map_or(Span::empty(syntax.capture_list.end()), Node::span);
    let differing = syntax
        .parameters()
        .zip(&given)
        .zip(&wanted.parameters)
        .find(|((_, given), wanted)| !passes_alike(cx, &given.ty, &wanted.ty));
    let (span, message) = match differing.filter(|_| given.len() == wanted.parameters.len()) {
        Some(((node, given), wanted)) => (
            node.ty().unwrap_or(node.node).span(),
            format!("`{}` passes `{}` here, not `{}`", delegate.name, wanted.ty, given.ty),
        ),
        None => {
            let count = wanted.parameters.len();
            let plural = if count == 1 { "" } else { "s" };
            let span = if list.is_empty() { syntax.head() } else { list };
            (
                span,
                format!("`{}` passes {count} argument{plural}, and this lambda takes {}", delegate.name, given.len()),
            )
        }
    };

    let mut mended = wanted.map(|ty| cx.spell(ty));
    for (index, parameter) in mended.parameters.iter_mut().enumerate() {
        if let Some(own) = given.get(index) {
            parameter.name.clone_from(&own.name);
        }
    }
    // A new parameter could hide something that the lambda uses, or repeat a name.
    let hides =
        |added: &Parameter| syntax.node.subtree().any(|node| node.is(Kind::Identifier) && node.text() == added.name);
    let is_safe = mended.parameters.get(given.len()..).is_some_and(|added| !added.iter().any(hides));
    let parameters = mended.parameter_list();
    let fix = Fix { is_safe, ..Fix::safe(format!("Take `{parameters}`"), [TextEdit::replace(list, &parameters)]) };
    let error = Diagnostic::new(
        Code::SignatureMismatch,
        span,
        message,
        format!("the signatures must match exactly; write `{parameters}`"),
    );
    Err(at_use(error.with_fix(fix), at))
}

fn check_result<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    at: &Use<'t>,
    delegate: Symbol<'t>,
    wanted: &Signature<Type<'t>>,
) -> Result<(), Diagnostic> {
    let syntax = &cx.scopes.lambdas[at.lambda].syntax;
    let result = cx.spell(&wanted.result);
    let mismatch = |span, found: &str, help: &str| {
        let message = format!("`{}` returns `{result}`, and this lambda returns {found}", delegate.name);
        at_use(Diagnostic::new(Code::SignatureMismatch, span, message, help), at)
    };
    if let Some(given) = types.result(at.lambda).filter(|given| !cx.are_same(given, &wanted.result)) {
        let error = mismatch(
            syntax.result.map_or(syntax.head(), Node::span),
            &format!("`{given}`"),
            &format!("write `-> {result}`"),
        );
        return Err(error.with_fix(Fix::suggestion(format!("Return `{result}`"), [state_result(syntax, &result)])));
    }
    match returned_values(syntax.body).next() {
        None if !result.is_void() => Err(mismatch(syntax.head(), "nothing", "add a `return` with a value")),
        Some(value) if result.is_void() && types.of(value).is_some_and(|ty| !ty.is_void()) => {
            Err(mismatch(value.span(), "a value", "nothing receives it; write `return;`"))
        }
        _ => Ok(()),
    }
}

fn at_use(error: Diagnostic, at: &Use<'_>) -> Diagnostic {
    if at.is_literal() { error } else { error.with_related(at.value.span(), "it is passed here") }
}
