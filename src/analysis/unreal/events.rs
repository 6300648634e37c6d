//! Adding to an event in one function and removing from it in another.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bound_member::{BoundMember, is_outside_objects};
use super::plan::FunctionPlan;
use super::usage::{Usage, event_name};
use crate::analysis::context::{Context, File};
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{Symbol, Type};
use crate::syntax::ast::Call;
use crate::syntax::scan::REMOVE_LAMBDA;
use crate::syntax::{Kind, Node};
use crate::text::Span;

pub(crate) const EVENT_METHODS: [&str; 2] = [REMOVE_LAMBDA, "UnbindObject"];

/// Stands for the name of an event that is known to be no object's member.
const NO_MEMBER: &str = "AslNoMember";

/// A call of `RemoveLambda` that is ours to rewrite.
#[derive(Clone, Debug)]
pub(crate) struct Removal {
    pub method: Span,
    /// The end of the call.
    pub end: usize,
    /// The event's name, if it is a member of an object.
    pub member: Option<String>,
    pub object: EventObject,
}

/// The object that an event is a member of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EventObject {
    This,
    /// An expression that can be evaluated twice, by how far its ends are before the method's name.
    Before(usize, usize),
    Unknown,
}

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

#[derive(Clone, Debug, PartialEq)]
enum Action {
    AddClosure {
        takes_handle: bool,
    },
    UnbindThis,
    /// `is_certain` says that script declares the receiver as an event.
    RemoveLambda {
        is_certain: bool,
        takes_one_argument: bool,
        /// How far the end of the call is from the end of the method's name.
        reach: usize,
        member: Option<String>,
        object: EventObject,
    },
}

pub(crate) fn event_uses<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>) -> Vec<EventUse> {
    let class: Option<Arc<str>> = cx.place.class.map(|class| Arc::from(class.path));
    let event_use =
        |receiver: Node<'_>, action, span| EventUse { class: class.clone(), event: event_name(receiver), action, span };
    let mut uses = Vec::new();
    for (id, site) in plan.sites.iter_enumerated() {
        if let Some(binder) = site.binder.as_ref().filter(|binder| binder.adds)
            && plan.closure_used_at(id).is_some()
        {
            let action = Action::AddClosure { takes_handle: binder.handle.is_some() };
            uses.push(event_use(binder.receiver, action, site.at.head));
        }
    }
    let types = Types::new(*cx);
    let may_be_handle = |argument: Node<'t>| {
        let is_object = |ty: Type<'t>| cx.is_handle(&ty) || !ty.arguments().is_empty();
        !argument.is(Kind::NamedArgument) && types.of(argument).is_none_or(is_object)
    };
    let is_event_method = |node: &Node<'_>| node.is(Kind::MemberIdentifier) && EVENT_METHODS.contains(&node.text());
    for method in cx.place.function.subtree().filter(is_event_method) {
        let Some(call) = method.parent().and_then(Call::of_callee) else { continue };
        let Some(receiver) = call.method().and_then(|callee| callee.object()) else { continue };
        let arguments: Vec<_> = call.arguments().collect();
        if method.text() == "UnbindObject" {
            if matches!(arguments[..], [only] if only.is(Kind::This)) {
                uses.push(event_use(receiver, Action::UnbindThis, method.span()));
            }
            continue;
        }
        // A lambda among the arguments has been reported.
        if arguments.iter().any(|&argument| cx.scopes.lambda_value(argument).is_some()) {
            continue;
        }
        let receiver_type = types.of(receiver);
        if !receiver_type.as_ref().is_some_and(|ty| types.callees.method(ty, method.text()).is_from_script()) {
            let bound = BoundMember::of(cx, &types, receiver);
            let runs_code = |node: Node<'_>| matches!(node.kind(), Kind::CallExpression | Kind::UpdateExpression);
            let action = Action::RemoveLambda {
                member: match &bound {
                    Some(bound) => Some(bound.name.to_owned()),
                    None => is_outside_objects(cx, &types, receiver).then(|| NO_MEMBER.to_owned()),
                },
                object: match bound.map(|bound| bound.object) {
                    Some(None) => EventObject::This,
                    Some(Some(object)) if !object.subtree().any(runs_code) => {
                        EventObject::Before(method.start() - object.start(), method.start() - object.end())
                    }
                    _ => EventObject::Unknown,
                },
                is_certain: receiver_type.is_some_and(|ty| ty.delegate().is_some()),
                takes_one_argument: matches!(arguments[..], [only] if may_be_handle(only)),
                reach: call.node.end() - method.end(),
            };
            uses.push(event_use(receiver, action, method.span()));
        }
    }
    uses
}

const MISSED_HELP: &str = "write `latest` on the lambda, or take a handle and call `RemoveLambda`";

/// The script's classes from a class up, itself first.
fn ancestors<'a>(file: File<'a>, class: &str) -> Vec<Symbol<'a>> {
    let ancestors = file.symbols.ancestors(&file.symbols.global_type(class), |_| None);
    ancestors.classes().filter(|class| class.is_from_script()).collect()
}

/// Whether `this` may be one object in both.
fn are_related(file: File<'_>, a: &EventUse, b: &EventUse) -> bool {
    let derives = |class: &str, base: &str| ancestors(file, class).iter().any(|found| found.path() == base);
    a.class == b.class || a.class.as_ref().zip(b.class.as_ref()).is_some_and(|(a, b)| derives(a, b) || derives(b, a))
}

/// The closures whose event a base class in another script unbinds `this` from.
fn missed_by_other_scripts(file: File<'_>, uses: &[&EventUse]) -> Vec<Diagnostic> {
    let (usage, mut known) = (Usage::new(file), FxHashMap::default());
    let missed = |added: &&EventUse| {
        let class = added.class.as_deref().filter(|_| added.action == Action::AddClosure { takes_handle: false })?;
        let base = known.entry((class.to_owned(), added.event.clone())).or_insert_with(|| {
            ancestors(file, class).into_iter().skip(1).find(|&base| usage.unbinds_itself(base, &added.event))
        });
        let message = format!(
            "`{}` calls `UnbindObject(this)` on `{}`, which will not remove this lambda",
            base.as_ref()?.name,
            added.event
        );
        Some(Diagnostic::new(Code::UnbindMissesClosure, added.span, message, MISSED_HELP))
    };
    uses.iter().filter_map(missed).collect()
}

/// `uses` are those of a whole script.
pub(crate) fn match_removals(
    file: File<'_>,
    uses: &[&EventUse],
    has_lambdas: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Removal> {
    let with_handles: Vec<_> =
        uses.iter().filter(|other| other.action == Action::AddClosure { takes_handle: true }).collect();
    let (own, mut removals) = (file.symbols.own, Vec::new());
    diagnostics.extend(missed_by_other_scripts(file, uses));
    for this in uses {
        let is_same_event = |other: &EventUse| other.event == this.event && are_related(file, this, other);
        match &this.action {
            Action::AddClosure { .. } => {}
            Action::UnbindThis => {
                let is_removed = uses
                    .iter()
                    .any(|other| is_same_event(other) && matches!(other.action, Action::RemoveLambda { .. }));
                let is_missed = |other: &EventUse| matches!(other.action, Action::AddClosure { takes_handle } if !(takes_handle && is_removed));
                if let Some(added) = uses.iter().find(|other| is_same_event(other) && is_missed(other)) {
                    let message = format!("this will not remove the lambda that is added to `{}`", this.event);
                    let warning = Diagnostic::new(Code::UnbindMissesClosure, this.span, message, MISSED_HELP);
                    diagnostics.push(warning.with_related(added.span, "this is bound on a closure, not on `this`"));
                }
            }
            Action::RemoveLambda { is_certain, .. } if !has_lambdas => {
                if *is_certain {
                    let message = "the engine has no `RemoveLambda`, and a script with no lambda is not rewritten";
                    let help = "`UnbindObject` unbinds it; to free it at once, call `RemoveLambda` in the class that took the handle";
                    let fix = Fix::suggestion("Call `UnbindObject`", [TextEdit::replace(this.span, "UnbindObject")]);
                    diagnostics.push(Diagnostic::new(Code::StrayRemoval, this.span, message, help).with_fix(fix));
                }
            }
            &Action::RemoveLambda { is_certain, takes_one_argument, reach, ref member, object } => {
                let mut in_reach =
                    with_handles.iter().filter(|added| added.class.is_none() || added.class == this.class).peekable();
                let has_handles = in_reach.peek().is_some();
                let is_event = is_certain || in_reach.any(|added| added.event == this.event);
                if has_handles && takes_one_argument && (is_event || !own.has_function("RemoveLambda")) {
                    removals.push(Removal {
                        method: this.span,
                        end: this.span.end + reach,
                        member: member.clone(),
                        object,
                    });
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
                    let fix = Fix::suggestion("Call `UnbindObject`", [TextEdit::replace(this.span, "UnbindObject")]);
                    diagnostics.push(Diagnostic::new(Code::MisusedHandle, this.span, message, help).with_fix(fix));
                }
            }
        }
    }
    removals
}
