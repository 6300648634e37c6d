//! Script objects of plain AngelScript whose copy is not what it seems. A closure makes a default object and assigns to it.

use crate::analysis::captures::{Capture, CaptureType, fixes};
use crate::analysis::context::Context;
use crate::analysis::scopes::LambdaId;
use crate::analysis::typing::Types;
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{Reference, Signature, Symbol, WrittenType, accepts};

pub(super) fn check<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambda: LambdaId,
    capture: &Capture,
) -> Option<Diagnostic> {
    let variable = &cx.scopes.variables[capture.variable];
    let CaptureType::Value(ty) = &capture.ty else { return None };
    let is_copy_of_copy = variable.sources().iter().any(|&source| cx.scopes.variables[source].capture.is_some());
    if !ty.suffixes.is_empty() || is_copy_of_copy {
        return None;
    }
    let symbols = cx.file.symbols;
    let item = types.of_variable(capture.variable)?.declaration()?;
    if !item.is_from_script() || item.class().is_none() {
        return None;
    }
    let constructors: Vec<_> =
        symbols.own_members(item, &item.name).iter().filter_map(|member| member.item.signature()).collect();
    let copies = |constructor: &&Signature| match &constructor.parameters[..] {
        [only] => only.ty.unqualified_name() == item.name && only.ty.suffixes.is_empty(),
        _ => false,
    };
    let original = cx.scopes.written_type(variable.sources()).unwrap_or_default();
    let (name, entry) = (variable.name, variable.declaration);
    let stated = variable.stated_type();

    let has_default = has_default_constructor(cx, item);
    let message = if !has_default {
        format!("`{name}` cannot be copied, as `{ty}` has no default constructor")
    } else if !can_be_assigned(cx, item) {
        format!("`{name}` may not be copied, as `{ty}` has no `opAssign` that takes its own class")
    } else if cx.own_class().is_some_and(|own| own.path() == item.path()) && runs_for_each_copy(cx) {
        format!("copying `{name}` runs this very function again, perhaps without end")
    } else if stated.is_some() {
        return None;
    } else if may_be_derived(cx, &original, item) {
        format!("`{name}` is a reference, and its copy is a plain `{ty}` even if it refers to a subclass")
    } else if constructors.iter().any(copies) && symbols.own_members(item, "opAssign").is_empty() {
        format!("`{name}` is copied by assignment, which skips the copy constructor of `{ty}`")
    } else {
        return None;
    };

    let handle = format!("{}{ty}@", if original.is_const { "const " } else { "" });
    let edit = match stated {
        Some(stated) => TextEdit::replace(stated.span(), handle.clone()),
        None if variable.is_implicit_capture() => {
            fixes::addition(cx.scopes.lambdas[lambda].syntax.capture_list, &format!("{handle} {name}"))
        }
        None => TextEdit::replace(entry.span(), format!("{handle} {}", entry.text())),
    };
    let otherwise = if has_default { format!("write `[{ty} {name}]` to copy it") } else { "add one".to_owned() };
    let help = format!("share the object with `[{handle} {name}]`, or {otherwise}");
    let fix = Fix::suggestion(format!("Capture `{name}` as a handle"), [edit]);
    Some(Diagnostic::new(Code::InexactCopy, entry.span(), message, help).with_fix(fix))
}

pub(super) fn has_default_constructor<'t>(cx: &Context<'_, 't>, class: Symbol<'t>) -> bool {
    let namesakes = cx.file.symbols.own_members(class, &class.name);
    let mut constructors = namesakes.iter().filter_map(|member| member.item.signature()).peekable();
    constructors.peek().is_none() || constructors.any(|constructor| accepts(&constructor.parameters, 0))
}

/// Later versions of upstream give a class that has any `opAssign` no other.
pub(super) fn can_be_assigned<'t>(cx: &Context<'_, 't>, class: Symbol<'t>) -> bool {
    let operators = cx.file.symbols.own_members(class, "opAssign");
    let copies = |operator: &Symbol<'t>| {
        let takes_own = |signature: &Signature| matches!(&signature.parameters[..], [only] if only.ty.unqualified_name() == class.name);
        operator.signature().is_some_and(takes_own) && !operator.is_deleted()
    };
    operators.is_empty() || operators.iter().any(copies)
}

fn runs_for_each_copy(cx: &Context<'_, '_>) -> bool {
    let takes_nothing = cx.place.syntax().is_some_and(|function| function.parameters().next().is_none());
    cx.place.name() == "opAssign" || (cx.place.is_constructor() && takes_nothing)
}

/// `const T&in` is how values are passed, so it counts only where this file shows a subclass.
fn may_be_derived(cx: &Context<'_, '_>, original: &WrittenType, class: Symbol<'_>) -> bool {
    match original.reference {
        Some(Reference::Plain | Reference::InOut) => true,
        Some(Reference::In) => cx.file.symbols.has_subclass(class),
        Some(Reference::Out) | None => false,
    }
}
