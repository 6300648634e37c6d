//! What is refused or warned of once it is decided what each site makes.

use super::decisions::Decisions;
use super::site::{Keeper, NeedOfThis, Site};
use crate::analysis::captures::{Capture, too_early};
use crate::analysis::context::Context;
use crate::analysis::function::DraftLambdas;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::ast::{Assignment, Scoped, View, text_of};
use crate::syntax::{Kind, Node};

pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    lambdas: &DraftLambdas,
    decisions: &Decisions<'t>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    check_redeclared_callables(cx, diagnostics);
    for site in &decisions.sites {
        let first_error = in_format_string(site)
            .or_else(|| in_development_call(cx, site))
            .or_else(|| closure_in_place_of_this(decisions, site))
            .or_else(|| in_constructor(cx, site))
            .or_else(|| missing_release(cx, site))
            .or_else(|| captures_own_handle(cx, &lambdas[site.at.lambda].captures, site));
        match first_error {
            Some(error) => diagnostics.push(error),
            None => diagnostics.extend([every_tick(cx, site), unknown_callee(cx, site)].into_iter().flatten()),
        }
    }
    for scoped in cx.place.function.subtree().filter_map(Scoped::of) {
        if text_of(scoped.scope()) == "Super" && cx.scopes.frame_of(scoped.node).is_some() {
            let message = "the engine warns of `Super::` in a lambda, as it is called from a function of another name";
            let help = "the call works; to be rid of the warning, make it before the lambda and capture its result";
            diagnostics.push(Diagnostic::new(Code::SuperInBody, scoped.node.span(), message, help));
        }
    }
}

fn in_format_string(site: &Site<'_>) -> Option<Diagnostic> {
    if !site.at.hands_over() || !site.at.value.ancestors().any(|node| node.is(Kind::Interpolation)) {
        return None;
    }
    let message = "a lambda cannot be passed on inside a format string";
    Some(Diagnostic::new(Code::UnsupportedUse, site.at.value.span(), message, "make the call on an earlier line"))
}

fn in_development_call(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    if site.closure.is_none() && (!site.at.hands_over() || cx.place.is_const()) {
        return None;
    }
    let call = site.development_only_call()?;
    let message = format!("the engine makes the arguments of `{call}` const, so a lambda can only be called there");
    Some(Diagnostic::new(Code::UnsupportedUse, site.at.head, message, "work out the value on an earlier line"))
}

fn closure_in_place_of_this(decisions: &Decisions<'_>, site: &Site<'_>) -> Option<Diagnostic> {
    let callee = site.at.label;
    let message = match site.needs_this.as_ref().filter(|_| decisions.is_on_closure(site))? {
        NeedOfThis::Class(ty) => {
            format!("`{callee}` wants its object to be of the class `{ty}`, and a closure is only a `UObject`")
        }
        NeedOfThis::SecondName => format!("`{callee}` would look for its second function on this lambda's closure"),
    };
    let help = "in a method, a lambda with no captures and no `once` is bound on `this`; keep what it needs in members";
    Some(Diagnostic::new(Code::UnsupportedUse, site.at.head, message, help))
}

/// A lambda's body runs later, so only the constructor's own code counts.
fn in_constructor(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    if !cx.place.is_constructor() || site.at.frame.is_some() || site.closure.is_none() {
        return None;
    }
    let message = "this lambda needs an object of its own, and Unreal cannot make one during construction";
    let help = "bind it in `BeginPlay`, or use no captures, `once`, handle or named owner";
    Some(Diagnostic::new(Code::UnsupportedPlace, site.at.head, message, help))
}

fn is_freed(cx: &Context<'_, '_>, site: &Site<'_>) -> bool {
    site.handle().is_some() || cx.scopes.lambdas[site.at.lambda].syntax.is_once()
}

fn missing_release(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    if site.keeper() != Keeper::Custom || !is_freed(cx, site) || cx.file.options.closure.release.is_some() {
        return None;
    }
    let message = "`once` and handles free a closure, and the settings do not say how";
    let help = "set `release` under `[closure]` in asl.toml, as in `release = \"{owner}.RemovePart({closure})\"`";
    Some(Diagnostic::new(Code::MissingRelease, site.at.head, message, help))
}

/// `Handle = Event.AddLambda([Handle]() { ... })` would copy the handle that was there before.
fn captures_own_handle(cx: &Context<'_, '_>, captures: &[Capture], site: &Site<'_>) -> Option<Diagnostic> {
    let assigned: Node<'_> = Assignment::of(site.handle()?.parts().next()?)?.left()?;
    let mut variables = captures.iter().map(|capture| &cx.scopes.variables[capture.variable]);
    variables.find(|variable| variable.name == assigned.text() && !variable.has_initializer()).map(too_early)
}

fn every_tick(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    let function = cx.place.name();
    let is_in_tick = site.at.frame.is_none()
        && cx.place.class.is_some()
        && matches!(function, "Tick" | "TickActive" | "ReceiveTick");
    if !is_in_tick || site.keeper() == Keeper::Nobody || is_freed(cx, site) {
        return None;
    }
    let message = format!("`{function}` makes a new closure on every frame, and each lives as long as this object");
    let help = "mark it `once`, take a handle and remove it, or bind it in `BeginPlay`";
    let syntax = cx.scopes.lambdas[site.at.lambda].syntax;
    let after = syntax.parameter_list.unwrap_or(syntax.capture_list).end();
    let fix = Fix::suggestion("Run it once", [TextEdit::insert(after, " once")]);
    Some(Diagnostic::new(Code::ClosureEveryTick, site.at.head, message, help).with_fix(fix))
}

fn unknown_callee(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    if !site.is_guess {
        return None;
    }
    let callee = if site.at.label.is_empty() { "this call".to_owned() } else { format!("`{}`", site.at.label) };
    let message = format!("cannot tell whether {callee} takes a delegate, or an object and a function's name");
    let for_pair = if cx.place.class.is_some() { "write `this,` before it" } else { "declare the function" };
    let help = format!(
        "it is given the object and the name; to confirm that, {for_pair}; for a delegate, wrap the lambda in its type, \
         as in `FMyDelegate(...)`; or run `asl api` to learn the engine's functions"
    );
    let fix = Fix::suggestion("Pass `this` and a function's name", [TextEdit::insert(site.at.value.start(), "this, ")]);
    Some(Diagnostic::new(Code::UnknownCallee, site.at.head, message, help).with_fix(cx.place.class.map(|_| fix)))
}

/// Each use of a callable local is rewritten for one lambda, so `#if` must not choose between several.
fn check_redeclared_callables(cx: &Context<'_, '_>, diagnostics: &mut Vec<Diagnostic>) {
    let callables = cx.scopes.variables.iter_enumerated().filter(|&(id, _)| cx.scopes.callable(id).is_some());
    for &name in callables.flat_map(|(_, variable)| &variable.uses) {
        if cx.scopes.meaning(name).len() > 1 {
            let message = format!("which lambda `{}` holds depends on `#if` conditions", name.text());
            let help = "write one lambda with the `#if` in its body, or declare the local as a delegate";
            diagnostics.push(Diagnostic::new(Code::DirectiveInTheWay, name.span(), message, help));
        }
    }
}
