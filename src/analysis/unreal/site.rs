//! A use of a lambda, with the form in which the code there wants it and what is made for it.

use crate::analysis::scopes::VariableId;
use crate::analysis::uses::Use;
use crate::symbols::{Symbol, WrittenType};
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
    /// The object that evaluating it makes, if any.
    pub closure: Option<Closure>,
    /// Whether it is the argument of a delegate's constructor.
    pub makes_delegate: bool,
    /// Whether it is given to one of the engine's timers.
    pub is_timer: bool,
    /// What it is bound to, where that can show when it will not be called again.
    pub sink: Option<Sink<'t>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Sink<'t> {
    Event(Holder<'t>),
    /// One that script declares.
    Delegate(Holder<'t>),
    Timer {
        is_endless: bool,
    },
    /// An argument of a script function.
    Call {
        function: &'t str,
        /// Each overload that it may be given to, with the index of the parameter there.
        parameters: Vec<(Symbol<'t>, usize)>,
    },
}

/// An event or a delegate that is a member of an object.
#[derive(Clone, Debug)]
pub(crate) struct Holder<'t> {
    /// There is none for `this`.
    pub object: Option<Node<'t>>,
    /// That of the object, spelt for the function's namespace.
    pub class: WrittenType,
    pub member: &'t str,
    /// Whether script can go on using the object once the engine takes it for gone.
    pub is_destroyed_by_hand: bool,
    /// The name of the function that binds to it, unless that is a method.
    pub free_function: Option<&'t str>,
}

impl<'t> Sink<'t> {
    pub fn holder(&self) -> Option<&Holder<'t>> {
        if let Self::Event(holder) | Self::Delegate(holder) = self { Some(holder) } else { None }
    }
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

#[derive(Debug)]
pub(crate) struct Closure {
    pub keeper: Keeper,
    /// A callable local that is bound with a handle or an owner gets a second closure, which calls its first.
    pub wraps_callable: bool,
    /// The type of the named owner, if that is known to be a handle. It is spelt for the function's namespace.
    pub owner_type: Option<WrittenType>,
    /// The captures that are the named owner, which the closure must not keep alive.
    pub owner_captures: Vec<VariableId>,
    /// Likewise those that are the object of its sink.
    pub holder_captures: Vec<VariableId>,
}

/// What saves a closure from the collector, as delegates and timers hold it only weakly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keeper {
    /// It lives only while a local or another closure refers to it.
    Nobody,
    /// An array on `this`.
    Owner,
    /// A world subsystem, since script has no mutable globals.
    World,
    /// Whatever the `create` template does.
    Custom,
}

impl<'t> Site<'t> {
    pub(super) fn new(at: Use<'t>) -> Self {
        let (object, binder, creator, is_guess, needs_this, closure, makes_delegate, is_timer, sink) =
            Default::default();
        Self {
            at,
            delivery: Delivery::Pair,
            object,
            binder,
            creator,
            is_guess,
            needs_this,
            closure,
            makes_delegate,
            is_timer,
            sink,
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

    /// The statement that has to be split, as the closure is made before the call and needed after it, or as the object that
    /// holds it is needed twice.
    pub fn split_statement(&self) -> Option<Node<'t>> {
        let object = self.sink.as_ref().and_then(Sink::holder).and_then(|holder| holder.object);
        self.handle().or_else(|| object?.ancestors().find(|node| node.is(Kind::ExpressionStatement)))
    }

    pub fn handle(&self) -> Option<Node<'t>> {
        self.binder.as_ref()?.handle
    }

    /// A handle or a named owner belongs to one binding, which therefore needs an object of its own.
    pub(super) fn needs_own_closure(&self) -> bool {
        self.handle().is_some() || self.named_owner().is_some()
    }

    /// Who keeps the closure that it makes.
    pub fn keeper(&self) -> Keeper {
        self.closure.as_ref().map_or(Keeper::Nobody, |closure| closure.keeper)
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
