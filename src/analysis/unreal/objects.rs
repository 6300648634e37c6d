//! Which lambdas need an object. One that is only called needs none, as each call can pass what it captures.

use typed_index_collections::{TiSlice, TiVec};

use super::site::{Delivery, Site};
use crate::analysis::captures::{Capture, CaptureType};
use crate::analysis::context::Context;
use crate::analysis::escape::{Escape, with_captured};
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::LambdaId;
use crate::analysis::typing::{Change, Types};
use crate::analysis::uses::UseId;
use crate::diagnostic::{Code, Diagnostic};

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
                let help = "compute the value on an earlier line";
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
    let development_call = site.development_only_call;
    if development_call.is_none() && !site.at.is_in_format_string() {
        return None;
    }
    let called = with_captured(cx.scopes, &[site.at.lambda]);
    let mut captures = called.iter().flat_map(|&id| &lambdas[id].captures);
    let name = |capture: &Capture| cx.scopes.variables[capture.variable].name;
    if let Some(capture) = captures.clone().find(|capture| capture.only_at.is_some() && site.at.is_in_format_string()) {
        return Some(format!(
            "`{}` exists only under an `#if`, and a format string cannot contain an `#if`",
            name(capture)
        ));
    }
    let call = development_call?;
    if cx.place.is_in_struct() && !cx.place.is_const() {
        return Some(format!(
            "the engine makes `this` const in the arguments of `{call}`, but this method is not const"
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
    Some(format!("the engine makes the arguments of `{call}` const, but this lambda may change `{changed}`"))
}
