//! What each hash in a generated name stands for. `asl eject` makes readable names from this.

#![cfg_attr(not(feature = "cli"), allow(dead_code))]

use rustc_hash::FxHashMap;

use crate::analysis::{Function, Place, Position, Use};
use crate::syntax::ast::{Call, Member, View, last_name};
use crate::text::Span;

/// By hash.
pub(crate) type Subjects = FxHashMap<String, Subject>;

/// A part that does not apply is empty.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    pub kind: SubjectKind,
    pub class: String,
    pub function: String,
    /// What a lambda is given to, or the name of a variable or a type.
    pub label: String,
    /// The `Left` of `Left.OnClicked.AddLambda(...)`.
    pub receiver: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SubjectKind {
    /// A lambda, or one binding of a callable local. `within` is an offset in the body around the lambda.
    Lambda { is_bound: bool, span: Span, within: usize },
    /// A box, a helper or a local.
    Hidden,
    /// What a class has one of.
    Owner,
    /// What a script has one of.
    Script,
    /// A helper for one type.
    Type,
    /// The ordinary delegate inside an owning one.
    Delegate,
}

impl Subject {
    pub(super) fn in_script(kind: SubjectKind, label: &str) -> Self {
        Self { kind, class: String::new(), function: String::new(), label: label.to_owned(), receiver: String::new() }
    }

    pub(super) fn in_function(kind: SubjectKind, place: &Place<'_>, label: &str) -> Self {
        let class = place.class.map_or("", |class| class.name).to_owned();
        Self { class, function: place.name().to_owned(), ..Self::in_script(kind, label) }
    }

    pub(super) fn of_use(function: &Function<'_>, at: &Use<'_>) -> Self {
        let lambdas = &function.scopes.lambdas;
        let lambda = &lambdas[at.lambda];
        let within = lambda.parent.map_or(function.place.function, |outer| lambdas[outer].syntax.body).start();
        let kind = SubjectKind::Lambda { is_bound: at.hands_over(), span: lambda.syntax.node.span(), within };
        let receiver = receiver_of(at).unwrap_or_default().to_owned();
        Self { receiver, ..Self::in_function(kind, &function.place, at.label) }
    }
}

fn receiver_of<'t>(at: &Use<'t>) -> Option<&'t str> {
    let Position::Argument(argument) = at.position else { return None };
    let event = Call::of(argument.call)?.method()?.object()?;
    Some(last_name(Member::of(event)?.object()?))
}

/// What follows `Handle` in the name of a handler: `Rung` for the event `OnRung`, and `Timer` for `SetTimer`.
pub(crate) fn handler_topic(label: &str) -> &str {
    for prefix in ["On", "Set", "Bind"] {
        if let Some(rest) = label.strip_prefix(prefix)
            && rest.starts_with(char::is_uppercase)
        {
            return rest;
        }
    }
    if label.is_empty() { "Callback" } else { label }
}
