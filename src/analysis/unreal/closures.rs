//! The plan of one closure: who keeps it, for how long, and which of its captures it holds weakly.

use std::cell::OnceCell;

use typed_index_collections::TiSlice;

use super::bound_member::BoundMember;
use super::lifetime::{Lifetime, Reason, Sink};
use super::site::Site;
use super::usage::Usage;
use crate::analysis::captures::{Capture, CaptureMode};
use crate::analysis::context::Context;
use crate::analysis::scopes::{CaptureOrigin, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::analysis::uses::UseId;
use crate::symbols::WrittenType;
use crate::syntax::ast::Entry;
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
}

impl<'t> ClosurePlan<'t> {
    /// The proof reads every script of the project, so it is made on the first call. Most diagnostics need none.
    pub fn lifetime(&self, usage: &Usage<'t>) -> &Lifetime<'t> {
        self.lifetime.get_or_init(|| match &self.sinks {
            _ if self.keeper == Keeper::Nobody => Lifetime::Local,
            Err(reason) => Lifetime::Owner(reason.clone()),
            Ok(sinks) => match sinks.iter().try_for_each(|sink| sink.prove(usage)) {
                Ok(()) => Lifetime::Bounded(sinks[0].clone()),
                Err(reason) => Lifetime::Owner(reason),
            },
        })
    }

    /// The sink that [`Self::lifetime`] would try to prove.
    pub fn possible_sink(&self) -> Option<&Sink<'t>> {
        self.sinks.as_ref().ok()?.first()
    }

    pub fn bound_member(&self) -> Option<&BoundMember<'t>> {
        self.possible_sink()?.member()
    }

    /// Whether a capture is held weakly. That needs proof that the body cannot run once the object is invalid.
    pub fn holds_weakly(&self, capture: VariableId, usage: &Usage<'t>) -> bool {
        self.owner_captures.contains(&capture)
            || (self.source_captures.contains(&capture) && matches!(self.lifetime(usage), Lifetime::Bounded(_)))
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
        let keeper = self.keeper(site, &bindings);
        let sinks = self.sinks(site, &bindings, keeper);

        let member = sinks.as_ref().ok().and_then(|sinks| sinks[0].member());
        let source = member.filter(|member| member.stays_valid).and_then(|member| member.object);
        let source_captures = self.captures_of(source, site, captures);
        let owner_captures = self.captures_of(site.named_owner(), site, captures);

        let owner_type = match site.named_owner().and_then(|owner| self.types.of(owner)) {
            Some(ty) if self.cx.is_handle(&ty) => Some(self.cx.spell(&ty.without_reference())),
            _ => None,
        };
        let lifetime = OnceCell::new();
        ClosurePlan { made_at, bindings, keeper, owner_type, sinks, owner_captures, source_captures, lifetime }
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
        let mut sinks = Vec::new();
        for &binding in bindings {
            sinks.push(Sink::find(self.cx, self.types, &self.sites[binding]).ok_or(Reason::NoSink)?);
        }
        let first = sinks.first().ok_or(Reason::NoSink)?;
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
            // A closure remembers only one object that it is bound to.
            let is_bound_once = bindings.len() == 1 && self.runs_once_for(making, &self.sites[bindings[0]]);
            let has_one_kind = sinks.iter().all(|sink| sink.kind() == first.kind());
            if !has_one_kind || (first.member().is_some() && !is_bound_once) {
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

    /// The captures that are the very object which an expression gives.
    fn captures_of(&self, object: Option<Node<'t>>, site: &Site<'t>, captures: &[Capture]) -> Vec<VariableId> {
        let Some(object) = object else { return Vec::new() };
        // An initializer with effects could make the capture and the expression differ.
        if !site.at.is_literal() || captures.iter().any(|capture| self.runs_code(capture)) {
            return Vec::new();
        }
        let same = captures.iter().filter(|capture| self.is_same_object(capture, object));
        same.map(|capture| capture.variable).collect()
    }

    fn runs_code(&self, capture: &Capture) -> bool {
        let Some(value) = self.cx.scopes.variables[capture.variable].entry().and_then(Entry::value) else {
            return false;
        };
        value.subtree().any(|node| matches!(node.kind(), Kind::CallExpression | Kind::UpdateExpression))
    }

    fn is_same_object(&self, capture: &Capture, object: Node<'t>) -> bool {
        let variable = &self.cx.scopes.variables[capture.variable];
        let captured = match variable.capture {
            Some(CaptureOrigin::Initializer(value)) => value.text(),
            _ => variable.name,
        };
        if !object.is(Kind::Identifier) || object.text() != captured {
            return false;
        }
        let may_be_accessor = self.cx.scopes.meaning(object).is_empty() && self.types.names.may_be_accessor(captured);
        let is_own_copy =
            matches!(capture.mode, CaptureMode::Copy | CaptureMode::Snapshot) && capture.only_at.is_none();
        // In some engines `TWeakObjectPtr<UObject>` has no `Get()`.
        let has_weak_pointer = self
            .types
            .of_variable(capture.variable)
            .is_some_and(|ty| self.cx.is_handle(&ty) && !ty.is_const && !ty.is_named("UObject"));
        !may_be_accessor && is_own_copy && has_weak_pointer && self.types.change_of(capture.variable) < Change::Likely
    }
}
