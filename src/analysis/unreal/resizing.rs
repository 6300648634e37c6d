//! Refuses a lambda that plainly adds to or removes from the container of its algorithm.
//!
//! ```angelscript
//! Ranks.RemoveAll([this](int Rank) { Ranks.Add(0); return Rank > 1; });
//! ```
//!
//! A change that is not so plain throws when it runs.

use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Algorithm, Types};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{Call, Member, View, text_of};
use crate::syntax::{Kind, Node};

const RESIZING_METHODS: [&str; 17] = [
    "Add",
    "AddUnique",
    "Append",
    "Empty",
    "Insert",
    "MoveAssignFrom",
    "Remove",
    "RemoveAll",
    "RemoveAllSwap",
    "RemoveAndCopyValue",
    "RemoveAt",
    "RemoveAtSwap",
    "RemoveSingle",
    "RemoveSingleSwap",
    "RemoveSwap",
    "Reset",
    "SetNum",
];

/// A variable that is the same one inside a lambda and outside it.
#[derive(PartialEq)]
enum Storage<'t> {
    Local(Vec<VariableId>),
    FieldOfThis(&'t str),
}

pub(super) fn check<'t>(types: &Types<'_, 't>, algorithm: &Algorithm<'t>) -> Result<(), Diagnostic> {
    let body = types.cx.scopes.lambdas[algorithm.lambda].syntax.body;
    // A lambda inside it may run later.
    let calls = body.walk(|node| !node.is(Kind::LambdaExpression)).filter_map(Call::of);
    for method in calls.filter_map(Call::method) {
        let name = text_of(method.member());
        if RESIZING_METHODS.contains(&name)
            && let Some(changed) = method.object().and_then(|object| storage(types, object))
            && storage(types, algorithm.receiver) == Some(changed)
            && !types.callees.method(&algorithm.ty, name).is_from_script()
        {
            let (algorithm_name, noun) = (algorithm.kind.name(), algorithm.container.noun());
            let message = format!("the lambda of `{algorithm_name}` must not add or remove elements of its {noun}");
            let help = "collect the changes in another container, and apply them after the call";
            let error = Diagnostic::new(Code::UnsupportedUse, method.node.span(), message, help);
            return Err(error.with_related(algorithm.receiver.span(), format!("this is the same {noun}")));
        }
    }
    Ok(())
}

fn storage<'t>(types: &Types<'_, 't>, value: Node<'t>) -> Option<Storage<'t>> {
    let scopes = types.cx.scopes;
    let value = value.without_parentheses();
    let field = match Member::of(value) {
        Some(access) if access.object()?.is(Kind::This) => text_of(access.member()),
        _ if !value.is(Kind::Identifier) => return None,
        _ => match scopes.meaning(value) {
            [] => value.text(),
            variables => return Some(Storage::Local(variables.iter().flat_map(|&id| scopes.referents(id)).collect())),
        },
    };
    let is_field = types.names.is_member(field) && !types.names.may_be_accessor(field);
    is_field.then_some(Storage::FieldOfThis(field))
}
