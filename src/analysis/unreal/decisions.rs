//! The one place that decides what each lambda becomes, which sites make an object, and who keeps it.

use rustc_hash::{FxHashMap, FxHashSet};
use typed_index_collections::{TiSlice, TiVec};

use super::calls::{Passed, Passer};
use super::sinks;
use super::site::{Closure, Delivery, Keeper, Sink, Site};
use crate::analysis::captures::{Boxes, Capture, CaptureMode, CaptureType};
use crate::analysis::context::Context;
use crate::analysis::escape::{Escape, with_captured};
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::Types;
use crate::analysis::uses::UseId;
use crate::syntax::ast::{Binding, Entry, View, text_of};
use crate::syntax::{Kind, Node};

pub(crate) struct Decisions<'t> {
    pub forms: TiVec<LambdaId, Form>,
    /// In step with the function's uses.
    pub sites: TiVec<UseId, Site<'t>>,
    /// Those of each lambda. The first is where it stands.
    pub uses: TiVec<LambdaId, Vec<UseId>>,
    /// The captures whose own name, as a parameter, would hide or be hidden by something else.
    pub renamed: FxHashSet<VariableId>,
    /// The captures that each sibling takes. With no object, those are also the captures of the lambdas that it calls.
    pub environments: TiVec<LambdaId, Vec<VariableId>>,
    pub passed: FxHashMap<VariableId, Passed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Each use calls its body directly, and passes what it captures.
    Function,
    /// Its body is a `UFUNCTION`, bound on `this`.
    Handler,
    /// As a handler, with its captures in members of `this`.
    Latest,
    /// Evaluating it makes an object.
    Closure,
}

impl<'t> Decisions<'t> {
    /// Also drops the captures that turn out to have nothing to copy.
    pub(super) fn new(
        cx: &Context<'_, 't>,
        types: &Types<'_, 't>,
        lambdas: &mut DraftLambdas,
        boxes: &Boxes,
        needs_object: &TiSlice<LambdaId, bool>,
        mut sites: TiVec<UseId, Site<'t>>,
    ) -> Self {
        let (mut forms, mut renamed) = (TiVec::<LambdaId, Form>::new(), FxHashSet::default());
        let mut passer = Passer { cx, types, boxes, passed: FxHashMap::default() };
        // A lambda can capture only itself and earlier ones, whose forms are settled by then.
        for (id, lambda) in lambdas.iter_mut_enumerated() {
            let is_other = |capture: &Capture| capture.mode != CaptureMode::Itself;
            let has_captures = lambda.captures.iter().any(is_other);
            // Where a callable local is no object, its uses are calls of its body.
            lambda.captures.retain(|capture| match capture.ty {
                CaptureType::Callable(callable) => callable == id || forms.get(callable) == Some(&Form::Closure),
                CaptureType::Value(_) => true,
            });
            let own_sites = || lambda.uses.iter().map(|&site| &sites[site]);
            // A lambda that is written where it needs an object of its own is that object.
            let stands_alone =
                own_sites().next().is_some_and(|site| site.delivery != Delivery::Local && site.needs_own_closure());
            let is_bound = lambda.escape == Escape::HandedOver
                && (stands_alone || own_sites().any(|site| site.at.hands_over() && !site.needs_own_closure()));
            // What it captures does not decide whether binding it twice binds it once.
            let has_state = lambda.captures.iter().any(is_other)
                || (has_captures && is_bound)
                || cx.scopes.lambdas[id].syntax.is_once();
            let form = match (has_state || stands_alone, is_bound) {
                _ if !needs_object[id] => Form::Function,
                (true, _) if cx.scopes.lambdas[id].syntax.latest().is_some() => Form::Latest,
                (true, _) => Form::Closure,
                (false, true) if cx.place.class.is_none() => Form::Closure,
                (false, true) => Form::Handler,
                (false, false) => Form::Function,
            };
            for &site in &lambda.uses {
                // A handler's timers are looked at too, as binding it again restarts one.
                let may_be_kept = form == Form::Closure || sites[site].needs_own_closure();
                if sites[site].at.hands_over() && (may_be_kept || sites[site].at.is_in_loop()) {
                    sites[site].sink = sinks::find(cx, types, &sites[site]);
                    sites[site].is_timer = matches!(sites[site].sink, Some(Sink::Timer { .. }));
                }
                sites[site].closure = closure_at(cx, types, &sites[site], &lambda.captures, form, is_bound);
            }
            forms.push(form);
            lambda.captures.retain(|capture| form == Form::Closure || is_other(capture));
            let is_forced_const =
                lambda.uses.first().is_some_and(|&site| sites[site].development_only_call().is_some());
            for capture in &mut lambda.captures {
                // A callable local never changes, so there is no need to copy it.
                if form == Form::Function && matches!(capture.ty, CaptureType::Callable(_)) {
                    capture.mode = CaptureMode::Alias;
                }
                passer.add(capture, form != Form::Function, is_forced_const);
            }
            let clashing = lambda.captures.iter().filter(|capture| needs_fresh_name(cx, id, capture));
            renamed.extend(clashing.map(|capture| capture.variable));
        }
        let environments = lambdas.keys().map(|id| environment(cx, lambdas, &forms, id)).collect();
        let uses = lambdas.iter().map(|lambda| lambda.uses.clone()).collect();
        Self { forms, sites, uses, renamed, environments, passed: passer.passed }
    }

    /// Whether what a site binds or calls is a closure, made there or earlier.
    pub fn is_on_closure(&self, site: &Site<'_>) -> bool {
        site.closure.is_some() || self.forms[site.at.lambda] == Form::Closure
    }
}

fn environment(
    cx: &Context<'_, '_>,
    lambdas: &DraftLambdas,
    forms: &TiSlice<LambdaId, Form>,
    id: LambdaId,
) -> Vec<VariableId> {
    let mut called = vec![id];
    if forms[id] == Form::Function {
        called.extend(
            with_captured(cx.scopes, &[id]).into_iter().filter(|&other| other != id && forms[other] == Form::Function),
        );
    }
    called.into_iter().flat_map(|id| &lambdas[id].captures).map(|capture| capture.variable).collect()
}

/// `is_bound` says whether any use binds the lambda's own object.
fn closure_at<'t>(
    cx: &Context<'_, 't>,
    types: &Types<'_, 't>,
    site: &Site<'t>,
    captures: &[Capture],
    form: Form,
    is_bound: bool,
) -> Option<Closure> {
    let is_lambdas_own = site.at.is_literal() && form == Form::Closure;
    if !is_lambdas_own && !site.needs_own_closure() {
        return None;
    }
    let has_owner = cx.place.class.is_some() || site.named_owner().is_some();
    let keeper = if !is_bound && !site.needs_own_closure() {
        Keeper::Nobody
    } else if has_owner && cx.file.options.closure.create.is_some() {
        Keeper::Custom
    } else if cx.place.class.is_some() {
        Keeper::Owner
    } else {
        Keeper::World
    };
    let owner_type = match site.named_owner().and_then(|owner| types.of(owner)) {
        Some(ty) if cx.is_handle(&ty) => Some(cx.spell(&ty.without_reference())),
        _ => None,
    };
    // An initializer with effects could make the two differ.
    let can_be_weak = site.at.is_literal() && !captures.iter().any(|capture| runs_code(cx, capture));
    let captures_of = |object: Option<Node<'t>>| {
        let is_it = |capture: &&Capture| {
            can_be_weak && object.is_some_and(|object| sinks::is_same_object(cx, types, capture, object))
        };
        captures.iter().filter(is_it).map(|capture| capture.variable).collect()
    };
    let holder = site.sink.as_ref().and_then(Sink::holder).filter(|holder| !holder.is_destroyed_by_hand);
    let (owner_captures, holder_captures) =
        (captures_of(site.named_owner()), captures_of(holder.and_then(|holder| holder.object)));
    Some(Closure {
        keeper,
        owner_captures,
        holder_captures,
        wraps_callable: form == Form::Closure && !is_lambdas_own,
        owner_type,
    })
}

fn runs_code(cx: &Context<'_, '_>, capture: &Capture) -> bool {
    let value = cx.scopes.variables[capture.variable].entry().and_then(Entry::value);
    value.is_some_and(|value| {
        value.subtree().any(|node| matches!(node.kind(), Kind::CallExpression | Kind::UpdateExpression))
    })
}

/// The compiler warns of a parameter that is named like a member, and rejects a local named like a parameter.
fn needs_fresh_name(cx: &Context<'_, '_>, lambda: LambdaId, capture: &Capture) -> bool {
    // Where the local is compiled out, the name has to go on meaning what it does outside.
    if capture.only_at.is_some() {
        return false;
    }
    let name = cx.scopes.variables[capture.variable].name;
    let originals = cx.scopes.originals(capture.variable);
    let is_copy_of_local = originals.iter().all(|&original| cx.scopes.variables[original].capture.is_none());
    let is_member = cx.own_class().is_some_and(|class| !cx.file.symbols.own_members(class, name).is_empty());
    let declares = |node: Node<'_>| {
        matches!(node.kind(), Kind::Declarator | Kind::LoopVariable)
            && text_of(Binding::of(node).and_then(Binding::name)) == name
    };
    // A local that starts with `_` may hide any member with no warning.
    !is_copy_of_local
        || is_member
        || name.starts_with('_')
        || cx.scopes.lambdas[lambda].syntax.body.subtree().any(declares)
}
