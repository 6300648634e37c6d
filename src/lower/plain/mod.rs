//! Upstream AngelScript, where a callback is a function handle.
//!
//! With default settings a function cannot take `int&`, so a sibling takes its closure and uses the fields. The
//! closure holds a delegate to the sibling, which is made where the lambda stands: that is what holds `this`, and why
//! the sibling can be private, const, or part of a mixin.

mod closure;
mod defaults;

use self::closure::Closure;
use self::defaults::Defaults;
use super::appendix::{Block, Forwarding, comma_separated, own_parameters};
use super::creation::{self, Slot, with_statement_end};
use super::names::{Names, unused_in};
use super::plan::{Edit, Piece, Plan, directives_around};
use super::{Dialect, Sibling};
use crate::analysis::captures::CaptureType;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::symbols::Type;
use crate::analysis::{File, Function};
use crate::syntax::{Field, Kind, Node};

pub(super) struct Plain<'a> {
    file: File<'a>,
    names: Names<'a>,
}

impl<'a> Plain<'a> {
    pub fn new(file: File<'a>, names: Names<'a>) -> Self {
        Self { file, names }
    }
}

impl<'t> Dialect<'t> for Plain<'_> {
    fn lower(&mut self, function: &Function<'t>, plan: &mut Plan) -> Vec<Sibling> {
        let label = |lambda: &crate::analysis::Lambda| function.sites[lambda.sites[0]].label;
        let stems =
            function.lambdas.iter().map(|lambda| self.names.next_stem(&function.place, label(lambda))).collect();
        let parameter = unused_in(function.place.function, "asl_captures".to_owned());
        let mut parameters = function.scopes.lambdas.iter().flat_map(|lambda| lambda.syntax.parameters());
        let has_defaults = parameters.any(|parameter| parameter.field(Field::Default).is_some());
        let lowering = Lowering { file: self.file, function, stems, parameter, has_defaults };
        (0..function.lambdas.len()).map(|id| lowering.lower(id, plan)).collect()
    }
}

/// The lowering of one function.
struct Lowering<'a, 't> {
    file: File<'a>,
    function: &'a Function<'t>,
    /// For each lambda, the common part of its generated names.
    stems: Vec<String>,
    /// The name that siblings know their closure by.
    parameter: String,
    /// Whether any of the lambdas has a default argument.
    has_defaults: bool,
}

/// `this` is a common parameter name in some hosts, but no name for a field.
fn field_name(capture: &str) -> &str {
    if capture == "this" { "asl_this" } else { capture }
}

impl Lowering<'_, '_> {
    fn has_modifier(&self, modifier: &str) -> bool {
        self.function.place.class.unwrap_or(self.function.place.function).has_child(Kind::Modifier, modifier)
    }

    /// Shared code can use only shared code. A mixin's methods become shared with the class that includes them.
    fn is_shared(&self) -> bool {
        let place = &self.function.place;
        let is_shared_user = |node: Node<'_>| {
            let mut bases = node.field(Field::Bases).into_iter().flat_map(Node::parts);
            node.has_child(Kind::Modifier, "shared")
                && bases.any(|base| Some(Type::of(base).unqualified_name()) == place.class_name())
        };
        let holds_classes =
            |node: Node<'_>| matches!(node.kind(), Kind::SourceFile | Kind::NamespaceDefinition | Kind::NamespaceBody);
        self.has_modifier("shared")
            || (self.has_modifier("mixin") && place.function.tree().root().walk(holds_classes).any(is_shared_user))
    }

    fn spell(&self, id: VariableId) -> String {
        let variable = &self.function.scopes.variables[id];
        if variable.capture.is_some() {
            format!("{}.{}", self.parameter, field_name(variable.name))
        } else {
            variable.name.to_owned()
        }
    }

    /// The expression for a lambda, fitted to what is around it.
    fn as_operand(&self, id: LambdaId, closure: &Closure<'_>) -> Vec<Piece> {
        let lambdas = &self.function.scopes.lambdas;
        let value = lambdas[id].syntax.node.with_parentheses();
        // The branches of `?:` must have one type, and each lambda has a funcdef of its own.
        let choice = outermost_choice(value);
        let is_rival = |&other: &LambdaId| outermost_choice(lambdas[other].syntax.node.with_parentheses()) == choice;
        if let Some(first) = (choice != value).then(|| (0..id).find(is_rival)).flatten() {
            let cast = format!("cast<{}{}>(", closure.qualifier, closure::funcdef_name(&self.stems[first]));
            return [vec![cast.into()], closure.creation(), vec![")".into()]].concat();
        }
        // Without `@`, a dictionary on 2.35 tries to copy the function itself. An argument gets none, as a
        // parameter such as `sort`'s would then refuse it.
        let is_listed = value.parent_if(Kind::InitializerList).is_some();
        is_listed.then(|| "@".into()).into_iter().chain(closure.creation()).collect()
    }

    fn lower(&self, id: LambdaId, plan: &mut Plan) -> Sibling {
        let (lambda, syntax, place) =
            (&self.function.lambdas[id], self.function.scopes.lambdas[id].syntax, &self.function.place);
        let mut slots = Vec::new();
        for capture in &lambda.captures {
            let variable = &self.function.scopes.variables[capture.variable];
            plan.edits.extend(variable.uses.iter().map(|name| Edit::text(name.span(), self.spell(capture.variable))));
            let (value, may_have_effects) = creation::value_of(variable, |source| self.spell(source));
            let ty = match &capture.ty {
                CaptureType::Value(ty) => ty.to_string(),
                CaptureType::Callable(callable) => format!("{}@", closure::funcdef_name(&self.stems[*callable])),
            };
            slots.push(Slot {
                field: field_name(variable.name).to_owned(),
                ty,
                value,
                may_have_effects,
                branches: Vec::new(),
            });
        }
        let closure = Closure {
            stem: &self.stems[id],
            // A mixin's methods are compiled in the namespace of each class that includes it. There is no
            // leading `::`, as 2.35 cannot read one in a parameter's type.
            qualifier: if self.has_modifier("mixin") && !place.namespace.is_empty() {
                format!("{}::", place.namespace)
            } else {
                String::new()
            },
            modifier: if self.is_shared() { "shared " } else { "" },
            is_in_class: place.class.is_some(),
            is_once: syntax.is_once(),
            slots,
            parameters: Forwarding::new(&syntax, &lambda.parameters, false),
            public_parameters: Forwarding::new(&syntax, &lambda.parameters, true),
            result: lambda.result.clone().unwrap_or_default(),
        };
        let defaults = Defaults::new(&closure, &syntax, &lambda.parameters);
        plan.edits.extend(lambda.sites.iter().filter_map(|&site| defaults.fill_in(self.function.sites[site].value)));
        let start = syntax.node.start();
        Block::append(&mut plan.appendix, start, self.file.conditions.at(start), &place.namespace, |out| {
            closure.write(out);
            defaults.write(out);
        });
        let span = syntax.node.with_parentheses().span();
        // Default arguments may have to go before the `)` that follows.
        let (span, end) = if self.has_defaults { (span, "".into()) } else { with_statement_end(self.file.text, span) };
        plan.edits.push(Edit::replace(span, self.as_operand(id, &closure).into_iter().chain([end])));
        plan.edits.push(Edit::after(
            syntax.body.start() + 1,
            namespaces_in_use(syntax.node).map(|using| format!(" {using};").into()),
        ));

        let (mut head, tail) = directives_around(self.file.conditions.beyond(start, place.declaration().end()));
        let modifier = if closure.is_in_class { "private " } else { closure.modifier };
        head.insert(0, Piece::Line(start));
        head.extend([Piece::At(start), format!("{modifier}{} {}(", closure.result, closure.sibling()).into()]);
        let own_closure = closure
            .has_captures()
            .then(|| vec![format!("{}{}@ {}", closure.qualifier, closure.class(), self.parameter).into()]);
        head.extend(comma_separated(own_closure.into_iter().chain(own_parameters(&syntax, false))));
        head.push(if place.is_const() { ") const " } else { ") " }.into());
        Sibling { head, tail }
    }
}

/// The outermost `?:` that may give this value as its own, or else the value.
fn outermost_choice(value: Node<'_>) -> Node<'_> {
    let choice = value.parent_if(Kind::ConditionalExpression).filter(|_| value.role() != Field::Condition);
    choice.map_or(value, |choice| outermost_choice(choice.with_parentheses()))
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
