//! What is true of one function's lambdas on any target.

use typed_index_collections::TiVec;

use super::captures::{Capture, Checker};
use super::context::{Context, File};
use super::escape::{self, Escape};
use super::place::Place;
use super::routing::Router;
use super::scopes::{LambdaId, Scopes};
use super::typing::Types;
use super::uses::{Use, UseId};
use super::{parameters, results};
use crate::diagnostic::Diagnostic;
use crate::symbols::{Parameter, WrittenType};

/// Types here are spelt for the function's namespace. `R` is that of a result.
pub(crate) struct Function<'a, R = WrittenType> {
    pub place: Place<'a>,
    pub scopes: Scopes<'a>,
    /// In step with `scopes.lambdas`.
    pub lambdas: TiVec<LambdaId, Lambda<R>>,
    /// A lambda that stands where it cannot has none.
    pub uses: TiVec<UseId, Use<'a>>,
}

/// A function that may have errors, and so results that are not known.
pub(crate) type Draft<'a> = Function<'a, Option<WrittenType>>;

pub(super) type DraftLambdas = TiVec<LambdaId, Lambda<Option<WrittenType>>>;

#[derive(Debug)]
pub(crate) struct Lambda<R = WrittenType> {
    /// What is really copied.
    pub captures: Vec<Capture>,
    /// Those that it lists, and then those of its delegate that it leaves out, which have no names.
    pub parameters: Vec<Parameter>,
    pub result: R,
    pub escape: Escape,
    /// The first is where it stands.
    pub uses: Vec<UseId>,
}

impl<'a, R> Function<'a, R> {
    pub fn context(&self, file: File<'a>) -> Context<'_, 'a> {
        Context { file, place: &self.place, scopes: &self.scopes }
    }

    pub fn uses_of(&self, lambda: LambdaId) -> impl Iterator<Item = &Use<'a>> + Clone {
        self.lambdas[lambda].uses.iter().map(|&id| &self.uses[id])
    }
}

impl<'a> Draft<'a> {
    /// There is none if a lambda lacks its result or its place, which is always an error.
    pub(super) fn completed(self) -> Option<Function<'a>> {
        let Self { place, scopes, lambdas, uses } = self;
        let complete = |Lambda { captures, parameters, result, escape, uses }: Lambda<Option<WrittenType>>| {
            uses.first()?;
            Some(Lambda { captures, parameters, result: result?, escape, uses })
        };
        Some(Function { place, scopes, lambdas: lambdas.into_iter().map(complete).collect::<Option<_>>()?, uses })
    }
}

/// Checks the captures and the signature of each lambda, once every use has been routed.
pub(super) fn check_lambdas<'a>(
    router: &Router<'_, 'a>,
    types: &Types<'_, 'a>,
    diagnostics: &mut Vec<Diagnostic>,
) -> DraftLambdas {
    let cx = router.cx;
    let escapes = escape::find(cx.scopes, &router.accepted.raw);
    let mut uses_of: TiVec<LambdaId, Vec<UseId>> = cx.scopes.lambdas.iter().map(|_| Vec::new()).collect();
    for (id, at) in router.accepted.iter_enumerated() {
        uses_of[at.lambda].push(id);
    }
    let mut lambdas = TiVec::new();
    for (id, uses) in uses_of.into_iter_enumerated() {
        let captures = Checker { cx, types, diagnostics }.check(id);
        let own_uses: Vec<_> = uses.iter().map(|&use_id| &router.accepted[use_id]).collect();
        let checked = parameters::check(&cx, types, id, &own_uses);
        let result = match checked.and_then(|()| results::check(&cx, types, id, &own_uses)) {
            Ok(result) => Some(result),
            // A lambda that stands where it cannot has been reported for that.
            Err(_) if uses.is_empty() => None,
            Err(error) => {
                diagnostics.push(error);
                None
            }
        };
        let parameters = parameters::spelt(&cx, types, id);
        lambdas.push(Lambda { captures, parameters, result, escape: escapes[id], uses });
    }
    lambdas
}
