//! The methods of script that do nothing but change their own object.
//!
//! ```angelscript
//! void Bump() { Count += 1; }                          // Calling this on a copy changes only the copy.
//! void Tick() { if (++Count == 3) Log("three"); }      // This does more, so a copy may be what is meant.
//! ```
//!
//! Only the bodies in the script that is being checked are read.

use crate::analysis::context::Context;
use crate::analysis::place::{Place, members_of};
use crate::analysis::scopes::Scopes;
use crate::analysis::typing::{Overload, Types};
use crate::symbols::Symbol;
use crate::syntax::ast::{Call, Member, View, text_of};
use crate::syntax::{Field, Kind, LambdaSyntax, Node};

/// The call, if `name` is the object of such a method.
pub(super) fn call_on<'t>(types: &Types<'_, 't>, name: Node<'t>) -> Option<Node<'t>> {
    let access = Member::around(name.with_parentheses())?;
    let call = Call::of_callee(access.node)?;
    if types.cx.is_handle(&types.of(name)?) {
        return None;
    }
    let resolved = types.resolve_call(call.node);
    let is_setter = |overload: &Overload<'t>| {
        overload.member().is_some_and(|method| only_changes_its_object(&types.cx, method.symbol) == Some(true))
    };
    (!resolved.candidates.is_empty() && resolved.overloads().all(is_setter)).then_some(call.node)
}

/// `None` if the method has no body that can be read.
fn only_changes_its_object(caller: &Context<'_, '_>, method: Symbol<'_>) -> Option<bool> {
    if method.is_const_method() || method.is_mixin_function() || !method.signature()?.result.is_void() {
        return Some(false);
    }
    let file = caller.file;
    let id = file.symbols.own_body_of(method)?;
    let parsed = file.script.parse(id).ok()?;
    let [function] = members_of(&parsed.tree)[..] else { return None };
    if function.has_error() || !LambdaSyntax::all_in(function).is_empty() {
        return None;
    }
    let place = Place::new(file.script, file.symbols.own, id, function);
    let scopes = Scopes::new(function, &[], file.conditions, None);
    let types = Types::new(Context { file, place: &place, scopes: &scopes });

    let names_field = |node: Node<'_>| match Member::of(node) {
        Some(access) => text_of(access.object()) == "this",
        None => {
            node.is(Kind::Identifier)
                && !matches!(node.role(), Field::Name | Field::Scope)
                && scopes.meaning(node).is_empty()
                && types.names.is_member(node.text())
                && !types.names.may_be_accessor(node.text())
        }
    };
    let fields = function.subtree().filter(|&node| names_field(node));
    let changes: Vec<_> = fields.filter_map(|field| types.certain_change_at(field)).collect();
    let mut effects = function.subtree().filter(|node| {
        matches!(node.kind(), Kind::AssignmentExpression | Kind::UpdateExpression | Kind::CallExpression)
    });
    Some(!changes.is_empty() && effects.all(|effect| changes.contains(&effect)))
}
