//! One lambda's funcdef, class and factories, and the expression that uses them.
//!
//! | The lambda | Becomes |
//! | --- | --- |
//! | `[n](int x) { ... }(1)` | `Asl_f(AslMake_f(n), 1)` |
//! | `[n](int x) { ... }` | `AslMake_f(n).asl_handle()` |
//! | The same in a class | `AslMake_f(AslBody_f(this.Asl_f), n).asl_handle()` |
//! | `[](int x) { ... }` | `AslMake_f()`, which returns `@Asl_f` |
//! | The same in a class | `AslFunction_f(this.Asl_f)` |
//! | With `once` | `AslOnce_f(...)` around the function handle |

use super::linkage::Linkage;
use super::templates;
use crate::lower::code::{Code, code, comma_separated, return_keyword};
use crate::lower::creation::{self, Slot};
use crate::lower::names;
use crate::lower::parameters::Forwarding;
use crate::lower::template::Values;
use crate::symbols::WrittenType;

/// The method that gives a function handle of a closure.
pub(super) const HANDLE: &str = "asl_handle";

pub(super) struct Closure<'a> {
    pub stem: &'a str,
    pub linkage: Linkage<'a>,
    pub is_in_class: bool,
    pub is_once: bool,
    pub is_called_on_the_spot: bool,
    /// With none there is no class, and the function handle is that of the lifted function.
    pub has_captures: bool,
    pub slots: Vec<Slot>,
    /// For each slot, the type of the parameter that fills it.
    pub slot_parameters: Vec<WrittenType>,
    pub parameters: Forwarding,
    /// As callers see them, with their names.
    pub named_parameters: Forwarding,
    pub result: &'a WrittenType,
    /// Whether the result is an object of a script class, whose constructor must not run until it is needed.
    pub returns_script_object: bool,
}

impl Closure<'_> {
    /// What replaces a lambda that is called on the spot, and the `(` after it.
    pub fn call(&self, has_arguments: bool) -> Code {
        let lifted = names::lifted_function(self.stem);
        if !self.has_captures {
            return code![lifted, "("];
        }
        let separator = if has_arguments { ", " } else { "" };
        code![lifted, "(", self.object(), separator]
    }

    /// The expression that makes the lambda's function handle.
    pub fn function_handle(&self) -> Code {
        let handle = if self.has_captures {
            code![self.object(), ".", HANDLE, "()"]
        } else if self.is_in_class {
            self.delegate(names::plain::funcdef(self.stem))
        } else {
            code![self.linkage.qualified(names::factory(self.stem)), "()"]
        };
        if !self.is_once {
            return handle;
        }
        code![self.linkage.qualified(names::plain::once_factory(self.stem)), "(", handle, ")"]
    }

    /// The lifted method, bound to `this`.
    fn delegate(&self, funcdef: String) -> Code {
        code![self.linkage.qualified(funcdef), "(this.", names::lifted_function(self.stem), ")"]
    }

    fn holds_delegate(&self) -> bool {
        self.is_in_class && !self.is_called_on_the_spot
    }

    /// The expression that makes the closure.
    fn object(&self) -> Code {
        let mut leading = Vec::new();
        if self.holds_delegate() {
            leading.push(self.delegate(names::plain::body_funcdef(self.stem)));
        }
        let factory = self.linkage.qualified(names::factory(self.stem));
        let setter = |index| self.linkage.qualified(names::setter(self.stem, index));
        creation::expression(&factory, setter, leading, &self.slots)
    }

    pub fn declarations(&self) -> Code {
        if self.is_called_on_the_spot && !self.has_captures {
            return Code::new();
        }
        let template = if self.is_called_on_the_spot { "called_on_the_spot" } else { "function_handle" };
        let values = self
            .linkage
            .values()
            .flag("is_in_class", self.is_in_class)
            .flag("is_once", self.is_once)
            .flag("has_captures", self.has_captures)
            .with("class", names::plain::closure_class(self.stem))
            .with("funcdef", names::plain::funcdef(self.stem))
            .with("body_funcdef", names::plain::body_funcdef(self.stem))
            .with("factory", names::factory(self.stem))
            .with("lifted", names::lifted_function(self.stem))
            .with("once_class", names::plain::once_class(self.stem))
            .with("once_factory", names::plain::once_factory(self.stem));
        templates::fill(template, &self.with_captures(self.with_signature(values)))
    }

    fn with_signature(&self, values: Values) -> Values {
        let parameters = code![self.parameters.declarations().join(", ")];
        let closure_parameter = code![names::plain::closure_class(self.stem), "@"];
        let later_result = if self.result.is_void() {
            "nothing"
        } else if self.returns_script_object {
            "object"
        } else {
            "zero"
        };
        // A field cannot be `const`, though the object behind a handle can.
        let result_variable = self.result.clone().into_variable(self.result.is_explicit_handle());
        values
            .with("parameters", &parameters)
            .with("arguments", self.parameters.arguments())
            .with("named_parameters", self.named_parameters.declarations().join(", "))
            .with("body_parameters", comma_separated([closure_parameter, parameters]))
            .with("body_arguments", comma_separated([code!["this"], self.parameters.arguments()]))
            .with("result", self.result)
            .with("return", return_keyword(self.result))
            .with("later_result", later_result)
            .with("result_variable", &result_variable)
    }

    fn with_captures(&self, values: Values) -> Values {
        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        if self.holds_delegate() {
            parameters.push(code![names::plain::body_funcdef(self.stem), "@ asl_function"]);
            arguments.push(code!["asl_function"]);
        }
        let (first, later) = creation::stages(&self.slots);
        for &index in &first {
            let name = names::plain::capture_parameter(index);
            parameters.push(code![&self.slot_parameters[index], " ", &name]);
            arguments.push(code![name]);
        }
        values
            .with("factory_parameters", comma_separated(parameters))
            .with("factory_arguments", comma_separated(arguments))
            .list("first_captures", first.into_iter().map(|index| self.capture(index)))
            .list("later_captures", later.into_iter().map(|index| self.capture(index)))
            .flag("holds_handle", self.slots.iter().any(|slot| slot.ty.is_explicit_handle()))
    }

    fn capture(&self, index: usize) -> Values {
        let slot = &self.slots[index];
        Values::default()
            .with("type", &slot.ty)
            .with("field", &slot.field)
            .flag("is_handle", slot.ty.is_explicit_handle())
            .with("parameter", &self.slot_parameters[index])
            .with("value", names::plain::capture_parameter(index))
            .with("setter", names::setter(self.stem, index))
    }
}
