//! A lambda's result, and whether it suits its delegate.

use super::context::Context;
use super::scopes::LambdaId;
use super::typing::{Types, returned_values};
use super::uses::Use;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{Primitive, Signature, Type, WrittenType};
use crate::syntax::{Kind, LambdaSyntax, Node};

/// The result as it is spelt in the function's namespace, or else the one thing that is wrong with it.
pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    id: LambdaId,
    uses: &[&Use<'t>],
) -> Result<WrittenType, Diagnostic> {
    let syntax = &cx.scopes.lambdas[id].syntax;
    for at in uses {
        if let Some((delegate, wanted)) = at.wanted(cx).filter(|(_, wanted)| wanted.result.is_stated()) {
            check_against(cx, types, at, delegate, &wanted)?;
        }
    }
    let stated = syntax.result.filter(|result| !result.is(Kind::AutoType));
    // A stated result is used as it is written, so that no other script needs to be read.
    let result = match stated.map(WrittenType::of) {
        Some(written) => Some(cx.respell(written)),
        None => types.result(id).map(|result| cx.spell(&result)),
    };
    if result.as_ref().is_some_and(|result| result.reference.is_some()) {
        let span = stated.map_or(syntax.head(), Node::span);
        let help = "the reference would be invalid after the lambda's owner is destroyed; return a copy or a handle";
        return Err(Diagnostic::new(Code::InvalidSignature, span, "a lambda cannot return a reference", help));
    }
    let Some(result) = result else {
        let mut error = Diagnostic::new(
            Code::UnknownResult,
            syntax.head(),
            "cannot infer the return type of this lambda",
            "write the return type after the parameters, as in `-> int`",
        );
        for value in returned_values(syntax.body).take(4) {
            let ty = types
                .of(value)
                .map_or("of a type that no script declares".to_owned(), |ty| format!("`{}`", ty.without_reference()));
            error = error.with_related(value.span(), format!("this value is {ty}"));
        }
        return Err(error);
    };
    let is_seen = uses.iter().any(|at| at.delegate.is_some());
    // Where a callable local is a handle, the compiler checks where it goes.
    let is_unseen = uses.iter().any(|at| at.hands_over() && (at.is_literal() || !cx.rules().is_lambda_a_handle()));
    if stated.is_none() && is_unseen && !is_seen && !result.is_void() && !result.is("bool") {
        let message = "cannot tell which return type this lambda's delegate expects";
        let error = Diagnostic::new(
            Code::UnknownResult,
            syntax.head(),
            message,
            format!("write the exact return type after the parameters, as in `-> {result}`"),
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

fn check_against<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    at: &Use<'t>,
    delegate: &str,
    wanted: &Signature<Type<'t>>,
) -> Result<(), Diagnostic> {
    let syntax = &cx.scopes.lambdas[at.lambda].syntax;
    let result = cx.spell(&wanted.result);
    let mismatch = |span, found: &str, help: &str| {
        let message = match at.algorithm {
            Some(_) => format!("the lambda of `{delegate}` must return `{result}`, but this lambda returns {found}"),
            None => format!("`{delegate}` returns `{result}`, but this lambda returns {found}"),
        };
        at.explain(Diagnostic::new(Code::SignatureMismatch, span, message, help))
    };
    if let Some(given) = types.result(at.lambda).filter(|given| !cx.are_same(given, &wanted.result)) {
        let error = mismatch(
            syntax.result.map_or(syntax.head(), Node::span),
            &format!("`{given}`"),
            &format!("write `-> {result}`"),
        );
        return Err(error.with_fix(Fix::suggestion(format!("Return `{result}`"), [state_result(syntax, &result)])));
    }
    let is_number =
        |value: &Node<'t>| types.of(*value).and_then(|ty| ty.primitive()).is_some_and(|ty| ty != Primitive::Bool);
    if let Some(number) = returned_values(syntax.body).find(|value| result.is("bool") && is_number(value)) {
        return Err(mismatch(number.span(), "a number", "return a comparison, as in `A < B`"));
    }
    match returned_values(syntax.body).next() {
        None if !result.is_void() => Err(mismatch(syntax.head(), "nothing", "add a `return` with a value")),
        Some(value) if result.is_void() && types.of(value).is_some_and(|ty| !ty.is_void()) => {
            Err(mismatch(value.span(), "a value", "the caller does not use the value; write `return;`"))
        }
        _ => Ok(()),
    }
}
