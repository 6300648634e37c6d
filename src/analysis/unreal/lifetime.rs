//! When a closure can be freed before its owner ends.
//!
//! ```angelscript
//! Button.OnClicked.AddLambda([Ware] { Buy(Ware); });   // freed once the event is cleared or the button is gone
//! Undo.Add(FStep([Ware] { Sell(Ware); }));             // kept as long as `this`, unless `FStep` is owning
//! ```
//!
//! A closure is kept unless two things are proved. It must be bound to a *sink*, which generated code can ask whether
//! it will call the closure again. And no script may give anything else a way to call it.
//!
//! A new kind of lifetime is a new [`Sink`] here, and its test in `lower/unreal/templates/keeping.as`.

use super::bound_member::{BoundMember, Source};
use super::contracts::{Promise, Receiver, Repeats, promise_of};
use super::local_delegate;
use super::site::{Delivery, Site};
use super::usage::{Obstacle, Usage};
use crate::analysis::context::Context;
use crate::analysis::typing::{Overload, Types};
use crate::analysis::uses::{Argument, Position, position_of};
use crate::symbols::{CallbackLifetime, Contract, DelegateKind, Symbol, Type};
use crate::syntax::ast::{Call, Conditional, View, last_name};
use crate::syntax::{Field, Kind, Node};

/// How long a closure is kept. `once`, a handle and a named owner can each end it sooner.
#[derive(Clone, Debug)]
pub(crate) enum Lifetime<'t> {
    /// Nothing keeps it but the locals and the closures that refer to it.
    Local,
    /// Nothing keeps it but the owning delegates of this name.
    Owned(&'t str),
    /// Until its sink is done with it.
    Bounded(Box<Sink<'t>>),
    /// As long as its owner.
    Owner(Reason),
}

/// Why a closure is kept as long as its owner.
#[derive(Clone, Debug)]
pub(crate) enum Reason {
    NoSink,
    /// It is given to this function, which has no contract for it.
    NoPromise(String),
    /// The contract of this function is `Once`, and this call may make it repeat.
    MayRepeat(String),
    /// The contract of this function needs its receiver, which the closure cannot remember.
    UnfitReceiver(String),
    /// Its delegate is owning, but this script gives the delegate's object and function to something that is not.
    TakenApart {
        delegate: String,
        path: String,
    },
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
    /// A function that only calls the callback before it returns.
    Call {
        function: &'t str,
        /// The statement that the call is in.
        statement: Node<'t>,
        /// Each script overload that must be proved to do so, with the index of its parameter. A contract needs none.
        parameters: Vec<(Symbol<'t>, usize)>,
    },
    /// A function whose contract is `Once`.
    Once {
        function: &'t str,
    },
    /// A function whose contract is `UntilReplaced`. A free function has no target.
    Replaced {
        function: &'t str,
        target: Option<Target<'t>>,
    },
    /// A function whose contract has `CallbackAliveWhile`. There is a target if the test names `{receiver}`.
    AliveWhile {
        promise: Promise<'t>,
        test: &'t str,
        target: Option<Target<'t>>,
    },
}

/// What a function with a contract is called on.
#[derive(Clone, Debug)]
pub(crate) enum Target<'t> {
    Object(Source<'t>),
    /// A struct, which is a field of an object.
    Member(BoundMember<'t>),
}

impl<'t> Sink<'t> {
    /// The sink of one binding, as far as the function around it shows.
    pub(super) fn find(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Result<Self, Reason> {
        if let Some(promise) = &site.promise {
            return Self::promised(cx, types, site, promise);
        }
        if site.binder.is_none()
            && let Some(argument) = site.handed_to()
        {
            let function = Call::of(argument.call).and_then(Call::callee).map(last_name).ok_or(Reason::NoSink)?;
            return Self::call(cx, types, site, argument).ok_or_else(|| Reason::NoPromise(function.to_owned()));
        }
        Self::in_member(cx, types, site).or_else(|| Self::through_local(cx, types, site)).ok_or(Reason::NoSink)
    }

    /// Only `Once` will do. Any other test could run between the binding and the call, and find the closure unused.
    fn through_local(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Self> {
        let call = local_delegate::sole_receiver(cx, site)?;
        let Promise { function, contract, repeats, .. } = promise_of(cx, types, call, site.at.head).ok()??;
        let is_called_once = contract.lifetime == Some(CallbackLifetime::Once) && repeats == Repeats::No;
        is_called_once.then_some(Self::Once { function })
    }

    fn in_member(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>) -> Option<Self> {
        if let Some(binder) = &site.binder {
            if binder.handle.is_none() && !is_statement(binder.call) {
                return None;
            }
            let member = BoundMember::of(cx, types, binder.receiver)?;
            return if binder.adds { Self::event(member) } else { Self::delegate(member) };
        }
        let value = site.whole_value();
        let Position::Assigned(assignment) = position_of(value) else { return None };
        // The closure would be made before the statement, and so on either branch of a `?:`.
        if !is_statement(assignment.node) || is_in_choice(value) || is_in_choice(site.at.value) {
            return None;
        }
        Self::delegate(BoundMember::of(cx, types, assignment.left()?)?)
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

    fn promised(
        cx: &Context<'_, 't>,
        types: &Types<'_, 't>,
        site: &Site<'t>,
        promise: &Promise<'t>,
    ) -> Result<Self, Reason> {
        let Promise { function, contract, .. } = *promise;
        let target = || Target::of(cx, types, site, promise).ok_or_else(|| Reason::UnfitReceiver(function.to_owned()));
        if let Some(test) = contract.alive_while.as_deref() {
            let target = if test.contains(Contract::RECEIVER) { Some(target()?) } else { None };
            return Ok(Self::AliveWhile { promise: promise.clone(), test, target });
        }
        match contract.lifetime {
            None => Err(Reason::NoPromise(function.to_owned())),
            Some(CallbackLifetime::Call) => {
                let statement = statement_of(cx, promise.call).ok_or(Reason::NoSink)?;
                Ok(Self::Call { function, statement, parameters: Vec::new() })
            }
            Some(CallbackLifetime::Once) if promise.repeats == Repeats::No => Ok(Self::Once { function }),
            Some(CallbackLifetime::Once) => Err(Reason::MayRepeat(function.to_owned())),
            Some(CallbackLifetime::UntilReplaced) => match promise.receiver {
                Receiver::None => Ok(Self::Replaced { function, target: None }),
                _ => Ok(Self::Replaced { function, target: Some(target()?) }),
            },
        }
    }

    /// Every overload that may be meant must take the delegate itself. A conversion could store it anywhere.
    fn call(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>, argument: Argument<'t>) -> Option<Self> {
        if !site.makes_delegate && !matches!(site.delivery, Delivery::Delegate(_)) {
            return None;
        }
        let call = Call::of(argument.call)?;
        let resolved = types.resolve_call(call.node);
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
        if parameters.is_empty() || resolved.may_be_hidden {
            return None;
        }
        Some(Self::Call { function: last_name(call.callee()?), statement: statement_of(cx, call)?, parameters })
    }

    /// Proves that no script gives anything but this sink a way to call the closure.
    pub(super) fn prove(&self, usage: &Usage<'t>) -> Result<(), Reason> {
        if self.member().is_some_and(|member| member.may_be_out_of_reach(usage)) {
            return Err(Reason::AccessRule);
        }
        self.prove_unshared(usage).map_err(Reason::OtherScripts)
    }

    fn prove_unshared(&self, usage: &Usage<'t>) -> Result<(), Obstacle> {
        match self {
            Self::Event(member) | Self::Delegate(member) => {
                usage.member_is_never_copied(member.name, member.is_private)?;
                if member.ty.is_none() {
                    usage.member_is_no_getter(member.name)?;
                }
                if member.ty.as_ref().and_then(Type::declaration).is_none() {
                    usage.adding_is_the_engines()?;
                }
                Ok(())
            }
            Self::Call { parameters, .. } => {
                parameters.iter().try_for_each(|&(function, index)| usage.parameter_is_only_called(function, index))
            }
            Self::Once { .. } | Self::Replaced { .. } | Self::AliveWhile { .. } => match self.member() {
                Some(member) => usage.struct_is_never_copied(member.name, member.is_private),
                None => Ok(()),
            },
        }
    }

    fn target(&self) -> Option<&Target<'t>> {
        match self {
            Self::Replaced { target, .. } | Self::AliveWhile { target, .. } => target.as_ref(),
            _ => None,
        }
    }

    /// The field that holds the callback.
    pub fn member(&self) -> Option<&BoundMember<'t>> {
        match (self, self.target()) {
            (Self::Event(member) | Self::Delegate(member), _) | (_, Some(Target::Member(member))) => Some(member),
            _ => None,
        }
    }

    /// The object that holds the callback, which the closure must remember.
    pub fn source(&self) -> Option<&Source<'t>> {
        match self.target() {
            Some(Target::Object(source)) => Some(source),
            _ => Some(&self.member()?.source),
        }
    }

    /// Whether one test serves any number of bindings of one closure, to this sink and to the other.
    pub(super) fn can_share_closure_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Call { .. }, Self::Call { .. }) => true,
            (Self::AliveWhile { test, target: None, .. }, Self::AliveWhile { test: other, .. }) => test == other,
            _ => false,
        }
    }

    /// Whether nothing in the script could ever make the sink let go.
    pub(super) fn is_endless(&self) -> bool {
        matches!(self, Self::AliveWhile { promise, .. } if promise.contract.is_timer && promise.is_endless())
    }

    /// What the templates call this kind of sink.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Event(_) => "event",
            Self::Delegate(_) => "delegate",
            Self::Call { .. } => "call",
            Self::Once { .. } => "once",
            Self::Replaced { .. } => "replaced",
            Self::AliveWhile { .. } => "alive_while",
        }
    }

    /// Completes the sentence "The closure is freed when ...".
    pub(super) fn ending(&self) -> String {
        match self {
            Self::Event(member) => format!("`{}` is cleared or its object is destroyed", member.name),
            Self::Delegate(member) => format!("`{}` is bound to something else", member.name),
            Self::Call { function, .. } => format!("`{function}` has returned"),
            Self::Once { function } => format!("`{function}` has called it"),
            Self::Replaced { function, .. } => format!("this call of `{function}` has replaced it"),
            Self::AliveWhile { promise, .. } if promise.contract.is_timer => "its timer has ended".to_owned(),
            Self::AliveWhile { promise, .. } => {
                format!("the contract of `{}` says that the callback is no longer needed", promise.function)
            }
        }
    }
}

impl<'t> Target<'t> {
    fn of(cx: &Context<'_, 't>, types: &Types<'_, 't>, site: &Site<'t>, promise: &Promise<'t>) -> Option<Self> {
        let receiver = match promise.receiver {
            Receiver::None => return None,
            Receiver::This => return Some(Self::Object(Source::of(cx, types, None)?)),
            Receiver::Written(receiver) => receiver,
        };
        let target = match Source::of(cx, types, Some(receiver)) {
            Some(source) => Self::Object(source),
            None if cx.is_handle(&types.of(receiver)?) => return None,
            None => Self::Member(BoundMember::of(cx, types, receiver)?),
        };
        let (Self::Object(source) | Self::Member(BoundMember { source, .. })) = &target;
        (!source.needs_local(site) || can_be_split(cx, promise.call)).then_some(target)
    }
}

/// Whether a call's only callback can be made before the call, in a statement of its own.
fn can_be_split<'t>(cx: &Context<'_, 't>, call: Call<'t>) -> bool {
    let outside_bodies = || call.node.walk(|node| !node.is(Kind::LambdaExpression));
    let is_callback = |node: &Node<'t>| node.without_parentheses() == *node && cx.scopes.lambda_value(*node).is_some();
    is_statement(call.node) && !outside_bodies().any(is_choice) && outside_bodies().filter(is_callback).count() == 1
}

impl Reason {
    /// Completes the sentence "The closure lives as long as its owner, because ...".
    pub(super) fn explanation(&self, usage: &Usage<'_>) -> String {
        match self {
            Self::NoSink => "`asl` cannot tell when it is called for the last time".to_owned(),
            Self::NoPromise(function) => format!("no contract says when `{function}` stops using it"),
            Self::MayRepeat(function) => format!("this call may make `{function}` call it repeatedly"),
            Self::UnfitReceiver(function) => {
                format!(
                    "the object that `{function}` is called on is not a variable or a member, \
                     so the closure cannot store that object"
                )
            }
            Self::TakenApart { delegate, path } => {
                format!(
                    "`{}` binds another function to the object of a `{delegate}`",
                    usage.place_of_taking_apart(path)
                )
            }
            Self::SeveralBindings => "it may be bound more than once".to_owned(),
            Self::CustomKeeper => "the `[closure]` settings cannot safely free it".to_owned(),
            Self::AccessRule => "an `access` rule may hide the member from generated code".to_owned(),
            Self::OtherScripts(obstacle) => usage.explain(obstacle),
        }
    }
}

/// Unless it is proved that the code at a site is done with its lambda when the statement ends.
pub(super) fn may_keep<'t>(types: &Types<'_, 't>, site: &Site<'t>) -> bool {
    if !site.at.hands_over() {
        return false;
    }
    match Sink::find(&types.cx, types, site) {
        Ok(sink @ Sink::Call { .. }) => sink.prove(&Usage::new(types.cx.file)).is_err(),
        _ => true,
    }
}

fn is_statement(expression: Node<'_>) -> bool {
    expression.parent_if(Kind::ExpressionStatement).is_some_and(|statement| statement.role() != Field::Initializer)
}

fn is_choice(node: Node<'_>) -> bool {
    node.is(Kind::ConditionalExpression)
}

fn is_in_choice(value: Node<'_>) -> bool {
    Conditional::outermost_around(value) != value
}

/// There is none if a directive would keep braces from going around the statement.
fn statement_of<'t>(cx: &Context<'_, 't>, call: Call<'t>) -> Option<Node<'t>> {
    let is_whole_statement = |node: &Node<'t>| {
        let is_in_list = node.parent().is_some_and(|parent| matches!(parent.kind(), Kind::Block | Kind::CaseClause));
        is_in_list
            || (matches!(node.role(), Field::Body | Field::Consequence | Field::Alternative) && !is_expression(*node))
    };
    let statement = call.node.ancestors().find(is_whole_statement)?;
    let conditions = cx.file.conditions;
    let is_beyond_start = |offset| !conditions.beyond(offset, statement.start()).is_empty();
    let is_cut = is_beyond_start(statement.end()) || !conditions.beyond(statement.start(), statement.end()).is_empty();
    if is_cut { None } else { Some(statement) }
}

/// The branches of `?:` have the same fields as those of an `if`.
fn is_expression(branch: Node<'_>) -> bool {
    branch.parent().is_some_and(is_choice)
}
