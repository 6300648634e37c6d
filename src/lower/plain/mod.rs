//! Upstream AngelScript, where a callback is a function handle.
//!
//! ```text
//! Counter@ make(int start)
//! {
//!     return [start] { return ++start; };
//! }
//! ```
//!
//! becomes this, with longer names, and with a funcdef, a closure class and its factory at the end of the file:
//!
//! ```text
//! Counter@ make(int start)
//! {
//!     return AslMake_f(start).asl_handle(); } int Asl_f(AslClosure_f@ asl_captures) { return ++asl_captures.start;
//! }
//! ```
//!
//! With default settings a function cannot take `int&`, so the lifted function takes the closure and uses its fields. In
//! a class, the closure holds a delegate to the lifted method. That delegate is made where the lambda stands, so it holds
//! `this`, and the method can be private, const, or part of a mixin.

mod boxes;
mod closure;
mod defaults;
mod linkage;
mod templates;

use typed_index_collections::TiVec;

use self::closure::Closure;
use self::defaults::Defaults;
use self::linkage::Linkage;
use super::boxes::Boxes;
use super::code::{Code, Piece, code, comma_separated, directives_around};
use super::creation::{Slot, with_statement_end};
use super::edits::{Edit, Edits, LiftedFunction};
use super::names::{self, Names};
use super::parameters::{Forwarding, own_parameters};
use super::readable;
use crate::analysis::captures::{Capture, CaptureMode, CaptureType};
use crate::analysis::plain::Decisions;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::{File, Function};
use crate::symbols::{Reference, WrittenType};
use crate::syntax::ast::{Call, Conditional};
use crate::syntax::{Kind, Node};

/// Rewrites the places where a function's lambdas stand, and returns a lifted function for each lambda.
pub(super) fn lower(
    file: File<'_>,
    function: &Function<'_>,
    decisions: &Decisions,
    names: &mut Names<'_>,
    out: &mut Edits,
) -> TiVec<LambdaId, LiftedFunction> {
    let stems = names.stems(function);
    let linkage = Linkage::new(function, decisions);

    let mut box_declarations = Vec::new();
    let boxes = Boxes::new(function, &[], &mut out.edits, |boxed| {
        let variable = &function.scopes.variables[boxed.owner];
        let stem = names.hidden_stem(&function.place, variable.name);
        let value = type_of(&boxed.ty, &stems);
        let is_local = variable.capture.is_none() && variable.declaration.is(Kind::Declarator);
        let parameter = if is_local { None } else { Some(parameter_for(decisions, boxed.owner, &value)) };
        let (class, declarations) = boxes::generate(linkage, &stem, value, parameter);
        let comment = readable::box_comment(&function.place, variable.name);
        box_declarations.push((function.origin_of(boxed.owner), code![comment, declarations]));
        class
    });

    let closure_parameter = names::plain::closure_parameter(function);
    let lowering = Lowering { file, function, decisions, stems, boxes, linkage, closure_parameter };
    for (origin, declarations) in box_declarations {
        lowering.append(origin, declarations, out);
    }
    for (span, ty) in &decisions.enums_to_load {
        out.edits.push(Edit::before(span.start, code![ty, "("]));
        out.edits.push(Edit::after(span.end, code![")"]));
    }
    out.edits.extend(decisions.creators.iter().map(|&span| Edit::text(span, "")));
    for span in &decisions.callees_to_bracket {
        out.edits.push(Edit::before(span.start, code!["("]));
        out.edits.push(Edit::after(span.end, code![")"]));
    }
    function.lambdas.keys().map(|id| lowering.lower(id, out)).collect()
}

/// The lowering of one function.
struct Lowering<'a, 't> {
    file: File<'a>,
    function: &'a Function<'t>,
    decisions: &'a Decisions,
    /// For each lambda, the common part of its generated names.
    stems: TiVec<LambdaId, String>,
    boxes: Boxes<'a, 't>,
    linkage: Linkage<'a>,
    /// The name of each lifted function's first parameter.
    closure_parameter: String,
}

impl Lowering<'_, '_> {
    fn lower(&self, id: LambdaId, out: &mut Edits) -> LiftedFunction {
        let lambda = &self.function.lambdas[id];
        let syntax = self.function.scopes.lambdas[id].syntax;
        let closure = self.closure(id);
        let mut declarations = closure.declarations();
        if !declarations.is_empty() {
            declarations.insert(0, readable::captures_comment(self.function, id, closure.stem));
        }
        self.append(syntax.node.start(), declarations, out);
        self.replace_captured_names(id, out);

        if lambda.parameters.iter().any(|parameter| parameter.has_default) {
            let defaults = Defaults::new(&closure, &syntax, &lambda.parameters);
            let types = self.function.types(self.file);
            out.edits.extend(self.function.uses_of(id).filter_map(|at| defaults.fill_in(&types, at.value)));
            for function in defaults.declarations() {
                self.append(syntax.node.start(), function, out);
            }
        }
        out.edits.push(self.replacement(id, &closure));
        out.edits.push(Edit::after(syntax.body.start() + 1, using_statements(syntax.node)));
        self.lifted_function(id, &closure)
    }

    /// Adds the declarations that `origin` needs to the end of the file.
    fn append(&self, origin: usize, declarations: Code, out: &mut Edits) {
        if !declarations.is_empty() {
            let branches = self.file.conditions.at(origin);
            out.append(origin, branches, self.function.place.namespace, declarations);
        }
    }

    fn closure(&self, id: LambdaId) -> Closure<'_> {
        let lambda = &self.function.lambdas[id];
        let syntax = self.function.scopes.lambdas[id].syntax;
        let mut slots = Vec::new();
        let mut slot_parameters = Vec::new();
        for capture in &lambda.captures {
            if self.is_itself(capture) {
                continue;
            }
            let slot = self.slot(capture);
            slot_parameters.push(parameter_for(self.decisions, capture.variable, &slot.ty));
            slots.push(slot);
        }
        Closure {
            stem: &self.stems[id],
            linkage: self.linkage,
            is_in_class: self.function.place.class.is_some(),
            is_once: syntax.is_once(),
            is_called_on_the_spot: arguments_of(syntax.node).is_some(),
            has_captures: self.decisions.makes_closure[id],
            slots,
            slot_parameters,
            parameters: Forwarding::new(&syntax, &lambda.parameters, false),
            named_parameters: Forwarding::new(&syntax, &lambda.parameters, true),
            result: &lambda.result,
            returns_script_object: self.decisions.returns_script_object[id],
        }
    }

    fn slot(&self, capture: &Capture) -> Slot {
        let id = capture.variable;
        let own_type = type_of(&capture.ty, &self.stems);
        let ty = match self.boxes.class(id) {
            Some(class) => class.handle.clone(),
            None if capture.mode == CaptureMode::Handle => {
                WrittenType { is_const: self.decisions.const_objects.contains(&id), ..own_type.into_handle() }
            }
            None => own_type,
        };
        Slot {
            field: names::plain::capture_field(self.function.scopes.variables[id].name).to_owned(),
            ty,
            value: self.boxes.captured(id, |source| self.spell(source), |value| value),
            may_have_effects: capture.may_have_effects,
            branches: Vec::new(),
        }
    }

    /// Whether a capture is the lambda's own name. It needs no field, since the closure can make a handle of itself.
    fn is_itself(&self, capture: &Capture) -> bool {
        capture.mode == CaptureMode::Itself && self.boxes.class(capture.variable).is_none()
    }

    /// How the output names a variable, or the box that holds it.
    fn spell(&self, id: VariableId) -> String {
        let closure = &self.closure_parameter;
        match self.function.capture(id) {
            Some(capture) if self.is_itself(capture) => format!("{closure}.{}()", closure::HANDLE),
            Some(_) => format!("{closure}.{}", names::plain::capture_field(self.boxes.name(id))),
            None => self.boxes.name(id).to_owned(),
        }
    }

    fn replace_captured_names(&self, id: LambdaId, out: &mut Edits) {
        for capture in &self.function.lambdas[id].captures {
            let value = self.boxes.at_use(capture.variable, self.spell(capture.variable));
            for &name in &self.function.scopes.variables[capture.variable].uses {
                let text = capture.constant_at(name).map_or_else(|| value.clone(), ToString::to_string);
                out.edits.push(Edit::text(name.span(), text));
            }
        }
    }

    /// The edit that puts an expression in the lambda's place.
    fn replacement(&self, id: LambdaId, closure: &Closure<'_>) -> Edit {
        let lambda = self.function.scopes.lambdas[id].syntax.node;
        let mut span = lambda.with_parentheses().span();
        let expression = match arguments_of(lambda) {
            Some(list) => {
                span.end = list.start() + 1;
                closure.call(!self.function.lambdas[id].parameters.is_empty())
            }
            None => self.operand(id, closure),
        };
        // A default argument may have to go before the `)` that follows, so that must stay in its place.
        let mut parameters = self.function.lambdas.iter().flat_map(|lambda| &lambda.parameters);
        if parameters.any(|parameter| parameter.has_default) {
            return Edit::replace(span, expression);
        }
        let (span, statement_end) = with_statement_end(self.file.text, span);
        Edit::replace(span, code![expression, statement_end])
    }

    /// The lambda's function handle, in the form that the expression around it needs.
    fn operand(&self, id: LambdaId, closure: &Closure<'_>) -> Code {
        // The branches of `?:` must have one type, and each lambda has a funcdef of its own.
        if let Some(first) = self.earlier_branch(id) {
            let funcdef = self.linkage.qualified(names::plain::funcdef(&self.stems[first]));
            return code!["cast<", funcdef, ">(", closure.function_handle(), ")"];
        }
        // Without `@`, a dictionary on 2.35 tries to copy the function itself. An argument gets none, as a
        // parameter such as `sort`'s would then refuse it.
        let value = self.function.scopes.lambdas[id].syntax.node.with_parentheses();
        if value.parent_if(Kind::InitializerList).is_some() {
            return code!["@", closure.function_handle()];
        }
        closure.function_handle()
    }

    /// The first lambda of the `?:` that this one is a later branch of.
    fn earlier_branch(&self, id: LambdaId) -> Option<LambdaId> {
        let lambdas = &self.function.scopes.lambdas;
        let value = lambdas[id].syntax.node.with_parentheses();
        let choice = Conditional::outermost_around(value);
        if choice == value {
            return None;
        }
        let mut earlier = lambdas.keys().take(usize::from(id));
        earlier.find(|&other| Conditional::outermost_around(lambdas[other].syntax.node) == choice)
    }

    fn lifted_function(&self, id: LambdaId, closure: &Closure<'_>) -> LiftedFunction {
        let place = &self.function.place;
        let syntax = self.function.scopes.lambdas[id].syntax;
        let mut parameters = own_parameters(&syntax, &self.function.lambdas[id].parameters, false);
        if closure.has_captures {
            let class = self.linkage.qualified(names::plain::closure_class(closure.stem));
            parameters.insert(0, code![class, "@ ", &self.closure_parameter]);
        }
        let modifier = if closure.is_in_class { "private " } else { self.linkage.modifier() };
        let name = names::lifted_function(closure.stem);
        let attribute = if place.is_const() { "const " } else { "" };
        let signature = code![modifier, closure.result, " ", &name, "(", comma_separated(parameters), ") ", attribute];

        let start = syntax.node.start();
        let (enter, leave) = directives_around(self.file.conditions.beyond(start, place.declaration().end()));
        let head = code![Piece::At(start), signature];
        LiftedFunction { name, start, enter, leave, head, beside: Code::new(), handler: Code::new() }
    }
}

fn type_of(ty: &CaptureType, stems: &TiVec<LambdaId, String>) -> WrittenType {
    match ty {
        CaptureType::Value(ty) | CaptureType::MapEntry { iterator: ty, .. } => ty.clone(),
        CaptureType::Callable(callable) => WrittenType::named(names::plain::funcdef(&stems[*callable])).into_handle(),
    }
}

/// The type of the parameter that fills a field of type `field` for a variable.
fn parameter_for(decisions: &Decisions, variable: VariableId, field: &WrittenType) -> WrittenType {
    if field.is_explicit_handle() {
        return field.clone();
    }
    match decisions.originals.get(&variable) {
        Some(original) => original.clone(),
        None => WrittenType { is_const: true, reference: Some(Reference::In), ..field.clone() },
    }
}

/// The argument list of a lambda that is called on the spot.
fn arguments_of(lambda: Node<'_>) -> Option<Node<'_>> {
    Call::of_callee(lambda.with_parentheses())?.argument_list()
}

/// A copy of each `using namespace` statement that applies to a lambda, for the start of its body.
fn using_statements(lambda: Node<'_>) -> Code {
    let mut statements = Code::new();
    for block in lambda.ancestors() {
        if !block.is(Kind::Block) || !block.text().contains("using") {
            continue;
        }
        for statement in block.children().take_while(|statement| statement.end() <= lambda.start()) {
            if statement.is(Kind::UsingDeclaration)
                && let Some(namespace) = statement.parts().next()
            {
                statements.extend(code![" using namespace ", namespace.compact_text(), ";"]);
            }
        }
    }
    statements
}
