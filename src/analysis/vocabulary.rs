//! The words that lambdas add to the language, which no declaration has.

use super::algorithms::{AlgorithmKind, LambdaGives};
use crate::syntax::Specifier;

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

    pub(super) fn specifier(specifier: Specifier) -> Self {
        let meaning = match specifier {
            Specifier::Once => "The lambda runs at most once, and its closure is then freed.",
            Specifier::Latest => {
                "The lambda is bound on `this`, and creates no closure. Each evaluation \
                 overwrites its captures, and restarts its timer."
            }
            Specifier::Mutable => {
                "Says that the lambda changes its copy on purpose, so `asl` does not warn about the change."
            }
        };
        Self::new(specifier.word(), specifier.word(), meaning)
    }

    /// `element` is the type of the elements, as it is written. The entries of a map have none.
    pub(super) fn algorithm(kind: AlgorithmKind, element: Option<&str>) -> Self {
        let result = match kind.lambda_gives() {
            LambdaGives::Bool => "bool",
            LambdaGives::Key => "key",
            LambdaGives::Value => "value",
            LambdaGives::Ignored => "void",
        };
        let parameters: Vec<_> = match element {
            Some(element) => kind.parameters().iter().map(|name| format!("{element} {name}")).collect(),
            None => vec!["auto Pair".to_owned()],
        };
        let form = format!("{}([]({}) -> {result})", kind.name(), parameters.join(", "));
        Self { name: kind.name(), form, meaning: kind.meaning() }
    }
}
