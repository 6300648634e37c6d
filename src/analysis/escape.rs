//! Whether a lambda can outlive the call that evaluates it.

use typed_index_collections::TiVec;

use super::scopes::{LambdaId, Scopes};
use super::uses::Use;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Escape {
    /// It is only called, directly or by other such lambdas.
    Never,
    /// It is only called, but a lambda that escapes has captured it.
    ThroughCapture,
    /// It is bound, passed, stored or returned.
    HandedOver,
}

pub(super) fn find(scopes: &Scopes<'_>, uses: &[Use<'_>]) -> TiVec<LambdaId, Escape> {
    let mut escapes: TiVec<LambdaId, Escape> = scopes.lambdas.iter().map(|_| Escape::Never).collect();
    let mut pending = Vec::new();
    for handed in uses.iter().filter(|found| found.hands_over()) {
        if std::mem::replace(&mut escapes[handed.lambda], Escape::HandedOver) == Escape::Never {
            pending.push(handed.lambda);
        }
    }
    while let Some(holder) = pending.pop() {
        for captured in scopes.lambdas[holder].captures.iter().filter_map(|&variable| scopes.callable(variable)) {
            if escapes[captured] == Escape::Never {
                escapes[captured] = Escape::ThroughCapture;
                pending.push(captured);
            }
        }
    }
    escapes
}
