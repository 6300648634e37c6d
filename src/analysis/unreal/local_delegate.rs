//! A delegate that is a local only on its way to one call.
//!
//! ```angelscript
//! FScriptTraceDelegate OnTrace;
//! OnTrace.BindLambda([Damage](...) { ... });
//! System::AsyncLineTraceByChannel(..., OnTrace);   // Its contract holds for the lambda.
//! ```

use super::site::Site;
use crate::analysis::context::Context;
use crate::analysis::scopes::Variable;
use crate::analysis::uses::{Position, position_of};
use crate::symbols::WrittenType;
use crate::syntax::ast::{Assignment, Call, Member, View, text_of};
use crate::syntax::{Kind, Node};

/// The only call that is given the local delegate of a site. It runs at most once for each time that the local is made.
pub(super) fn sole_receiver<'t>(cx: &Context<'_, 't>, site: &Site<'t>) -> Option<Call<'t>> {
    let local = bound_local(cx, site)?;
    let is_own_value = local.declaration.is(Kind::Declarator)
        && WrittenType::of_part(local.stated_type()).reference.is_none()
        && local.captured_as.is_empty();
    let mut readers = local.uses.iter().filter(|&&name| !is_only_bound(name));
    let (&reader, None, true) = (readers.next()?, readers.next(), is_own_value) else { return None };
    let scope = local.declaration.ancestors().find(|node| node.is(Kind::Block) || node.kind().is_loop())?;
    let is_repeated = reader.ancestors().take_while(|&node| node != scope).any(|node| node.kind().is_loop());
    match position_of(reader) {
        Position::Argument(argument) if scope.is(Kind::Block) && !is_repeated => Call::of(argument.call),
        _ => None,
    }
}

fn bound_local<'c, 't>(cx: &Context<'c, 't>, site: &Site<'t>) -> Option<&'c Variable<'t>> {
    let name = match (&site.binder, position_of(site.whole_value())) {
        (Some(binder), _) if !binder.adds => binder.receiver,
        (None, Position::Assigned(assignment)) => assignment.left()?,
        (None, Position::Initializer(declarator)) => {
            return cx.scopes.variables.iter().find(|variable| variable.declaration == declarator.node);
        }
        _ => return None,
    };
    let &[local] = cx.scopes.meaning(name) else { return None };
    Some(&cx.scopes.variables[local])
}

/// Whether a statement does nothing with a delegate but to bind it.
fn is_only_bound(name: Node<'_>) -> bool {
    let binding = match (Member::around(name), Assignment::around(name)) {
        (Some(method), _) if matches!(text_of(method.member()), "BindLambda" | "BindWeakLambda" | "BindUFunction") => {
            Call::of_callee(method.node).map(|call| call.node)
        }
        (_, Some(assignment)) if assignment.left() == Some(name) => Some(assignment.node),
        _ => None,
    };
    binding.is_some_and(|binding| binding.parent_if(Kind::ExpressionStatement).is_some())
}
