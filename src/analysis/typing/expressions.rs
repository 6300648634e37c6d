//! The types of expressions, of variables, and of what lambdas return.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;

use crate::analysis::context::Context;
use crate::analysis::scopes::{CaptureOrigin, LambdaId, VariableId};
use crate::symbols::{Parameter, Primitive, Signature, Type, TypeKind, WrittenType};
use crate::syntax::ast::{
    self, Assignment, Binary, Call, Conditional, Conversion, Declarator, EachLoop, Index, Return,
};
use crate::syntax::ast::{Unary, View, text_of};
use crate::syntax::{Kind, LambdaSyntax, Node};

/// It stands for the const kind too. Either points into its map, so neither can be kept.
const MAP_ITERATOR: &str = "TMapIterator";

pub(crate) struct Types<'c, 'a> {
    pub(super) cx: Context<'c, 'a>,
    /// For each lambda, the signature of the first delegate that it is bound to, once that is found.
    expected: TiVec<LambdaId, Option<Signature<Type<'a>>>>,
    /// No result is inferred until every use has been routed, as a later one may have a delegate.
    infers_results: bool,
    variables: RefCell<FxHashMap<VariableId, Option<Type<'a>>>>,
    results: RefCell<FxHashMap<LambdaId, Option<Type<'a>>>>,
    depth: Cell<usize>,
}

impl<'c, 'a> Types<'c, 'a> {
    pub fn new(cx: Context<'c, 'a>) -> Self {
        let (variables, results, depth) = Default::default();
        let expected = cx.scopes.lambdas.iter().map(|_| None).collect();
        Self { cx, expected, infers_results: false, variables, results, depth }
    }

    /// For when every use has been routed.
    pub(crate) fn with_results(&self) -> Self {
        Self { expected: self.expected.clone(), infers_results: true, ..Self::new(self.cx) }
    }

    pub(crate) fn expected(&self, lambda: LambdaId) -> Option<&Signature<Type<'a>>> {
        self.expected[lambda].as_ref()
    }

    pub(crate) fn expect(&mut self, lambda: LambdaId, signature: Option<Signature<Type<'a>>>) {
        self.expected[lambda] = signature;
        if has_auto_parameter(&self.cx.scopes.lambdas[lambda].syntax) {
            self.variables.get_mut().clear();
        }
    }

    pub fn of(&self, expression: Node<'a>) -> Option<Type<'a>> {
        const DEEPEST: usize = 100;
        if self.depth.get() >= DEEPEST {
            return None;
        }
        self.depth.set(self.depth.get() + 1);
        let ty = self.infer(expression.without_parentheses());
        self.depth.set(self.depth.get() - 1);
        ty.filter(Type::is_stated)
    }

    fn infer(&self, node: Node<'a>) -> Option<Type<'a>> {
        let symbols = self.cx.file.symbols;
        match node.kind() {
            _ if !self.cx.scopes.meaning(node).is_empty() => {
                self.agreed(self.cx.scopes.meaning(node).iter().map(|&id| self.of_variable(id)))
            }
            Kind::Identifier => self.of_outside_name(node.text()),
            Kind::ScopedIdentifier => self.of_global(&node.compact_text()),
            Kind::This => self.cx.this_type(),
            Kind::NumberLiteral => Some(self.of_number(node)),
            Kind::BooleanLiteral => Some(Primitive::Bool.into()),
            Kind::NameLiteral => Some(symbols.global_type("FName")),
            Kind::StringLiteral | Kind::HeredocLiteral | Kind::ConcatenatedString | Kind::FormatString => {
                Some(symbols.global_type(self.cx.file.language.string_type))
            }
            Kind::CastExpression => self.of_cast(Conversion::of(node)?),
            Kind::TypedInitializerList => self.cx.stated(Conversion::of(node)?.ty()),
            Kind::MemberExpression => {
                let access = ast::Member::of(node)?;
                self.of_member(&self.cx.lineage(&self.of(access.object()?)?), text_of(access.member()))
            }
            Kind::IndexExpression => {
                let index = Index::of(node)?;
                self.of_method(&self.of(index.object()?)?, "opIndex", &index.indices().collect::<Vec<_>>())
            }
            Kind::CallExpression => self.of_call(Call::of(node)?),
            Kind::AssignmentExpression => self.of(Assignment::of(node)?.left()?).filter(|ty| ty.primitive().is_some()),
            Kind::UnaryExpression | Kind::UpdateExpression => self.of_unary(Unary::of(node)?),
            Kind::BinaryExpression => self.of_binary(Binary::of(node)?),
            Kind::ConditionalExpression => {
                let choice = Conditional::of(node)?;
                let branches = [choice.consequence()?, choice.alternative()?].into_iter();
                self.agreed(branches.filter(|branch| !branch.is(Kind::NullLiteral)).map(|branch| self.of(branch)))
            }
            _ => None,
        }
    }

    /// The one type that all of these are.
    pub(super) fn agreed(&self, mut types: impl Iterator<Item = Option<Type<'a>>>) -> Option<Type<'a>> {
        let first = types.next()??;
        for next in types {
            let next = next?;
            if !self.cx.are_same(&first, &next) || (first.is_const != next.is_const && self.cx.is_handle(&first)) {
                return None;
            }
        }
        Some(first)
    }

    pub fn of_variable(&self, id: VariableId) -> Option<Type<'a>> {
        if let Some(known) = self.variables.borrow().get(&id) {
            return known.clone();
        }
        // A variable whose type depends on itself has none.
        self.variables.borrow_mut().insert(id, None);
        let ty = match self.cx.scopes.variables[id].stated_type().map(WrittenType::of) {
            Some(stated) if !stated.is_auto() => Some(self.cx.resolve(&stated)),
            auto => {
                let auto = auto.unwrap_or_default();
                self.infer_variable(id, &auto).map(|ty| Type { is_const: ty.is_const || auto.is_const, ..ty })
            }
        };
        self.variables.borrow_mut().insert(id, ty.clone());
        ty
    }

    /// As [`Self::of_variable`], unless a copy could not outlive the statement.
    pub fn of_capture(&self, id: VariableId) -> Option<Type<'a>> {
        self.of_variable(id).filter(|ty| !ty.is_named(MAP_ITERATOR))
    }

    /// The type of a variable that states none.
    fn infer_variable(&self, id: VariableId, auto: &WrittenType) -> Option<Type<'a>> {
        let variable = &self.cx.scopes.variables[id];
        let value = match &variable.capture {
            Some(CaptureOrigin::Local { sources, .. }) => {
                self.agreed(sources.iter().map(|&id| self.of_variable(id)))?
            }
            Some(CaptureOrigin::Outside) => self.of_outside_name(variable.name)?,
            Some(CaptureOrigin::Initializer(value)) => self.of_copied(*value)?,
            Some(CaptureOrigin::Reference) => return None,
            None if variable.declaration.is(Kind::Parameter) => {
                let lambda = variable.frame?;
                let mut parameters = self.cx.scopes.lambdas[lambda].syntax.parameters();
                let index = parameters.position(|parameter| parameter.node == variable.declaration)?;
                return Some(self.expected(lambda)?.parameters.get(index)?.ty.clone());
            }
            None => {
                let value = match Declarator::of(variable.declaration) {
                    Some(declarator) => self.of(declarator.value()?)?,
                    None => self.of_element(variable.declaration)?,
                };
                self.cx.file.language.rules.auto(value, auto.is_explicit_handle())?
            }
        };
        Some(self.cx.copy_of(&value)).filter(|ty| !ty.is_void())
    }

    /// What a loop gives its first variable. A map gives an iterator.
    fn of_element(&self, variable: Node<'a>) -> Option<Type<'a>> {
        let each = EachLoop::around(variable)?;
        let container = self.cx.canonical(&self.of(each.range()?)?);
        let is_sequence = ["TArray", "TSet", "array"].iter().any(|name| container.is_named(name));
        if each.variables().next()?.node != variable {
            None
        } else if is_sequence {
            container.arguments().first().cloned()
        } else if container.is_named("TMap") {
            let symbol = self.cx.file.symbols.global_type(MAP_ITERATOR).declaration()?;
            Some(TypeKind::Declared { symbol, arguments: container.arguments().to_vec() }.into())
        } else {
            None
        }
    }

    /// What a lambda stores or returns. Where handles are explicit `this` is an object, and its handle is what is meant.
    fn of_copied(&self, value: Node<'a>) -> Option<Type<'a>> {
        let ty = self.of(value).filter(|ty| !ty.is_named(MAP_ITERATOR))?;
        Some(if value.is(Kind::This) && self.cx.file.language.has_explicit_handles { ty.into_handle() } else { ty })
    }

    fn of_cast(&self, cast: Conversion<'a>) -> Option<Type<'a>> {
        let ty = self.cx.stated(cast.ty())?;
        // The fork's `Cast` drops `const`, and upstream's keeps it.
        if !self.cx.file.language.has_explicit_handles {
            return Some(ty);
        }
        let is_const = ty.is_const || self.of(cast.value()?).is_some_and(|value| value.is_const);
        Some(Type { is_const, ..ty.into_handle() })
    }

    /// The parameters that a lambda lists. An `auto` is its delegate's type, once that is found.
    pub fn parameters(&self, lambda: LambdaId) -> Vec<Parameter<Type<'a>>> {
        let written = self.cx.scopes.lambdas[lambda].syntax.parameters().map(Parameter::of);
        let mut parameters: Vec<_> = written.map(|parameter| parameter.map(|ty| self.cx.resolve(ty))).collect();
        let expected = self.expected(lambda).map_or(&[][..], |signature| &signature.parameters);
        for (parameter, expected) in parameters.iter_mut().zip(expected) {
            if !parameter.ty.is_stated() {
                parameter.ty = expected.ty.clone();
            }
        }
        parameters
    }

    /// A lambda's result: the stated one, else its delegate's, else what its `return` statements show.
    pub fn result(&self, lambda: LambdaId) -> Option<Type<'a>> {
        let syntax = self.cx.scopes.lambdas[lambda].syntax;
        if let Some(stated) = self.cx.stated(syntax.result) {
            return Some(stated);
        }
        if let Some(expected) = self.expected(lambda) {
            return Some(expected.result.clone());
        }
        if !self.infers_results {
            return None;
        }
        if let Some(known) = self.results.borrow().get(&lambda) {
            return known.clone();
        }
        self.results.borrow_mut().insert(lambda, None);
        let mut values = returned_values(syntax.body).peekable();
        let result = match values.peek() {
            None => Some(Primitive::Void.into()),
            Some(_) => {
                let typed = values.filter(|value| !value.is(Kind::NullLiteral));
                self.agreed(typed.map(|value| self.of_copied(value))).map(|ty| self.cx.copy_of(&ty))
            }
        };
        self.results.borrow_mut().insert(lambda, result.clone());
        result
    }
}

pub(crate) fn has_auto_parameter(syntax: &LambdaSyntax<'_>) -> bool {
    syntax.parameters().any(|parameter| WrittenType::of_part(parameter.ty()).is_auto())
}

/// The values of a body's own `return` statements.
pub(crate) fn returned_values(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let own = body.walk(|node| !matches!(node.kind(), Kind::LambdaExpression | Kind::AnonymousFunction));
    own.filter_map(Return::of).filter_map(Return::value)
}
