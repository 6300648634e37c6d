//! What a call does with `this, n"Name"`.
//!
//! ```angelscript
//! System::SetTimer(this, n"Close", 2.0, false);   // It binds the function `Close`.
//! AddTag(this, n"Stunned");                       // The name may be only a label.
//! ```

use super::typing::{CalleeKind, Overload, Types};
use crate::syntax::Node;
use crate::syntax::ast::Call;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum NameUse {
    /// The callee makes a delegate, or the engine declares the parameter as the name of a function.
    Binds,
    /// The callee is undeclared, or is a script function, which may do anything with the name.
    Unknown,
    /// Another overload takes a delegate, and a lambda would go to that one.
    Overloaded,
}

pub(crate) fn name_use<'t>(types: &Types<'_, 't>, call: Call<'t>, name: Node<'t>) -> NameUse {
    let call = types.resolve_call(call.node);
    if matches!(&call.kind, CalleeKind::Constructor(ty) if ty.delegate().is_some()) {
        return NameUse::Binds;
    }
    let takes_delegate = |overload: &Overload<'t>| {
        let mut parameters = (0..).map_while(|index| types.callees.parameter_type(overload, index));
        parameters.any(|ty| types.callees.is_delegate(&ty))
    };
    if call.candidates.len() > 1 && call.overloads().any(takes_delegate) {
        return NameUse::Overloaded;
    }
    let Some(argument) = call.index_of(name) else { return NameUse::Unknown };
    let mut is_binding = Vec::new();
    for candidate in call.candidates.iter().filter(|candidate| candidate.lines_up()) {
        let parameter = candidate.slots[argument].parameter().map(|index| &candidate.overload.parameters()[index]);
        let names_function = parameter.is_some_and(|parameter| parameter.name.contains("Func"));
        is_binding.push(names_function && !candidate.overload.is_from_script());
    }
    if !is_binding.is_empty() && !is_binding.contains(&false) { NameUse::Binds } else { NameUse::Unknown }
}
