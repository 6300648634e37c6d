//! Which ways of capturing a variable can work, so that no fix suggests one that cannot.

use crate::analysis::context::Context;
use crate::analysis::escape::Escape;
use crate::analysis::language::ByValue;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::Types;
use crate::symbols::{Reference, Type, WrittenType};
use crate::syntax::Kind;
use crate::syntax::ast::{Declarator, View};

pub(super) const UNCOPYABLE_HELP: &str = "use the variable outside this lambda; it can be captured by reference only \
    if the lambda is never bound, passed or returned";

/// Unless a declaration says that it cannot.
pub(super) fn can_be_copied<'t>(cx: &Context<'_, 't>, ty: &Type<'t>) -> bool {
    let Some(class) = ty.declaration() else { return true };
    // A struct's own methods can use its private `opAssign`.
    cx.is_handle(ty)
        || !cx.file.symbols.forbids_copy(class)
        || cx.own_class().is_some_and(|own| own.path() == class.path())
}

/// Whether a lambda could capture by reference what this capture takes from the frame around it.
pub(super) fn can_be_shared(types: &Types<'_, '_>, capture: VariableId, escape: Escape) -> bool {
    can_share(types, types.cx.scopes.variables[capture].sources(), escape)
}

/// As [`can_be_shared`], for the variables of the frame around.
pub(super) fn can_share(types: &Types<'_, '_>, sources: &[VariableId], escape: Escape) -> bool {
    let cx = &types.cx;
    !sources.is_empty()
        && sources.iter().all(|&source| {
            let is_reference = may_dangle(types, source);
            let is_counter =
                Declarator::of(cx.scopes.variables[source].declaration).is_some_and(Declarator::is_counter);
            match escape {
                Escape::Never => !is_reference || cx.rules().can_pass_any_reference(),
                Escape::ThroughCapture | Escape::HandedOver => !is_reference && !is_counter,
            }
        })
}

/// Whether a variable stands for something that a closure cannot hold on to.
pub(super) fn may_dangle(types: &Types<'_, '_>, id: VariableId) -> bool {
    let cx = &types.cx;
    let variable = &cx.scopes.variables[id];
    if variable.capture.is_none() && types.of_variable(id).is_some_and(|ty| cx.rules().is_iterator(&ty)) {
        return true;
    }
    if !is_reference_variable(cx, types, id) {
        return false;
    }
    // Where a by-value parameter is itself a const alias, `const T&` is only another way to write it. But the
    // caller must see what a const method does to an `FRandomStream`.
    let is_as_by_value = cx.rules().by_value() == ByValue::ConstAlias
        && variable.declaration.is(Kind::Parameter)
        && types.is_read_only(id)
        && !types.may_change(id);
    !is_as_by_value
}

/// Whether a parameter or a local stands for some other variable. Upstream's `&in` is as good as a copy.
pub(crate) fn is_reference_variable<'t>(cx: &Context<'_, 't>, types: &Types<'_, 't>, id: VariableId) -> bool {
    let variable = &cx.scopes.variables[id];
    let written = WrittenType::of_part(variable.stated_type());
    let reference = match variable.declaration.kind() {
        _ if variable.capture.is_some() => None,
        Kind::Parameter if written.is_auto() => types.of_variable(id).and_then(|ty| ty.reference),
        _ => written.reference,
    };
    reference.is_some_and(|mode| mode != Reference::In)
}
