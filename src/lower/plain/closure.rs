//! The generated funcdefs and class, and the functions that make a handle of them.

use crate::lower::appendix::Block;
use crate::lower::code::Piece;
use crate::lower::creation::{self, Slot};
use crate::lower::parameters::Forwarding;
use crate::symbols::{Reference, WrittenType};

/// The method that gives a function handle of a closure.
pub(super) const HANDLE: &str = "asl_handle";

/// A field that is always null, and whose type is a handle of its own class.
///
/// The collector tracks only the classes that it thinks can be part of a cycle. For a handle of a `final` class it
/// overlooks that class's function handles, and so misses cycles. With this field it always tracks the class.
pub(super) const COLLECTABLE: &str = "asl_collectable";

/// A handle of this funcdef converts to any other with the same signature, whoever declared it.
pub(super) fn funcdef_name(stem: &str) -> String {
    format!("AslFunction_{stem}")
}

pub(super) struct Closure<'a> {
    pub stem: &'a str,
    /// What goes before a generated name where the lambda stands.
    pub qualifier: String,
    /// What goes before each generated declaration.
    pub modifier: &'static str,
    pub is_in_class: bool,
    pub is_once: bool,
    /// Then it needs no function handle, which would keep `this` alive until the collector ran.
    pub is_called_on_the_spot: bool,
    /// With none there is no class, and the handle is the sibling's own.
    pub has_captures: bool,
    pub slots: Vec<Slot>,
    /// For each slot, the type of the parameter that fills it.
    pub slot_parameters: Vec<WrittenType>,
    pub parameters: Forwarding,
    /// As callers see them, with their names.
    pub public_parameters: Forwarding,
    pub result: WrittenType,
}

/// A field cannot be `const`, though the object behind a handle can.
fn field_type(ty: &WrittenType) -> WrittenType {
    ty.clone().into_variable(ty.is_explicit_handle())
}

/// The type of a parameter that passes a value of any type.
pub(super) fn parameter_for(ty: &WrittenType) -> WrittenType {
    if ty.is_explicit_handle() {
        return ty.clone();
    }
    WrittenType { is_const: true, reference: Some(Reference::In), ..ty.clone() }
}

impl Closure<'_> {
    pub fn sibling(&self) -> String {
        format!("Asl_{}", self.stem)
    }

    pub fn class(&self) -> String {
        format!("AslClosure_{}", self.stem)
    }

    fn body_funcdef(&self) -> String {
        format!("AslBody_{}", self.stem)
    }

    fn factory(&self) -> String {
        format!("AslMake_{}", self.stem)
    }

    fn setter(&self, index: usize) -> String {
        format!("AslWith{index}_{}", self.stem)
    }

    fn once_factory(&self) -> String {
        format!("AslOnce_{}", self.stem)
    }

    /// What takes the place of a lambda that is called on the spot, and of the `(` after it.
    pub fn call(&self, has_arguments: bool) -> Vec<Piece> {
        let mut pieces = vec![format!("{}(", self.sibling()).into()];
        if self.has_captures {
            pieces.extend(self.object(Vec::new()));
            pieces.push(if has_arguments { ", " } else { "" }.into());
        }
        pieces
    }

    fn object(&self, leading: Vec<Vec<Piece>>) -> Vec<Piece> {
        let qualifier = &self.qualifier;
        let setter = |index| format!("{qualifier}{}", self.setter(index));
        creation::expression(&format!("{qualifier}{}", self.factory()), setter, leading, &self.slots)
    }

    /// Whether the closure holds a delegate to its sibling.
    fn holds_body(&self) -> bool {
        self.is_in_class && !self.is_called_on_the_spot
    }

    pub fn creation(&self) -> Vec<Piece> {
        if !self.is_once {
            return self.handle();
        }
        [vec![format!("{}{}(", self.qualifier, self.once_factory()).into()], self.handle(), vec![")".into()]].concat()
    }

    fn handle(&self) -> Vec<Piece> {
        let qualifier = &self.qualifier;
        let bound_as = |funcdef: String| format!("{qualifier}{funcdef}(this.{})", self.sibling());
        match (self.has_captures, self.is_in_class) {
            (false, true) => vec![bound_as(funcdef_name(self.stem)).into()],
            (false, false) => vec![format!("{}()", self.factory()).into()],
            (true, _) => {
                let leading = Vec::from_iter(self.is_in_class.then(|| vec![bound_as(self.body_funcdef()).into()]));
                let mut pieces = self.object(leading);
                pieces.push(format!(".{HANDLE}()").into());
                pieces
            }
        }
    }

    pub fn write(&self, out: &mut Block<'_>) {
        let (modifier, result, funcdef) = (self.modifier, &self.result, funcdef_name(self.stem));
        if self.is_called_on_the_spot {
            if self.has_captures {
                out.open(format!("{modifier}final class {}", self.class()));
                self.write_fields(out);
                out.close();
                self.write_factories(out);
            }
            return;
        }
        let parameters = self.public_parameters.declarations().join(", ");
        out.line(format!("{modifier}funcdef {result} {funcdef}({parameters});"));
        if self.has_captures {
            self.write_class(out);
            self.write_factories(out);
        } else if !self.is_in_class {
            out.line("");
            out.open(format!("{modifier}{funcdef}@ {}()", self.factory()));
            out.line(format!("return @{};", self.sibling()));
            out.close();
        }
        if self.is_once {
            self.write_once(out);
        }
    }

    /// A wrapper that lets go of the handle as it calls it, and so of `this` and the captures.
    fn write_once(&self, out: &mut Block<'_>) {
        let (modifier, result, funcdef) = (self.modifier, &self.result, funcdef_name(self.stem));
        let class = format!("AslPending_{}", self.stem);
        out.line("");
        out.open(format!("{modifier}final class {class}"));
        out.line(format!("{funcdef}@ asl_pending;"));
        if !result.is_void() {
            // What later calls return. The VM zeroes a new object's fields.
            out.line(format!("{} asl_result;", field_type(result)));
        }
        out.line("");
        out.open(format!("{result} asl_invoke({})", self.parameters.declarations().join(", ")));
        out.when("asl_pending is null", if result.is_void() { "return;" } else { "return asl_result;" });
        out.line(format!("{funcdef}@ asl_running = asl_pending;"));
        out.line("@asl_pending = null;");
        out.line(self.forward(format!("asl_running({})", self.parameters.names.join(", "))));
        out.close();
        out.close();

        out.line("");
        out.open(format!("{modifier}{funcdef}@ {}({funcdef}@ asl_function)", self.once_factory()));
        out.line(format!("{class} asl_once;"));
        out.line("@asl_once.asl_pending = asl_function;");
        out.line(format!("return {funcdef}(asl_once.asl_invoke);"));
        out.close();
    }

    /// The statement that makes a call and passes on its result.
    fn forward(&self, call: String) -> String {
        if self.result.is_void() { format!("{call};") } else { format!("return {call};") }
    }

    /// The parameters of the constructor and of the factory, each with its name.
    fn constructor_parameters(&self) -> (Vec<String>, Vec<String>) {
        let mut declarations = Vec::new();
        let mut names = Vec::new();
        if self.holds_body() {
            declarations.push(format!("{}@ asl_function", self.body_funcdef()));
            names.push("asl_function".to_owned());
        }
        for index in creation::stages(&self.slots).0 {
            declarations.push(format!("{} asl_value{index}", self.slot_parameters[index]));
            names.push(format!("asl_value{index}"));
        }
        (declarations, names)
    }

    fn write_fields(&self, out: &mut Block<'_>) {
        let class = self.class();
        if self.holds_body() {
            out.line(format!("{}@ asl_body = asl_function;", self.body_funcdef()));
        } else if !self.is_called_on_the_spot && self.slots.iter().any(|slot| slot.ty.is_explicit_handle()) {
            out.line(format!("{class}@ {COLLECTABLE};"));
        }
        let together = creation::stages(&self.slots).0;
        for (index, Slot { ty, field, .. }) in self.slots.iter().enumerate() {
            if together.contains(&index) {
                out.line(format!("{ty} {field} = asl_value{index};"));
            } else {
                out.line(format!("{ty} {field};"));
            }
        }
        out.line(format!("{class}({}) {{}}", self.constructor_parameters().0.join(", ")));
    }

    fn write_class(&self, out: &mut Block<'_>) {
        let (modifier, result, class, funcdef) = (self.modifier, &self.result, self.class(), funcdef_name(self.stem));
        let with_first = |first: String, rest: Vec<String>| [vec![first], rest].concat().join(", ");
        if self.is_in_class {
            let parameters = with_first(format!("{class}@"), self.parameters.declarations());
            out.line(format!("{modifier}funcdef {result} {}({parameters});", self.body_funcdef()));
        }
        out.line("");
        out.open(format!("{modifier}final class {class}"));
        self.write_fields(out);

        out.line("");
        out.open(format!("{result} asl_invoke({})", self.parameters.declarations().join(", ")));
        let callee = if self.is_in_class { "asl_body".to_owned() } else { self.sibling() };
        out.line(self.forward(format!("{callee}({})", with_first("this".to_owned(), self.parameters.names.clone()))));
        out.close();

        out.line("");
        out.open(format!("{funcdef}@ {HANDLE}()"));
        out.line(format!("return {funcdef}(this.asl_invoke);"));
        out.close();
        out.close();
    }

    fn write_factories(&self, out: &mut Block<'_>) {
        let (modifier, class) = (self.modifier, self.class());
        let (declarations, names) = self.constructor_parameters();
        out.line("");
        out.open(format!("{modifier}{class}@ {}({})", self.factory(), declarations.join(", ")));
        out.line(format!("{class} asl_closure({});", names.join(", ")));
        out.line("return asl_closure;");
        out.close();
        for index in creation::stages(&self.slots).1 {
            let (Slot { ty, field, .. }, parameter) = (&self.slots[index], &self.slot_parameters[index]);
            out.line("");
            out.open(format!("{modifier}{class}@ {}({parameter} asl_value, {class}@ asl_closure)", self.setter(index)));
            out.line(format!("{}asl_closure.{field} = asl_value;", if ty.is_explicit_handle() { "@" } else { "" }));
            out.line("return asl_closure;");
            out.close();
        }
    }
}
