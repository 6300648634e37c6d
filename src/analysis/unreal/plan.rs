//! What each lambda of a function becomes. Lowering, the warnings and the editor only read this.

use rustc_hash::FxHashMap;
use typed_index_collections::{TiSlice, TiVec};

use super::closures::{ClosurePlan, ClosurePlanner, Keeper};
use super::forms::{self, Form};
use super::inputs::{Input, InputPlanner};
use super::operands;
use super::site::Site;
use crate::analysis::captures::{Boxes, CaptureType};
use crate::analysis::context::Context;
use crate::analysis::escape::with_captured;
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::Types;
use crate::analysis::uses::UseId;

pub(crate) struct FunctionPlan<'t> {
    /// In step with the function's uses.
    pub sites: TiVec<UseId, Site<'t>>,
    pub lambdas: TiVec<LambdaId, LambdaPlan<'t>>,
    /// The parameters that a hidden local takes the place of.
    pub copied_parameters: Vec<(VariableId, CaptureType)>,
    /// The boxed variables whose uses go through a reference local.
    pub referenced_boxes: Vec<VariableId>,
}

pub(crate) struct LambdaPlan<'t> {
    pub form: Form<'t>,
    /// What the lifted function takes before the lambda's own parameters.
    pub inputs: Vec<Input>,
    /// A callable local gets one more closure for each binding that has a handle, a named owner or a timer of its own.
    pub binding_closures: Vec<ClosurePlan<'t>>,
}

impl<'t> LambdaPlan<'t> {
    pub fn own_closure(&self) -> Option<&ClosurePlan<'t>> {
        if let Form::Closure(closure) = &self.form { Some(closure) } else { None }
    }

    pub fn closures(&self) -> impl Iterator<Item = &ClosurePlan<'t>> {
        self.own_closure().into_iter().chain(&self.binding_closures)
    }
}

impl<'t> FunctionPlan<'t> {
    pub(super) fn new(
        cx: &Context<'_, 't>,
        types: &Types<'_, 't>,
        lambdas: &DraftLambdas,
        boxes: &Boxes,
        needs_object: &TiSlice<LambdaId, bool>,
        sites: TiVec<UseId, Site<'t>>,
    ) -> Self {
        let closures = ClosurePlanner { cx, types, sites: &sites };
        let forms = forms::choose(&closures, lambdas, needs_object);

        let mut planner = InputPlanner { cx, types, lambdas, boxes, forms: &forms, planned: FxHashMap::default() };
        for (id, lambda) in lambdas.iter_enumerated() {
            let is_forced_const = lambda.uses.first().is_some_and(|&own| sites[own].development_only_call.is_some());
            planner.add(id, is_forced_const);
        }
        let inputs: Vec<_> = lambdas.keys().map(|id| planner.inputs_of(id)).collect();
        let copied_parameters = planner.parameters_to_copy();

        let mut plans = TiVec::with_capacity(lambdas.len());
        for ((form, inputs), lambda) in forms.into_iter().zip(inputs).zip(lambdas) {
            let mut binding_closures = Vec::new();
            for &site in &lambda.uses {
                if !sites[site].at.is_literal() && sites[site].needs_own_closure() {
                    binding_closures.push(closures.plan(site, vec![site], &lambda.captures));
                }
            }
            plans.push(LambdaPlan { form, inputs, binding_closures });
        }
        mark_held_by_delegates(cx, &mut plans);
        let referenced_boxes = operands::needing_references(cx, types, boxes);
        Self { sites, lambdas: plans, copied_parameters, referenced_boxes }
    }

    /// The closure that evaluating a site makes.
    pub fn closure_made_at(&self, site: UseId) -> Option<&ClosurePlan<'t>> {
        self.lambdas[self.sites[site].at.lambda].closures().find(|closure| closure.made_at == site)
    }

    /// The closure that a site binds or calls, made there or earlier.
    pub fn closure_used_at(&self, site: UseId) -> Option<&ClosurePlan<'t>> {
        self.closure_made_at(site).or(self.lambdas[self.sites[site].at.lambda].own_closure())
    }
}

/// An owning delegate also holds the callable locals that its closure captures.
fn mark_held_by_delegates(cx: &Context<'_, '_>, plans: &mut TiSlice<LambdaId, LambdaPlan<'_>>) {
    let is_owned = |&id: &LambdaId| plans[id].closures().any(|closure| closure.keeper == Keeper::Delegate);
    let owned: Vec<_> = plans.keys().filter(is_owned).collect();
    for id in with_captured(cx.scopes, &owned) {
        if let Form::Closure(closure) = &mut plans[id].form
            && closure.keeper == Keeper::Nobody
        {
            closure.is_held_by_delegate = true;
        }
    }
}
