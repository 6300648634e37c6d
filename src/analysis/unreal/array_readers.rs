//! Proves that a lambda cannot read any array, so that an algorithm may move elements between its calls. Such a
//! lambda cannot add to a container or remove from one either.
//!
//! ```angelscript
//! Units.RemoveAll([Limit](AUnit Unit) { return Unit.Health < Limit; });   // Proved: it only reads numbers.
//! Ranks.RemoveAll([&Ranks](int Rank) { return Rank == Ranks[0]; });       // It reads the array.
//! Ranks.RemoveAll([](int Rank) { return IsLeader(Rank); });               // What it calls may read the array.
//! ```
//!
//! Script reaches an element only by an index, a loop or a call. An operator, a conversion or an accessor may be a call
//! too, so the proof allows only numbers, enums and the fields that lead to them.

use crate::analysis::scopes::LambdaId;
use crate::analysis::typing::Types;
use crate::symbols::{ItemKind, Type};
use crate::syntax::ast::{Member, Scoped, View, text_of};
use crate::syntax::{Field, Kind, Node};

/// `element` is the type that the lambda is given. A capture that is another name for an element does not count here.
pub(super) fn may_read_an_array<'t>(types: &Types<'_, 't>, lambda: LambdaId, element: &Type<'t>) -> bool {
    let cx = types.cx;
    let syntax = cx.scopes.lambdas[lambda].syntax;
    // Converting an element to another type may run a constructor.
    let is_unconverted = |ty: Type<'t>| {
        cx.are_same(&ty, element)
            || (cx.is_scalar(&ty) && cx.is_scalar(element))
            || (cx.is_handle(&ty) && cx.is_handle(element))
    };
    if !syntax.parameters().filter_map(|parameter| cx.stated(parameter.ty())).all(is_unconverted) {
        return true;
    }
    let has_code_inside = |node: Node<'t>| !matches!(node.kind(), Kind::ScopedIdentifier | Kind::PrimitiveType);
    !syntax.body.walk(has_code_inside).all(|node| runs_no_code(types, node))
}

/// Whether a lambda that calls nothing may still throw: on a null handle, or in a division or a power.
pub(super) fn may_throw_by_itself(types: &Types<'_, '_>, lambda: LambdaId) -> bool {
    let body = types.cx.scopes.lambdas[lambda].syntax.body;
    let mut nodes = body.subtree();
    nodes.any(|node| node.is(Kind::MemberExpression) || matches!(node.text(), "/" | "/=" | "%" | "%=" | "**" | "**="))
}

/// Whether a node is known to be no call and no index. Its children are judged by themselves.
fn runs_no_code<'t>(types: &Types<'_, 't>, node: Node<'t>) -> bool {
    match node.kind() {
        Kind::Identifier if node.role() == Field::Name => node.parent_if(Kind::Declarator).is_some(),
        Kind::Identifier => is_variable(types, node) && is_scalar_or_leads_to_field(types, node),
        Kind::MemberExpression => is_field(types, node) && is_scalar_or_leads_to_field(types, node),
        Kind::This => is_object_of_access(node),
        Kind::ScopedIdentifier => is_enumerator(types, node),
        // Their operands are scalars, and so is a local of a primitive type or of `auto`.
        Kind::AssignmentExpression
        | Kind::AutoType
        | Kind::BinaryExpression
        | Kind::Block
        | Kind::BooleanLiteral
        | Kind::Comment
        | Kind::ConditionalExpression
        | Kind::ConstType
        | Kind::Declarator
        | Kind::ExpressionStatement
        | Kind::IfStatement
        | Kind::MemberIdentifier
        | Kind::NumberLiteral
        | Kind::ParenthesizedExpression
        | Kind::PrimitiveType
        | Kind::ReturnStatement
        | Kind::Token
        | Kind::UnaryExpression
        | Kind::UpdateExpression
        | Kind::VariableDeclaration => true,
        _ => false,
    }
}

fn is_variable(types: &Types<'_, '_>, name: Node<'_>) -> bool {
    let is_local = !types.cx.scopes.meaning(name).is_empty();
    is_local || (types.names.is_member(name.text()) && !types.names.may_be_accessor(name.text()))
}

fn is_field<'t>(types: &Types<'_, 't>, node: Node<'t>) -> bool {
    let Some(access) = Member::of(node) else { return false };
    let Some(object) = access.object().and_then(|object| types.of(object)) else { return false };
    if types.cx.rules().is_iterator(&object) {
        return matches!(text_of(access.member()), "Key" | "Value");
    }
    let members = types.names.members_for(&object, text_of(access.member())).unwrap_or_default();
    !members.is_empty() && members.iter().all(|member| matches!(member.symbol.kind, ItemKind::Variable(_)))
}

fn is_enumerator<'t>(types: &Types<'_, 't>, node: Node<'t>) -> bool {
    let scope = text_of(Scoped::of(node).and_then(Scoped::scope));
    types.of(node).is_some_and(|ty| types.cx.is_scalar(&ty) && ty.is_named(scope))
}

fn is_scalar_or_leads_to_field<'t>(types: &Types<'_, 't>, value: Node<'t>) -> bool {
    is_object_of_access(value) || types.of(value).is_some_and(|ty| types.cx.is_scalar(&ty))
}

fn is_object_of_access(value: Node<'_>) -> bool {
    value.role() == Field::Object && value.parent_if(Kind::MemberExpression).is_some()
}
