//! A lambda that is given to a method that its receiver is known not to have.
//!
//! ```angelscript
//! OnRung.AddLamda([] { ... });                       // did you mean `AddLambda`?
//! Ages.Any([](int Age) { return Age > 60; });        // did you mean `AnyOf`?
//! ```

use super::algorithms::{AlgorithmKind, Container};
use super::typing::{Overload, Types};
use super::uses::Argument;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::Type;
use crate::syntax::ast::{Call, Member, View};
use crate::syntax::{Kind, Node};

pub(super) fn check<'t>(types: &Types<'_, 't>, argument: Argument<'t>) -> Result<(), Diagnostic> {
    let Some(name) = Call::of(argument.call).and_then(Call::method).and_then(Member::member) else { return Ok(()) };
    let call = types.resolve_call(argument.call);
    if !call.candidates.is_empty() || !name.is(Kind::MemberIdentifier) {
        return Ok(());
    }
    let Some(receiver) = call.receiver.and_then(|receiver| types.of(receiver)) else { return Ok(()) };
    // `this, lambda` says that the callee takes a pair, and a studio's C++ may add such a method to every object.
    let states_pair = call.arguments.windows(2).any(|two| two[0].is(Kind::This) && two[1] == argument.node);
    let has_engine_base = types.cx.is_handle(&receiver) && !receiver.is_explicit_handle();
    if (states_pair && has_engine_base) || !lacks(types, &receiver, name.text()) {
        return Ok(());
    }

    let wanted = name.text();
    let own_words = types.cx.lambda_methods(&receiver);
    if let Some(word) = own_words.iter().find(|word| word.name == wanted) {
        let message = format!("`{wanted}` takes one lambda and nothing else");
        return Err(Diagnostic::new(Code::UnsupportedUse, name.span(), message, format!("write `{}`", word.form)));
    }
    if let Some(container) = types.cx.rules().container(&receiver).filter(|&container| container == Container::Set)
        && wanted.contains("Sort")
    {
        let message = format!("a {} cannot be sorted", container.noun());
        return Err(Diagnostic::new(Code::NoSuchMethod, name.span(), message, container.array_help()));
    }
    let mut methods: Vec<_> = own_words.iter().map(|word| word.name).collect();
    methods.extend(declared_callback_methods(types, &receiver));
    Err(error(types, &receiver, name, &methods))
}

/// `methods` are those of the receiver that do take a lambda.
pub(super) fn error(types: &Types<'_, '_>, receiver: &Type<'_>, name: Node<'_>, methods: &[&str]) -> Diagnostic {
    let wanted = name.text();
    let message = format!("`{}` has no method `{wanted}` that takes a lambda", receiver.bare());
    let way_out = types.cx.file.language.missing_method_help;
    let Some((nearest, is_close)) = nearest(wanted, methods) else {
        return Diagnostic::new(Code::NoSuchMethod, name.span(), message, way_out);
    };
    let help = if is_close {
        format!("did you mean `{nearest}`? If not, {way_out}")
    } else {
        format!("call `{nearest}`, which has the most similar name, or {way_out}")
    };
    let fix = is_close.then(|| Fix::suggestion(format!("Call `{nearest}`"), [TextEdit::replace(name.span(), nearest)]));
    Diagnostic::new(Code::NoSuchMethod, name.span(), message, help).with_fix(fix)
}

/// Whether all the methods of a type that could take a lambda are declared, and none has this name.
pub(super) fn lacks<'t>(types: &Types<'_, 't>, receiver: &Type<'t>, name: &str) -> bool {
    let ancestors = types.cx.ancestors(receiver);
    let is_known = |ty: &Type<'t>| {
        let is_script_class =
            ty.declaration().is_some_and(|symbol| symbol.is_from_script() && symbol.class().is_some());
        (is_script_class && !ty.is_mixin()) || types.cx.rules().declares_all_callbacks_of(ty)
    };
    ancestors.undeclared.is_none()
        && ancestors.declared.iter().all(is_known)
        && types.callees.method(receiver, name).overloads.is_empty()
        // A field or a property may hold something that can be called.
        && types.names.members_for(receiver, name).is_some_and(|members| members.is_empty())
}

fn declared_callback_methods<'t>(types: &Types<'_, 't>, receiver: &Type<'t>) -> Vec<&'t str> {
    let mut names = Vec::new();
    for member in types.cx.file.symbols.all_members(&types.cx.ancestors(receiver)) {
        let item = member.symbol.item;
        if item.is_function() && Overload::of(member).is_some_and(|method| types.callees.takes_callback(&method)) {
            names.push(item.name.as_str());
        }
    }
    names
}

/// The method that is most like `wanted`, and whether it is close enough to be what was meant.
fn nearest<'m>(wanted: &str, methods: &[&'m str]) -> Option<(&'m str, bool)> {
    const MOST_SLIPS: usize = 2;
    let is_synonym = |method: &str| AlgorithmKind::named(method).is_some_and(|kind| kind.synonyms().contains(&wanted));
    if let Some(method) = methods.iter().find(|method| is_synonym(method)) {
        return Some((method, true));
    }
    let wanted = wanted.to_ascii_lowercase();
    let distances = methods.iter().map(|&method| (strsim::osa_distance(&wanted, &method.to_ascii_lowercase()), method));
    let (distance, method) = distances.min()?;
    Some((method, distance <= MOST_SLIPS))
}
