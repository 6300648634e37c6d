//! Lambdas that are only called. They need no object, as each call can pass what they capture.

use rustc_hash::FxHashMap;
use typed_index_collections::{TiSlice, TiVec};

use super::site::{Delivery, Site};
use crate::analysis::captures::{Boxes, Capture, CaptureMode, CaptureType, is_reference_variable};
use crate::analysis::context::Context;
use crate::analysis::escape::{Escape, with_captured};
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::analysis::uses::UseId;
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{Symbol, WrittenType};

/// How a sibling takes a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Reference,
    ConstReference,
    Value,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Passed {
    pub passing: Passing,
    /// It is worked out only where the lambda has no object.
    pub is_handle: bool,
}

/// For each lambda, whether its captures, if it has any, must be in an object.
pub(super) fn needs_object<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambdas: &DraftLambdas,
    sites: &TiSlice<UseId, Site<'t>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> TiVec<LambdaId, bool> {
    let mut with_objects = Vec::new();
    for site in sites {
        let id = site.at.lambda;
        let may_run_twice = !(site.at.is_literal() && site.delivery == Delivery::Call);
        if lambdas[id].escape != Escape::Never || (cx.scopes.lambdas[id].syntax.is_once() && may_run_twice) {
            with_objects.push(id);
        } else if let Some(message) = obstacle(cx, types, lambdas, site) {
            // No object can be made in such a place, but one can be called there.
            if site.at.is_literal() || cx.place.is_in_struct() {
                let help = "work out the value on an earlier line";
                diagnostics.push(Diagnostic::new(Code::UnsupportedUse, site.at.head, message, help));
            } else {
                with_objects.push(id);
            }
        }
    }
    let with_objects = with_captured(cx.scopes, &with_objects);
    lambdas.keys().map(|id| with_objects.contains(&id)).collect()
}

/// What keeps a call from passing the captures.
fn obstacle<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    lambdas: &DraftLambdas,
    site: &Site<'t>,
) -> Option<String> {
    let development_call = site.development_only_call();
    if development_call.is_none() && !site.at.is_in_format_string() {
        return None;
    }
    let called = with_captured(cx.scopes, &[site.at.lambda]);
    let mut captures = called.iter().flat_map(|&id| &lambdas[id].captures);
    let name = |capture: &Capture| cx.scopes.variables[capture.variable].name;
    if let Some(capture) = captures.clone().find(|capture| capture.only_at.is_some() && site.at.is_in_format_string()) {
        return Some(format!(
            "`{}` exists only under an `#if`, and a format string has no room for one",
            name(capture)
        ));
    }
    let call = development_call?;
    if cx.place.is_in_struct() && !cx.place.is_const() {
        return Some(format!(
            "the engine makes `this` const in the arguments of `{call}`, and this method is not const"
        ));
    }
    let is_changed = |capture: &&Capture| {
        let variable = &cx.scopes.variables[capture.variable];
        let change = types.change_of(capture.variable);
        match capture.ty {
            CaptureType::Callable(_) => false,
            // Its copies last only for the call, and it takes its references as const.
            _ if site.at.is_literal() && variable.frame == Some(site.at.lambda) => {
                variable.is_reference() && change >= Change::Likely
            }
            _ => change > Change::No && !types.is_read_only(capture.variable),
        }
    };
    let changed = name(captures.find(is_changed)?);
    Some(format!("the engine makes the arguments of `{call}` const, and this lambda may change `{changed}`"))
}

/// Works out how each capture is passed. Those of a lambda come after those of the lambdas around it.
pub(super) struct Passer<'k, 'c, 't> {
    pub cx: &'k Context<'c, 't>,
    pub types: &'k Types<'c, 't>,
    pub boxes: &'k Boxes,
    pub passed: FxHashMap<VariableId, Passed>,
}

impl Passer<'_, '_, '_> {
    /// `is_forced_const` says that the lambda stands where the engine makes everything const.
    pub fn add(&mut self, capture: &Capture, has_object: bool, is_forced_const: bool) {
        let (id, scopes) = (capture.variable, self.cx.scopes);
        let is_generated = matches!(capture.ty, CaptureType::Callable(_)) || self.boxes.contains_key(&id);
        let is_handle = || self.types.of_variable(id).is_some_and(|ty| self.cx.is_handle(&ty));
        // Its value is quicker to read than a reference.
        let is_fixed_number = || {
            let is_fixed = |referent| {
                self.types.change_of(referent) == Change::No && !is_reference_variable(self.cx, self.types, referent)
            };
            self.types.of_variable(id).is_some_and(|ty| ty.primitive().is_some())
                && scopes.referents(id).into_iter().all(is_fixed)
        };
        let passing = if is_generated || (!has_object && is_fixed_number()) {
            Passing::Value
        } else if capture.mode == CaptureMode::Copy {
            Passing::Reference
        } else {
            let is_const_outside =
                |source| self.passed.get(source).is_some_and(|outer: &Passed| outer.passing != Passing::Reference);
            let is_const = is_forced_const
                || self.types.is_read_only(id)
                || scopes.variables[id].sources().iter().any(is_const_outside);
            let referents = scopes.referents(id);
            let is_unchanged = referents.iter().all(|&referent| self.types.change_of(referent) == Change::No);
            let written = WrittenType::of_part(scopes.variables[referents[0]].stated_type());
            // An `auto` may have taken `const` from its value. Only a script's overloads could tell the difference.
            let is_scripts =
                || self.types.of_variable(id).and_then(|ty| ty.declaration()).is_some_and(Symbol::is_from_script);
            let may_be_const = || written.is_auto() && (written.reference.is_some() || !is_scripts());
            match is_handle() {
                true if is_const || is_unchanged => Passing::Value,
                false if is_const || (is_unchanged && may_be_const()) => Passing::ConstReference,
                _ => Passing::Reference,
            }
        };
        self.passed.insert(id, Passed { passing, is_handle: is_generated || (!has_object && is_handle()) });
    }
}
