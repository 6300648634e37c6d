//! What is true of one function's lambdas on any target.

use typed_index_collections::{TiSlice, TiVec};

use super::captures::{Boxes, Capture, Checker, Sharer, mistakes};
use super::context::{Context, File};
use super::escape::{self, Escape};
use super::place::Place;
use super::routing::Router;
use super::scopes::{LambdaId, Scopes, VariableId};
use super::typing::{Constant, Types};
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
    pub boxes: Boxes,
    /// For the end of a declarator, the value that it has to be given.
    pub first_values: Vec<(usize, Constant)>,
}

/// A function that may have errors, and so results that are not known.
pub(crate) type Draft<'a> = Function<'a, Option<WrittenType>>;

pub(super) type DraftLambdas = TiVec<LambdaId, Lambda<Option<WrittenType>>>;

#[derive(Debug)]
pub(crate) struct Lambda<R = WrittenType> {
    /// What is really copied or shared.
    pub captures: Vec<Capture>,
    /// Those that it lists, and then those of its delegate that it leaves out, which have no names.
    pub parameters: Vec<Parameter>,
    /// The parameters of its delegate, if some have other types. A generated function takes those, and converts them.
    pub converted_from: Option<Vec<Parameter>>,
    pub result: R,
    pub escape: Escape,
    /// The first is where it stands.
    pub uses: Vec<UseId>,
}

impl<R> Lambda<R> {
    /// What the function that is bound takes.
    pub fn bound_parameters(&self) -> &[Parameter] {
        self.converted_from.as_ref().unwrap_or(&self.parameters)
    }
}

impl<'a, R> Function<'a, R> {
    pub fn context(&self, file: File<'a>) -> Context<'_, 'a> {
        Context { file, place: &self.place, scopes: &self.scopes }
    }

    /// With what each lambda's use says of its parameters.
    pub fn types(&self, file: File<'a>) -> Types<'_, 'a> {
        let cx = self.context(file);
        let mut types = Types::new(cx);
        for at in self.uses.iter().rev() {
            if let Some((_, signature)) = at.wanted(&cx) {
                types.expect(at.lambda, signature);
            }
        }
        types.with_results()
    }

    /// What a variable is as a capture, unless it has turned out to need none.
    pub fn capture(&self, id: VariableId) -> Option<&Capture> {
        self.lambdas[self.scopes.variables[id].frame?].captures.iter().find(|capture| capture.variable == id)
    }

    /// An offset under just those `#if` branches in which a variable exists. A capture that is not listed is declared
    /// by its first use, which may be under more.
    pub fn origin_of(&self, id: VariableId) -> usize {
        let variable = &self.scopes.variables[id];
        match variable.frame.filter(|_| variable.is_implicit_capture()) {
            Some(lambda) => {
                let only_at = self.capture(id).and_then(|capture| capture.only_at);
                only_at.unwrap_or(self.scopes.lambdas[lambda].syntax.node.start())
            }
            None => variable.declaration.start(),
        }
    }

    pub fn uses_of(&self, lambda: LambdaId) -> impl Iterator<Item = &Use<'a>> + Clone {
        self.lambdas[lambda].uses.iter().map(|&id| &self.uses[id])
    }
}

impl<'a> Draft<'a> {
    /// There is none if a lambda lacks its result or its place, which is always an error.
    pub(super) fn completed(self) -> Option<Function<'a>> {
        let Self { place, scopes, lambdas, uses, boxes, first_values } = self;
        let complete = |lambda: Lambda<Option<WrittenType>>| {
            let Lambda { captures, parameters, converted_from, result, escape, uses } = lambda;
            uses.first()?;
            Some(Lambda { captures, parameters, converted_from, result: result?, escape, uses })
        };
        Some(Function {
            place,
            scopes,
            lambdas: lambdas.into_iter().map(complete).collect::<Option<_>>()?,
            uses,
            boxes,
            first_values,
        })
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
        let captures = Checker { cx, types, diagnostics }.check(id, escapes[id]);
        diagnostics.extend(captures.iter().filter_map(|capture| mistakes::check(&cx, types, id, escapes[id], capture)));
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
        let parameters = parameters::spelt(&cx, types, id, &own_uses);
        let converted_from = parameters::converted_from(types, id, &own_uses);
        lambdas.push(Lambda { captures, parameters, converted_from, result, escape: escapes[id], uses });
    }
    lambdas
}

/// Decides how each reference is held, once the target has said which lambdas hold their captures.
/// `may_be_kept` tells whether any code that a lambda is handed to may still call it after the statement.
pub(super) fn share<'a>(
    cx: Context<'_, 'a>,
    types: &Types<'_, 'a>,
    lambdas: &mut DraftLambdas,
    holds_captures: &TiSlice<LambdaId, bool>,
    may_be_kept: &dyn Fn(LambdaId) -> bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Boxes {
    let mut sharer = Sharer { cx, types, holds_captures, may_be_kept, boxes: Boxes::default() };
    let mut refused = Vec::new();
    for (id, lambda) in lambdas.iter_mut_enumerated() {
        for capture in &mut lambda.captures {
            match sharer.mode(id, lambda.escape, capture) {
                Ok(mode) => capture.mode = mode,
                Err(error) => {
                    // The lambdas inside one that is refused would only say the same.
                    if !cx.scopes.variables[capture.variable].sources().iter().any(|source| refused.contains(source)) {
                        diagnostics.push(error);
                    }
                    refused.push(capture.variable);
                }
            }
        }
    }
    sharer.boxes
}
