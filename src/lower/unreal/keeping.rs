//! Keeping a closure alive and freeing it: the values for `keeping.as`, and what they need on the closure's owner.

use super::lowering::Lowering;
use super::templates::fill;
use crate::analysis::unreal::{ClosurePlan, EventCall, Keeper, Lifetime, Sink, Source};
use crate::lower::code::code;
use crate::lower::names;
use crate::lower::template::Values;
use crate::symbols::{Contract, qualify};

/// Which parts of `keeping.as` a closure needs.
pub(super) struct Keeping<'l, 'a> {
    /// Its sink, if that can free it.
    pub sink: Option<&'l Sink<'a>>,
    /// The object that it is bound to, if it remembers that.
    pub source: Option<&'l Source<'a>>,
    /// The path in the source of the event or the delegate.
    member: Option<&'l str>,
    can_be_released: bool,
    /// Whether an `UnbindObject(this)` may unbind it.
    is_unbound: bool,
    pub has_list: bool,
    is_swept: bool,
    /// Whether each binding calls `AslKeep`.
    pub has_keep_method: bool,
}

impl Keeping<'_, '_> {
    pub fn is_kept_for_call(&self) -> bool {
        matches!(self.sink, Some(Sink::Call { .. }))
    }
}

impl<'l, 'a> Lowering<'l, 'a> {
    pub(super) fn keeping(&self, closure: &'l ClosurePlan<'a>) -> Keeping<'l, 'a> {
        let site = &self.plan.sites[closure.made_at];
        let sink = match closure.lifetime(&self.script.usage) {
            Lifetime::Bounded(sink) => Some(&**sink),
            Lifetime::Local | Lifetime::Owned(_) | Lifetime::Owner(_) => None,
        };
        let source = closure.source(&self.script.usage);
        let member = sink.and_then(Sink::member).or(closure.handle_event.as_ref()).map(|member| member.path.as_str());
        let can_be_released = site.handle().is_some() || self.function.scopes.lambdas[site.at.lambda].syntax.is_once();
        let unbound = &self.script.event_calls.unbindings.bindings;
        let is_unbound = closure.bindings.iter().any(|&id| unbound.contains(&self.plan.sites[id].at.head.start));
        let is_kept_for_call = matches!(sink, Some(Sink::Call { .. }));
        let (has_list, is_swept) = match closure.keeper {
            Keeper::Nobody | Keeper::Delegate => (false, false),
            _ if is_kept_for_call => (false, false),
            Keeper::Custom => (sink.is_some() || is_unbound, sink.is_some() || is_unbound),
            Keeper::Owner | Keeper::World => (true, sink.is_some() || can_be_released || site.named_owner().is_some()),
        };
        let compares_captures = site.may_change_variables() && !closure.owner_captures().is_empty();
        let has_keep_method =
            has_list || source.is_some() || is_kept_for_call || closure.ends_with_owners_timers || compares_captures;
        Keeping { sink, source, member, can_be_released, is_unbound, has_list, is_swept, has_keep_method }
    }

    pub(super) fn list_values(
        &self,
        values: Values,
        closure: &ClosurePlan<'a>,
        keeping: &Keeping<'_, '_>,
        stem: &str,
    ) -> Values {
        let place = &self.function.place;
        let class = names::closure_class(stem);
        let namespace = if place.class.is_some() { "" } else { place.namespace };
        values
            .with("qualified_class", qualify(namespace, &class))
            .with("class", class)
            .with("access", self.script.access(place))
            .with("list", names::kept_list(stem))
            .with("limit", names::sweep_limit(stem))
            .flag("is_custom", closure.keeper == Keeper::Custom)
            .flag("is_swept", keeping.is_swept)
    }

    pub(super) fn keeping_values(
        &mut self,
        values: Values,
        closure: &ClosurePlan<'a>,
        keeping: &Keeping<'_, '_>,
        stem: &str,
    ) -> Values {
        let place = &self.function.place;
        let site = &self.plan.sites[closure.made_at];
        let is_custom = closure.keeper == Keeper::Custom;
        let keeper = if is_custom { "AslKeeper" } else { "AslOwner" };
        let list = format!("AslOwner.{}", names::kept_list(stem));

        // It must find itself in its list to leave that early, or to be listed only once.
        let leaves_early = keeping.can_be_released || matches!(keeping.sink, Some(Sink::Once { .. }));
        let needs_index = leaves_early || site.named_owner().is_some() || !site.at.hands_over();
        let calls_release = is_custom && (keeping.can_be_released || keeping.sink.is_some());

        // A running object is no root. One that only a sweep frees counts its calls, which costs least. Any other is on
        // its owner's running list.
        let is_freed_at_once = leaves_early || keeping.is_unbound || closure.keeper == Keeper::Delegate;
        let needs_list = is_freed_at_once || calls_release || matches!(keeping.sink, Some(Sink::Replaced { .. }));
        let has_owner = closure.keeper != Keeper::Nobody && (place.class.is_some() || !is_custom);
        let is_listed_while_running = needs_list && has_owner;
        let scope = is_listed_while_running.then(|| self.script.call_scope(place, site.at.value.start(), self.out));
        if closure.ends_with_owners_timers {
            self.script.need_idle_timer(place);
        }

        let tests_event = matches!(keeping.sink, Some(Sink::Event(_))) || self.tests_event_for_removal(closure);
        self.script
            .owner_values(values, place)
            .with("sink", keeping.sink.map(Sink::kind))
            .with("source_class", keeping.source.map(|source| &source.class))
            .with("keep_parameter", keeping.source.map(|source| code![&source.class, " AslFrom"]))
            .with("member", keeping.member)
            .with("is_bound", names::source_test(stem))
            .with("alive_test", alive_test(keeping))
            .with("keeper", keeper)
            .with("test_receiver", place.class.map(|_| code![keeper, "."]))
            .with("is_listed", format!("{list}.IsValidIndex(AslIndex) && {list}[AslIndex] == this"))
            .with("take", names::take_function(stem))
            .flag("tests_event", tests_event)
            .flag("is_tested_by_removal", self.tests_event_for_removal(closure))
            .flag("can_be_released", keeping.can_be_released)
            .flag("has_list", keeping.has_list)
            .flag("has_keep_method", keeping.has_keep_method)
            .flag("knows_its_index", keeping.has_list && !is_custom && needs_index)
            .flag("calls_release", calls_release)
            .with("scope", scope)
            .flag("counts_calls", keeping.is_swept && !needs_list)
            .flag("ends_with_owners_timers", closure.ends_with_owners_timers)
    }

    /// Whether a `RemoveLambda` on an unknown event may ask the closure if its own event is empty.
    fn tests_event_for_removal(&self, closure: &ClosurePlan<'a>) -> bool {
        let Some(event) = &closure.handle_event else { return false };
        let is_unknown = |call: &EventCall| call.member.is_none() || !call.is_repeatable;
        self.script.event_calls.removals.iter().any(is_unknown) && !event.may_be_out_of_reach(&self.script.usage)
    }

    /// Adds what keeps the closures of one lambda, and what lets the calls on events reach them.
    pub(super) fn add_keeper(
        &mut self,
        closure: &ClosurePlan<'a>,
        keeping: &Keeping<'_, '_>,
        stem: &str,
        values: &Values,
    ) {
        let site = &self.plan.sites[closure.made_at];
        let place = &self.function.place;
        let origin = site.at.value.start();
        let here = || Values::under(self.file.conditions.at(origin));
        let (listed, with_handle, unbound) = (here(), here(), here());

        if keeping.has_list && place.class.is_some() {
            self.add_beside(site, fill("list_members", values));
        } else if keeping.has_list {
            let list = self.list_values(listed, closure, keeping, stem);
            self.script.world_lists.push(list);
        }
        self.add_beside(site, fill("source_test", values));

        if site.handle().is_some() {
            let class = with_handle
                .with("class", qualify(place.namespace, &names::closure_class(stem)))
                .with("member", keeping.member)
                .flag("tests_its_event", self.tests_event_for_removal(closure));
            self.script.handle_classes.push(class);
            self.script.has_handle_of_unknown_event |= keeping.member.is_none();
        }
        if let Some(class) = place.class.filter(|_| keeping.is_unbound) {
            self.append(origin, fill("take", values));
            self.script.befriend(place, names::take_function(stem));
            let closures = unbound
                .with("owner_class", class.path)
                .with("take", qualify(place.namespace, &names::take_function(stem)))
                .with("member", keeping.sink.and(keeping.member));
            self.script.unbound_closures.push(closures);
        }
    }
}

/// The expression of a `CallbackAliveWhile`, for the closure `AslOld`.
fn alive_test(keeping: &Keeping<'_, '_>) -> Option<String> {
    let Some(Sink::AliveWhile { test, .. }) = keeping.sink else { return None };
    let receiver = match keeping.member {
        Some(member) => format!("AslSource.{member}"),
        None => "AslSource".to_owned(),
    };
    let test = test.replace(Contract::OBJECT, "AslOld").replace(Contract::RECEIVER, &receiver);
    // A string literal compiles faster than the conversion of a name.
    let test = test.replace(&format!("{}.ToString()", Contract::FUNCTION), &format!("\"{}\"", names::INVOKE));
    Some(test.replace(Contract::FUNCTION, &format!("n\"{}\"", names::INVOKE)))
}
