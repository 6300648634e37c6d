//! Which variables and values the compiler treats as const.

use super::inference::Inference;
use crate::analysis::language::ByValue;
use crate::analysis::scopes::VariableId;
use crate::symbols::WrittenType;
use crate::syntax::ast::{Binding, Declarator, EachLoop, Index, Member, View};
use crate::syntax::{Kind, Node};

/// Whether the compiler is known to refuse an assignment to a variable.
pub(super) fn is_read_only(inference: &Inference<'_, '_>, id: VariableId) -> bool {
    let cx = inference.cx;
    let variable = &cx.scopes.variables[id];
    let written = WrittenType::of_part(variable.stated_type());
    // The `const` of a handle is about its object.
    let is_value = || inference.of_variable(id).is_some_and(|ty| !cx.is_handle(&ty));
    if variable.is_reference() {
        return (written.is_const && is_value())
            || variable.sources().iter().any(|&source| is_read_only(inference, source));
    }
    if variable.capture.is_some() || Binding::of(variable.declaration).is_none() {
        return false;
    }
    if written.is_const && is_value() {
        return true;
    }
    let is_by_value_const = cx.rules().by_value() == ByValue::ConstAlias;
    match variable.declaration.kind() {
        Kind::LoopVariable if written.reference.is_none() => is_by_value_const,
        Kind::Parameter if written.is_auto() => {
            let Some(ty) = inference.of_variable(id) else { return false };
            is_value() && (ty.is_const || (ty.reference.is_none() && is_by_value_const))
        }
        Kind::Parameter => written.reference.is_none() && is_by_value_const && is_value(),
        // An `auto&` is as const as what it refers to.
        _ if written.is_auto() && written.reference.is_some() => {
            let value = Declarator::of(variable.declaration).and_then(Declarator::value);
            let range = EachLoop::around(variable.declaration).and_then(EachLoop::range);
            value.or(range).is_some_and(|referent| is_const_value(inference, referent))
        }
        _ => false,
    }
}

/// Whether an expression that is no handle is known to be const: by itself, or as a part of a const value.
pub(super) fn is_const_value<'a>(inference: &Inference<'_, 'a>, value: Node<'a>) -> bool {
    let cx = inference.cx;
    let mut part = value.without_parentheses();
    loop {
        if let Some(&id) = cx.scopes.meaning(part).first() {
            return inference.deeper(|| Some(is_read_only(inference, id))).unwrap_or(false);
        }
        if inference.of(part).is_some_and(|ty| ty.is_const) {
            return true;
        }
        let object = Member::of(part).and_then(Member::object);
        let Some(whole) = object.or(Index::of(part).and_then(Index::object)) else { return false };
        if inference.of(whole).is_none_or(|ty| cx.is_handle(&ty)) {
            return false;
        }
        part = whole.without_parentheses();
    }
}
