//! How a lifted function takes what its lambda captures.
//!
//! ```angelscript
//! auto Add = [&Sum, Factor, Label](int Value) { Sum += Value * Factor; Log(Label); };
//! // void Asl_Add(int& Sum, int Factor, FString& Label, int Value)
//! ```
//!
//! A copy is passed by reference too, so that changes to it last from call to call.

use rustc_hash::FxHashMap;
use typed_index_collections::TiSlice;

use super::forms::{Form, has_value};
use crate::analysis::algorithms::Container;
use crate::analysis::captures::{Boxes, Capture, CaptureMode, CaptureType, is_reference_variable};
use crate::analysis::context::Context;
use crate::analysis::escape::with_captured;
use crate::analysis::function::DraftLambdas;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::typing::{Change, Types};
use crate::symbols::{Symbol, WrittenType};
use crate::syntax::ast::{Binding, View, text_of};
use crate::syntax::{Kind, Node};

/// A capture, as a lifted function takes it before the lambda's own parameters.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub variable: VariableId,
    pub ty: CaptureType,
    pub mode: CaptureMode,
    pub passing: Passing,
    /// Whether its value is a handle, which no later code can change behind the callee's back.
    pub is_handle: bool,
    /// Whether it may be another name for an element of some array.
    pub may_be_element: bool,
    /// Whether its own name, as a parameter, would hide something or be hidden.
    pub needs_fresh_name: bool,
    /// If the variable exists only under an `#if` that the lambda is outside, an offset inside that `#if`.
    pub only_at: Option<usize>,
    /// Whether evaluating the capture may change anything.
    pub may_have_effects: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    Reference,
    ConstReference,
    Value,
}

pub(super) struct InputPlanner<'k, 'c, 't> {
    pub cx: &'k Context<'c, 't>,
    pub types: &'k Types<'c, 't>,
    pub lambdas: &'k DraftLambdas,
    pub boxes: &'k Boxes,
    pub forms: &'k TiSlice<LambdaId, Form<'t>>,
    /// Those of the lambdas so far. A lambda comes after the lambdas around it, and after those that it captures.
    pub planned: FxHashMap<VariableId, Input>,
}

impl InputPlanner<'_, '_, '_> {
    /// Plans one lambda's own captures. `is_forced_const` says that it stands where the engine makes everything const.
    pub fn add(&mut self, lambda: LambdaId, is_forced_const: bool) {
        let is_direct = self.forms[lambda].is_direct();
        for capture in self.lambdas[lambda].captures.iter().filter(|capture| has_value(capture, self.forms)) {
            let is_callable = matches!(capture.ty, CaptureType::Callable(_));
            let is_generated = is_callable || self.boxes.contains_key(&capture.variable);
            let passing = if is_generated || (is_direct && self.is_fixed_number(capture.variable)) {
                Passing::Value
            } else if capture.mode == CaptureMode::Copy {
                Passing::Reference
            } else {
                self.passing_of_shared(capture.variable, is_forced_const)
            };
            let is_alias = capture.mode == CaptureMode::Alias && passing != Passing::Value;
            let is_passed_directly = is_direct || matches!(self.forms[lambda], Form::Latest { .. });
            let input = Input {
                variable: capture.variable,
                ty: capture.ty.clone(),
                // A callable local never changes, so a direct call need not copy it.
                mode: if is_direct && is_callable { CaptureMode::Alias } else { capture.mode },
                passing,
                is_handle: is_generated || (is_passed_directly && self.is_handle(capture.variable)),
                may_be_element: is_alias && self.may_refer_elsewhere(capture.variable),
                needs_fresh_name: self.needs_fresh_name(lambda, capture),
                only_at: capture.only_at,
                may_have_effects: capture.may_have_effects,
            };
            self.planned.insert(capture.variable, input);
        }
    }

    /// A direct lambda also takes the captures of the direct lambdas that it calls.
    pub fn inputs_of(&self, lambda: LambdaId) -> Vec<Input> {
        let mut called = vec![lambda];
        if self.forms[lambda].is_direct() {
            let captured = with_captured(self.cx.scopes, &[lambda]).into_iter();
            called.extend(captured.filter(|&other| other != lambda && self.forms[other].is_direct()));
        }
        let captures = called.into_iter().flat_map(|id| &self.lambdas[id].captures);
        captures.filter_map(|capture| self.planned.get(&capture.variable).cloned()).collect()
    }

    /// The handle parameters that some call passes as `T&`, with their types. Hazelight's engine makes such a
    /// parameter read-only, so a local has to take its place.
    pub fn parameters_to_copy(&self) -> Vec<(VariableId, CaptureType)> {
        let mut parameters = Vec::new();
        for input in self.planned.values() {
            if input.mode != CaptureMode::Alias || input.passing != Passing::Reference || !input.is_handle {
                continue;
            }
            for &source in self.cx.scopes.variables[input.variable].sources() {
                if self.is_parameter(source) && !is_reference_variable(self.cx, self.types, source) {
                    parameters.push((source, input.ty.clone()));
                }
            }
        }
        parameters.sort_by_key(|&(id, _)| id);
        parameters.dedup_by_key(|&mut (id, _)| id);
        parameters
    }

    fn passing_of_shared(&self, id: VariableId, is_forced_const: bool) -> Passing {
        let scopes = self.cx.scopes;
        let is_const_in_outer_lambda = scopes.variables[id]
            .sources()
            .iter()
            .any(|source| self.planned.get(source).is_some_and(|outer| outer.passing != Passing::Reference));
        let is_const = is_forced_const || self.types.is_read_only(id) || is_const_in_outer_lambda;

        let referents = scopes.referents(id);
        // The variable of a loop over a map is const, and can still change the map.
        let is_iterator = self.types.of_variable(id).is_some_and(|ty| self.cx.rules().is_iterator(&ty));
        if is_iterator && scopes.variables[referents[0]].capture.is_none() {
            return Passing::ConstReference;
        }
        let is_unchanged = referents.iter().all(|&referent| self.types.change_of(referent) <= Change::Hidden);
        if self.is_handle(id) {
            // What a reference refers to may change in ways that this function does not show.
            let is_reference = referents.iter().any(|&referent| {
                let written = WrittenType::of_part(scopes.variables[referent].stated_type());
                written.reference.is_some() && !written.is_const && !written.is_auto()
            });
            return if is_const || (is_unchanged && !is_reference) { Passing::Value } else { Passing::Reference };
        }
        if is_const || (is_unchanged && self.may_be_const_auto(referents[0])) {
            Passing::ConstReference
        } else {
            Passing::Reference
        }
    }

    /// An `auto` may have taken `const` from its value. Only the overloads of a script's type could tell the difference.
    fn may_be_const_auto(&self, id: VariableId) -> bool {
        let written = WrittenType::of_part(self.cx.scopes.variables[id].stated_type());
        let is_scripts =
            || self.types.of_variable(id).and_then(|ty| ty.declaration()).is_some_and(Symbol::is_from_script);
        // The type of a loop's variable depends on whether its map is const.
        let is_map = self.types.of_variable(id).and_then(|ty| self.cx.rules().container(&ty)) == Some(Container::Map);
        if is_map && self.types.states_constness(id) {
            return false;
        }
        written.is_auto() && (written.reference.is_some() || !is_scripts())
    }

    /// The value of a number that nothing changes is quicker to read than a reference.
    fn is_fixed_number(&self, id: VariableId) -> bool {
        let is_fixed = |referent| {
            self.types.change_of(referent) == Change::No && !is_reference_variable(self.cx, self.types, referent)
        };
        self.types.of_variable(id).is_some_and(|ty| ty.primitive().is_some())
            && self.cx.scopes.referents(id).into_iter().all(is_fixed)
    }

    fn is_handle(&self, id: VariableId) -> bool {
        self.types.of_variable(id).is_some_and(|ty| self.cx.is_handle(&ty))
    }

    fn is_parameter(&self, id: VariableId) -> bool {
        self.cx.scopes.variables[id].declaration.is(Kind::Parameter)
    }

    /// The engine passes structs and strings by reference, also to a parameter or a loop variable that has no `&`.
    fn may_refer_elsewhere(&self, id: VariableId) -> bool {
        self.cx.scopes.referents(id).into_iter().any(|referent| {
            self.is_parameter(referent)
                || self.cx.scopes.variables[referent].declaration.is(Kind::LoopVariable)
                || is_reference_variable(self.cx, self.types, referent)
        })
    }

    /// The compiler warns of a parameter that is named like a member, and rejects a local named like a parameter.
    fn needs_fresh_name(&self, lambda: LambdaId, capture: &Capture) -> bool {
        // Where the local is compiled out, the name has to go on meaning what it does outside.
        if capture.only_at.is_some() {
            return false;
        }
        let scopes = self.cx.scopes;
        let name = scopes.variables[capture.variable].name;
        let originals = scopes.originals(capture.variable);
        let is_copy_of_local = originals.iter().all(|&original| scopes.variables[original].capture.is_none());
        let is_member =
            self.cx.own_class().is_some_and(|class| !self.cx.file.symbols.own_members(class, name).is_empty());
        // A local that starts with `_` may hide any member with no warning.
        !is_copy_of_local
            || is_member
            || name.starts_with('_')
            || scopes.lambdas[lambda].syntax.body.subtree().any(|node| declares(node, name))
    }
}

fn declares(node: Node<'_>, name: &str) -> bool {
    matches!(node.kind(), Kind::Declarator | Kind::LoopVariable)
        && text_of(Binding::of(node).and_then(Binding::name)) == name
}
