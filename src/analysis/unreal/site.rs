//! A use of a lambda, with the form in which the code there wants it.

use crate::analysis::uses::Use;
use crate::symbols::WrittenType;
use crate::syntax::ast::{Call, View};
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
    /// Called by an algorithm of an array. The types are known once the lambda's result is.
    Algorithm(Option<AlgorithmTypes>),
}

/// Each is spelt for the function's namespace.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct AlgorithmTypes {
    pub element: WrittenType,
    /// Whether an element is a number or a handle, which costs less to copy than to point at.
    pub is_small: bool,
    /// That of a variable for what the lambda gives.
    pub key: WrittenType,
    pub is_key_small: bool,
    pub result: WrittenType,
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
    pub(super) fn new(at: Use<'t>) -> Self {
        Self {
            at,
            delivery: Delivery::Pair,
            object: None,
            binder: None,
            creator: None,
            is_guess: false,
            needs_this: None,
            makes_delegate: false,
        }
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

    /// The statement that has to be split in two. A handle needs the closure after the call. `source` is the object whose
    /// event is bound, if the closure remembers it; that must be evaluated only once.
    pub fn split_statement(&self, source: Option<Node<'t>>) -> Option<Node<'t>> {
        self.handle().or_else(|| source?.ancestors().find(|node| node.is(Kind::ExpressionStatement)))
    }

    /// The statement that takes the binding's handle.
    pub fn handle(&self) -> Option<Node<'t>> {
        self.binder.as_ref()?.handle
    }

    /// A handle or a named owner belongs to one binding, which therefore needs an object of its own.
    pub(super) fn needs_own_closure(&self) -> bool {
        self.handle().is_some() || self.named_owner().is_some()
    }

    /// The call around the site that shipping builds drop. The fork makes everything in its arguments const.
    pub fn development_only_call(&self) -> Option<&'t str> {
        let in_statement = self.at.value.ancestors().take_while(|node| !node.is(Kind::Block));
        let lists = in_statement.filter(|node| node.is(Kind::ArgumentList));
        let callees = lists.filter_map(|list| Call::around(list)?.callee());
        callees.map(Node::text).find(|name| is_development_only(name))
    }
}

fn is_development_only(function: &str) -> bool {
    matches!(function.strip_suffix("If").unwrap_or(function), "Log" | "LogInfo" | "LogDisplay" | "Warning" | "Error")
        || matches!(function, "Print" | "PrintFromObject" | "PrintToScreen" | "PrintWarning" | "PrintError")
        || matches!(function, "check" | "ensure" | "ensureAlways")
}
