//! The calls of algorithms, and their types.

use super::state::Inference;
use crate::analysis::algorithms::{AlgorithmKind, LambdaGives, Outcome};
use crate::analysis::scopes::LambdaId;
use crate::symbols::{Parameter, Primitive, Reference, Signature, Type, TypeKind, WrittenType};
use crate::syntax::Node;
use crate::syntax::ast::{Call, text_of};

/// A call such as `Items.CountIf(lambda)`.
#[derive(Clone, Debug)]
pub(crate) struct Algorithm<'a> {
    pub kind: AlgorithmKind,
    pub call: Call<'a>,
    pub array: Node<'a>,
    pub element: Type<'a>,
    pub lambda: LambdaId,
    /// What the lambda must be. Where it may return anything, the result is unstated.
    pub signature: Signature<Type<'a>>,
}

impl<'a> Inference<'_, 'a> {
    /// The algorithm, the receiver and the lambda, if a call is written as that of an algorithm.
    pub fn algorithm_form(&self, call: Call<'a>) -> Option<(AlgorithmKind, Node<'a>, LambdaId)> {
        let method = call.method()?;
        let kind = AlgorithmKind::named(text_of(method.member()))?;
        let [only] = call.arguments().collect::<Vec<_>>()[..] else { return None };
        Some((kind, method.object()?, self.cx.scopes.lambda_value(only)?))
    }

    pub fn algorithm(&self, call: Call<'a>) -> Option<Algorithm<'a>> {
        let (kind, array, lambda) = self.algorithm_form(call)?;
        let array_type = self.cx.canonical(&self.of(array)?);
        let element = self.cx.rules().element_for_algorithms(&array_type)?.clone();
        // A method or a mixin of the same name wins if it takes a callback.
        if self.resolve_call(call.node).overloads().any(|namesake| self.callees.takes_callback(namesake)) {
            return None;
        }
        let mut written = self.cx.scopes.lambdas[lambda].syntax.parameters().map(|own| WrittenType::of_part(own.ty()));
        let mut parameters = Vec::new();
        for &name in kind.parameters() {
            let asks_to_change = written.next().is_some_and(|ty| !ty.is_const && ty.reference.is_some());
            let reference = (asks_to_change && kind.changes_array()).then_some(Reference::Plain);
            let ty = Type { reference, ..element.clone() };
            parameters.push(Parameter { name: name.to_owned(), ty, has_default: false });
        }
        let result = match kind.lambda_gives() {
            LambdaGives::Bool => Primitive::Bool.into(),
            LambdaGives::Key | LambdaGives::Value => TypeKind::Unstated.into(),
        };
        Some(Algorithm { kind, call, array, element, lambda, signature: Signature { result, parameters } })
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
            Outcome::Elements => symbols.instance_of(array_type, vec![element]),
            Outcome::Values => symbols.instance_of(array_type, vec![self.cx.copy_of(&self.result(algorithm.lambda)?)]),
        }
    }
}
