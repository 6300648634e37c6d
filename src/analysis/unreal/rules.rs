//! What is refused once it is decided what each site makes.

use super::closures::{ClosurePlan, Keeper};
use super::plan::{FunctionPlan, LambdaPlan};
use super::site::{NeedOfThis, Site};
use super::{latest, warnings};
use crate::analysis::captures::{Boxes, Capture, too_early};
use crate::analysis::context::Context;
use crate::analysis::function::DraftLambdas;
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::ast::{Assignment, Scoped, View, text_of};
use crate::syntax::{Kind, Node};

pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambdas: &DraftLambdas,
    boxes: &Boxes,
    plan: &FunctionPlan<'t>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    check_redeclared_callables(cx, diagnostics);
    for (id, site) in plan.sites.iter_enumerated() {
        let captures = &lambdas[site.at.lambda].captures;
        let made = plan.closure_made_at(id);
        let first_error = in_struct(cx, site, made)
            .or_else(|| latest::check(cx, site))
            .or_else(|| in_format_string(site))
            .or_else(|| hidden_reference(cx, &plan.lambdas[site.at.lambda], site))
            .or_else(|| in_development_call(cx, site, made))
            .or_else(|| closure_in_place_of_this(cx, site, plan.closure_used_at(id)))
            .or_else(|| owner_is_no_object(cx, types, site))
            .or_else(|| in_constructor(cx, captures, boxes, site, made))
            .or_else(|| missing_release(cx, site, made))
            .or_else(|| captures_own_handle(cx, captures, site))
            .or_else(|| unknown_signature(cx, types, site));
        match first_error {
            Some(error) => {
                diagnostics
                    .retain(|warning| warning.code != Code::CopiedBeforeAssignment || warning.range != error.range);
                diagnostics.push(error);
            }
            None => diagnostics.extend(warnings::check(cx, types, captures, plan, id)),
        }
    }
    for scoped in cx.place.function.subtree().filter_map(Scoped::of) {
        if text_of(scoped.scope()) == "Super" && cx.scopes.frame_of(scoped.node).is_some() {
            let message = "the engine warns about `Super::` in a lambda, because the lambda \
                 becomes a function with a different name";
            let help = "the call works; to avoid the warning, move the call before the lambda and capture its result";
            diagnostics.push(Diagnostic::new(Code::SuperInBody, scoped.node.span(), message, help));
        }
    }
}

fn in_struct(cx: &Context<'_, '_>, site: &Site<'_>, made: Option<&ClosurePlan<'_>>) -> Option<Diagnostic> {
    let (message, help) = match site.at.hands_over() {
        _ if !cx.place.is_in_struct() => return None,
        true => (
            "a lambda in a struct can only be called directly",
            "only objects can own a callback; move this code to a class or a free function",
        ),
        false if cx.scopes.lambdas[site.at.lambda].syntax.is_once() && made.is_some() => (
            "`once` needs a closure object, and a struct cannot own an object",
            "use a `bool` local to remember whether the lambda has run",
        ),
        false => return None,
    };
    Some(Diagnostic::new(Code::UnsupportedPlace, site.at.head, message, help))
}

/// Each call passes a shared variable by its name.
fn hidden_reference(cx: &Context<'_, '_>, lambda: &LambdaPlan<'_>, site: &Site<'_>) -> Option<Diagnostic> {
    if !lambda.form.is_direct() {
        return None;
    }
    let variables = &cx.scopes.variables;
    let inputs = lambda.inputs.iter().map(|input| input.variable);
    let references = inputs.filter(|&id| variables[id].is_reference() || cx.scopes.callable(id).is_some());
    let sources = references.flat_map(|id| variables[id].sources()).map(|&source| &variables[source]);
    let shared = sources.filter(|source| source.frame == site.at.frame && source.capture.is_none());
    let mut pairs = shared.flat_map(|source| variables.iter().map(move |other| (source, other)));
    let (_, hiding) = pairs.find(|(source, other)| {
        let scope = || other.declaration.ancestors().find(|node| node.is(Kind::Block) || node.kind().is_loop());
        other.name == source.name
            && (other.frame, other.capture.is_none()) == (source.frame, true)
            && (source.declaration.end()..site.at.value.start()).contains(&other.declaration.start())
            && scope().is_some_and(|scope| scope.contains(site.at.value) && !scope.contains(source.declaration))
    })?;
    let message = format!(
        "this lambda captures `{}` by reference, but another variable with that name hides it here",
        hiding.name
    );
    let error = Diagnostic::new(Code::CaptureByReference, site.at.head, message, "rename one of the two variables");
    Some(error.with_related(hiding.declared_name()?.span(), "this variable hides the captured variable"))
}

fn in_format_string(site: &Site<'_>) -> Option<Diagnostic> {
    if !site.at.hands_over() || !site.at.is_in_format_string() {
        return None;
    }
    let message = "a lambda cannot be passed as an argument inside a format string";
    Some(Diagnostic::new(Code::UnsupportedUse, site.at.value.span(), message, "move the call to an earlier line"))
}

fn in_development_call(cx: &Context<'_, '_>, site: &Site<'_>, made: Option<&ClosurePlan<'_>>) -> Option<Diagnostic> {
    if made.is_none() && (!site.at.hands_over() || cx.place.is_const()) {
        return None;
    }
    let call = site.development_only_call?;
    let message =
        format!("the engine makes the arguments of `{call}` const, so a lambda can only be called directly there");
    Some(Diagnostic::new(Code::UnsupportedUse, site.at.head, message, "compute the value on an earlier line"))
}

fn closure_in_place_of_this(
    cx: &Context<'_, '_>,
    site: &Site<'_>,
    closure: Option<&ClosurePlan<'_>>,
) -> Option<Diagnostic> {
    closure?;
    let callee = site.at.label;
    let message = match site.needs_this.as_ref()? {
        NeedOfThis::Class(ty) => {
            format!("`{callee}` needs an object of the class `{ty}`, but a closure is only a `UObject`")
        }
        NeedOfThis::SecondName => format!("`{callee}` would look up its second function on this lambda's closure"),
    };
    let help = "bind the lambda on `this`: in a method, write `latest` or capture nothing";
    Some(Diagnostic::new(Code::UnsupportedUse, site.at.head, message, help).with_fix(latest::fix(cx, site)))
}

fn owner_is_no_object<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Diagnostic> {
    let owner = site.named_owner()?;
    // The engine's pointer templates convert to an object.
    let ty = types
        .of(owner)
        .filter(|ty| !cx.is_handle(ty) && ty.arguments().is_empty() && ty.undeclared_name().is_none())?;
    let message = format!("an owner must be an object, but this value has the type `{}`", ty.bare());
    Some(Diagnostic::new(Code::UnsupportedUse, owner.span(), message, "pass the object that contains the value"))
}

/// A lambda's body runs later, so only the constructor's own code counts.
fn in_constructor(
    cx: &Context<'_, '_>,
    captures: &[Capture],
    boxes: &Boxes,
    site: &Site<'_>,
    made: Option<&ClosurePlan<'_>>,
) -> Option<Diagnostic> {
    let has_box = site.at.hands_over() && captures.iter().any(|capture| boxes.contains_key(&capture.variable));
    if !cx.place.is_constructor() || site.at.frame.is_some() || (made.is_none() && !has_box) {
        return None;
    }
    let message = "this lambda needs a closure object, and Unreal cannot create an object during construction";
    let help = "bind the lambda in `BeginPlay`, or capture only copies and write `latest`";
    Some(Diagnostic::new(Code::UnsupportedPlace, site.at.head, message, help))
}

fn missing_release(cx: &Context<'_, '_>, site: &Site<'_>, made: Option<&ClosurePlan<'_>>) -> Option<Diagnostic> {
    if made?.keeper != Keeper::Custom || !site.is_released(cx) || cx.file.options.closure.release.is_some() {
        return None;
    }
    let message = "`once` and handles need to free the closure, but the settings do not say how to free it";
    let help = "set `release` under `[closure]` in asl.toml, as in `release = \"{owner}.RemovePart({closure})\"`";
    Some(Diagnostic::new(Code::MissingRelease, site.at.head, message, help))
}

/// `Handle = Event.AddLambda([Handle]() { ... })` would copy the handle that was there before.
fn captures_own_handle(cx: &Context<'_, '_>, captures: &[Capture], site: &Site<'_>) -> Option<Diagnostic> {
    let assigned: Node<'_> = Assignment::of(site.handle()?.parts().next()?)?.left()?;
    let is_copy_of_it = |capture: &&Capture| {
        let variable = &cx.scopes.variables[capture.variable];
        variable.name == assigned.text() && !variable.has_initializer() && !variable.is_reference()
    };
    Some(too_early(cx.scopes, captures.iter().find(is_copy_of_it)?.variable))
}

/// With no list, a lambda takes whatever a declared event passes, and nothing from any other. If that one passes
/// something, the engine refuses the binding only when the line runs.
fn unknown_signature<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Diagnostic> {
    let (binder, syntax) = (site.binder.as_ref()?, cx.scopes.lambdas[site.at.lambda].syntax);
    if site.at.delegate.is_some() || syntax.parameter_list.is_some() {
        return None;
    }
    let is_engines = || cx.file.language.built_in.classes_with(site.at.label).next().is_some();
    if types.of(binder.receiver).is_none() && !is_engines() {
        return None;
    }
    let message =
        format!("cannot tell which arguments `{}` passes, and this lambda has no parameter list", site.at.label);
    let help = format!("list the parameters, or write `()` if there are none; {}", cx.file.declarations_help());
    let fix = Fix::suggestion("Add an empty parameter list", [TextEdit::insert(syntax.capture_list.end(), "()")]);
    Some(Diagnostic::new(Code::UnknownSignature, site.at.head, message, help).with_fix(fix))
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
