//! Bindings that are legal, and almost surely not what was meant.

use super::decisions::{Decisions, Form};
use super::latest;
use super::site::{Keeper, Sink, Site};
use super::usage::{Usage, event_name};
use crate::analysis::context::Context;
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::Type;
use crate::syntax::ast::{Assignment, Call, Declarator, View, last_name, text_of};
use crate::syntax::scan::REMOVE_LAMBDA;
use crate::syntax::{Kind, Node};

pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    decisions: &Decisions<'t>,
    site: &Site<'t>,
) -> Vec<Diagnostic> {
    let warnings = [
        piling_up(cx, decisions, site),
        timer_of_ability(cx, decisions, site),
        timer_in_loop(cx, decisions, site),
        unknown_callee(cx, site),
        unknown_signature(cx, types, site),
    ];
    warnings.into_iter().flatten().collect()
}

pub(super) fn is_freed(cx: &Context<'_, '_>, site: &Site<'_>) -> bool {
    site.handle().is_some() || cx.scopes.lambdas[site.at.lambda].syntax.is_once()
}

fn piling_up<'t>(cx: &Context<'_, 't>, decisions: &Decisions<'t>, site: &Site<'t>) -> Option<Diagnostic> {
    let function = cx.place.name();
    let is_never_removed =
        site.handle().is_some() && cx.file.script.find([REMOVE_LAMBDA, "UnbindObject"]).next().is_none();
    let when = match function {
        _ if site.at.frame.is_some() || cx.place.class.is_none() || site.keeper() == Keeper::Nobody => return None,
        "Tick" | "TickActive" | "ReceiveTick" if !is_freed(cx, site) || is_never_removed => "on every frame",
        "ConstructionScript" | "UserConstructionScript" if site.handle().is_none() => {
            "whenever the editor moves the actor"
        }
        _ => return None,
    };
    let is_cleared = |binding: &&Site<'t>| {
        let clears = |call: Call<'t>| {
            let receiver =
                call.method().filter(|method| text_of(method.member()) == "Clear").and_then(|method| method.object());
            receiver.map(event_name) == binding.binder.as_ref().map(|binder| event_name(binder.receiver))
        };
        // Only the first lambda that is added afterwards finds the event empty.
        let event = |site: &Site<'t>| site.binder.as_ref().map(|binder| event_name(binder.receiver));
        let is_earlier =
            |other: &Site<'t>| event(other) == event(binding) && other.at.value.start() < binding.at.value.start();
        cx.place.function.subtree().filter_map(Call::of).any(clears) && !decisions.sites.iter().any(is_earlier)
    };
    let bindings = decisions.bindings_of(site);
    let could_go = match &bindings.first()?.sink {
        Some(Sink::Event(holder)) => {
            bindings.iter().all(is_cleared) || holder.object.is_some_and(|object| is_made_here(cx, object))
        }
        Some(Sink::Timer { is_endless }) => !is_endless,
        Some(Sink::Delegate(_) | Sink::Call { .. }) => true,
        None => false,
    };
    if could_go && decisions.sink_of(site, &Usage::new(cx.file)).is_some() {
        return None;
    }
    let message = format!("`{function}` makes a new closure {when}, and nothing shows when one can go");
    let fix = latest::fix(cx, site);
    let help = match fix {
        Some(_) => "write `latest` to keep only the last, or bind it in `BeginPlay`",
        None if is_never_removed => "hand the last handle to `RemoveLambda` first, or bind it in `BeginPlay`",
        None => "bind it in `BeginPlay`",
    };
    Some(Diagnostic::new(Code::ClosureEveryTick, site.at.head, message, help).with_fix(fix))
}

/// Whether the function gives a variable a new object, whose closures go when it does.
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

fn timer_of_ability<'t>(cx: &Context<'_, 't>, decisions: &Decisions<'t>, site: &Site<'t>) -> Option<Diagnostic> {
    if !site.is_timer || !decisions.is_on_closure(site) {
        return None;
    }
    let ancestors = cx.ancestors(&cx.this_type()?);
    ancestors
        .declared
        .iter()
        .chain(&ancestors.undeclared)
        .find(|ty: &&Type<'t>| ty.to_string().ends_with("GameplayAbility"))?;
    let message = "this timer outlives the ability, as `EndAbility` clears only those of the ability itself";
    // In a loop `latest` would make one timer of several.
    let fix = latest::fix(cx, site).filter(|_| !site.at.is_in_loop());
    let help = match fix {
        Some(_) => "write `latest`, which binds it on the ability, or clear the timer yourself",
        None => "keep the timer's handle, and clear the timer when the ability ends",
    };
    Some(Diagnostic::new(Code::TimerOutlivesAbility, site.at.head, message, help).with_fix(fix))
}

fn timer_in_loop<'t>(cx: &Context<'_, 't>, decisions: &Decisions<'t>, site: &Site<'t>) -> Option<Diagnostic> {
    let is_handler = matches!(decisions.forms[site.at.lambda], Form::Handler) && site.closure.is_none();
    if !site.is_timer || !is_handler || !site.at.is_in_loop() || leaves_loop_after(site.at.value) {
        return None;
    }
    let syntax = cx.scopes.lambdas[site.at.lambda].syntax;
    let message = "each pass restarts the same timer, as this lambda captures nothing";
    let fix = Fix::suggestion("Give each pass a timer", [TextEdit::insert(syntax.after_parameters(), " once")]);
    let runs_once = site.at.is_literal() && matches!(site.sink, Some(Sink::Timer { is_endless: false }));
    let help = if runs_once {
        "write `once` to give each pass a timer of its own, or `latest` if restarting is meant"
    } else {
        "capture the loop's variable to give each pass a timer of its own, or write `latest` if restarting is meant"
    };
    Some(Diagnostic::new(Code::TimerInLoop, site.at.head, message, help).with_fix(runs_once.then_some(fix)))
        .filter(|_| syntax.latest().is_none())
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

/// With no list, a lambda takes whatever a declared event passes, and nothing from any other.
fn unknown_signature<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Diagnostic> {
    let (binder, syntax) = (site.binder.as_ref()?, cx.scopes.lambdas[site.at.lambda].syntax);
    if site.at.delegate.is_some() || syntax.parameter_list.is_some() {
        return None;
    }
    let is_engines = || cx.file.language.built_in.classes_with(site.at.label).next().is_some();
    if types.of(binder.receiver).is_none() && !is_engines() {
        return None;
    }
    let message = format!("cannot tell what `{}` passes, so this lambda takes nothing", site.at.label);
    let help = format!("list the parameters, or write `()` if there are none; {}", cx.file.language.declarations_help);
    let fix = Fix::suggestion("Take no parameters", [TextEdit::insert(syntax.capture_list.end(), "()")]);
    Some(Diagnostic::new(Code::UnknownSignature, site.at.head, message, help).with_fix(fix))
}
