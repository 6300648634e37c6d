//! Which captures a closure holds weakly.
//!
//! ```angelscript
//! Row.OnClicked.AddLambda([Row] { Pick(Row); });           // Held strongly, `Row` could never be collected.
//! Row.Button.OnClicked.AddLambda([Row] { Pick(Row); });    // The button may outlive the row, so `Row` is held strongly.
//! ```
//!
//! A capture is held weakly only if the body cannot run once that object is invalid. That is so for the named owner,
//! and for the object that the closure is bound to.

use super::bound_member::stays_valid;
use super::site::Site;
use crate::analysis::captures::{Capture, CaptureMode};
use crate::analysis::context::Context;
use crate::analysis::scopes::{CaptureOrigin, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::syntax::ast::{Call, Declarator, Index, Member, View};
use crate::syntax::{Kind, Node};

/// The captures of one site.
pub(super) struct Captures<'k, 'c, 't> {
    pub cx: &'k Context<'c, 't>,
    pub types: &'k Types<'c, 't>,
    pub site: &'k Site<'t>,
    pub all: &'k [Capture],
}

impl<'t> Captures<'_, '_, 't> {
    /// The captures that are written as the same name as an expression, and that could be held weakly.
    pub fn named_like(&self, object: Option<Node<'t>>) -> Vec<VariableId> {
        let Some(object) = object.filter(|_| self.site.at.is_literal()) else { return Vec::new() };
        let same = self.all.iter().filter(|capture| self.is_named_like(capture, object));
        same.map(|capture| capture.variable).collect()
    }

    /// The capture `Row`, if the object is `Row.Button` or a local that is given that. The engine destroys an actor or a
    /// component by hand, so only a plain object or a widget counts.
    pub fn that_keeps(&self, object: Node<'t>) -> Option<VariableId> {
        let first_value = match self.cx.scopes.meaning(object) {
            &[local] => Declarator::of(self.cx.scopes.variables[local].declaration).and_then(Declarator::value),
            _ => None,
        };
        let object = first_value.unwrap_or(object);
        let root = std::iter::successors(Some(object), |&node| receiver_of(node)).skip(1).last()?;
        let capture = self.named_like(Some(root)).into_iter().next()?;
        stays_valid(&self.cx.ancestors(&self.types.of_variable(capture)?)).then_some(capture)
    }

    fn is_named_like(&self, capture: &Capture, object: Node<'t>) -> bool {
        let captured = copied_name(self.cx, capture.variable);
        if !object.is(Kind::Identifier) || object.text() != captured {
            return false;
        }
        let may_be_accessor = self.cx.scopes.meaning(object).is_empty() && self.types.names.may_be_accessor(captured);
        let is_own_copy =
            matches!(capture.mode, CaptureMode::Copy | CaptureMode::Snapshot) && capture.only_at.is_none();
        // In some engines `TWeakObjectPtr<UObject>` has no `Get()`.
        let has_weak_pointer = self
            .types
            .of_variable(capture.variable)
            .is_some_and(|ty| self.cx.is_handle(&ty) && !ty.is_const && !ty.is_named("UObject"));
        !may_be_accessor && is_own_copy && has_weak_pointer && self.types.change_of(capture.variable) < Change::Likely
    }
}

/// The `Row` of both `[Row]` and `[Held = Row]`.
pub(super) fn copied_name<'t>(cx: &Context<'_, 't>, capture: VariableId) -> &'t str {
    let variable = &cx.scopes.variables[capture];
    match variable.capture {
        Some(CaptureOrigin::Initializer(value)) => value.text(),
        _ => variable.name,
    }
}

/// What a member, an element or the result of a method is taken from.
fn receiver_of(node: Node<'_>) -> Option<Node<'_>> {
    match (Member::of(node), Index::of(node), Call::of(node)) {
        (Some(member), ..) => member.object(),
        (_, Some(index), _) => index.object(),
        (.., Some(call)) => call.method()?.object(),
        _ => None,
    }
}
