//! Captures that copy an object. Such a copy is exactly what `T Copy = Value;` makes.
//!
//! ```text
//! Door door;                 class Closure {
//! [door] { ... }                 Door door = asl_value0;
//!                                Closure(Door& asl_value0) {}
//!                            }
//! ```
//!
//! The compiler chooses between the copy constructor and an assignment to a default object, and it goes by the type of
//! the value. So the generated parameter has that type, and is a reference or a handle, which copies nothing itself.

use rustc_hash::FxHashMap;

use crate::analysis::captures::{Boxed, Boxes, Capture, CaptureMode, CaptureType, fixes};
use crate::analysis::context::Context;
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, Variable, VariableId};
use crate::analysis::typing::{CalleeKind, Types};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::symbols::{Origin, Parameter, Reference, Signature, Symbol, Type, WrittenType, accepts};
use crate::syntax::{Kind, Node};

/// Checks each copy of a script object, and returns the type of the parameter that passes its original.
///
/// A closure's constructor makes the copies. A capture that has to wait for an initializer is assigned afterwards, so an
/// object in that position gets a box, whose constructor makes the copy.
pub(super) fn plan<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambdas: &mut DraftLambdas,
    boxes: &mut Boxes,
    diagnostics: &mut Vec<Diagnostic>,
) -> FxHashMap<VariableId, WrittenType> {
    let mut parameters = FxHashMap::default();
    for (lambda_id, lambda) in lambdas.iter_mut_enumerated() {
        let mut has_effects_so_far = false;
        for (index, capture) in lambda.captures.iter_mut().enumerate() {
            let id = capture.variable;
            if let Some(copy) = ScriptCopy::of(cx, types, lambda_id, capture) {
                diagnostics.extend(copy.check());
                parameters.extend(copy.parameter().map(|ty| (id, ty)));
                // The copy runs the class's constructor.
                capture.may_have_effects = true;
            }
            has_effects_so_far |= capture.may_have_effects;
            if has_effects_so_far && index > 0 && needs_construction(types, capture) {
                boxes.entry(id).or_insert_with(|| Boxed { ty: capture.ty.clone(), owner: id });
            }
        }
    }
    parameters
}

/// Whether a capture is a copy that may differ from a default object that is assigned to.
fn needs_construction(types: &Types<'_, '_>, capture: &Capture) -> bool {
    let CaptureType::Value(written) = &capture.ty else { return false };
    if capture.mode != CaptureMode::Copy || !written.suffixes.is_empty() {
        return false;
    }
    let Some(ty) = types.of_variable(capture.variable) else { return true };
    match ty.declaration() {
        Some(symbol) => symbol.class().is_some() && symbol.origin() != Origin::BuiltIn,
        None => ty.primitive().is_none(),
    }
}

pub(super) fn script_class<'t>(ty: &Type<'t>) -> Option<Symbol<'t>> {
    ty.declaration().filter(|symbol| symbol.is_from_script() && symbol.class().is_some())
}

/// A capture that copies an object of a script class.
struct ScriptCopy<'a, 'c, 't> {
    cx: &'a Context<'c, 't>,
    types: &'a Types<'c, 't>,
    lambda: LambdaId,
    variable: &'c Variable<'t>,
    ty: WrittenType,
    class: Symbol<'t>,
}

impl<'a, 'c, 't> ScriptCopy<'a, 'c, 't> {
    fn of(cx: &'a Context<'c, 't>, types: &'a Types<'c, 't>, lambda: LambdaId, capture: &Capture) -> Option<Self> {
        let CaptureType::Value(ty) = &capture.ty else { return None };
        if capture.mode != CaptureMode::Copy || !ty.suffixes.is_empty() {
            return None;
        }
        let class = script_class(&types.of_variable(capture.variable)?)?;
        Some(Self { cx, types, lambda, variable: &cx.scopes.variables[capture.variable], ty: ty.clone(), class })
    }

    /// The type of the value that is copied, if it is known and can be written.
    fn original(&self) -> Option<Type<'t>> {
        let types = self.types;
        let mut ty = match (&self.variable.capture, self.variable.sources()) {
            (Some(CaptureOrigin::Initializer(value)), _) => self.type_of_initializer(*value)?,
            (_, []) => types.names.of_outside_name(self.variable.name)?,
            (_, [source]) => types.of_variable(*source)?,
            _ => return None,
        };
        ty.is_const |= self.variable.sources().iter().any(|&source| types.is_read_only(source));
        if ty.is_mixin() { None } else { Some(ty) }
    }

    fn type_of_initializer(&self, value: Node<'t>) -> Option<Type<'t>> {
        let mut ty = self.types.of(value)?;
        ty.is_const |= self.types.is_const_value(value);
        // The compiler reads `Door(1)` as a conversion, which gives an object. `Door()` and `Door(1, 2)` give a handle.
        let value = value.without_parentheses();
        if value.is(Kind::CallExpression)
            && script_class(&ty).is_some_and(|class| has_default_constructor(self.cx, class))
        {
            let call = self.types.resolve_call(value);
            if matches!(call.kind, CalleeKind::Constructor(_)) && call.arguments.len() != 1 {
                return Some(ty.into_handle());
            }
        }
        Some(ty)
    }

    fn parameter(&self) -> Option<WrittenType> {
        let original = self.original()?;
        let mut written = self.cx.spell(&original).into_variable(true);
        if original.is_explicit_handle() {
            return Some(written);
        }
        if script_class(&original).is_some() {
            written.reference = Some(Reference::InOut);
        } else {
            written.is_const = true;
            written.reference = Some(Reference::In);
        }
        Some(written)
    }

    /// A copy constructor is used only for an object of the very class, and never for a handle.
    fn uses_copy_constructor(&self) -> bool {
        let mut is_const = false;
        if let Some(original) = self.original() {
            let is_same_class = original.declaration().is_some_and(|class| class.path() == self.class.path());
            if !is_same_class || original.is_explicit_handle() {
                return false;
            }
            is_const = original.is_const;
        }
        constructors(self.cx, self.class).iter().any(|constructor| {
            let Some(parameter) = copied_parameter(&constructor.parameters, self.class) else { return false };
            let may_change =
                !parameter.is_const && matches!(parameter.reference, Some(Reference::Plain | Reference::InOut));
            !(is_const && may_change)
        })
    }

    /// Whether the lambda stands in a constructor or an `opAssign` that the copy runs.
    fn is_recursive(&self) -> bool {
        let place = self.cx.place;
        let Some(function) = place.syntax() else { return false };
        if self.cx.own_class().is_none_or(|own| own.path() != self.class.path()) {
            return false;
        }
        let parameters: Vec<_> = function.parameters().map(Parameter::of).collect();
        let takes_own_class = copied_parameter(&parameters, self.class).is_some();
        if self.uses_copy_constructor() {
            place.is_constructor() && takes_own_class
        } else if place.is_constructor() {
            accepts(&parameters, 0)
        } else {
            place.name() == "opAssign" && takes_own_class
        }
    }

    /// `const T&in` is how values are passed, so it counts only where this file shows a subclass.
    fn may_drop_subclass(&self) -> bool {
        let original = self.cx.scopes.written_type(self.variable.sources());
        match original.and_then(|original| original.reference) {
            Some(Reference::Plain | Reference::InOut) => true,
            Some(Reference::In) => self.cx.file.symbols.has_subclass(self.class),
            Some(Reference::Out) | None => false,
        }
    }

    /// Whether the original is itself a captured copy, which has been checked.
    fn is_copy_of_copy(&self) -> bool {
        self.variable.sources().iter().any(|&id| {
            let source = &self.cx.scopes.variables[id];
            let is_object = self.types.of_variable(id).is_some_and(|ty| !ty.is_explicit_handle());
            source.capture.is_some() && !source.is_reference() && is_object
        })
    }

    fn check(&self) -> Option<Diagnostic> {
        if self.is_copy_of_copy() {
            return None;
        }
        let name = self.variable.name;
        let ty = &self.ty;
        if self.class.class()?.is_abstract {
            let message = format!("`{name}` cannot be copied, because `{ty}` is abstract");
            return Some(self.diagnostic(Code::UnsupportedUse, message, ""));
        }
        if !self.uses_copy_constructor() && !has_default_constructor(self.cx, self.class) {
            let message = format!(
                "`{name}` cannot be copied, because `{ty}` has no default constructor and no matching copy constructor"
            );
            return Some(self.diagnostic(Code::UnsupportedUse, message, ", or add a constructor"));
        }
        if self.is_recursive() {
            let message = format!("copying `{name}` calls this function again, so the recursion never ends");
            return Some(self.diagnostic(Code::UnsupportedUse, message, ""));
        }
        if self.variable.stated_type().is_none() && self.may_drop_subclass() {
            let message =
                format!("`{name}` is a reference, and its copy is only a `{ty}` even if `{name}` refers to a subclass");
            return Some(self.diagnostic(
                Code::InexactCopy,
                message,
                &format!(", or write `[{ty} {name}]` to copy it"),
            ));
        }
        None
    }

    /// A diagnostic whose help and fix capture a handle instead. `otherwise` ends the help.
    fn diagnostic(&self, code: Code, message: String, otherwise: &str) -> Diagnostic {
        let name = self.variable.name;
        let entry = self.variable.declaration;
        let is_const = self.original().is_some_and(|original| original.is_const);
        let handle = WrittenType { is_const, ..self.ty.clone().into_handle() };
        let edit = match self.variable.stated_type() {
            Some(stated) => TextEdit::replace(stated.span(), handle.to_string()),
            None if self.variable.is_implicit_capture() => {
                fixes::addition(self.cx.scopes.lambdas[self.lambda].syntax.capture_list, &format!("{handle} {name}"))
            }
            None => TextEdit::replace(entry.span(), format!("{handle} {}", entry.text())),
        };
        let help = format!("share the object with `[{handle} {name}]`{otherwise}");
        let fix = Fix::suggestion(format!("Capture `{name}` as a handle"), [edit]);
        Diagnostic::new(code, entry.span(), message, help).with_fix(fix)
    }
}

fn constructors<'t>(cx: &Context<'_, 't>, class: Symbol<'t>) -> Vec<&'t Signature> {
    let namesakes = cx.file.symbols.own_members(class, &class.name);
    namesakes.iter().filter_map(|member| member.item.signature()).collect()
}

/// The type of the first parameter, if a function can be called with just an object of `class`.
fn copied_parameter<'p>(parameters: &'p [Parameter], class: Symbol<'_>) -> Option<&'p WrittenType> {
    let first = &parameters.first()?.ty;
    let is_own_class = first.unqualified_name() == class.name && first.suffixes.is_empty();
    if is_own_class && accepts(parameters, 1) { Some(first) } else { None }
}

pub(super) fn has_default_constructor<'t>(cx: &Context<'_, 't>, class: Symbol<'t>) -> bool {
    let constructors = constructors(cx, class);
    constructors.is_empty() || constructors.iter().any(|constructor| accepts(&constructor.parameters, 0))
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
