//! Whether the function that is given a lambda may keep it.
//!
//! ```angelscript
//! void each(Visit@ visit) { visit(1); visit(2); }    // It only calls it, and so does an array's `sort`.
//! void later(Visit@ visit) { @pending = visit; }     // Any other use may keep it.
//! ```

use crate::analysis::context::File;
use crate::analysis::place::members_of;
use crate::analysis::typing::{Candidate, Types};
use crate::analysis::uses::{Position, Use};
use crate::symbols::{Origin, Symbol};
use crate::syntax::Kind;
use crate::syntax::ast::{Call, Function, View, text_of};

/// Unless it is proved that the code at a use is done with its lambda when the statement ends.
pub(super) fn may_keep<'t>(types: &Types<'_, 't>, at: &Use<'t>) -> bool {
    let Position::Argument(argument) = at.position else { return at.hands_over() };
    let call = types.resolve_call(argument.call);
    let Some(index) = call.index_of(argument.node) else { return true };
    let only_calls = |candidate: &Candidate<'t>| {
        let Some(function) = candidate.overload.member().map(|member| member.symbol) else { return false };
        if function.origin() == Origin::BuiltIn {
            return function.path() == "array::sort";
        }
        // A method may be overridden, and a parameter of another type may be made from the lambda.
        let Some(parameter) = candidate.slots[index].parameter() else { return false };
        function.owner().is_none()
            && types.callees.delegate_parameter(&candidate.overload, parameter).is_some()
            && only_calls_parameter(types.cx.file, function, parameter) == Some(true)
    };
    let mut candidates = call.candidates.iter().filter(|candidate| candidate.lines_up()).peekable();
    call.may_be_hidden || candidates.peek().is_none() || !candidates.all(only_calls)
}

/// There is no answer unless this script has the function's body.
fn only_calls_parameter(file: File<'_>, function: Symbol<'_>, index: usize) -> Option<bool> {
    let parsed = file.script.parse(file.symbols.own_declaration_of(function)?).ok()?;
    if parsed.error.is_some() || parsed.tree.root().has_error() {
        return None;
    }
    let [member] = members_of(&parsed.tree)[..] else { return None };
    let function = Function::of(member)?;
    let name = text_of(function.parameters().nth(index)?.name());
    let mut mentions = function.body()?.subtree().filter(|node| node.is_leaf() && node.text() == name);
    Some(mentions.all(|mention| {
        Call::of_callee(mention).is_some() && !mention.ancestors().any(|node| node.is(Kind::LambdaExpression))
    }))
}
