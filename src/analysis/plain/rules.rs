//! What only plain AngelScript refuses.

use super::copying::{can_be_assigned, has_default_constructor};
use crate::analysis::context::Context;
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Assignment, Call, View, text_of};

pub(super) fn check<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, diagnostics: &mut Vec<Diagnostic>) {
    check_results_of_once(cx, types, diagnostics);
    check_ambiguous_arguments(cx, diagnostics);
    for specifier in cx.scopes.lambdas.iter().filter_map(|lambda| lambda.syntax.latest()) {
        let message = "`latest` works only in Unreal, where a callback is identified by its object";
        let help = "remove `latest`; a function handle is freed when it is replaced";
        diagnostics.push(Diagnostic::new(Code::MisusedLatest, specifier.span(), message, help));
    }
    if cx.place.is_constructor() {
        check_parent_constructor_call(cx, diagnostics);
        check_member_initialization(cx, types, diagnostics);
    }
}

/// Each call after the first gives a default object.
fn check_results_of_once<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, diagnostics: &mut Vec<Diagnostic>) {
    for (id, lambda) in cx.scopes.lambdas.iter_enumerated().filter(|(_, lambda)| lambda.syntax.is_once()) {
        if let Some(result) = types.result(id).filter(|result| !result.is_explicit_handle())
            && result.declaration().is_some_and(|class| class.is_from_script() && !has_default_constructor(cx, class))
        {
            let message = format!(
                "a second call of a `once` lambda returns a default `{result}`, but \
                 that type has no default constructor"
            );
            let help = format!("return a handle, with `-> {result}@`");
            diagnostics.push(Diagnostic::new(Code::InvalidSignature, lambda.syntax.head(), message, help));
        }
    }
}

/// By default upstream reads `f(size = 2)` as an assignment, and hosts can have it read as a named argument.
fn check_ambiguous_arguments(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    for &(name, local) in &cx.scopes.arguments_named_like_locals {
        let (local, frame) = (&cx.scopes.variables[local], cx.scopes.frame_of(name));
        if frame.is_some() && (local.frame != frame || local.capture.is_some()) {
            let message = format!(
                "this argument is ambiguous: it may name a parameter, or assign to the outer variable `{}`",
                local.name
            );
            let help = format!("write `{0}: ...` for a named argument, or `({0} = ...)` for an assignment", local.name);
            diagnostics.push(Diagnostic::new(Code::AmbiguousArgument, name.span(), message, help));
        }
    }
}

fn check_parent_constructor_call(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    for lambda in &cx.scopes.lambdas {
        if lambda.syntax.node.ancestors().filter_map(Call::of).any(|call| text_of(call.callee()) == "super") {
            let message = "this lambda holds `this`, which is not ready until `super(...)` has run";
            let help = "return the lambda from a free function, or pass the lambda after `super(...)`";
            diagnostics.push(Diagnostic::new(Code::UnsupportedPlace, lambda.syntax.head(), message, help));
        }
    }
}

/// Since 2.38 a constructor's first assignment to a member constructs it. In a lambda it would only assign.
fn check_member_initialization<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, diagnostics: &mut Vec<Diagnostic>) {
    let in_bodies = cx
        .place
        .function
        .subtree()
        .filter_map(Assignment::of)
        .filter(|assignment| cx.scopes.frame_of(assignment.node).is_some());
    for left in in_bodies
        .filter_map(Assignment::left)
        .filter(|&left| cx.scopes.meaning(left).is_empty() && types.names.is_member(left.text()))
    {
        let class = types.of(left).filter(|ty| !ty.is_explicit_handle()).and_then(|ty| ty.declaration());
        if let Some(class) = class.filter(|class| class.is_from_script() && class.class().is_some())
            && !(has_default_constructor(cx, class) && can_be_assigned(cx, class))
        {
            let message = format!("`{}` must be constructed here, but a lambda can only assign to it", left.text());
            diagnostics.push(Diagnostic::new(
                Code::UnsupportedUse,
                left.span(),
                message,
                "move this assignment out of the lambda, into the constructor itself",
            ));
        }
    }
}
