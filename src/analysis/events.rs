//! Adding to an event in one function and removing from it in another.

use std::sync::Arc;

use super::context::Context;
use super::function::{Form, Lambda};
use super::site::Site;
use super::symbols::Declarations;
use super::typing::{Callee, Types};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

pub(super) const METHODS: [&str; 2] = ["RemoveLambda", "UnbindObject"];

/// One call on an event, as plain data.
#[derive(Clone, Debug)]
pub(crate) struct EventUse {
    class: Option<Arc<str>>,
    /// The event as it is written, less any `this.`.
    event: String,
    action: Action,
    /// The lambda's head, or else the method's name.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    AddClosure {
        takes_handle: bool,
    },
    UnbindThis,
    /// `is_certain` says that script declares the receiver as an event.
    RemoveLambda {
        is_certain: bool,
        takes_one_argument: bool,
    },
}

pub(super) fn uses_in<'t>(cx: &Context<'_, 't>, lambdas: &[Lambda], sites: &[Site<'t>]) -> Vec<EventUse> {
    let class: Option<Arc<str>> = cx.place.class_path().map(Arc::from);
    let event_use = |receiver: Node<'_>, action, span| {
        let written = receiver.compact_text();
        EventUse {
            class: class.clone(),
            event: written.strip_prefix("this.").unwrap_or(&written).to_owned(),
            action,
            span,
        }
    };
    let mut uses = Vec::new();
    for site in sites {
        let is_closure = site.needs_own_closure() || matches!(lambdas[site.lambda].form, Form::Closure { .. });
        if let Some(binder) = site.binder.as_ref().filter(|binder| binder.adds && is_closure) {
            uses.push(event_use(
                binder.receiver,
                Action::AddClosure { takes_handle: binder.handle.is_some() },
                site.head(cx),
            ));
        }
    }
    let types = Types::new(*cx, None);
    for method in
        cx.place.function.subtree().filter(|node| node.is(Kind::MemberIdentifier) && METHODS.contains(&node.text()))
    {
        let Some((receiver, arguments)) = call_parts(method) else { continue };
        let arguments: Vec<_> = arguments.parts().collect();
        let action = if method.text() == "UnbindObject" {
            matches!(arguments[..], [only] if only.is(Kind::This)).then_some(Action::UnbindThis)
        } else {
            let receiver = types.of(receiver);
            let is_users_own =
                receiver.as_ref().is_some_and(|ty| matches!(types.method(ty, method.text()), Callee::Script { .. }));
            let is_certain = receiver
                .and_then(|ty| cx.file.symbols.declaration(&ty))
                .is_some_and(|item| item.delegate_kind().is_some());
            let takes_one_argument = matches!(arguments[..], [only] if !only.is(Kind::NamedArgument));
            (!is_users_own).then_some(Action::RemoveLambda { is_certain, takes_one_argument })
        };
        uses.extend(action.map(|action| event_use(receiver, action, method.span())));
    }
    uses
}

/// The receiver and the argument list around a method's name.
pub(crate) fn call_parts(method: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let function = method.parent().filter(|function| function.role() == Field::Function)?;
    function.field(Field::Object).zip(function.parent()?.field(Field::Arguments))
}

/// Returns the names of the `RemoveLambda` calls that are ours to rewrite.
pub(super) fn conclude(uses: &[&EventUse], own: &Declarations, diagnostics: &mut Vec<Diagnostic>) -> Vec<Span> {
    let with_handles: Vec<_> =
        uses.iter().filter(|other| other.action == Action::AddClosure { takes_handle: true }).collect();
    let mut removals = Vec::new();
    for this in uses {
        let is_same_event = |other: &EventUse| other.class == this.class && other.event == this.event;
        match this.action {
            Action::AddClosure { .. } => {}
            Action::UnbindThis => {
                let is_removed = uses
                    .iter()
                    .any(|other| is_same_event(other) && matches!(other.action, Action::RemoveLambda { .. }));
                let is_missed = |other: &EventUse| matches!(other.action, Action::AddClosure { takes_handle } if !(takes_handle && is_removed));
                if let Some(added) = uses.iter().find(|other| is_same_event(other) && is_missed(other)) {
                    let message = format!("this will not remove the lambda that is added to `{}`", this.event);
                    let help =
                        "take a handle with `Handle = Event.AddLambda(...)`, and call `Event.RemoveLambda(Handle)`";
                    let warning = Diagnostic::new(Code::UnbindMissesClosure, this.span, message, help);
                    diagnostics.push(warning.with_related(added.span, "this is bound on a closure, not on `this`"));
                }
            }
            Action::RemoveLambda { is_certain, takes_one_argument } => {
                let mut in_reach =
                    with_handles.iter().filter(|added| added.class.is_none() || added.class == this.class).peekable();
                let has_handles = in_reach.peek().is_some();
                let is_event = is_certain || in_reach.any(|added| added.event == this.event);
                if has_handles && takes_one_argument && (is_event || !own.has_function("RemoveLambda")) {
                    removals.push(this.span);
                } else if is_event && !takes_one_argument {
                    let help = "write `Event.RemoveLambda(Handle)`";
                    diagnostics.push(Diagnostic::new(
                        Code::MisusedHandle,
                        this.span,
                        "`RemoveLambda` takes one handle",
                        help,
                    ));
                } else if is_event {
                    let message = "`RemoveLambda` works only in the class that took the handle";
                    let help = "`UnbindObject` unbinds it, and the closure goes with its owner";
                    let fix = Fix::safe("Call `UnbindObject`", [TextEdit::replace(this.span, "UnbindObject")]);
                    diagnostics.push(Diagnostic::new(Code::MisusedHandle, this.span, message, help).with_fix(fix));
                }
            }
        }
    }
    removals
}
