//! Capturing the variable of a loop over a map, which is an iterator.
//!
//! ```angelscript
//! for (auto Pair : Prices)
//! {
//!     Coins.CountIf([&](int Coin) { return Coin == Pair.Value; });   // Each call passes the iterator.
//!     OnSold.AddLambda([=] { Sell(Pair.Key, Pair.Value); });          // The key and the value are copied.
//! }
//! ```

use super::capture::CaptureType;
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::Type;
use crate::syntax::Node;
use crate::syntax::ast::{Member, View, text_of};

pub(super) fn capture_type<'t>(
    types: &Types<'_, 't>,
    id: VariableId,
    iterator: &Type<'t>,
) -> Result<CaptureType, Diagnostic> {
    let scopes = types.cx.scopes;
    let variable = &scopes.variables[id];
    let name = variable.name;
    let referent = scopes.referents(id)[0];
    let iterator = types.cx.spell(&iterator.bare());

    if scopes.variables[referent].capture.is_none() {
        if types.states_constness(referent) {
            return Ok(CaptureType::Value(iterator));
        }
        let message = format!("cannot infer the type of `{name}`, which depends on whether its map is const");
        let help = format!("store the map in a local with an explicit type, or capture a copy, as in `[&, {name}]`");
        return Err(Diagnostic::new(Code::UnknownCaptureType, variable.declaration.span(), message, help));
    }
    if let Some(other) = variable.uses.iter().find(|&&used| !is_key_or_value(used)) {
        let message = format!("the lambda has a copy of `{name}`, and the copy has only a `Key` and a `Value`");
        let help = format!(
            "use `{name}.Key` and `{name}.Value`, or capture `&{name}` in a lambda that is only called directly"
        );
        return Err(Diagnostic::new(Code::UnsupportedUse, other.span(), message, help));
    }
    Ok(CaptureType::MapEntry { iterator, copy: referent })
}

fn is_key_or_value(name: Node<'_>) -> bool {
    let member = text_of(Member::around(name.with_parentheses()).and_then(Member::member));
    matches!(member, "Key" | "Value" | "GetKey" | "GetValue")
}
