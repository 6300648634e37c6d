//! Bindings that are legal, and almost surely not what was meant.

use super::closures::{ClosurePlan, Keeper};
use super::forms::Form;
use super::latest;
use super::lifetime::{Lifetime, Sink};
use super::plan::FunctionPlan;
use super::site::Site;
use super::usage::{Usage, event_name};
use crate::analysis::captures::{Capture, CaptureMode};
use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Change, Types};
use crate::analysis::uses::UseId;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::ast::{Assignment, Call, Declarator, View, last_name, text_of};
use crate::syntax::scan::REMOVE_LAMBDA;
use crate::syntax::{Kind, Node};
use crate::text::Span;

const EVERY_FRAME: [&str; 3] = ["Tick", "TickActive", "ReceiveTick"];

pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    captures: &[Capture],
    plan: &FunctionPlan<'t>,
    id: UseId,
) -> Vec<Diagnostic> {
    let site = &plan.sites[id];
    let mut warnings = Vec::new();
    if let Some(closure) = plan.closure_made_at(id) {
        warnings.extend(piling_up(cx, plan, closure));
    }
    if site.at.hands_over() {
        let is_repeated = site.at.is_in_loop() && !leaves_loop_after(site.at.value);
        warnings.extend(match plan.lambdas[site.at.lambda].form {
            _ if plan.closure_used_at(id).is_some() => timer_of_ability(cx, types, site),
            Form::Handler if is_repeated => timer_in_loop(cx, types, site),
            Form::Latest { .. } if is_repeated => latest_in_loop(cx, types, captures, site),
            _ => None,
        });
    }
    warnings.extend(unknown_callee(cx, site));
    warnings
}

/// Whether `once` or a handle frees the closure.
pub(super) fn is_released(cx: &Context<'_, '_>, site: &Site<'_>) -> bool {
    site.handle().is_some() || cx.scopes.lambdas[site.at.lambda].syntax.is_once()
}

fn piling_up<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>, closure: &ClosurePlan<'t>) -> Option<Diagnostic> {
    let site = &plan.sites[closure.made_at];
    let function = cx.place.name();
    let runs_every_frame = EVERY_FRAME.contains(&function) && cx.place.class.is_some() && site.at.frame.is_none();
    if !runs_every_frame || closure.keeper == Keeper::Nobody {
        return None;
    }
    let is_never_removed =
        site.handle().is_some() && cx.file.script.find([REMOVE_LAMBDA, "UnbindObject"]).next().is_none();
    if is_released(cx, site) && !is_never_removed {
        return None;
    }
    let sink_lets_go = match closure.possible_sink() {
        Some(Sink::Event(member)) => {
            closure.bindings.iter().all(|&binding| follows_clear(cx, plan, &plan.sites[binding]))
                || member.object.is_some_and(|object| is_made_here(cx, object))
        }
        Some(Sink::Timer { is_endless }) => !is_endless,
        Some(_) => true,
        None => false,
    };
    if sink_lets_go && matches!(closure.lifetime(&Usage::new(cx.file)), Lifetime::Bounded(_)) {
        return None;
    }
    let message = format!("`{function}` makes a new closure on every frame, and nothing shows when one can be freed");
    let fix = latest::fix(cx, site);
    let help = match fix {
        Some(_) => "write `latest` to keep only the last, or bind it in `BeginPlay`",
        None if is_never_removed => "hand the last handle to `RemoveLambda` first, or bind it in `BeginPlay`",
        None => "bind it in `BeginPlay`",
    };
    Some(Diagnostic::new(Code::ClosureEveryTick, site.at.head, message, help).with_fix(fix))
}

/// Whether the function clears the event, and this is the first lambda that it adds there. No other finds it empty.
fn follows_clear<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>, binding: &Site<'t>) -> bool {
    let event_of = |site: &Site<'t>| site.binder.as_ref().map(|binder| event_name(binder.receiver));
    let event = event_of(binding);
    let mut methods = cx.place.function.subtree().filter_map(Call::of).filter_map(Call::method);
    let is_cleared =
        methods.any(|method| text_of(method.member()) == "Clear" && method.object().map(event_name) == event);
    let mut earlier = plan.sites.iter().filter(|other| other.at.value.start() < binding.at.value.start());
    is_cleared && !earlier.any(|other| event_of(other) == event)
}

/// Whether the function gives a variable a new object, whose closures are freed with it.
fn is_made_here(cx: &Context<'_, '_>, object: Node<'_>) -> bool {
    let makes_it = |call: Call<'_>| {
        let value = call.node.ancestors().take_while(|node| !node.is(Kind::Block));
        let target = value
            .filter_map(|node| {
                Declarator::of(node).map(Declarator::name).or(Assignment::of(node).map(Assignment::left))
            })
            .next();
        matches!(call.callee().map(last_name), Some("NewObject" | "SpawnActor" | "CreateWidget"))
            && target.is_some_and(|target| text_of(target) == object.text())
    };
    cx.place.function.subtree().filter_map(Call::of).any(makes_it)
}

fn timer_of_ability<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Diagnostic> {
    let Some(Sink::Timer { .. }) = Sink::find(cx, types, site) else { return None };
    let ancestors = cx.ancestors(&cx.this_type()?);
    if !ancestors.declared.iter().chain(&ancestors.undeclared).any(|ty| ty.to_string().ends_with("GameplayAbility")) {
        return None;
    }
    let message = "this timer outlives the ability, as `EndAbility` clears only those of the ability itself";
    // In a loop `latest` would make one timer of several.
    let fix = if site.at.is_in_loop() { None } else { latest::fix(cx, site) };
    let help = match fix {
        Some(_) => "write `latest`, which binds it on the ability, or clear the timer yourself",
        None => "keep the timer's handle, and clear the timer when the ability ends",
    };
    Some(Diagnostic::new(Code::TimerOutlivesAbility, site.at.head, message, help).with_fix(fix))
}

fn timer_in_loop<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Diagnostic> {
    let syntax = cx.scopes.lambdas[site.at.lambda].syntax;
    let Some(Sink::Timer { is_endless }) = Sink::find(cx, types, site) else { return None };
    if syntax.latest().is_some() {
        return None;
    }
    let message = "each pass restarts the same timer, as this lambda captures nothing";
    if is_endless || !site.at.is_literal() {
        let help = "capture the loop's variable to give each pass a timer of its own, or write `latest` if restarting is meant";
        return Some(Diagnostic::new(Code::TimerInLoop, site.at.head, message, help));
    }
    let help = "write `once` to give each pass a timer of its own, or `latest` if restarting is meant";
    let fix = Fix::suggestion("Give each pass a timer", [TextEdit::insert(syntax.after_parameters(), " once")]);
    Some(Diagnostic::new(Code::TimerInLoop, site.at.head, message, help).with_fix(fix))
}

/// All the passes of a loop store their captures in the same members.
fn latest_in_loop<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    captures: &[Capture],
    site: &Site<'t>,
) -> Option<Diagnostic> {
    let syntax = cx.scopes.lambdas[site.at.lambda].syntax;
    let specifier = syntax.latest()?;
    let in_frame = site.at.value.ancestors().take_while(|node| !node.is(Kind::LambdaExpression));
    let outermost_loop = in_frame.filter(|node| node.kind().is_loop()).last()?;
    let varies = |capture: &&Capture| {
        let variable = &cx.scopes.variables[capture.variable];
        let is_new_or_changed = |&source: &VariableId| {
            let is_new = outermost_loop.contains(cx.scopes.variables[source].declaration);
            is_new || (capture.mode == CaptureMode::Copy && types.change_of(source) >= Change::Likely)
        };
        capture.may_have_effects || variable.sources().iter().any(is_new_or_changed)
    };
    let (message, help) = match captures.iter().find(varies) {
        Some(capture) => (
            format!(
                "every pass overwrites `{}`, as this lambda is `latest`",
                cx.scopes.variables[capture.variable].name
            ),
            "remove `latest` to give each pass its own captures",
        ),
        None if syntax.is_once() => (
            "all passes together run the body only once, as this lambda is `latest`".to_owned(),
            "remove `latest` to run it once for each pass",
        ),
        None => return None,
    };
    let with_space = Span::new(specifier.previous_token()?.end(), specifier.end());
    let fix = Fix::suggestion("Remove `latest`", [TextEdit::replace(with_space, "")]);
    Some(Diagnostic::new(Code::LatestInLoop, site.at.head, message, help).with_fix(fix))
}

/// Whether the statements around a node end in `return`, or in a `break` of the only loop around them.
fn leaves_loop_after(node: Node<'_>) -> bool {
    let block = node.ancestors().take_while(|outer| !outer.kind().is_loop()).find(|outer| outer.is(Kind::Block));
    let loops = node.ancestors().filter(|outer| outer.kind().is_loop()).count();
    block
        .and_then(|block| block.parts().last())
        .is_some_and(|last| last.is(Kind::ReturnStatement) || (last.is(Kind::BreakStatement) && loops == 1))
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
