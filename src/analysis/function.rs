//! One function's lambdas, from scopes to the form that each takes.

use super::captures::{Capture, CaptureType, Checker};
use super::context::{Context, File};
use super::place::Place;
use super::scopes::{LambdaId, Scopes};
use super::site::{Classifier, Delivery, Site};
use super::symbols::{Parameter, Type};
use super::typing::Types;
use super::{directives, rules, signature};
use crate::diagnostic::Diagnostic;
use crate::syntax::{Field, LambdaSyntax, Node, NodeId};
use rustc_hash::FxHashMap;

pub(crate) struct Function<'t> {
    pub place: Place<'t>,
    pub scopes: Scopes<'t>,
    /// In step with `scopes.lambdas`.
    pub lambdas: Vec<Lambda>,
    /// In source order. A lambda that stands where it cannot has none.
    pub sites: Vec<Site<'t>>,
    /// The types of the named owners that are known to be handles, spelt for the function's namespace.
    pub owner_types: FxHashMap<NodeId, Type>,
}

#[derive(Debug)]
pub(crate) struct Lambda {
    /// What is really copied.
    pub captures: Vec<Capture>,
    /// Spelt for the function's namespace.
    pub parameters: Vec<Parameter>,
    /// Spelt likewise, and `None` after an error.
    pub result: Option<Type>,
    pub form: Form,
    /// Its indices in [`Function::sites`]. The first is where it stands.
    pub sites: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Evaluating it makes nothing. A handler is a `UFUNCTION`, bound on `this`.
    Direct { is_handler: bool },
    /// Evaluating it makes an object. One that is not kept lives only while something refers to it.
    Closure { is_kept: bool },
}

impl<'t> Function<'t> {
    pub(super) fn analyze(
        file: File<'_>,
        node: Node<'t>,
        syntax: &[LambdaSyntax<'t>],
        cursor: Option<usize>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let place = Place::of(node);
        let scopes = Scopes::new(node, syntax, file.conditions, cursor);
        let cx = Context { file, place: &place, scopes: &scopes };

        let mut classifier = Classifier::new(cx);
        let mut sites = Vec::new();
        let mut sites_of = vec![Vec::new(); syntax.len()];
        for (lambda, value) in lambda_values(&scopes, cx.is_unreal()) {
            match classifier.classify(lambda, value) {
                Ok(site) => {
                    sites_of[lambda].push(sites.len());
                    sites.push(site);
                }
                Err(error) => diagnostics.push(error),
            }
        }

        let types = Types::new(cx, Some(&classifier.delegate_results));
        let mut lambdas: Vec<Lambda> = Vec::new();
        for (id, own_sites) in sites_of.into_iter().enumerate() {
            let uses: Vec<_> = own_sites.iter().map(|&index| &sites[index]).collect();
            let mut captures = Checker { cx, types: &types, diagnostics }.check(id);
            // Where a callable local is no object, its uses are calls of its body, and there is nothing to copy.
            captures.retain(|capture| match capture.ty {
                CaptureType::Callable(callable) if cx.is_unreal() => {
                    lambdas.get(callable).is_some_and(|callable| matches!(callable.form, Form::Closure { .. }))
                }
                _ => true,
            });
            let result = match signature::check(&cx, &types, id, &uses) {
                Ok(result) => Some(result),
                Err(error) => {
                    diagnostics.extend((!uses.is_empty()).then_some(error));
                    None
                }
            };
            let form = form_of(&cx, id, &captures, &uses);
            let parameters = syntax[id].parameters().map(Parameter::of);
            let parameters =
                parameters.map(|parameter| Parameter { ty: cx.respell(parameter.ty), ..parameter }).collect();
            lambdas.push(Lambda { captures, parameters, result, form, sites: own_sites });
        }

        diagnostics.extend(directives::check(&cx, &sites).err());
        rules::check(&cx, &lambdas, &sites, diagnostics);
        let owners = sites.iter().filter_map(Site::named_owner);
        let owner_type =
            |owner| types.of(owner).filter(|ty| cx.is_handle(ty)).map(|ty| cx.spell(&ty.without_reference()));
        let owner_types = owners.filter_map(|owner| Some((owner.id(), owner_type(owner)?))).collect();
        Self { place, scopes, lambdas, sites, owner_types }
    }
}

/// Each lambda and each use of a callable local, in source order.
fn lambda_values<'t>(scopes: &Scopes<'t>, is_unreal: bool) -> Vec<(LambdaId, Node<'t>)> {
    let mut values: Vec<_> = scopes.lambdas.iter().map(|lambda| lambda.syntax.node).enumerate().collect();
    for (id, variable) in scopes.variables.iter().enumerate() {
        if let Some(lambda) = scopes.callable(id) {
            values.extend(variable.uses.iter().map(|&name| (lambda, name)));
        }
    }
    // Assigning to a callable local is one mistake, whatever is assigned.
    let replaces_callable = |value: Node<'_>| {
        value.role() == Field::Right
            && value.parent().and_then(|parent| scopes.lambda_value(parent.field(Field::Left)?)).is_some()
    };
    values.retain(|&(_, value)| !(is_unreal && replaces_callable(value)));
    values.sort_by_key(|(_, node)| node.id());
    values
}

fn form_of(cx: &Context<'_, '_>, id: LambdaId, captures: &[Capture], sites: &[&Site<'_>]) -> Form {
    let has_state = !captures.is_empty() || cx.scopes.lambdas[id].syntax.is_once();
    if !cx.is_unreal() {
        return if has_state { Form::Closure { is_kept: false } } else { Form::Direct { is_handler: false } };
    }
    let stands_alone = sites.first().is_some_and(|site| site.delivery != Delivery::Local && site.needs_own_closure());
    let is_bound = stands_alone || sites.iter().any(|site| site.binds() && !site.needs_own_closure());
    if has_state || stands_alone || (is_bound && cx.place.class.is_none()) {
        Form::Closure { is_kept: is_bound }
    } else {
        Form::Direct { is_handler: is_bound }
    }
}

impl Lambda {
    /// Whether evaluating this site makes an object.
    pub fn makes_closure_at(&self, site: &Site<'_>) -> bool {
        site.needs_own_closure() || (site.is_literal() && matches!(self.form, Form::Closure { .. }))
    }
}
