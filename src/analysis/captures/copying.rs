//! Script objects of plain AngelScript whose copy is not what it seems. A closure makes a default object and assigns to it.

use super::{Capture, CaptureType, Checker, fixes};
use crate::analysis::scopes::LambdaId;
use crate::analysis::symbols::{Item, Reference, Signature, Type};
use crate::diagnostic::{Code, Diagnostic, Fix, TextEdit};
use crate::syntax::Field;

impl Checker<'_, '_> {
    pub(super) fn check_copy(&self, lambda: LambdaId, capture: &Capture) -> Option<Diagnostic> {
        let variable = self.variable(capture.variable);
        let CaptureType::Value(ty) = &capture.ty else { return None };
        let is_copy_of_copy = variable.sources().iter().any(|&source| self.variable(source).capture.is_some());
        if self.cx.is_unreal() || !ty.suffixes.is_empty() || ty.is_primitive() || is_copy_of_copy {
            return None;
        }
        let symbols = self.cx.file.symbols;
        let item = symbols.declaration(&self.cx.resolve(ty)).filter(|item| item.class().is_some())?;
        let constructors: Vec<_> =
            symbols.members(&item, &item.name).iter().filter_map(|member| member.signature()).collect();
        let copies = |constructor: &&Signature| match &constructor.parameters[..] {
            [only] => only.ty.unqualified_name() == item.name && only.ty.suffixes.is_empty(),
            _ => false,
        };
        let original = self.written_type(variable.sources()).unwrap_or_default();
        let (name, entry) = (variable.name, variable.declaration);
        let is_stated = self.types.stated(capture.variable).is_some();

        let has_default = constructors.is_empty() || constructors.iter().any(|constructor| constructor.accepts(0));
        let message = if !has_default {
            format!("`{name}` cannot be copied, as `{ty}` has no default constructor")
        } else if is_stated {
            return None;
        } else if self.may_be_derived(&original, &item) {
            format!("`{name}` is a reference, and its copy is a plain `{ty}` even if it refers to a subclass")
        } else if constructors.iter().any(copies) && symbols.members(&item, "opAssign").is_empty() {
            format!("`{name}` is copied by assignment, which skips the copy constructor of `{ty}`")
        } else {
            return None;
        };

        let handle = format!("{}{ty}@", if original.is_const { "const " } else { "" });
        let edit = match entry.field(Field::Type).filter(|_| is_stated) {
            Some(stated) => TextEdit::replace(stated.span(), handle.clone()),
            None if variable.is_implicit_capture() => {
                fixes::addition(self.cx.scopes.lambdas[lambda].syntax.capture_list, &format!("{handle} {name}"))
            }
            None => TextEdit::replace(entry.span(), format!("{handle} {}", entry.text())),
        };
        let otherwise = if has_default { format!("write `[{ty} {name}]` to copy it") } else { "add one".to_owned() };
        let help = format!("share the object with `[{handle} {name}]`, or {otherwise}");
        let fix = Fix::suggestion(format!("Capture `{name}` as a handle"), [edit]);
        Some(Diagnostic::new(Code::InexactCopy, entry.span(), message, help).with_fix(fix))
    }

    /// `const T&in` is how values are passed, so it counts only where this file shows a subclass.
    fn may_be_derived(&self, original: &Type, class: &Item) -> bool {
        match original.reference {
            Some(Reference::Plain | Reference::InOut) => true,
            Some(Reference::In) => self.cx.file.symbols.has_subclass(class),
            Some(Reference::Out) | None => false,
        }
    }
}
