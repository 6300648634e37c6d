//! The calls of algorithms, and their types.

use super::state::Inference;
use crate::analysis::algorithms::{Access, AlgorithmKind, Container, LambdaGives, Outcome};
use crate::analysis::scopes::LambdaId;
use crate::symbols::{Parameter, Primitive, Reference, Signature, Type, TypeKind, WrittenType};
use crate::syntax::ast::{Call, Scoped, View, text_of};
use crate::syntax::{Kind, Node};

/// A call such as `Items.CountIf(lambda)`, or `Algo::CountIf(Items, lambda)`.
#[derive(Clone, Debug)]
pub(crate) struct Algorithm<'a> {
    pub kind: AlgorithmKind,
    pub call: Call<'a>,
    pub receiver: Node<'a>,
    pub container: Container,
    /// The receiver's, with no `const` and no `&`.
    pub ty: Type<'a>,
    pub element: Type<'a>,
    /// Whether the call needs a receiver that is not const.
    pub changes_receiver: bool,
    pub lambda: LambdaId,
    /// What the lambda must be. Where it may return anything, the result is unstated.
    pub signature: Signature<Type<'a>>,
}

impl<'a> Inference<'_, 'a> {
    /// The algorithm, the receiver and the lambda, if a call is written as that of an algorithm.
    pub fn algorithm_form(&self, call: Call<'a>) -> Option<(AlgorithmKind, Node<'a>, LambdaId)> {
        let method = call.method();
        let name = match method {
            Some(method) => method.member()?,
            None => self.name_in_algo(call)?,
        };
        let kind = AlgorithmKind::named(name.text())?;
        let (receiver, lambda) = match (method, &call.arguments().collect::<Vec<_>>()[..]) {
            (Some(method), &[lambda]) => (method.object()?, lambda),
            // In C++, `Algo::FindLastByPredicate` gives the element, and the method gives its index.
            (None, _) if kind == AlgorithmKind::FindLastByPredicate => return None,
            (None, &[receiver, lambda]) if !receiver.is(Kind::NamedArgument) => (receiver, lambda),
            _ => return None,
        };
        Some((kind, receiver, self.cx.scopes.lambda_value(lambda)?))
    }

    /// The `Name` of a call of C++'s `Algo::Name`, unless something declares that function.
    pub fn name_in_algo(&self, call: Call<'a>) -> Option<Node<'a>> {
        let callee = Scoped::of(call.callee()?)?;
        let is_undeclared = || self.cx.globals(&callee.node.compact_text()).is_empty();
        if text_of(callee.scope()) == "Algo" && is_undeclared() { callee.name() } else { None }
    }

    pub fn algorithm(&self, call: Call<'a>) -> Option<Algorithm<'a>> {
        let (kind, receiver, lambda) = self.algorithm_form(call)?;
        let ty = self.cx.canonical(&self.of(receiver)?).bare();
        let container = self.cx.rules().container(&ty).filter(|&container| kind.is_method_of(container))?;
        // A method or a mixin of the same name wins if it takes a callback.
        if self.resolve_call(call.node).overloads().any(|namesake| self.callees.takes_callback(namesake)) {
            return None;
        }
        let own = self.cx.scopes.lambdas[lambda].syntax.parameters();
        let written: Vec<_> = own.map(|parameter| WrittenType::of_part(parameter.ty())).collect();
        let changes_receiver = match kind.access() {
            Access::Reads => false,
            Access::Visits => written.first().is_some_and(|only| self.visits_to_change(receiver, container, only)),
            Access::Changes => true,
        };
        let looped_over = Type { is_const: !changes_receiver, ..ty.clone() };
        let element = match kind.part_of_entry() {
            Some(part) => ty.arguments()[part].clone(),
            None => self.cx.rules().loop_variable(self.cx.file.symbols, &looped_over)?,
        };
        let mut parameters = Vec::new();
        for (index, &name) in kind.parameters().iter().enumerate() {
            let asks_to_change = written.get(index).is_some_and(asks_to_change);
            let reference = Some(Reference::Plain);
            let ty = match container {
                Container::Array if asks_to_change && changes_receiver => Type { reference, ..element.clone() },
                Container::Map if kind.part_of_entry().is_none() => {
                    Type { is_const: true, reference, ..element.clone() }
                }
                _ => element.clone(),
            };
            parameters.push(Parameter { name: name.to_owned(), ty, has_default: false });
        }
        let result = match kind.lambda_gives() {
            LambdaGives::Bool => Primitive::Bool.into(),
            LambdaGives::Key | LambdaGives::Value | LambdaGives::Ignored => TypeKind::Unstated.into(),
        };
        let signature = Signature { result, parameters };
        Some(Algorithm { kind, call, receiver, container, ty, element, changes_receiver, lambda, signature })
    }

    /// Whether a lambda with this parameter can change an element, as the variable of a loop could.
    fn visits_to_change(&self, receiver: Node<'a>, container: Container, parameter: &WrittenType) -> bool {
        let may_be_changed = || !self.is_const_value(receiver) && !self.is_temporary(receiver);
        match container {
            Container::Set => false,
            _ if asks_to_change(parameter) => !parameter.is_auto() || may_be_changed(),
            Container::Array => false,
            Container::Map => !parameter.is_const && may_be_changed() && self.is_constness_known(receiver),
        }
    }

    /// Whether a value is known to be a result that nothing else refers to.
    pub fn is_temporary(&self, value: Node<'a>) -> bool {
        let value = value.without_parentheses();
        self.is_result(value) && self.of(value).is_some_and(|ty| ty.reference.is_none())
    }

    pub fn of_algorithm(&self, algorithm: &Algorithm<'a>) -> Option<Type<'a>> {
        let symbols = self.cx.file.symbols;
        let array_type = self.cx.file.language.array_type;
        let element = algorithm.element.clone();
        match algorithm.kind.outcome() {
            Outcome::Nothing => Some(Primitive::Void.into()),
            Outcome::Bool => Some(Primitive::Bool.into()),
            Outcome::Int => Some(Primitive::Int.into()),
            Outcome::ElementIfAny => self.cx.rules().optional_of(symbols, element),
            Outcome::Elements => Some(algorithm.ty.clone()),
            Outcome::Values => symbols.instance_of(array_type, vec![self.cx.copy_of(&self.result(algorithm.lambda)?)]),
        }
    }
}

fn asks_to_change(parameter: &WrittenType) -> bool {
    !parameter.is_const && parameter.reference.is_some()
}
