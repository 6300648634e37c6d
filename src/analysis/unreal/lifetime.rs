//! When a closure can be freed before its owner ends.
//!
//! ```angelscript
//! Button.OnClicked.AddLambda([Ware] { Buy(Ware); });   // freed once the event is cleared or the button is gone
//! Undo.Add(FStep([Ware] { Sell(Ware); }));             // kept as long as `this`
//! ```
//!
//! A closure is kept unless two things are proved. It must be bound to a *sink*, which generated code can ask whether
//! it will call the closure again. And no script may give anything else a way to call it.
//!
//! A new kind of lifetime is a new [`Sink`] here, and its test in `lower/unreal/templates/keeping.as`.

use super::bound_member::BoundMember;
use super::site::{Delivery, Site};
use super::usage::{Obstacle, Usage};
use crate::analysis::context::Context;
use crate::analysis::typing::{Overload, ResolvedCall, Types};
use crate::analysis::uses::{Argument, Position, position_of};
use crate::symbols::{DelegateKind, Symbol, Type};
use crate::syntax::ast::{Call, Conditional, View, last_name};
use crate::syntax::{Field, Kind, Node};

/// `System::TimerExists` finds the timers that these functions start.
const TIMERS: [&str; 3] = ["System::SetTimer", "System::SetTimerDelegate", "System::SetTimerForNextTickDelegate"];

/// How long a closure is kept. `once`, a handle and a named owner can each end it sooner.
#[derive(Clone, Debug)]
pub(crate) enum Lifetime<'t> {
    /// Nothing keeps it but the locals and the closures that refer to it.
    Local,
    /// Until its sink is done with it.
    Bounded(Sink<'t>),
    /// As long as its owner.
    Owner(Reason),
}

/// Why a closure is kept as long as its owner.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    NoSink,
    /// It is a callable local, and one test cannot speak for all its bindings.
    SeveralBindings,
    /// The `[closure]` settings give it to a system that cannot safely free it.
    CustomKeeper,
    /// An `access` rule may let the binding function reach the member, and would not let generated code.
    AccessRule,
    OtherScripts(Obstacle),
}

#[derive(Clone, Debug)]
pub(crate) enum Sink<'t> {
    Event(BoundMember<'t>),
    Delegate(BoundMember<'t>),
    Timer {
        /// Whether it loops, and its handle is discarded.
        is_endless: bool,
    },
    /// A script function, which may only call the delegate.
    Call {
        function: &'t str,
        /// Each overload that may be meant, with the index of its parameter.
        parameters: Vec<(Symbol<'t>, usize)>,
    },
}

impl<'t> Sink<'t> {
    /// The sink of one binding, as far as the function around it shows.
    pub(super) fn find(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Self> {
        if let Some(binder) = &site.binder {
            if binder.handle.is_none() && !is_statement(binder.call) {
                return None;
            }
            let member = BoundMember::of(cx, types, binder.receiver)?;
            return if binder.adds { Self::event(member) } else { Self::delegate(member) };
        }
        let value = match site.at.position {
            Position::Argument(argument) if site.makes_delegate => argument.call.with_parentheses(),
            _ => site.at.value,
        };
        match position_of(value) {
            Position::Assigned(assignment) if is_statement(assignment.node) => {
                // The closure would be made before the statement, and so on either branch of a `?:`.
                if is_in_choice(value) || is_in_choice(site.at.value) {
                    return None;
                }
                Self::delegate(BoundMember::of(cx, types, assignment.left()?)?)
            }
            Position::Argument(argument) => {
                let call = Call::of(argument.call)?;
                let resolved = types.resolve_call(call.node);
                Self::timer(&resolved, call).or_else(|| Self::call(cx, types, site, &resolved, argument))
            }
            _ => None,
        }
    }

    /// A field that no source declares, or whose type none does, may be an event. [`Self::prove`] rules out the rest.
    fn event(member: BoundMember<'t>) -> Option<Self> {
        match member.ty.as_ref().and_then(Type::declaration) {
            Some(declared) if declared.delegate_kind() != Some(DelegateKind::Event) => None,
            _ => Some(Self::Event(member)),
        }
    }

    /// The engine may copy a delegate whose type is its own.
    fn delegate(member: BoundMember<'t>) -> Option<Self> {
        let declared = member.ty.as_ref()?.declaration()?;
        let is_scripts = declared.is_from_script() && declared.delegate_kind() == Some(DelegateKind::Delegate);
        is_scripts.then_some(Self::Delegate(member))
    }

    fn timer(resolved: &ResolvedCall<'t>, call: Call<'t>) -> Option<Self> {
        if !TIMERS.iter().any(|timer| resolved.is_engine_function(timer)) {
            return None;
        }
        let loops = resolved.candidates.iter().any(|candidate| {
            let flag = candidate.overload.parameters().iter().position(|parameter| parameter.name == "bLooping");
            flag.and_then(|flag| resolved.value_for(candidate, flag)).is_some_and(|value| value.text() == "true")
        });
        Some(Self::Timer { is_endless: loops && call.node.parent_if(Kind::ExpressionStatement).is_some() })
    }

    /// Every overload that may be meant must take the delegate itself. A conversion could store it anywhere.
    fn call(
        cx: &Context<'_, 't>,
        types: &Types<'_, 't>,
        site: &Site<'t>,
        resolved: &ResolvedCall<'t>,
        argument: Argument<'t>,
    ) -> Option<Self> {
        if !site.makes_delegate && !matches!(site.delivery, Delivery::Delegate(_)) {
            return None;
        }
        let delegate = Type::from(site.at.delegate.as_ref()?.symbol);
        let argument_index = resolved.index_of(argument.node)?;
        let mut parameters = Vec::new();
        for candidate in resolved.candidates.iter().filter(|candidate| candidate.lines_up()) {
            let Overload::Declared { member, takes_receiver, .. } = &candidate.overload else { return None };
            let index = candidate.slots[argument_index].parameter()?;
            let ty = types.callees.parameter_type(&candidate.overload, index)?;
            if !member.symbol.is_from_script() || !member.symbol.is_function() {
                return None;
            }
            if cx.are_same(&ty, &delegate) {
                parameters.push((member.symbol, index + usize::from(*takes_receiver)));
            } else if ty.primitive().is_none() && ty.delegate().is_none() {
                return None;
            }
        }
        let function = last_name(Call::of(argument.call)?.callee()?);
        if parameters.is_empty() { None } else { Some(Self::Call { function, parameters }) }
    }

    /// Proves that no script gives anything but this sink a way to call the closure.
    pub(super) fn prove(&self, usage: &Usage<'t>) -> Result<(), Reason> {
        match self {
            Self::Timer { .. } => Ok(()),
            Self::Event(member) | Self::Delegate(member) => {
                if member.free_function.is_some_and(|function| usage.is_named_as_value(function)) {
                    return Err(Reason::AccessRule);
                }
                usage.member_is_never_copied(member.name, member.is_private).map_err(Reason::OtherScripts)?;
                if member.ty.is_none() {
                    usage.member_is_no_getter(member.name).map_err(Reason::OtherScripts)?;
                }
                if member.ty.as_ref().and_then(Type::declaration).is_none() {
                    usage.adding_is_the_engines().map_err(Reason::OtherScripts)?;
                }
                Ok(())
            }
            Self::Call { parameters, .. } => {
                for &(function, index) in parameters {
                    usage.parameter_is_only_called(function, index).map_err(Reason::OtherScripts)?;
                }
                Ok(())
            }
        }
    }

    pub fn member(&self) -> Option<&BoundMember<'t>> {
        match self {
            Self::Event(member) | Self::Delegate(member) => Some(member),
            Self::Timer { .. } | Self::Call { .. } => None,
        }
    }

    /// What the templates call this kind of sink.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Event(_) => "event",
            Self::Delegate(_) => "delegate",
            Self::Timer { .. } => "timer",
            Self::Call { .. } => "call",
        }
    }

    /// Completes the sentence "It is freed once ...".
    pub fn ending(&self) -> String {
        match self {
            Self::Event(member) => format!("`{}` is cleared or its object is gone", member.name),
            Self::Delegate(member) => format!("`{}` holds something else", member.name),
            Self::Timer { .. } => "its timer has ended".to_owned(),
            Self::Call { function, .. } => format!("`{function}` has returned"),
        }
    }
}

impl Reason {
    /// Completes the sentence "It is not freed sooner, because ...".
    pub fn explanation(&self) -> String {
        match self {
            Self::NoSink => "nothing shows when it will be called for the last time".to_owned(),
            Self::SeveralBindings => "it may be bound more than once".to_owned(),
            Self::CustomKeeper => "the `[closure]` settings cannot safely free it".to_owned(),
            Self::AccessRule => "an `access` rule may hide the member from generated code".to_owned(),
            Self::OtherScripts(Obstacle::Copied { path }) => format!("`{path}` may copy what it is bound to"),
            Self::OtherScripts(Obstacle::KeptByCallee { path }) => format!("a function in `{path}` may keep it"),
            Self::OtherScripts(Obstacle::MayNotBeEvent { path }) => {
                format!("what it is bound to is not declared, and may call a function in `{path}`")
            }
            Self::OtherScripts(Obstacle::UnseenScripts) => {
                "`asl` cannot read every script that the engine loads".to_owned()
            }
        }
    }
}

fn is_statement(expression: Node<'_>) -> bool {
    expression.parent_if(Kind::ExpressionStatement).is_some_and(|statement| statement.role() != Field::Initializer)
}

fn is_in_choice(value: Node<'_>) -> bool {
    Conditional::outermost_around(value) != value
}
