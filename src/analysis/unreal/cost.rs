//! How long a lambda's closures live and why, in words. `asl list` and hover both show this.

use super::closures::{ClosurePlan, Keeper};
use super::forms::Form;
use super::lifetime::Lifetime;
use super::plan::FunctionPlan;
use super::timers;
use super::usage::Usage;
use crate::analysis::context::Context;
use crate::analysis::cost::Extent;
use crate::analysis::scopes::LambdaId;

/// The answer is that of the closure which lives longest.
pub(crate) fn extent_of<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>, id: LambdaId) -> (Extent, String) {
    let usage = Usage::new(cx.file);
    let closures = plan.lambdas[id].closures().map(|closure| extent_of_closure(cx, plan, closure, &usage));
    closures.max_by_key(|(extent, _)| *extent).unwrap_or_else(|| {
        let reason = match plan.lambdas[id].form {
            Form::Handler => "The lambda captures nothing, so it becomes a method of `this`.",
            Form::Latest { .. } => "The lambda is `latest`, so its captures are members of `this`.",
            Form::Direct | Form::Closure(_) => "The lambda is only called directly.",
        };
        (Extent::None, reason.to_owned())
    })
}

fn extent_of_closure<'t>(
    cx: &Context<'_, 't>,
    plan: &FunctionPlan<'t>,
    closure: &ClosurePlan<'t>,
    usage: &Usage<'t>,
) -> (Extent, String) {
    let site = &plan.sites[closure.made_at];
    let mut endings = Vec::new();
    let mut obstacle = String::new();
    match (closure.lifetime(usage), closure.capture_that_keeps_source) {
        (Lifetime::Local, _) => endings.push("no local or other closure refers to it".to_owned()),
        (Lifetime::Owned(delegate), _) => endings.push(format!("no `{delegate}` holds it")),
        (Lifetime::Bounded(_), Some(capture)) => {
            let name = cx.scopes.variables[capture].name;
            obstacle = format!("its capture `{name}` keeps alive the object that the closure is bound to");
        }
        (Lifetime::Bounded(sink), None) if sink.is_endless() && timers::are_cleared_with_owner(cx) => {
            endings.push("the engine has cleared the timers of `this`".to_owned());
        }
        (Lifetime::Bounded(sink), None) if sink.is_endless() => {
            obstacle = "the timer repeats, and nothing stores the handle that could stop the timer".to_owned();
        }
        (Lifetime::Bounded(sink), None) => endings.push(sink.ending()),
        (Lifetime::Owner(reason), _) => obstacle = reason.explanation(usage),
    }
    if !matches!(closure.keeper, Keeper::Nobody | Keeper::Delegate) {
        if cx.scopes.lambdas[site.at.lambda].syntax.is_once() {
            endings.push("it has run (it runs at most once)".to_owned());
        }
        if closure.handle_event.is_some() {
            endings.push("`RemoveLambda` has removed it".to_owned());
        } else if site.handle().is_some() {
            obstacle = "its event is not known to be a member, so `RemoveLambda` frees the \
                 closure only when the event becomes empty"
                .to_owned();
        }
        endings.extend(site.named_owner().map(|owner| format!("`{}` is destroyed", owner.compact_text())));
    }
    if endings.is_empty() {
        let owner = if cx.place.class.is_some() { "`this`" } else { "the world" };
        return (Extent::Owner, format!("The closure lives as long as {owner}, because {obstacle}."));
    }
    (Extent::Bounded, format!("The closure is freed when {}.", endings.join(", or when ")))
}
