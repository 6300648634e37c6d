//! Upstream AngelScript, where a callback is a function handle.
//!
//! With default settings a function cannot take `int&`, so a sibling takes its closure and uses the fields. The
//! closure holds a delegate to the sibling, which is made where the lambda stands: that is what holds `this`, and why
//! the sibling can be private, const, or part of a mixin.

mod boxes;
mod closure;
mod defaults;

use typed_index_collections::TiVec;

use self::closure::{Closure, parameter_for};
use self::defaults::Defaults;
use super::appendix::Block;
use super::boxes::Boxes;
use super::code::comma_separated;
use super::code::{Piece, directives_around};
use super::creation::{Slot, with_statement_end};
use super::edits::{Edit, Edits, LiftedFunction};
use super::names::{Names, unused_in};
use super::parameters::{Forwarding, own_parameters};
use crate::analysis::captures::{Boxed, Capture, CaptureMode, CaptureType};
use crate::analysis::plain::Decisions;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::{File, Function};
use crate::symbols::WrittenType;
use crate::syntax::ast::{Call, Conditional};
use crate::syntax::{Kind, Node};

/// Rewrites the places where a function's lambdas stand, and returns a sibling for each lambda.
pub(super) fn lower(
    file: File<'_>,
    function: &Function<'_>,
    decisions: &Decisions,
    names: &mut Names<'_>,
    plan: &mut Edits,
) -> TiVec<LambdaId, LiftedFunction> {
    let stems = names.stems(function);
    let parameter = unused_in(function.place.function, "asl_captures".to_owned());
    let mut parameters = function.lambdas.iter().flat_map(|lambda| &lambda.parameters);
    let has_defaults = parameters.any(|parameter| parameter.has_default);
    // There is no leading `::`, as 2.35 cannot read one in a parameter's type.
    let namespace = function.place.namespace;
    let qualifier =
        if decisions.is_in_mixin && !namespace.is_empty() { format!("{namespace}::") } else { String::new() };
    let modifier = if decisions.is_shared { "shared " } else { "" };
    let boxes = Boxes::new(function, &mut plan.edits, |Boxed { ty, owner }| {
        let variable = &function.scopes.variables[*owner];
        let (stem, origin) = (names.hidden_stem(&function.place, variable.name), variable.declaration.start());
        let value = type_of(ty, &stems);
        let is_local = variable.capture.is_none() && variable.declaration.is(Kind::Declarator);
        let original = decisions.originals.get(owner).cloned().unwrap_or_else(|| parameter_for(&value));
        let parameter = if is_local { None } else { Some(original) };
        Block::append(&mut plan.appendix, origin, file.conditions.at(origin), namespace, |out| {
            boxes::write(out, modifier, &stem, &value, parameter)
        });
        boxes::class(&qualifier, &stem, value, !is_local)
    });
    for (span, ty) in &decisions.enums_to_load {
        plan.edits.push(Edit::before(span.start, [format!("{ty}(").into()]));
        plan.edits.push(Edit::after(span.end, [")".into()]));
    }
    let lowering = Lowering { file, function, decisions, stems, boxes, qualifier, modifier, parameter, has_defaults };
    function.lambdas.keys().map(|id| lowering.lower(id, plan)).collect()
}

/// The lowering of one function.
struct Lowering<'a, 't> {
    file: File<'a>,
    function: &'a Function<'t>,
    decisions: &'a Decisions,
    /// For each lambda, the common part of its generated names.
    stems: TiVec<LambdaId, String>,
    boxes: Boxes<'a, 't>,
    /// What goes before a generated name in the function.
    qualifier: String,
    /// What goes before each generated declaration.
    modifier: &'static str,
    /// The name that siblings know their closure by.
    parameter: String,
    /// Whether any of the lambdas has a default argument.
    has_defaults: bool,
}

/// `this` is a common parameter name in some hosts, but no name for a field.
fn field_name(capture: &str) -> &str {
    if capture == "this" { "asl_this" } else { capture }
}

fn type_of(ty: &CaptureType, stems: &TiVec<LambdaId, String>) -> WrittenType {
    match ty {
        CaptureType::Value(ty) => ty.clone(),
        CaptureType::Callable(callable) => WrittenType::named(closure::funcdef_name(&stems[*callable])).into_handle(),
    }
}

impl Lowering<'_, '_> {
    /// A lambda that calls itself makes a handle of its closure, which would never be freed if it held one.
    fn is_itself(&self, capture: &Capture) -> bool {
        capture.mode == CaptureMode::Itself && self.boxes.class(capture.variable).is_none()
    }

    fn spell(&self, id: VariableId) -> String {
        match self.function.capture(id) {
            Some(capture) if self.is_itself(capture) => format!("{}.{}()", self.parameter, closure::HANDLE),
            Some(_) => format!("{}.{}", self.parameter, field_name(self.boxes.name(id))),
            None => self.boxes.name(id).to_owned(),
        }
    }

    fn slot(&self, capture: &Capture) -> Slot {
        let (id, own_type) = (capture.variable, type_of(&capture.ty, &self.stems));
        let ty = match self.boxes.class(id) {
            Some(class) => class.handle.clone(),
            None if capture.mode == CaptureMode::Handle => {
                WrittenType { is_const: self.decisions.const_objects.contains(&id), ..own_type.into_handle() }
            }
            None => own_type,
        };
        Slot {
            field: field_name(self.function.scopes.variables[id].name).to_owned(),
            ty,
            value: self.boxes.captured(id, |source| self.spell(source)),
            may_have_effects: capture.may_have_effects,
            branches: Vec::new(),
        }
    }

    /// The expression for a lambda, fitted to what is around it.
    fn as_operand(&self, id: LambdaId, closure: &Closure<'_>) -> Vec<Piece> {
        let lambdas = &self.function.scopes.lambdas;
        let value = lambdas[id].syntax.node.with_parentheses();
        // The branches of `?:` must have one type, and each lambda has a funcdef of its own.
        let choice = Conditional::outermost_around(value);
        let is_rival = |&other: &LambdaId| Conditional::outermost_around(lambdas[other].syntax.node) == choice;
        if choice != value
            && let Some(first) = lambdas.keys().take(usize::from(id)).find(is_rival)
        {
            let cast = format!("cast<{}{}>(", closure.qualifier, closure::funcdef_name(&self.stems[first]));
            return [vec![cast.into()], closure.creation(), vec![")".into()]].concat();
        }
        // Without `@`, a dictionary on 2.35 tries to copy the function itself. An argument gets none, as a
        // parameter such as `sort`'s would then refuse it.
        let mut pieces = closure.creation();
        if value.parent_if(Kind::InitializerList).is_some() {
            pieces.insert(0, "@".into());
        }
        pieces
    }

    fn lower(&self, id: LambdaId, plan: &mut Edits) -> LiftedFunction {
        let (lambda, syntax, place) =
            (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax, &self.function.place);
        for capture in &lambda.captures {
            let value = self.boxes.value(capture.variable, self.spell(capture.variable));
            for &name in &self.function.scopes.variables[capture.variable].uses {
                plan.edits.push(Edit::text(name.span(), capture.constant_at(name).unwrap_or(&value)));
            }
        }
        let mut slots = Vec::new();
        let mut slot_parameters = Vec::new();
        for capture in lambda.captures.iter().filter(|capture| !self.is_itself(capture)) {
            let slot = self.slot(capture);
            slot_parameters.push(match self.decisions.originals.get(&capture.variable) {
                Some(original) if self.boxes.class(capture.variable).is_none() => original.clone(),
                _ => parameter_for(&slot.ty),
            });
            slots.push(slot);
        }
        let arguments = Call::of_callee(syntax.node.with_parentheses()).and_then(Call::argument_list);
        let closure = Closure {
            stem: &self.stems[id],
            qualifier: self.qualifier.clone(),
            modifier: self.modifier,
            is_in_class: place.class.is_some(),
            is_once: syntax.is_once(),
            is_called_on_the_spot: arguments.is_some(),
            has_captures: self.decisions.makes_closure[id],
            slots,
            slot_parameters,
            parameters: Forwarding::new(&syntax, &lambda.parameters, false),
            public_parameters: Forwarding::new(&syntax, &lambda.parameters, true),
            result: lambda.result.clone(),
        };
        let defaults = Defaults::new(&closure, &syntax, &lambda.parameters);
        if self.has_defaults {
            let types = self.function.types(self.file);
            plan.edits.extend(self.function.uses_of(id).filter_map(|at| defaults.fill_in(&types, at.value)));
        }
        let start = syntax.node.start();
        Block::append(&mut plan.appendix, start, self.file.conditions.at(start), place.namespace, |out| {
            closure.write(out);
            defaults.write(out);
        });
        let mut span = syntax.node.with_parentheses().span();
        let pieces = match arguments {
            Some(list) => {
                span.end = list.start() + 1;
                closure.call(!lambda.parameters.is_empty())
            }
            None => self.as_operand(id, &closure),
        };
        // Default arguments may have to go before the `)` that follows.
        let (span, end) = if self.has_defaults { (span, "".into()) } else { with_statement_end(self.file.text, span) };
        plan.edits.push(Edit::replace(span, pieces.into_iter().chain([end])));
        plan.edits.push(Edit::after(
            syntax.body.start() + 1,
            namespaces_in_use(syntax.node).map(|using| format!(" {using};").into()),
        ));

        let (mut head, tail) = directives_around(self.file.conditions.beyond(start, place.declaration().end()));
        let modifier = if closure.is_in_class { "private " } else { closure.modifier };
        head.insert(0, Piece::Line(start));
        head.extend([Piece::At(start), format!("{modifier}{} {}(", closure.result, closure.sibling()).into()]);
        let mut parameters = own_parameters(&syntax, &lambda.parameters, false);
        if closure.has_captures {
            parameters.insert(0, vec![format!("{}{}@ {}", closure.qualifier, closure.class(), self.parameter).into()]);
        }
        head.extend(comma_separated(parameters));
        head.push(if place.is_const() { ") const " } else { ") " }.into());
        LiftedFunction { head, tail }
    }
}

/// The `using namespace` statements of the blocks around a lambda.
fn namespaces_in_use(lambda: Node<'_>) -> impl Iterator<Item = String> {
    let blocks = lambda.ancestors().filter(|node| node.is(Kind::Block) && node.text().contains("using"));
    let usings =
        blocks.flat_map(move |block| block.children().take_while(move |statement| statement.end() <= lambda.start()));
    usings
        .filter(|statement| statement.is(Kind::UsingDeclaration))
        .filter_map(|using| Some(format!("using namespace {}", using.parts().next()?.compact_text())))
}
