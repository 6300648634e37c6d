//! The calls on events that have to be matched across a script: adding a closure, `RemoveLambda` and `UnbindObject(this)`.

use std::sync::Arc;

use super::bound_member::BoundMember;
use super::lifetime::Lifetime;
use super::plan::FunctionPlan;
use super::site::{Delivery, has_effect};
use super::usage::{Usage, event_name};
use crate::analysis::context::Context;
use crate::analysis::typing::Types;
use crate::symbols::{Type, WrittenType};
use crate::syntax::ast::{Call, NamedArgument, View, last_name};
use crate::syntax::scan::REMOVE_LAMBDA;
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

pub(crate) const EVENT_METHODS: [&str; 2] = [REMOVE_LAMBDA, "UnbindObject"];

/// One call on an event, as plain data.
#[derive(Clone, Debug)]
pub(crate) struct EventUse {
    /// The class that the call is in. For `UnbindObject` it is that of the argument, if that is known to be a script's.
    pub(super) class: Option<Arc<str>>,
    /// The event as it is written, less any `this.`.
    pub(super) event: String,
    /// The last name in that.
    pub(super) name: String,
    /// Its path in an object, such as `OnHit` or `Data.OnHit`. There is none if another event may hold the same closures.
    pub(super) member: Option<String>,
    pub(super) action: Action,
    /// The lambda's head, or else the method's name.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Action {
    AddClosure {
        takes_handle: bool,
    },
    /// A closure is given to a function as a pair, and that function may add it to any event.
    PassClosure,
    Unbind(EventCall),
    RemoveLambda {
        call: EventCall,
        /// Whether the receiver is declared as an event.
        is_certain: bool,
        takes_one_argument: bool,
    },
}

/// The parts of `Event.Method(...)` that lowering edits.
#[derive(Clone, Debug)]
pub(crate) struct EventCall {
    pub receiver: Span,
    pub method: Span,
    pub arguments: Span,
    /// The value of the first argument.
    pub argument: Span,
    /// The statement that is this call and nothing else.
    pub statement: Option<Span>,
    /// Whether generated code can evaluate the receiver again.
    pub is_repeatable: bool,
    /// Whether the receiver is the result of a call.
    pub(super) may_be_any_event: bool,
    pub member: Option<String>,
    pub object: EventObject,
    /// There is none unless the event can be passed to a function.
    pub ty: Option<EventType>,
    pub namespace: String,
}

/// The object that an event is a member of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EventObject {
    This,
    Written(Span),
    Unknown,
}

#[derive(Clone, Debug)]
pub(crate) struct EventType {
    /// Spelt for the function's namespace.
    pub written: WrittenType,
    pub can_be_copied: bool,
}

impl EventUse {
    pub fn spans_mut(&mut self) -> Vec<&mut Span> {
        let mut spans = vec![&mut self.span];
        if let Action::Unbind(call) | Action::RemoveLambda { call, .. } = &mut self.action {
            spans.extend([&mut call.receiver, &mut call.method, &mut call.arguments, &mut call.argument]);
            spans.extend(&mut call.statement);
            if let EventObject::Written(object) = &mut call.object {
                spans.push(object);
            }
        }
        spans
    }
}

pub(crate) fn event_uses<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>) -> Vec<EventUse> {
    let class: Option<Arc<str>> = cx.place.class.map(|class| Arc::from(class.path));
    let event_use = |receiver: Node<'_>, member, action, span| EventUse {
        class: class.clone(),
        event: event_name(receiver),
        name: last_name(receiver).to_owned(),
        member,
        action,
        span,
    };
    let mut uses = Vec::new();
    let may_unbind = cx.file.script.contains("UnbindObject");
    for (id, site) in plan.sites.iter_enumerated() {
        let Some(closure) = plan.closure_used_at(id) else { continue };
        if let Some(binder) = site.binder.as_ref().filter(|binder| binder.adds) {
            // Only an unbinding needs this proof.
            let is_never_copied = may_unbind && matches!(closure.lifetime(&Usage::new(cx.file)), Lifetime::Bounded(_));
            let member = closure.bound_member().filter(|_| is_never_copied).map(|member| member.path.clone());
            let action = Action::AddClosure { takes_handle: binder.handle.is_some() };
            uses.push(event_use(binder.receiver, member, action, site.at.head));
        } else if may_unbind
            && site.delivery == Delivery::Pair
            && site.delegate_made().is_none()
            && site.promise.is_none()
        {
            uses.push(EventUse {
                class: class.clone(),
                event: String::new(),
                name: String::new(),
                member: None,
                action: Action::PassClosure,
                span: site.at.head,
            });
        }
    }

    let types = Types::new(*cx);
    let is_event_method = |node: &Node<'_>| node.is(Kind::MemberIdentifier) && EVENT_METHODS.contains(&node.text());
    for method in cx.place.function.subtree().filter(is_event_method) {
        let Some(call) = method.parent().and_then(Call::of_callee) else { continue };
        let Some(receiver) = call.method().and_then(|callee| callee.object()) else { continue };
        let arguments: Vec<_> = call.arguments().collect();
        let is_unbinding = method.text() != REMOVE_LAMBDA;
        if is_unbinding && !matches!(arguments[..], [only] if is_repeatable(value_of(only))) {
            continue;
        }
        // A lambda among the arguments has been reported.
        if arguments.iter().any(|&argument| cx.scopes.lambda_value(argument).is_some()) {
            continue;
        }
        let receiver_type = types.of(receiver);
        if receiver_type.as_ref().is_some_and(|ty| types.callees.method(ty, method.text()).is_from_script()) {
            continue;
        }
        let Some(parts) = event_call(cx, &types, call, receiver, method) else { continue };
        let member = parts.member.clone();
        let action = if is_unbinding {
            Action::Unbind(parts)
        } else {
            Action::RemoveLambda {
                call: parts,
                is_certain: receiver_type.is_some_and(|ty| ty.delegate().is_some()),
                takes_one_argument: matches!(arguments[..], [only] if may_be_handle(cx, &types, only)),
            }
        };
        let mut found = event_use(receiver, member, action, method.span());
        if is_unbinding && !value_of(arguments[0]).without_parentheses().is(Kind::This) {
            found.class = script_class(&types, value_of(arguments[0]));
        }
        uses.push(found);
    }
    uses
}

fn value_of(argument: Node<'_>) -> Node<'_> {
    NamedArgument::of(argument).and_then(NamedArgument::value).unwrap_or(argument)
}

/// Whether an expression has no effect, and can be copied onto one line.
fn is_repeatable(expression: Node<'_>) -> bool {
    !expression.subtree().any(|node| has_effect(node) || node.kind().is_extra())
}

/// The path of the script class that an object is known to be of.
fn script_class<'t>(types: &Types<'_, 't>, object: Node<'t>) -> Option<Arc<str>> {
    let class = types.of(object)?.declaration().filter(|class| class.is_from_script())?;
    Some(class.path().into())
}

fn may_be_handle<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, argument: Node<'t>) -> bool {
    let is_object = |ty: Type<'t>| cx.is_handle(&ty) || !ty.arguments().is_empty();
    !argument.is(Kind::NamedArgument) && types.of(argument).is_none_or(is_object)
}

fn event_call<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    call: Call<'t>,
    receiver: Node<'t>,
    method: Node<'t>,
) -> Option<EventCall> {
    let bound = BoundMember::inside_structs(cx, types, receiver);
    let statement = call.node.parent_if(Kind::ExpressionStatement).filter(|found| found.role() != Field::Initializer);
    Some(EventCall {
        receiver: receiver.span(),
        method: method.span(),
        arguments: call.argument_list()?.span(),
        argument: call.arguments().next().map_or(method, value_of).span(),
        statement: statement.map(Node::span),
        is_repeatable: is_repeatable(receiver),
        may_be_any_event: receiver.without_parentheses().is(Kind::CallExpression),
        object: match bound.as_ref().map(|bound| bound.source.object) {
            Some(None) => EventObject::This,
            Some(Some(object)) => EventObject::Written(object.span()),
            None => EventObject::Unknown,
        },
        member: bound.map(|bound| bound.path),
        ty: event_type(cx, types, receiver),
        namespace: cx.place.namespace.to_owned(),
    })
}

/// Some of the engine's events, the sparse ones, can be neither copied nor passed. A variable is never one of those.
fn event_type<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, receiver: Node<'t>) -> Option<EventType> {
    let ty = types.of(receiver)?;
    let is_from_script = ty.delegate().is_some_and(|event| event.is_from_script());
    let is_variable = !cx.scopes.meaning(receiver.without_parentheses()).is_empty();
    (is_from_script || is_variable).then(|| EventType { written: cx.spell(&ty.bare()), can_be_copied: is_from_script })
}
