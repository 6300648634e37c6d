//! Bindings that are legal, and almost surely not what was meant.

use super::engine_class::EngineClass;
use super::forms::Form;
use super::plan::FunctionPlan;
use super::site::Site;
use super::{latest, timers};
use crate::analysis::captures::{Capture, CaptureMode};
use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Change, Types};
use crate::analysis::uses::UseId;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::Kind;
use crate::text::Span;

pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    captures: &[Capture],
    plan: &FunctionPlan<'t>,
    id: UseId,
) -> Vec<Diagnostic> {
    let site = &plan.sites[id];
    let mut warnings = Vec::new();
    if site.at.hands_over() {
        warnings.extend(match plan.lambdas[site.at.lambda].form {
            _ if plan.closure_used_at(id).is_some() => unseen_timer(cx, types, site),
            Form::Handler if site.is_repeated() => timer_in_loop(cx, site),
            Form::Latest { .. } if site.is_repeated() => latest_in_loop(cx, types, captures, site),
            _ => None,
        });
    }
    warnings.extend(unknown_callee(cx, site));
    warnings
}

/// A closure ends only with the timers of `this`, and only if it is given straight to the timer.
fn unseen_timer<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Diagnostic> {
    if timers::is_stored_for_timer(site) && timers::are_cleared_with_owner(cx) {
        let message =
            "a timer that is started from this delegate keeps running when the engine clears the timers of `this`";
        let help = "pass the lambda directly to `System::SetTimer`, or write `latest`";
        let warning = Diagnostic::new(Code::TimerOutlivesAbility, site.at.head, message, help);
        return Some(warning.with_fix(latest::fix(cx, site)));
    }
    let owner = site.named_owner().filter(|_| site.starts_engine_timer())?;
    if !EngineClass::of(cx.file, types.of(owner)?.declaration()?).clears_timers() {
        return None;
    }
    let owner = owner.compact_text();
    let message = format!("this timer keeps running when the engine clears the timers of `{owner}`");
    Some(Diagnostic::new(
        Code::TimerOutlivesAbility,
        site.at.head,
        message,
        format!("start the timer in a method of `{owner}`"),
    ))
}

/// Each pass gets a closure of its own, unless that cannot be made or cannot stand for `this`.
fn timer_in_loop(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    if !site.promise.as_ref()?.schedules() || cx.scopes.lambdas[site.at.lambda].syntax.latest().is_some() {
        return None;
    }
    let message = "each iteration may restart the same timer, because this lambda must be bound on `this`";
    let help = "start one timer that counts its calls, or write `latest` if you want to restart the timer";
    Some(Diagnostic::new(Code::TimerInLoop, site.at.head, message, help).with_fix(latest::fix(cx, site)))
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
                "every iteration overwrites the capture `{}`, because this lambda is `latest`",
                cx.scopes.variables[capture.variable].name
            ),
            "remove `latest`, so that each iteration has its own captures",
        ),
        None if syntax.is_once() => (
            "the body runs only once for the whole loop, because this lambda is `latest`".to_owned(),
            "remove `latest` to run the body once for each iteration",
        ),
        None => return None,
    };
    let with_space = Span::new(specifier.previous_token()?.end(), specifier.end());
    let fix = Fix::suggestion("Remove `latest`", [TextEdit::replace(with_space, "")]);
    Some(Diagnostic::new(Code::LatestInLoop, site.at.head, message, help).with_fix(fix))
}

fn unknown_callee(cx: &Context<'_, '_>, site: &Site<'_>) -> Option<Diagnostic> {
    if !site.is_guess {
        return None;
    }
    let callee = if site.at.label.is_empty() { "this call".to_owned() } else { format!("`{}`", site.at.label) };
    let message = format!("cannot tell whether {callee} takes a delegate, or an object and a function name");
    let for_pair = if cx.place.class.is_some() { "write `this,` before the lambda" } else { "declare the function" };
    let help = format!(
        "`asl` passes an object and a function name; if that is right, {for_pair}; for a delegate, wrap the \
         lambda in its type, as in `FMyDelegate(...)`; {}",
        cx.file.declarations_help()
    );
    let fix = Fix::suggestion("Pass `this` and a function name", [TextEdit::insert(site.at.value.start(), "this, ")]);
    Some(Diagnostic::new(Code::UnknownCallee, site.at.head, message, help).with_fix(cx.place.class.map(|_| fix)))
}
