//! The methods of `TArray` that take a lambda. The engine has none of them.

use super::expressions::Types;
use crate::analysis::scopes::LambdaId;
use crate::symbols::{Parameter, Primitive, Reference, Signature, Type, TypeKind, WrittenType};
use crate::syntax::Node;
use crate::syntax::ast::{Call, text_of};

macro_rules! algorithms {
    ($($name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum AlgorithmKind { $($name,)* }

        impl AlgorithmKind {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }
        }
    };
}

algorithms! {
    ContainsByPredicate, AllOf, CountIf, IndexOfByPredicate, FindByPredicate, MinElementBy, MaxElementBy,
    FilterByPredicate, Transform, RemoveAll, RemoveAllSwap, Sort, StableSort, SortBy,
}

impl AlgorithmKind {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    pub fn changes_array(self) -> bool {
        matches!(self, Self::RemoveAll | Self::RemoveAllSwap | Self::Sort | Self::StableSort | Self::SortBy)
    }

    /// Whether its lambda gives something to compare with `<`.
    pub fn takes_key(self) -> bool {
        matches!(self, Self::MinElementBy | Self::MaxElementBy | Self::SortBy)
    }

    /// The names of what its lambda is given.
    pub fn parameters(self) -> &'static [&'static str] {
        if matches!(self, Self::Sort | Self::StableSort) { &["A", "B"] } else { &["Element"] }
    }
}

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

impl<'a> Types<'_, 'a> {
    /// Its name, its receiver and its lambda, if a call is written as that of an algorithm.
    pub fn algorithm_form(&self, call: Call<'a>) -> Option<(AlgorithmKind, Node<'a>, LambdaId)> {
        let method = call.method().filter(|_| self.cx.file.language.has_array_algorithms)?;
        let kind = AlgorithmKind::named(text_of(method.member()))?;
        let only = call.arguments().next().filter(|_| call.arguments().count() == 1)?;
        Some((kind, method.object()?, self.cx.scopes.lambda_value(only)?))
    }

    pub fn algorithm(&self, call: Call<'a>) -> Option<Algorithm<'a>> {
        let (kind, array, lambda) = self.algorithm_form(call)?;
        let ty = self.cx.canonical(&self.of(array)?);
        let [element] = ty.arguments() else { return None };
        let namesakes = self.method(&ty, kind.name()).overloads;
        if !ty.is_named("TArray") || namesakes.iter().any(|overload| self.takes_callback(overload)) {
            return None;
        }

        let mut written = self.cx.scopes.lambdas[lambda].syntax.parameters().map(|own| WrittenType::of_part(own.ty()));
        let parameter = |name: &&str| {
            let asks_to_change = written.next().is_some_and(|ty| !ty.is_const && ty.reference.is_some());
            let reference = Some(Reference::Plain).filter(|_| asks_to_change && kind.changes_array());
            Parameter { name: (*name).to_owned(), ty: Type { reference, ..element.clone() }, has_default: false }
        };
        let may_give_anything = kind.takes_key() || kind == AlgorithmKind::Transform;
        let result = if may_give_anything { TypeKind::Unstated.into() } else { Primitive::Bool.into() };
        let signature = Signature { result, parameters: kind.parameters().iter().map(parameter).collect() };
        Some(Algorithm { kind, call, array, element: element.clone(), lambda, signature })
    }

    pub fn of_algorithm(&self, algorithm: &Algorithm<'a>) -> Option<Type<'a>> {
        use AlgorithmKind::*;
        let template = |name: &str, argument: Type<'a>| {
            let symbol = self.cx.file.symbols.global_type(name).declaration()?;
            Some(TypeKind::Declared { symbol, arguments: vec![argument] }.into())
        };
        let element = algorithm.element.clone();
        match algorithm.kind {
            ContainsByPredicate | AllOf => Some(Primitive::Bool.into()),
            CountIf | IndexOfByPredicate | RemoveAll | RemoveAllSwap => Some(Primitive::Int.into()),
            FindByPredicate | MinElementBy | MaxElementBy if self.cx.is_handle(&element) => Some(element),
            FindByPredicate | MinElementBy | MaxElementBy => template("TOptional", element),
            FilterByPredicate => template("TArray", element),
            Transform => template("TArray", self.cx.copy_of(&self.result(algorithm.lambda)?)),
            Sort | StableSort | SortBy => Some(Primitive::Void.into()),
        }
    }
}
