//! What is refused or warned of once the form of each lambda is known.

use super::captures::too_early;
use super::context::Context;
use super::function::{Form, Lambda};
use super::site::Site;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::{Field, Kind, Node};

pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    lambdas: &[Lambda],
    sites: &[Site<'t>],
    diagnostics: &mut Vec<Diagnostic>,
) {
    diagnostics.extend(redeclared_callables(cx).chain(captured_case_labels(cx)));
    if !cx.is_unreal() {
        diagnostics.extend(ambiguous_arguments(cx));
        diagnostics.extend(parent_constructor_calls(cx));
        return;
    }
    for site in sites {
        let lambda = &lambdas[site.lambda];
        let rules =
            [in_format_string, in_development_call, in_constructor, missing_release, captures_own_handle, every_tick];
        diagnostics.extend(rules.iter().find_map(|rule| rule(cx, lambda, site)));
    }
    let scopes = cx.place.function.subtree().filter(|node| node.role() == Field::Scope && node.text() == "Super");
    for call in scopes.filter(|&scope| cx.scopes.frame_of(scope).is_some()).filter_map(Node::parent) {
        let message = "the engine warns of `Super::` in a lambda, as it is called from a function of another name";
        let help = "the call works; to be rid of the warning, make it before the lambda and capture its result";
        diagnostics.push(Diagnostic::new(Code::SuperInBody, call.span(), message, help));
    }
}

fn in_format_string<'t>(_: &Context<'_, 't>, _: &Lambda, site: &Site<'t>) -> Option<Diagnostic> {
    (site.binds() && site.value.ancestors().any(|node| node.is(Kind::Interpolation))).then(|| {
        Diagnostic::new(
            Code::UnsupportedUse,
            site.value.span(),
            "a lambda cannot be passed on inside a format string",
            "make the call on an earlier line",
        )
    })
}

fn in_development_call<'t>(cx: &Context<'_, 't>, lambda: &Lambda, site: &Site<'t>) -> Option<Diagnostic> {
    let makes_or_binds = lambda.makes_closure_at(site) || (site.binds() && !cx.place.is_const());
    let message = format!(
        "the engine makes the arguments of `{}` const, so a lambda can only be called there",
        site.development_only_call().filter(|_| makes_or_binds)?
    );
    Some(Diagnostic::new(Code::UnsupportedUse, site.head(cx), message, "work out the value on an earlier line"))
}

/// A capture is a variable, even if what it copies is a constant.
fn captured_case_labels<'a>(cx: &'a Context<'_, '_>) -> impl Iterator<Item = Diagnostic> + 'a {
    let uses =
        cx.scopes.variables.iter().filter(|variable| variable.capture.is_some()).flat_map(|variable| &variable.uses);
    let is_in_label = |name: &&Node<'_>| {
        name.and_ancestors().any(|node| node.role() == Field::Value && node.parent_if(Kind::CaseClause).is_some())
    };
    uses.filter(is_in_label).map(|name| {
        let message = format!("a `case` needs a constant, and `{}` is a copy that the lambda may change", name.text());
        Diagnostic::new(
            Code::UnsupportedUse,
            name.span(),
            message,
            "declare the constant inside the body, or as a global",
        )
    })
}

/// A lambda's body runs later, so only the constructor's own code counts.
fn in_constructor<'t>(cx: &Context<'_, 't>, lambda: &Lambda, site: &Site<'t>) -> Option<Diagnostic> {
    (cx.place.is_constructor() && site.frame.is_none() && lambda.makes_closure_at(site)).then(|| {
        let message = "this lambda needs an object of its own, and Unreal cannot make one during construction";
        let help = "bind it in `BeginPlay`, or use no captures, `once`, handle or named owner";
        Diagnostic::new(Code::UnsupportedPlace, site.head(cx), message, help)
    })
}

fn missing_release<'t>(cx: &Context<'_, 't>, lambda: &Lambda, site: &Site<'t>) -> Option<Diagnostic> {
    let settings = &cx.file.options.closure;
    let is_custom = settings.create.is_some() && (cx.place.class.is_some() || site.named_owner().is_some());
    let is_kept = site.needs_own_closure() || lambda.form == Form::Closure { is_kept: true };
    let is_freed = site.handle().is_some() || cx.scopes.lambdas[site.lambda].syntax.is_once();
    (is_custom && is_kept && is_freed && lambda.makes_closure_at(site) && settings.release.is_none()).then(|| {
        let help = "set `release` under `[closure]` in asl.toml, as in `release = \"{owner}.RemovePart({closure})\"`";
        Diagnostic::new(
            Code::MissingRelease,
            site.head(cx),
            "`once` and handles free a closure, and the settings do not say how",
            help,
        )
    })
}

/// `Handle = Event.AddLambda([Handle]() { ... })` would copy the handle that was there before.
fn captures_own_handle<'t>(cx: &Context<'_, 't>, lambda: &Lambda, site: &Site<'t>) -> Option<Diagnostic> {
    let assigned = site.handle()?.parts().next()?.field(Field::Left)?;
    let mut captures = lambda.captures.iter().map(|capture| &cx.scopes.variables[capture.variable]);
    captures
        .find(|variable| variable.name == assigned.text() && variable.declaration.field(Field::Value).is_none())
        .map(too_early)
}

fn every_tick<'t>(cx: &Context<'_, 't>, lambda: &Lambda, site: &Site<'t>) -> Option<Diagnostic> {
    let syntax = cx.scopes.lambdas[site.lambda].syntax;
    let is_in_tick = site.frame.is_none()
        && cx.place.class.is_some()
        && matches!(cx.place.name(), "Tick" | "TickActive" | "ReceiveTick");
    let is_kept =
        lambda.makes_closure_at(site) && (site.needs_own_closure() || lambda.form == Form::Closure { is_kept: true });
    (is_in_tick && is_kept && !syntax.is_once() && site.handle().is_none()).then(|| {
        let message =
            format!("`{}` makes a new closure on every frame, and each lives as long as this object", cx.place.name());
        let help = "mark it `once`, take a handle and remove it, or bind it in `BeginPlay`";
        let after = syntax.parameter_list.unwrap_or(syntax.capture_list).end();
        Diagnostic::new(Code::ClosureEveryTick, site.head(cx), message, help)
            .with_fix(Fix::suggestion("Run it once", [TextEdit::insert(after, " once")]))
    })
}

/// Each use of a callable local is rewritten for one lambda, so `#if` must not choose between several.
fn redeclared_callables<'a>(cx: &'a Context<'_, '_>) -> impl Iterator<Item = Diagnostic> + 'a {
    let scopes = cx.scopes;
    let callables =
        scopes.variables.iter().enumerate().filter(move |&(id, _)| cx.is_unreal() && scopes.callable(id).is_some());
    let uses = callables.flat_map(|(_, variable)| &variable.uses);
    uses.filter(|&&name| scopes.meaning(name).len() > 1).map(|name| {
        let message = format!("which lambda `{}` holds depends on `#if` conditions", name.text());
        Diagnostic::new(
            Code::DirectiveInTheWay,
            name.span(),
            message,
            "write one lambda with the `#if` in its body, or declare the local as a delegate",
        )
    })
}

/// By default upstream reads `f(size = 2)` as an assignment, and hosts can have it read as a named argument.
fn ambiguous_arguments<'a>(cx: &'a Context<'_, '_>) -> impl Iterator<Item = Diagnostic> + 'a {
    cx.scopes.arguments_named_like_locals.iter().filter_map(|&(name, local)| {
        let local = &cx.scopes.variables[local];
        let frame = cx.scopes.frame_of(name);
        (frame.is_some() && (local.frame != frame || local.capture.is_some())).then(|| {
            let message = format!("this may name a parameter, or assign to `{}` from outside the lambda", local.name);
            let help = format!("write `{0}: ...` for a named argument, or `({0} = ...)` for an assignment", local.name);
            Diagnostic::new(Code::AmbiguousArgument, name.span(), message, help)
        })
    })
}

fn parent_constructor_calls<'a>(cx: &'a Context<'_, '_>) -> impl Iterator<Item = Diagnostic> + 'a {
    let is_parent_call = |node: Node<'_>| node.is(Kind::CallExpression) && node.field_text(Field::Function) == "super";
    let lambdas = cx
        .scopes
        .lambdas
        .iter()
        .filter(move |lambda| cx.place.is_constructor() && lambda.syntax.node.ancestors().any(is_parent_call));
    lambdas.map(|lambda| {
        let message = "a lambda holds `this`, which is not ready before `super(...)` has run";
        Diagnostic::new(
            Code::UnsupportedPlace,
            lambda.syntax.head(),
            message,
            "get the lambda from a free function, or hand it over after `super(...)`",
        )
    })
}
