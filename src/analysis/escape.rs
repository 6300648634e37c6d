//! Whether a lambda can outlive the call that evaluates it.

use std::collections::BTreeSet;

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
    let handed: Vec<_> = uses.iter().filter(|found| found.hands_over()).map(|found| found.lambda).collect();
    let mut escapes: TiVec<LambdaId, Escape> = scopes.lambdas.iter().map(|_| Escape::Never).collect();
    with_captured(scopes, &handed).into_iter().for_each(|id| escapes[id] = Escape::ThroughCapture);
    handed.into_iter().for_each(|id| escapes[id] = Escape::HandedOver);
    escapes
}

/// These lambdas, and the callable locals that they capture, directly or through others.
pub(super) fn with_captured(scopes: &Scopes<'_>, lambdas: &[LambdaId]) -> BTreeSet<LambdaId> {
    let (mut found, mut pending) = (BTreeSet::new(), lambdas.to_vec());
    while let Some(holder) = pending.pop() {
        if found.insert(holder) {
            pending.extend(scopes.lambdas[holder].captures.iter().filter_map(|&variable| scopes.callable(variable)));
        }
    }
    found
}
