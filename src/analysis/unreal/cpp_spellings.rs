//! C++'s ways to unbind, test and call, which the engine's compiler refuses.
//!
//! ```angelscript
//! OnHit.Remove(Handle);     // OnHit.RemoveLambda(Handle);
//! Done = nullptr;           // Done.Clear();
//! if (Found) { ... }        // if (Found.IsSet()) { ... }
//! ```

use super::site::Site;
use crate::analysis::algorithms::Outcome;
use crate::analysis::typing::{Overload, Types};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{DelegateKind, Symbol, Type};
use crate::syntax::ast::{Assignment, Binary, Call, Declarator, Member, Unary, View, text_of};
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

/// What is wrong with the code around a value, if the value is a delegate, an event or a lambda's handle.
pub(crate) fn check_callback<'t>(types: &Types<'_, 't>, value: Node<'t>) -> Option<Diagnostic> {
    let ty = types.of(value)?;
    if let Some(call) = value.with_parentheses().parent().and_then(Call::of_callee) {
        return check_method(types, &ty, call);
    }
    let delegate = ty.delegate()?;
    check_test(value, &ty, "IsBound")
        .or_else(|| check_assignment(value, &ty))
        .or_else(|| check_call(types, value, delegate))
}

/// In a function with an algorithm that may give a `TOptional`, reports each that is used as a pointer.
pub(super) fn check_optionals<'t>(types: &Types<'_, 't>, sites: &[Site<'t>], diagnostics: &mut Vec<Diagnostic>) {
    let algorithms = sites.iter().filter_map(|site| site.at.algorithm.as_ref());
    let mut values: Vec<_> = algorithms
        .filter(|algorithm| {
            algorithm.kind.outcome() == Outcome::ElementIfAny && !types.cx.is_handle(&algorithm.element)
        })
        .map(|algorithm| algorithm.call.node)
        .collect();
    if values.is_empty() {
        return;
    }
    for &result in &values {
        let declarator = Declarator::around(result.with_parentheses()).map(|declarator| declarator.node);
        let variable = types.cx.scopes.variables.iter().find(|variable| Some(variable.declaration) == declarator);
        for &value in variable.map_or(&[result][..], |variable| &variable.uses) {
            diagnostics.extend(check_found_element(types, value));
        }
    }
    values.extend(types.cx.scopes.variables.iter().flat_map(|variable| &variable.uses));
    for value in values {
        // An optional handle can be compared with `nullptr`.
        if test_around(value).is_some()
            && let Some(ty) = types.of(value).filter(|ty| ty.is_named("TOptional"))
            && !ty.arguments().iter().any(|held| types.cx.is_handle(held))
        {
            diagnostics.extend(check_test(value, &ty, "IsSet"));
        }
    }
}

/// In C++ the value would point into the array. Here it is a `TOptional` with a copy of the element.
fn check_found_element<'t>(types: &Types<'_, 't>, value: Node<'t>) -> Option<Diagnostic> {
    const CHANGE_IN_PLACE: &str = "to change the element in the array, find its index with `IndexOfByPredicate`";
    let access =
        Member::around(value.with_parentheses()).filter(|access| access.object() == Some(value.with_parentheses()))?;
    let (name, ty) = (access.member()?, types.of(value)?);
    let element = ty.arguments().first().filter(|_| ty.is_named("TOptional"))?;
    if matches!(name.text(), "GetValue" | "Value") {
        let copy = Call::of_callee(access.node).map_or(access.node, |call| call.node);
        if !is_written(types, copy) {
            return None;
        }
        let message = "this changes only a copy of the element that the algorithm found";
        return Some(Diagnostic::new(Code::LostChange, copy.span(), message, CHANGE_IN_PLACE));
    }
    let is_of_optional = matches!(name.text(), "IsSet" | "Get" | "Set" | "Reset");
    if is_of_optional || types.names.members_for(element, name.text()).is_none_or(|members| members.is_empty()) {
        return None;
    }
    let message = format!("a `{}` is not a pointer, so it has no `{}`", ty.bare(), name.text());
    if is_written(types, access.node) {
        let help = format!("it holds a copy of the element; {CHANGE_IN_PLACE}");
        return Some(Diagnostic::new(Code::CppSpelling, name.span(), message, help));
    }
    let fix = Fix::suggestion("Call `GetValue`", [TextEdit::insert(name.start(), "GetValue().")]);
    Some(Diagnostic::new(Code::CppSpelling, name.span(), message, "call `GetValue()` first").with_fix(fix))
}

/// Whether a value, or a part of it, is assigned. What a handle refers to is no part.
fn is_written<'t>(types: &Types<'_, 't>, value: Node<'t>) -> bool {
    let mut part = value;
    while let Some(inner) = part.parent().filter(|inner| inner.start() == part.start())
        && matches!(inner.kind(), Kind::MemberExpression | Kind::IndexExpression)
    {
        if types.of(part).is_none_or(|ty| types.cx.is_handle(&ty)) {
            return false;
        }
        part = inner;
    }
    part.parent_if(Kind::UpdateExpression).is_some()
        || Assignment::around(part).and_then(Assignment::left) == Some(part)
}

fn check_method<'t>(types: &Types<'_, 't>, ty: &Type<'t>, call: Call<'t>) -> Option<Diagnostic> {
    let access = call.method()?;
    let method = access.member()?;
    let arguments: Vec<_> = call.arguments().collect();
    // A mixin may add the method, and a lambda among the arguments has been reported.
    if !types.callees.method(ty, method.text()).overloads.is_empty()
        || arguments.iter().any(|&argument| types.cx.scopes.lambda_value(argument).is_some())
    {
        return None;
    }
    let Some(delegate) = ty.delegate() else {
        return if ty.is_named("UObject") && arguments.is_empty() { check_handle(call, access) } else { None };
    };
    let is_event = delegate.delegate_kind() == Some(DelegateKind::Event);
    let right = match (method.text(), arguments.len()) {
        ("Remove", 1) if is_event => "RemoveLambda",
        ("RemoveAll", 1) if is_event => "UnbindObject",
        ("Unbind" | "Reset", 0) => "Clear",
        ("IsValid" | "IsSet", 0) => "IsBound",
        _ => return None,
    };
    let parentheses = if arguments.is_empty() { "()" } else { "" };
    let message = format!("`{}` has no `{}{parentheses}`", ty.bare(), method.text());
    let fix = Fix::suggestion(format!("Call `{right}`"), [TextEdit::replace(method.span(), right)]);
    Some(Diagnostic::new(Code::CppSpelling, method.span(), message, format!("call `{right}`")).with_fix(fix))
}

fn check_handle(call: Call<'_>, access: Member<'_>) -> Option<Diagnostic> {
    let handle = access.object()?.compact_text();
    let method = text_of(access.member());
    let (whole, right) = match (method, negation_around(call.node)) {
        ("Reset", _) => (call.node, format!("{handle} = nullptr")),
        ("IsValid", Some(negation)) => (negation, format!("{handle} == nullptr")),
        ("IsValid", None) => (call.node, format!("{handle} != nullptr")),
        _ => return None,
    };
    let is_operand = Binary::around(whole).is_some() || Unary::around(whole).is_some();
    let right = if is_operand && !is_condition(whole) { format!("({right})") } else { right };
    Some(replacement(whole.span(), format!("a lambda's handle is a `UObject`, which has no `{method}()`"), &right))
}

/// `method` is what tells whether the value is there.
fn check_test(value: Node<'_>, ty: &Type<'_>, method: &str) -> Option<Diagnostic> {
    let (whole, is_negated) = test_around(value)?;
    let message = format!("a `{}` is not a pointer, so it cannot be tested like a pointer", ty.bare());
    // The value may hold a lambda, so the fix leaves its text alone.
    let mut edits = vec![TextEdit::replace(Span::new(value.end(), whole.end()), format!(".{method}()"))];
    if is_negated || whole.start() < value.start() {
        edits.push(TextEdit::replace(Span::new(whole.start(), value.start()), if is_negated { "!" } else { "" }));
    }
    let error = Diagnostic::new(Code::CppSpelling, whole.span(), message, format!("call `{method}()`"));
    Some(error.with_fix(Fix::suggestion(format!("Call `{method}`"), edits)))
}

/// The expression that tests a value as a pointer, and whether it holds for a null one.
fn test_around(value: Node<'_>) -> Option<(Node<'_>, bool)> {
    if is_condition(value) {
        return Some((value, false));
    }
    let comparison = Binary::around(value.with_parentheses())?;
    if !comparison.node.parts().any(|operand| operand.is(Kind::NullLiteral)) {
        return None;
    }
    match text_of(comparison.operator()) {
        "==" => Some((comparison.node, true)),
        "!=" => Some((comparison.node, false)),
        _ => None,
    }
}

/// Whether a `bool` has to stand there.
fn is_condition(value: Node<'_>) -> bool {
    let whole = value.with_parentheses();
    whole.role() == Field::Condition
        || negation_around(whole).is_some()
        || Binary::around(whole).is_some_and(|binary| matches!(text_of(binary.operator()), "&&" | "||"))
}

fn negation_around(value: Node<'_>) -> Option<Node<'_>> {
    let unary = Unary::around(value)?;
    (text_of(unary.operator()) == "!").then_some(unary.node)
}

fn check_assignment(value: Node<'_>, ty: &Type<'_>) -> Option<Diagnostic> {
    let assignment = Assignment::around(value).filter(|assignment| assignment.left() == Some(value))?;
    if !assignment.node.parts().last()?.is(Kind::NullLiteral) {
        return None;
    }
    let message = format!("a `{}` is not a pointer, so it cannot be `nullptr`", ty.bare());
    Some(replacement(assignment.node.span(), message, &format!("{}.Clear()", value.text())))
}

fn check_call<'t>(types: &Types<'_, 't>, value: Node<'t>, delegate: Symbol<'t>) -> Option<Diagnostic> {
    let callee = value.with_parentheses();
    let call = types.resolve_call(Call::of_callee(callee)?.node);
    let calls_namesake = call.overloads().filter_map(Overload::member).any(|member| member.symbol.is_function());
    if delegate.is_owning_delegate() || calls_namesake {
        return None;
    }
    let method = if delegate.delegate_kind() == Some(DelegateKind::Event) { "Broadcast" } else { "Execute" };
    let message =
        format!("only an owning delegate can be called like a function, and `{}` is not owning", delegate.name);
    let fix = Fix::suggestion(format!("Call `{method}`"), [TextEdit::insert(callee.end(), format!(".{method}"))]);
    Some(Diagnostic::new(Code::CppSpelling, callee.span(), message, format!("call `{method}`")).with_fix(fix))
}

fn replacement(wrong: Span, message: String, right: &str) -> Diagnostic {
    let fix = Fix::suggestion(format!("Write `{right}`"), [TextEdit::replace(wrong, right)]);
    Diagnostic::new(Code::CppSpelling, wrong, message, format!("write `{right}`")).with_fix(fix)
}
