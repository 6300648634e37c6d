//! Where `?:` would give a copy in place of a variable, once that variable is captured.
//!
//! ```angelscript
//! (bRed ? Red : Blue) += 1;                    (bRed ? Red.Value : Blue) += 1;       // `Red` is in a box.
//! [&] { FMeter B; (b ? A : B).Bump(); }();     void Asl_1(FMeter& A) { FMeter B; (b ? A : B).Bump(); }
//! ```
//!
//! The compiler gives the chosen variable itself only if both branches are reached in a like way. Otherwise it refuses
//! the write, or writes to a copy.

use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::Passing;
use super::plan::FunctionPlan;
use crate::analysis::captures::{Boxes, is_reference_variable};
use crate::analysis::scopes::VariableId;
use crate::analysis::typing::{Change, Types};
use crate::diagnostic::{Code, Diagnostic};
use crate::symbols::{Type, WrittenType};
use crate::syntax::ast::{Call, Conditional, Declarator, Member, View};
use crate::syntax::{Field, Kind, Node};

/// How compiled code reaches the value of a branch.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Local,
    Reference,
    Field,
}

struct Branch<'t> {
    node: Node<'t>,
    as_written: Reach,
    as_rewritten: Reach,
}

pub(super) fn check<'t>(
    types: &Types<'_, 't>,
    boxes: &Boxes,
    plan: &FunctionPlan<'t>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let moved = moved_variables(boxes, plan);
    let mut seen = FxHashSet::default();
    for (id, variable) in types.cx.scopes.variables.iter_enumerated() {
        if !moved.contains_key(&id) {
            continue;
        }
        for &name in &variable.uses {
            let choice = Conditional::outermost_around(name);
            if choice == name.with_parentheses() || !seen.insert(choice.id()) {
                continue;
            }
            let (Some(ty), Some(branches)) = (types.of(name), branches_of(types, &moved, choice)) else { continue };
            let becomes_copy = unlike_the_others(types, &ty).iter().any(|&odd| {
                are_alike(&branches, |branch| branch.as_written == odd)
                    && !are_alike(&branches, |branch| branch.as_rewritten == odd)
            });
            if becomes_copy && needs_the_original(types, choice, &branches) {
                let message = format!(
                    "because `{}` is captured, this `?:` may return a copy instead of the variable",
                    name.text()
                );
                diagnostics.push(Diagnostic::new(Code::UnsupportedUse, name.span(), message, "use `if` instead"));
            }
        }
    }
}

/// How each capture and each boxed variable is reached in generated code.
fn moved_variables(boxes: &Boxes, plan: &FunctionPlan<'_>) -> FxHashMap<VariableId, Reach> {
    let mut moved = FxHashMap::default();
    for input in plan.lambdas.iter().flat_map(|lambda| &lambda.inputs) {
        moved.insert(input.variable, if input.passing == Passing::Value { Reach::Local } else { Reach::Reference });
    }
    moved.extend(boxes.keys().map(|&id| (id, Reach::Field)));
    moved.extend(plan.referenced_boxes.iter().map(|&id| (id, Reach::Reference)));
    moved
}

/// The ways of reaching a type that do not mix with the other two.
fn unlike_the_others<'t>(types: &Types<'_, 't>, ty: &Type<'t>) -> &'static [Reach] {
    if types.cx.is_handle(ty) {
        &[]
    } else if types.cx.is_scalar(ty) {
        &[Reach::Local]
    } else if ty.is_named("TArray") {
        &[Reach::Reference]
    } else {
        // Hazelight's compiler sets a reference to a struct apart, and upstream's a field.
        &[Reach::Reference, Reach::Field]
    }
}

fn are_alike(branches: &[Branch<'_>], is_odd: impl Fn(&Branch<'_>) -> bool) -> bool {
    branches.iter().all(&is_odd) || !branches.iter().any(is_odd)
}

/// Every value that the choice may give. `None` if one is a temporary, so that it gives a copy as it is written.
fn branches_of<'t>(
    types: &Types<'_, 't>,
    moved: &FxHashMap<VariableId, Reach>,
    choice: Node<'t>,
) -> Option<Vec<Branch<'t>>> {
    let mut branches = Vec::new();
    let mut pending = vec![choice];
    while let Some(node) = pending.pop().map(Node::without_parentheses) {
        if let Some(inner) = Conditional::of(node) {
            pending.extend([inner.consequence()?, inner.alternative()?]);
            continue;
        }
        let as_written = reach_as_written(types, node)?;
        let as_moved = types.cx.scopes.meaning(node).iter().find_map(|id| moved.get(id).copied());
        branches.push(Branch { node, as_written, as_rewritten: as_moved.unwrap_or(as_written) });
    }
    Some(branches)
}

fn reach_as_written<'t>(types: &Types<'_, 't>, value: Node<'t>) -> Option<Reach> {
    let scopes = types.cx.scopes;
    if let Some(&id) = scopes.meaning(value).first() {
        let is_reference = scopes.referents(id).iter().any(|&own| is_reference_variable(&types.cx, types, own));
        return Some(if is_reference { Reach::Reference } else { Reach::Local });
    }
    match value.kind() {
        Kind::Identifier | Kind::MemberExpression => Some(Reach::Field),
        Kind::IndexExpression | Kind::CallExpression | Kind::This => types.of(value)?.reference.map(|_| Reach::Field),
        _ => None,
    }
}

fn needs_the_original<'t>(types: &Types<'_, 't>, choice: Node<'t>, branches: &[Branch<'t>]) -> bool {
    match types.change_at(choice) {
        (Change::Yes | Change::Likely, _) => true,
        // A declared method that is not const.
        (Change::Unknown, user)
            if Call::of(user)
                .and_then(Call::method)
                .and_then(Member::object)
                .is_some_and(|object| object.contains(choice)) =>
        {
            !types.resolve_call(user).candidates.is_empty()
        }
        _ => is_kept_by_reference(choice) && branches.iter().any(|branch| is_changed_after(types, branch.node, choice)),
    }
}

fn is_kept_by_reference(value: Node<'_>) -> bool {
    let ty = Declarator::around(value).and_then(Declarator::ty);
    value.role() == Field::Value && WrittenType::of_part(ty).reference.is_some()
}

fn is_changed_after<'t>(types: &Types<'_, 't>, name: Node<'t>, choice: Node<'t>) -> bool {
    let scopes = types.cx.scopes;
    let aliases = scopes.meaning(name).iter().flat_map(|&id| scopes.with_references(id));
    let mut uses = aliases.flat_map(|id| &scopes.variables[id].uses);
    uses.any(|&later| later.start() >= choice.end() && types.change_at(later).0 >= Change::Likely)
}
