//! The one place where arguments are matched to parameters.
//!
//! ```angelscript
//! void SetTimer(UObject Object, FName Function, float32 Time, bool bLooping, float32 Delay = 0);
//!
//! SetTimer([] { Flash(); }, 1.0, bLooping = true);
//! ```
//!
//! This call has one candidate. Its arguments fill the slots `Pair(0)`, `Value(2)` and `Value(3)`: the lambda stands for
//! two parameters, and `Delay` is omitted. An operator, an index and `Type Name(...)` are calls too.
//!
//! Resolving a call does not ask for the types of its arguments, since that may read other scripts.
//! `Inference::best_candidates` does.

use super::callees::{Callee, CalleeKind, Callees, Overload};
use crate::analysis::scopes::Scopes;
use crate::syntax::ast::{Conditional, NamedArgument, View, text_of};
use crate::syntax::{Kind, Node};

pub(crate) struct ResolvedCall<'a> {
    pub kind: CalleeKind<'a>,
    /// The object whose method is called, where one is written. A mixin takes it as its first parameter.
    pub receiver: Option<Node<'a>>,
    /// As they are written, each with its name if it has one.
    pub arguments: Vec<Node<'a>>,
    /// Every overload of the callee, whether or not the arguments suit it.
    pub candidates: Vec<Candidate<'a>>,
    /// Whether the engine is not expected to have more overloads.
    pub is_complete: bool,
    /// Whether the call may go to something else of this name. The candidates then give types, and prove nothing.
    pub may_be_hidden: bool,
}

/// One overload, and where the arguments go in it.
pub(crate) struct Candidate<'a> {
    pub overload: Overload<'a>,
    /// One for each argument.
    pub slots: Vec<Slot>,
}

/// Where one argument goes. The number is an index into [`Overload::parameters`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Value(usize),
    /// A lambda, for a parameter that takes a delegate.
    Delegate(usize),
    /// A lambda, for an object and the function name after it.
    Pair(usize),
    /// A lambda, for the function name of a pair. The argument before it is the object.
    PairName(usize),
    /// A lambda, for a parameter that cannot take one.
    Misfit(usize),
    /// No parameter has the argument's name.
    UnknownName,
    /// There are more arguments than parameters.
    Excess,
}

impl Slot {
    /// The first parameter that the argument fills.
    pub fn parameter(self) -> Option<usize> {
        match self {
            Self::Value(index)
            | Self::Delegate(index)
            | Self::Pair(index)
            | Self::PairName(index)
            | Self::Misfit(index) => Some(index),
            Self::UnknownName | Self::Excess => None,
        }
    }

    fn fills(self, parameter: usize) -> bool {
        match self {
            Self::Pair(object) => parameter == object || parameter == object + 1,
            _ => self.parameter() == Some(parameter),
        }
    }
}

impl Candidate<'_> {
    /// The index of the argument that fills a parameter.
    pub fn argument_for(&self, parameter: usize) -> Option<usize> {
        self.slots.iter().position(|slot| slot.fills(parameter))
    }

    /// The parameters that no argument fills.
    pub fn omitted(&self) -> impl Iterator<Item = usize> {
        (0..self.overload.parameters().len()).filter(|&parameter| self.argument_for(parameter).is_none())
    }

    /// Whether each argument has a parameter, and each omitted parameter has a default. Types are not compared.
    pub fn lines_up(&self) -> bool {
        let has_stray_argument =
            self.slots.iter().any(|slot| matches!(slot, Slot::Misfit(_) | Slot::UnknownName | Slot::Excess));
        !has_stray_argument && self.omitted().all(|parameter| self.overload.parameters()[parameter].has_default)
    }
}

impl<'a> ResolvedCall<'a> {
    pub(super) fn new(
        callees: Callees<'_, 'a>,
        callee: Callee<'a>,
        receiver: Option<Node<'a>>,
        arguments: Vec<Node<'a>>,
    ) -> Self {
        let Callee { kind, overloads, is_complete, may_be_hidden } = callee;
        let candidates = overloads
            .into_iter()
            .map(|overload| Candidate { slots: slots(callees, &overload, &arguments), overload })
            .collect();
        Self { kind, receiver, arguments, candidates, is_complete, may_be_hidden }
    }

    pub fn overloads(&self) -> impl Iterator<Item = &Overload<'a>> + Clone {
        self.candidates.iter().map(|candidate| &candidate.overload)
    }

    /// The index of an argument, given with its name if it has one.
    pub fn index_of(&self, argument: Node<'a>) -> Option<usize> {
        self.arguments.iter().position(|&other| other == argument)
    }

    /// The value that the call gives to a parameter of a candidate.
    pub fn value_for(&self, candidate: &Candidate<'a>, parameter: usize) -> Option<Node<'a>> {
        Some(value_of(self.arguments[candidate.argument_for(parameter)?]))
    }

    /// Whether the callee is the engine's function with this full path, however the call spells it.
    pub fn is_engine_function(&self, path: &str) -> bool {
        let is_it = |overload: &Overload<'a>| {
            overload.member().is_some_and(|member| !member.symbol.is_from_script() && member.symbol.path() == path)
        };
        !self.candidates.is_empty() && self.overloads().all(is_it)
    }
}

fn slots<'a>(callees: Callees<'_, 'a>, overload: &Overload<'a>, arguments: &[Node<'a>]) -> Vec<Slot> {
    let parameters = overload.parameters();
    let mut slots = Vec::with_capacity(arguments.len());
    let mut next = 0;
    let mut follows_object = false;
    for &argument in arguments {
        let is_lambda = gives_lambda(callees.cx.scopes, value_of(argument));
        let slot = if let Some(named) = NamedArgument::of(argument) {
            match parameters.iter().position(|parameter| parameter.name == text_of(named.name())) {
                Some(index) if is_lambda => single_slot_of_lambda(callees, overload, index),
                Some(index) => Slot::Value(index),
                None => Slot::UnknownName,
            }
        } else if next >= parameters.len() {
            Slot::Excess
        } else if !is_lambda {
            Slot::Value(next)
        } else {
            match single_slot_of_lambda(callees, overload, next) {
                Slot::Misfit(_) if follows_object && callees.starts_pair(overload, next - 1) => Slot::PairName(next),
                Slot::Misfit(_) if callees.starts_pair(overload, next) => Slot::Pair(next),
                single => single,
            }
        };
        if !argument.is(Kind::NamedArgument) {
            next += if matches!(slot, Slot::Pair(_)) { 2 } else { 1 };
        }
        follows_object = may_be_object(callees.cx.scopes, argument);
        slots.push(slot);
    }
    slots
}

/// The slot of a lambda that is one value, and so is no pair.
fn single_slot_of_lambda<'a>(callees: Callees<'_, 'a>, overload: &Overload<'a>, index: usize) -> Slot {
    if callees.delegate_parameter(overload, index).is_some() {
        Slot::Delegate(index)
    } else if callees.cx.rules().is_lambda_a_handle() {
        Slot::Value(index)
    } else {
        Slot::Misfit(index)
    }
}

/// An argument without its name.
pub(super) fn value_of(argument: Node<'_>) -> Node<'_> {
    NamedArgument::of(argument).and_then(NamedArgument::value).unwrap_or(argument)
}

/// Whether a value is a lambda or a callable local, or a `?:` that may choose one.
fn gives_lambda(scopes: &Scopes<'_>, value: Node<'_>) -> bool {
    let mut pending = vec![value];
    while let Some(value) = pending.pop() {
        match Conditional::of(value.without_parentheses()) {
            Some(choice) => pending.extend(choice.consequence().into_iter().chain(choice.alternative())),
            None if scopes.lambda_value(value).is_some() => return true,
            None => {}
        }
    }
    false
}

/// Whether an argument could be the owner of a lambda that follows it.
pub(crate) fn may_be_object(scopes: &Scopes<'_>, argument: Node<'_>) -> bool {
    let is_ruled_out = matches!(argument.without_parentheses().kind(), Kind::NamedArgument | Kind::NullLiteral);
    !is_ruled_out && scopes.lambda_value(argument).is_none()
}
