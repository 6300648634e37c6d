//! The words that lambdas add to the language, which no declaration has.

use super::algorithms::{AlgorithmKind, LambdaGives};

/// A method or a specifier.
pub(crate) struct Word {
    pub name: &'static str,
    /// How it is written.
    pub form: String,
    pub meaning: &'static str,
}

impl Word {
    pub(super) fn new(name: &'static str, form: &str, meaning: &'static str) -> Self {
        Self { name, form: form.to_owned(), meaning }
    }

    pub(super) fn once() -> Self {
        Self::new("once", "once", "The lambda runs at most once, and its closure is then freed.")
    }

    pub(super) fn mutable() -> Self {
        Self::new("mutable", "mutable", "Says that a change to a copy is meant, so that it gets no warning.")
    }

    /// `element` is the type of the array's elements, as it is written.
    pub(super) fn algorithm(kind: AlgorithmKind, element: &str) -> Self {
        let result = match kind.lambda_gives() {
            LambdaGives::Bool => "bool",
            LambdaGives::Key => "key",
            LambdaGives::Value => "value",
        };
        let parameters: Vec<_> = kind.parameters().iter().map(|name| format!("{element} {name}")).collect();
        let form = format!("{}([]({}) -> {result})", kind.name(), parameters.join(", "));
        Self { name: kind.name(), form, meaning: kind.meaning() }
    }
}
