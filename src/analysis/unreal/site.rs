//! A use of a lambda, with the form in which the code there wants it.

use super::contracts::Promise;
use crate::analysis::context::Context;
use crate::analysis::typing::{Overload, Types};
use crate::analysis::uses::{Argument, Position, Use, position_of};
use crate::symbols::{Symbol, WrittenType};
use crate::syntax::ast::{Call, View, text_of};
use crate::syntax::{Kind, Node};
use crate::text::Span;

#[derive(Debug)]
pub(crate) struct Site<'t> {
    pub at: Use<'t>,
    pub delivery: Delivery,
    /// The argument before it, if that is `this` or a named owner.
    pub object: Option<Node<'t>>,
    pub binder: Option<Binder<'t>>,
    /// The `::CreateLambda` after a delegate's type, without which the call is that of its constructor.
    pub creator: Option<Span>,
    /// Whether nothing says that its callee takes a pair.
    pub is_guess: bool,
    pub needs_this: Option<NeedOfThis>,
    /// Whether it is the argument of a delegate's constructor.
    pub makes_delegate: bool,
    /// What the contract of the function that it is given to promises.
    pub promise: Option<Promise<'t>>,
    /// Whether it starts a timer that no other binding of its lambda may restart or end.
    pub has_own_timer: bool,
    /// The call around it that shipping builds drop. The fork makes everything in its arguments const.
    pub development_only_call: Option<&'t str>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Delivery {
    /// The arguments `Object, n"Function"`.
    Pair,
    /// A delegate of this type, spelt for the function's namespace.
    Delegate(WrittenType),
    /// The value of a callable local.
    Local,
    /// Called where it stands.
    Call,
    /// Called by an algorithm of a container. The types are known once the lambda's result is.
    Algorithm(Option<Box<AlgorithmTypes>>),
}

/// Each is spelt for the function's namespace.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AlgorithmTypes {
    pub container: WrittenType,
    pub element: WrittenType,
    /// Whether an element is a number or a handle, which costs less to copy than to point at.
    pub is_small: bool,
    /// That of a variable for what the lambda gives.
    pub key: WrittenType,
    pub is_key_small: bool,
    pub result: WrittenType,
    /// Whether the lambda may add or remove elements.
    pub may_resize: bool,
    /// Whether the array changes, and the lambda may see that through a capture, a member or a call.
    pub may_see_moves: bool,
    /// Whether the array changes, and the lambda may throw.
    pub may_interrupt_moves: bool,
}

/// Why a closure cannot be the object of a pair.
#[derive(Debug)]
pub(crate) enum NeedOfThis {
    /// The callee wants more than a `UObject`.
    Class(WrittenType),
    /// It looks another function up on the same object.
    SecondName,
}

/// A call such as `Event.AddLambda(...)`.
#[derive(Debug)]
pub(crate) struct Binder<'t> {
    pub call: Node<'t>,
    pub receiver: Node<'t>,
    pub method: Node<'t>,
    pub adds: bool,
    /// The statement that keeps the call's value as a handle.
    pub handle: Option<Node<'t>>,
}

impl<'t> Site<'t> {
    pub(super) fn new(types: &Types<'_, 't>, at: Use<'t>) -> Self {
        Self {
            development_only_call: development_only_call(types, at.value),
            at,
            delivery: Delivery::Pair,
            object: None,
            binder: None,
            creator: None,
            is_guess: false,
            needs_this: None,
            makes_delegate: false,
            promise: None,
            has_own_timer: false,
        }
    }

    /// The lambda, with any delegate's constructor around it.
    pub(super) fn whole_value(&self) -> Node<'t> {
        match self.at.position {
            Position::Argument(argument) if self.makes_delegate => argument.call.with_parentheses(),
            _ => self.at.value,
        }
    }

    /// The argument that the callback is, if a function is given it.
    pub(super) fn handed_to(&self) -> Option<Argument<'t>> {
        match position_of(self.whole_value()) {
            Position::Argument(argument) if self.at.hands_over() => Some(argument),
            _ => None,
        }
    }

    /// The declaration of the delegate or the event that the lambda itself is put into. A pair is put into none.
    pub(super) fn delegate_made(&self) -> Option<Symbol<'t>> {
        let is_put_in = self.makes_delegate || self.binder.is_some() || matches!(self.delivery, Delivery::Delegate(_));
        if is_put_in { Some(self.at.delegate.as_ref()?.symbol) } else { None }
    }

    pub(super) fn owning_delegate(&self) -> Option<Symbol<'t>> {
        self.delegate_made().filter(|delegate| delegate.is_owning_delegate() && delegate.is_from_script())
    }

    pub(super) fn starts_engine_timer(&self) -> bool {
        self.promise.as_ref().is_some_and(|promise| promise.contract.is_timer)
    }

    /// Whether `once` or a handle frees the closure.
    pub(super) fn is_released(&self, cx: &Context<'_, '_>) -> bool {
        self.handle().is_some() || cx.scopes.lambdas[self.at.lambda].syntax.is_once()
    }

    /// Whether a loop may evaluate it more than once.
    pub(super) fn is_repeated(&self) -> bool {
        self.at.is_in_loop() && !leaves_loop_after(self.at.value)
    }

    /// Whether a const `this` will do. A delegate refuses one, and so do some of the engine's events, the sparse ones.
    pub fn takes_const_object(&self) -> bool {
        let is_scripts = self.at.delegate.as_ref().is_some_and(|event| event.symbol.is_from_script());
        is_scripts && self.binder.as_ref().is_some_and(|binder| binder.adds)
    }

    /// What to replace in the callee, and with what, for it to be the engine's own.
    pub fn callee_edit(&self) -> Option<(Span, &'static str)> {
        match &self.binder {
            Some(binder) => Some((binder.method.span(), if binder.adds { "AddUFunction" } else { "BindUFunction" })),
            None => Some((self.creator?, "")),
        }
    }

    pub fn named_owner(&self) -> Option<Node<'t>> {
        self.object.filter(|object| !object.without_parentheses().is(Kind::This))
    }

    /// Whether an initializer of the lambda runs code, which could give a variable another value.
    pub fn may_change_variables(&self) -> bool {
        let lambda = self.at.value.without_parentheses();
        let captures = lambda.parts().next().filter(|_| self.at.is_literal());
        captures.is_some_and(|list| list.subtree().any(has_effect))
    }

    /// The statement that takes the binding's handle.
    pub fn handle(&self) -> Option<Node<'t>> {
        self.binder.as_ref()?.handle
    }

    /// A handle, a named owner or a timer belongs to one binding, which therefore needs an object of its own.
    pub(super) fn needs_own_closure(&self) -> bool {
        self.handle().is_some() || self.named_owner().is_some() || self.has_own_timer
    }
}

/// The call around a value that shipping builds drop.
fn development_only_call<'t>(types: &Types<'_, 't>, value: Node<'t>) -> Option<&'t str> {
    // A script's method hides the engine's function, and so does a function in a namespace. A global one only overloads it.
    let is_hidden = |call: Call<'t>| {
        let resolved = types.resolve_call(call.node);
        let mut functions = resolved.overloads().filter_map(Overload::member).map(|member| member.symbol);
        functions
            .any(|function| function.is_from_script() && !function.is_mixin_function() && !function.scope().is_empty())
    };
    let in_statement = value.ancestors().take_while(|node| !node.is(Kind::Block));
    let mut calls = in_statement.filter(|node| node.is(Kind::ArgumentList)).filter_map(Call::around);
    let call = calls.find(|&call| is_development_only(text_of(call.callee())) && !is_hidden(call))?;
    Some(text_of(call.callee()))
}

fn is_development_only(function: &str) -> bool {
    matches!(function.strip_suffix("If").unwrap_or(function), "Log" | "LogInfo" | "LogDisplay" | "Warning" | "Error")
        || matches!(function, "Print" | "PrintFromObject" | "PrintToScreen" | "PrintWarning" | "PrintError")
        || matches!(function, "check" | "ensure" | "ensureAlways")
}

/// Whether the statements around a node end in `return`, or in a `break` of the only loop around them.
fn leaves_loop_after(node: Node<'_>) -> bool {
    let block = node.ancestors().take_while(|outer| !outer.kind().is_loop()).find(|outer| outer.is(Kind::Block));
    let loops = node.ancestors().filter(|outer| outer.kind().is_loop()).count();
    block
        .and_then(|block| block.parts().last())
        .is_some_and(|last| last.is(Kind::ReturnStatement) || (last.is(Kind::BreakStatement) && loops == 1))
}

pub(super) fn has_effect(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::CallExpression | Kind::UpdateExpression | Kind::AssignmentExpression)
}
