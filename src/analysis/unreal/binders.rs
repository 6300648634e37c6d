//! `AddLambda`, `BindLambda` and their kin.

use super::site::{Binder, Delivery, Site};
use crate::analysis::routing::Router;
use crate::analysis::{missing_method, typing};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{DelegateKind, Member, Type};
use crate::syntax::ast::{Assignment, Call, VariableDeclaration, View, last_name, text_of};
use crate::syntax::scan::REMOVE_LAMBDA;
use crate::syntax::{Field, Kind, Node};

/// Whether the method adds to an event, and whether it may take an owner.
fn meaning_of(method: &str) -> Option<(bool, bool)> {
    let (adds, rest) = match method.strip_prefix("Add") {
        Some(rest) => (true, rest),
        None => (false, method.strip_prefix("Bind")?),
    };
    match rest {
        "Lambda" | "FakeLambda" => Some((adds, false)),
        "WeakLambda" | "UFunction" => Some((adds, true)),
        _ => None,
    }
}

/// Returns `false`, having done nothing, if the call is to some other method.
pub(super) fn fill<'t>(router: &Router<'_, 't>, site: &mut Site<'t>, call: Call<'t>) -> Result<bool, Diagnostic> {
    let Some((receiver, method)) = call.method().and_then(|callee| callee.object().zip(callee.member())) else {
        return Ok(false);
    };
    if method.text() == REMOVE_LAMBDA && router.types.resolve_call(call.node).candidates.is_empty() {
        let message = "`RemoveLambda` takes a handle, not a lambda";
        let help = "store the handle, as in `UObject Handle = Event.AddLambda(...);`, and pass that handle";
        return Err(Diagnostic::new(Code::MisusedHandle, site.at.head, message, help));
    }
    let Some((adds, takes_owner)) = meaning_of(method.text()) else { return Ok(false) };
    let receiver_type = router.types.of(receiver);
    // The engine's own `AddUFunction` is the very method that is meant.
    if receiver_type.as_ref().is_some_and(|ty| router.types.callees.method(ty, method.text()).is_from_script()) {
        return Ok(false);
    }

    let verb = if adds { "Add" } else { "Bind" };
    // The output calls `AddUFunction` or `BindUFunction`, which a type of the user's own may have.
    if let Some(ty) = &receiver_type
        && ty.delegate().is_none()
        && missing_method::lacks(&router.types, ty, &format!("{verb}UFunction"))
    {
        return Ok(false);
    }

    let arguments: Vec<_> = call.arguments().collect();
    let may_be_object = |argument: Node<'t>| typing::may_be_object(router.cx.scopes, argument);
    site.object = match arguments[..] {
        [only] if only == site.at.value && !method.text().contains("Weak") => None,
        [object, last] if last == site.at.value && may_be_object(object) && (takes_owner || object.is(Kind::This)) => {
            Some(object)
        }
        [object, last] if last == site.at.value && may_be_object(object) => {
            let weak = format!("{verb}WeakLambda");
            let help = format!("to run the lambda only while `{}` is alive, call `{weak}`", object.compact_text());
            let error = Diagnostic::new(
                Code::UnsupportedUse,
                object.span(),
                format!("`{}` does not take an owner", method.text()),
                help,
            );
            return Err(
                error.with_fix(Fix::suggestion(format!("Call `{weak}`"), [TextEdit::replace(method.span(), weak)]))
            );
        }
        _ => {
            let takes = if takes_owner { "an owner and one lambda" } else { "one lambda and nothing else" };
            let message = format!("`{}` takes {takes}", method.text());
            let help = format!(
                "write `{verb}Lambda([...](...) {{ ... }})`, or `{verb}WeakLambda(Owner, [...](...) {{ ... }})`"
            );
            return Err(Diagnostic::new(Code::UnsupportedUse, method.span(), message, help));
        }
    };
    let delegate = receiver_type.and_then(|ty| ty.delegate());
    site.at.delegate = delegate.map(Member::from);
    if let Some(delegate) = delegate
        && (delegate.delegate_kind() == Some(DelegateKind::Event)) != adds
    {
        let (kind, other_verb) = if adds { ("a delegate", "Bind") } else { ("an event", "Add") };
        let right = method.text().replacen(verb, other_verb, 1);
        let message = format!("`{}` is {kind}, which has no `{}`", delegate.name, method.text());
        let error = Diagnostic::new(Code::UnsupportedUse, method.span(), message, format!("call `{right}`"));
        return Err(
            error.with_fix(Fix::suggestion(format!("Call `{right}`"), [TextEdit::replace(method.span(), right)]))
        );
    }
    site.delivery = Delivery::Pair;
    site.at.label = last_name(receiver);
    let handle = handle_statement(site, call.node, adds)?;
    check_handle_type(router, site, handle)?;
    site.binder = Some(Binder { call: call.node, receiver, method, adds, handle });
    Ok(true)
}

/// `AddUFunction` gives no value, so a handle takes statements of its own, and only a statement can make room.
fn handle_statement<'t>(site: &Site<'t>, call: Node<'t>, adds: bool) -> Result<Option<Node<'t>>, Diagnostic> {
    let Some(parent) = call.parent() else { return Ok(None) };
    if parent.is(Kind::ExpressionStatement) || (parent.is(Kind::ForStatement) && call.role() != Field::Condition) {
        return Ok(None);
    }
    let refuse = |message: &str, help: &str| Err(Diagnostic::new(Code::MisusedHandle, site.at.head, message, help));
    if !adds {
        return refuse(
            "binding a delegate does not return a handle",
            "a delegate holds only one function; call `Clear()` to unbind it",
        );
    }
    let statement = match parent.kind() {
        Kind::ReturnStatement => Some(parent),
        Kind::Declarator => match VariableDeclaration::around(parent) {
            Some(declaration) if declaration.declarators().count() == 1 => Some(declaration.node),
            _ => None,
        },
        Kind::AssignmentExpression
            if call.role() == Field::Right && text_of(Assignment::of(parent).and_then(Assignment::operator)) == "=" =>
        {
            parent.parent_if(Kind::ExpressionStatement)
        }
        _ => None,
    };
    let Some(statement) = statement.filter(|statement| statement.role() != Field::Initializer) else {
        return refuse(
            "a lambda's handle cannot be used inside a larger expression",
            "store the handle first, as in `UObject Handle = Event.AddLambda(...);`",
        );
    };
    Ok(Some(statement))
}

fn check_handle_type<'t>(
    router: &Router<'_, 't>,
    site: &Site<'t>,
    statement: Option<Node<'t>>,
) -> Result<(), Diagnostic> {
    let Some(statement) = statement else { return Ok(()) };
    let stated = VariableDeclaration::of(statement).and_then(VariableDeclaration::ty);
    let (ty, span) = match (stated, statement.parts().next().and_then(Assignment::of)) {
        (Some(stated), _) => (router.cx.stated(Some(stated)), stated.span()),
        (_, Some(assignment)) if statement.is(Kind::ExpressionStatement) => {
            (assignment.left().and_then(|left| router.types.of(left)), assignment.left().unwrap_or(statement).span())
        }
        _ => (router.result_at(site.at.frame), site.at.head),
    };
    // The engine's pointer templates take an object too.
    let can_hold =
        |ty: &Type<'t>| ty.arguments().first().filter(|_| !ty.is_named("TArray")).unwrap_or(ty).is_named("UObject");
    let Some(ty) = ty.filter(|ty| !can_hold(ty)) else { return Ok(()) };
    let error = Diagnostic::new(
        Code::MisusedHandle,
        span,
        "a lambda's handle is a `UObject`",
        format!(
            "declare the handle as `UObject`, not as `{}`; `Event.RemoveLambda(Handle)` then removes the lambda",
            ty.bare()
        ),
    );
    let Some(stated) = stated else { return Err(error) };
    let fix = Fix::suggestion("Declare the handle as `UObject`", [TextEdit::replace(stated.span(), "UObject")]);
    // `FDelegateHandle` is what C++ calls the same thing. With any other type, something else may have been meant.
    Err(error.with_fix(fix.safe_if(stated.text() == "FDelegateHandle")))
}
