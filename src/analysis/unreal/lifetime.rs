//! When a closure can go before its owner does.

use super::decisions::Decisions;
use super::site::{Keeper, Sink, Site};
use super::usage::Usage;
use crate::analysis::context::Context;
use crate::syntax::Kind;

impl<'t> Decisions<'t> {
    /// The sites that bind the closure that `making` makes.
    pub fn bindings_of<'s>(&'s self, making: &'s Site<'t>) -> Vec<&'s Site<'t>> {
        if making.at.hands_over() {
            return vec![making];
        }
        let own = self.uses[making.at.lambda].iter().map(|&id| &self.sites[id]);
        own.filter(|site| site.at.hands_over() && site.closure.is_none()).collect()
    }

    /// The site that makes the closure which this one binds or calls.
    pub fn making_of<'s>(&'s self, site: &'s Site<'t>) -> &'s Site<'t> {
        if site.closure.is_some() { site } else { &self.sites[self.uses[site.at.lambda][0]] }
    }

    /// The one thing that can tell whether a closure will be called again.
    pub fn sink_of<'s>(&'s self, making: &'s Site<'t>, usage: &Usage<'_>) -> Option<&'s Sink<'t>> {
        let bindings = self.bindings_of(making);
        let is_known = |site: &&Site<'t>| site.sink.as_ref().is_some_and(|sink| is_only_caller(sink, usage));
        bindings.first()?.sink.as_ref().filter(|_| bindings.iter().all(is_known))
    }

    /// Drops the sinks that could not speak for their whole closure, or that nothing could act on.
    pub(super) fn drop_useless_sinks(&mut self, cx: &Context<'_, 't>) {
        let is_useful = |site: &Site<'t>| {
            let making = self.making_of(site);
            match (making.keeper(), &site.sink) {
                (Keeper::Nobody, _) => matches!(site.sink, Some(Sink::Timer { .. })),
                // The call may still be running when its line is reached again, and a team's system may destroy at once.
                (Keeper::Custom, Some(Sink::Call { .. })) => false,
                // What a team's system has let go cannot be given back to it.
                (Keeper::Custom, _) => making.at.hands_over() && cx.file.options.closure.release.is_some(),
                _ if making.at.hands_over() => true,
                (_, Some(sink)) if sink.holder().is_some() => {
                    self.bindings_of(making).len() == 1 && runs_once_for(cx, making, site)
                }
                (_, sink) => {
                    let kind = |sink: &Option<Sink<'t>>| sink.as_ref().map(std::mem::discriminant);
                    self.bindings_of(making).iter().all(|other| kind(&other.sink) == kind(sink))
                }
            }
        };
        let useful: Vec<_> = self.sites.iter().map(|site| site.sink.is_some() && is_useful(site)).collect();
        self.sites.iter_mut().zip(useful).filter(|(_, is_useful)| !is_useful).for_each(|(site, _)| site.sink = None);
    }
}

/// Whether no script gives anything but the sink a way to call a closure.
fn is_only_caller(sink: &Sink<'_>, usage: &Usage<'_>) -> bool {
    match sink {
        Sink::Timer { .. } => true,
        Sink::Event(holder) | Sink::Delegate(holder) => {
            // An `access` rule that lets a free function at the member would not let our generated test.
            let may_be_granted = holder.free_function.is_some_and(|name| usage.is_named_as_value(name));
            usage.member_is_never_copied(holder.member, false).is_ok() && !may_be_granted
        }
        Sink::Call { parameters, .. } => {
            parameters.iter().all(|&(function, index)| usage.parameter_is_only_called(function, index).is_ok())
        }
    }
}

/// Whether a callable local is bound at most once for each time that it is made.
fn runs_once_for(cx: &Context<'_, '_>, making: &Site<'_>, binding: &Site<'_>) -> bool {
    let mut between = binding.at.value.ancestors().take_while(|node| !node.contains(making.at.value));
    let is_in_head =
        making.at.value.ancestors().take_while(|node| !node.is(Kind::Block)).any(|node| node.kind().is_loop());
    making.at.frame == binding.at.frame
        && !is_in_head
        && !between.any(|node| node.kind().is_loop())
        && cx.file.conditions.beyond(binding.at.value.start(), making.at.value.start()).is_empty()
}
