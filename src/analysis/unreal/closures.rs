//! The plan of one closure: who keeps it, for how long, and which of its captures it holds weakly.

use std::cell::OnceCell;

use typed_index_collections::TiSlice;

use super::bound_member::{BoundMember, Source};
use super::lifetime::{Lifetime, Reason, Sink};
use super::site::Site;
use super::taken_apart::script_taking_apart;
use super::timers;
use super::usage::Usage;
use super::weak_captures::Captures;
use crate::analysis::captures::Capture;
use crate::analysis::context::Context;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::Types;
use crate::analysis::uses::UseId;
use crate::symbols::{Symbol, WrittenType};
use crate::syntax::{Kind, Node};

#[derive(Debug)]
pub(crate) struct ClosurePlan<'t> {
    /// The site that makes it.
    pub made_at: UseId,
    /// The sites that bind it. Only a callable local can have others than `made_at`.
    pub bindings: Vec<UseId>,
    pub keeper: Keeper,
    /// The type of the named owner, if that is known to be a handle. It is spelt for the function's namespace.
    pub owner_type: Option<WrittenType>,
    /// For [`Keeper::Delegate`], the type of that delegate. It is spelt for the function's namespace.
    pub owning_type: Option<WrittenType>,
    /// Whether an owning delegate may hold it, directly or as a capture. It must then not keep its owner alive.
    pub(super) is_held_by_delegate: bool,
    /// Whether it is a timer's, and must stop when the engine clears the timers of `this`.
    pub ends_with_owners_timers: bool,
    /// The event that its handle was added to, if that is known to be a member.
    pub handle_event: Option<BoundMember<'t>>,
    /// A capture that keeps its source alive, and with that the closure itself.
    pub(super) capture_that_keeps_source: Option<VariableId>,
    /// The sink of each binding, if together they could tell when to free it.
    sinks: Result<Vec<Sink<'t>>, Reason>,
    /// The captures that are the named owner.
    owner_captures: Vec<VariableId>,
    /// The captures that are the object of its event or delegate.
    source_captures: Vec<VariableId>,
    lifetime: OnceCell<Lifetime<'t>>,
}

/// What saves a closure from the collector, as delegates and timers hold it only weakly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeper {
    Nobody,
    /// A list on `this`.
    Owner,
    /// A list on a world subsystem, since script has no mutable globals.
    World,
    /// Whatever the `create` setting does.
    Custom,
    /// The owning delegates that it is bound to.
    Delegate,
}

impl<'t> ClosurePlan<'t> {
    /// The proof reads every script of the project, so it is made on the first call. Most diagnostics need none.
    pub fn lifetime(&self, usage: &Usage<'t>) -> &Lifetime<'t> {
        self.lifetime.get_or_init(|| match &self.sinks {
            Err(reason) => Lifetime::Owner(reason.clone()),
            Ok(sinks) => match sinks.iter().try_for_each(|sink| sink.prove(usage)) {
                Ok(()) => Lifetime::Bounded(Box::new(sinks[0].clone())),
                Err(reason) => Lifetime::Owner(reason),
            },
        })
    }

    /// The sink that [`Self::lifetime`] would try to prove.
    pub fn possible_sink(&self) -> Option<&Sink<'t>> {
        self.sinks.as_ref().ok()?.first()
    }

    pub(super) fn bound_member(&self) -> Option<&BoundMember<'t>> {
        self.possible_sink()?.member()
    }

    /// The object that it remembers, if its sink can free it or it has a handle.
    pub fn source(&self, usage: &Usage<'t>) -> Option<&Source<'t>> {
        match self.lifetime(usage) {
            Lifetime::Bounded(sink) => sink.source(),
            _ => self.handle_event.as_ref().map(|event| &event.source),
        }
    }

    /// The statements in which it is given to a function that only calls it.
    pub fn call_statements(&self) -> impl Iterator<Item = Node<'t>> {
        self.sinks.iter().flatten().filter_map(|sink| match sink {
            Sink::Call { statement, .. } => Some(*statement),
            _ => None,
        })
    }

    pub fn is_held_by_delegate(&self) -> bool {
        self.is_held_by_delegate
    }

    /// The captures that are the named owner, which are held weakly.
    pub fn owner_captures(&self) -> &[VariableId] {
        &self.owner_captures
    }

    /// The captures that are the source. They are held weakly, given proof that nothing else can call the closure.
    pub fn source_captures(&self, usage: &Usage<'t>) -> &[VariableId] {
        if matches!(self.lifetime(usage), Lifetime::Bounded(_)) { &self.source_captures } else { &[] }
    }
}

pub(super) struct ClosurePlanner<'k, 'c, 't> {
    pub cx: &'k Context<'c, 't>,
    pub types: &'k Types<'c, 't>,
    pub sites: &'k TiSlice<UseId, Site<'t>>,
}

impl<'t> ClosurePlanner<'_, '_, 't> {
    pub fn plan(&self, made_at: UseId, bindings: Vec<UseId>, captures: &[Capture]) -> ClosurePlan<'t> {
        let site = &self.sites[made_at];
        let owning = self.owning_delegate(&bindings);
        let taken_apart = owning.and_then(|delegate| {
            let path = script_taking_apart(self.cx.file, &delegate.name)?;
            Some(Reason::TakenApart { delegate: delegate.name.clone(), path })
        });
        let owning = owning.filter(|_| taken_apart.is_none());
        let keeper = if owning.is_some() { Keeper::Delegate } else { self.keeper(site, &bindings) };
        let sinks = match taken_apart {
            Some(reason) => Err(reason),
            None => self.sinks(site, &bindings, keeper),
        };
        let lifetime = match owning {
            Some(delegate) => OnceCell::from(Lifetime::Owned(&delegate.item.name)),
            None if keeper == Keeper::Nobody => OnceCell::from(Lifetime::Local),
            None => OnceCell::new(),
        };

        let captures = Captures { cx: self.cx, types: self.types, site, all: captures };
        let source = sinks.as_ref().ok().and_then(|sinks| sinks[0].source());
        // A callable local can also be called directly, after its source is gone.
        let is_callable_local = !site.at.hands_over();
        let lasting_source = match source {
            Some(source) if source.stays_valid && !is_callable_local => source.object,
            _ => None,
        };
        let capture_that_keeps_source = match source.and_then(|source| source.object) {
            Some(object) if site.named_owner().is_none() => captures.that_keeps(object),
            _ => None,
        };

        let owner_type = match site.named_owner().and_then(|owner| self.types.of(owner)) {
            Some(ty) if self.cx.is_handle(&ty) => Some(self.cx.spell(&ty.without_reference())),
            _ => None,
        };
        let handle_event = match &site.binder {
            Some(binder) if binder.handle.is_some() => {
                BoundMember::inside_structs(self.cx, self.types, binder.receiver)
            }
            _ => None,
        };
        ClosurePlan {
            made_at,
            keeper,
            owner_type,
            owning_type: owning.map(|delegate| self.cx.spell(&delegate.into())),
            is_held_by_delegate: keeper == Keeper::Delegate,
            ends_with_owners_timers: bindings.iter().any(|&id| timers::ends_with_owner(self.cx, &self.sites[id])),
            handle_event,
            capture_that_keeps_source,
            owner_captures: captures.named_like(site.named_owner()),
            source_captures: captures.named_like(lasting_source),
            bindings,
            sinks,
            lifetime,
        }
    }

    /// The owning delegate that every binding makes.
    fn owning_delegate(&self, bindings: &[UseId]) -> Option<Symbol<'t>> {
        let mut delegates = bindings.iter().map(|&binding| self.sites[binding].owning_delegate());
        let first = delegates.next()??;
        delegates.all(|other| other.is_some_and(|other| other.path() == first.path())).then_some(first)
    }

    fn keeper(&self, site: &Site<'t>, bindings: &[UseId]) -> Keeper {
        let is_in_class = self.cx.place.class.is_some();
        let has_owner = is_in_class || site.named_owner().is_some();
        if bindings.is_empty() {
            Keeper::Nobody
        } else if has_owner && self.cx.file.options.closure.create.is_some() {
            Keeper::Custom
        } else if is_in_class {
            Keeper::Owner
        } else {
            Keeper::World
        }
    }

    /// An `Ok` list is never empty.
    fn sinks(&self, making: &Site<'t>, bindings: &[UseId], keeper: Keeper) -> Result<Vec<Sink<'t>>, Reason> {
        if matches!(keeper, Keeper::Nobody | Keeper::Delegate) {
            return Err(Reason::NoSink);
        }
        let mut sinks = Vec::new();
        for &binding in bindings {
            sinks.push(Sink::find(self.cx, self.types, &self.sites[binding])?);
        }
        let first = &sinks[0];
        let is_callable_local = !making.at.hands_over();
        if keeper == Keeper::Custom {
            // A team's system may destroy a closure at once. A call may then still be running it, and a callable
            // local may be bound again.
            let may_be_in_use = is_callable_local || matches!(first, Sink::Call { .. });
            if may_be_in_use || self.cx.file.options.closure.release.is_none() {
                return Err(Reason::CustomKeeper);
            }
        }
        if is_callable_local {
            let is_bound_once = bindings.len() == 1 && self.runs_once_for(making, &self.sites[bindings[0]]);
            if !is_bound_once && !sinks.iter().all(|sink| first.can_share_closure_with(sink)) {
                return Err(Reason::SeveralBindings);
            }
        }
        Ok(sinks)
    }

    /// Whether a callable local is bound at most once for each time that it is made.
    fn runs_once_for(&self, making: &Site<'t>, binding: &Site<'t>) -> bool {
        let (made, bound) = (making.at.value, binding.at.value);
        let is_made_in_loop_head =
            made.ancestors().take_while(|node| !node.is(Kind::Block)).any(|node| node.kind().is_loop());
        let is_bound_in_loop =
            bound.ancestors().take_while(|node| !node.contains(made)).any(|node| node.kind().is_loop());
        making.at.frame == binding.at.frame
            && !is_made_in_loop_head
            && !is_bound_in_loop
            && self.cx.file.conditions.beyond(bound.start(), made.start()).is_empty()
    }
}
