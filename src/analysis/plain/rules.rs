//! What only plain AngelScript refuses.

use crate::analysis::context::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Call, View, text_of};

pub(super) fn check(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    check_ambiguous_arguments(cx, diagnostics);
    if cx.place.is_constructor() {
        check_parent_constructor_call(cx, diagnostics);
    }
}

/// By default upstream reads `f(size = 2)` as an assignment, and hosts can have it read as a named argument.
fn check_ambiguous_arguments(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    for &(name, local) in &cx.scopes.arguments_named_like_locals {
        let (local, frame) = (&cx.scopes.variables[local], cx.scopes.frame_of(name));
        if frame.is_some() && (local.frame != frame || local.capture.is_some()) {
            let message = format!("this may name a parameter, or assign to `{}` from outside the lambda", local.name);
            let help = format!("write `{0}: ...` for a named argument, or `({0} = ...)` for an assignment", local.name);
            diagnostics.push(Diagnostic::new(Code::AmbiguousArgument, name.span(), message, help));
        }
    }
}

fn check_parent_constructor_call(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    for lambda in &cx.scopes.lambdas {
        if lambda.syntax.node.ancestors().filter_map(Call::of).any(|call| text_of(call.callee()) == "super") {
            let message = "a lambda holds `this`, which is not ready before `super(...)` has run";
            let help = "get the lambda from a free function, or hand it over after `super(...)`";
            diagnostics.push(Diagnostic::new(Code::UnsupportedPlace, lambda.syntax.head(), message, help));
        }
    }
}
