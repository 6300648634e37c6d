//! Moving the body of a lambda into a method, or into a function where there is no class.
//!
//! ```angelscript
//! OnHit.AddLambda([&Total, Scale](int Damage) { Total += Damage * Scale; });
//!
//! OnHit.AddLambda([&Total, Scale](int Damage) { HandleHit(Total, Scale, Damage); });
//! private void HandleHit(int& Total, int Scale, int Damage) { Total += Damage * Scale; }
//! ```
//!
//! The head of the lambda stays as it is, so it is bound, kept and freed as before.

use super::action::{Action, ActionKind, Refusal};
use super::new_method::{self, free_name};
use crate::analysis::captures::{CaptureType, is_reference_variable};
use crate::analysis::scopes::{LambdaId, Scopes, VariableId};
use crate::analysis::unreal::{FunctionPlan, Passing};
use crate::analysis::{Change, Context, Draft, Types};
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::symbols::{Project, WrittenType};
use crate::syntax::ast::{Binding, View, text_of};
use crate::syntax::{Kind, Node};

/// Whether the lambda stands where a lambda can.
pub(super) fn is_possible(function: &Draft<'_>, id: LambdaId) -> bool {
    let lambda = &function.lambdas[id];
    !lambda.uses.is_empty() && lambda.result.is_some() && function.place.syntax().is_some()
}

pub(super) fn title(cx: &Context<'_, '_>) -> String {
    format!("Extract the lambda's body into a {}", if cx.place.class.is_some() { "method" } else { "function" })
}

pub(super) fn action<'t>(
    document: &Document,
    project: &Project,
    cx: &Context<'_, 't>,
    function: &Draft<'t>,
    plan: &FunctionPlan<'t>,
    id: LambdaId,
) -> Option<Result<Action, Refusal>> {
    let at = function.uses_of(id).next()?;
    let name = free_name(document, project, if at.hands_over() { "Handle" } else { "Run" }, at.label);
    let extraction = Extraction { types: &function.types(cx.file), function, plan, id };
    Some(match extraction.edits(&name, document.line_end()) {
        Ok(edits) => {
            Ok(Action::new(ActionKind::ExtractMethod, format!("Extract the lambda's body into `{name}`"), edits))
        }
        Err(reason) => Err(Refusal::new(ActionKind::ExtractMethod, title(cx), reason)),
    })
}

struct Extraction<'k, 'c, 't> {
    types: &'k Types<'c, 't>,
    function: &'k Draft<'t>,
    plan: &'k FunctionPlan<'t>,
    id: LambdaId,
}

impl<'t> Extraction<'_, '_, 't> {
    fn edits(&self, name: &str, line_end: &str) -> Result<Vec<TextEdit>, String> {
        let cx = &self.types.cx;
        let (lambda, scope) = (&self.function.lambdas[self.id], &cx.scopes.lambdas[self.id]);
        let (start, after) = (scope.syntax.node.start(), cx.place.declaration().end());
        if !cx.scopes.namespaces_in_use.is_empty() {
            return Err("the lambda's function has a `using namespace`".to_owned());
        } else if !cx.file.conditions.beyond(after, start).is_empty() {
            return Err("the lambda's function ends under another `#if`".to_owned());
        }

        let mut parameters = Vec::new();
        let mut arguments = Vec::new();
        let mut renamings = Vec::new();
        for &capture in scope.captures.iter().filter(|&&capture| cx.scopes.variables[capture].is_used()) {
            let own_name = cx.scopes.variables[capture].name;
            let parameter = self.parameter_name(own_name);
            if parameter != own_name {
                renamings.extend(renaming(cx.scopes, capture, &parameter)?);
            }
            parameters.push(format!("{} {parameter}", self.parameter_type(capture)?));
            arguments.push(own_name);
        }
        for parameter in lambda.parameters.iter().filter(|parameter| !parameter.name.is_empty()) {
            parameters.push(format!("{} {}", parameter.ty, parameter.name));
            arguments.push(&parameter.name);
        }

        let result = lambda.result.as_ref().ok_or("the lambda's result type is not known")?;
        let access = if cx.place.class.is_some() { "private " } else { "" };
        let head = format!("{access}{result} {name}({})", parameters.join(", "));
        let method = new_method::insertion(cx, &[&head], scope.syntax.body, renamings, line_end);
        let call = format!("{{ {}{name}({}); }}", if result.is_void() { "" } else { "return " }, arguments.join(", "));
        Ok(vec![TextEdit::replace(scope.syntax.body.span(), call), method])
    }

    /// The compiler warns of a parameter that is named like a member, and rejects a local named like a parameter.
    fn parameter_name(&self, name: &str) -> String {
        let cx = &self.types.cx;
        let lambda = cx.scopes.lambdas[self.id].syntax;
        let is_declared = lambda
            .body
            .subtree()
            .any(|node| node.is(Kind::Declarator) && text_of(Binding::of(node).and_then(Binding::name)) == name);
        let mut fresh = name.to_owned();
        if is_declared || self.types.names.is_member(name) {
            while cx.place.function.text().contains(&fresh) || self.types.names.is_member(&fresh) {
                fresh = format!("In{fresh}");
            }
        }
        fresh
    }

    /// A reference, unless the value is proved to stay the same while the body runs.
    fn parameter_type(&self, id: VariableId) -> Result<String, String> {
        let (cx, types) = (&self.types.cx, self.types);
        let variable = &cx.scopes.variables[id];
        let name = variable.name;
        let capture = self.function.capture(id).ok_or(format!("the capture `{name}` has an error"))?;
        let ty = match &capture.ty {
            _ if capture.only_at.is_some() => return Err(format!("`{name}` exists only under an `#if`")),
            CaptureType::Value(ty) => ty,
            CaptureType::Callable(_) => {
                return Err(format!("`{name}` holds a lambda, and a lambda has no type that a parameter could have"));
            }
            CaptureType::MapEntry { .. } => {
                return Err(format!("`{name}` is a copy of a map's entry, which has no type"));
            }
        };
        let has_switch = cx.scopes.lambdas[self.id].syntax.body.subtree().any(|node| node.is(Kind::SwitchStatement));
        if capture.constant.is_some() && has_switch {
            return Err(format!("a `case` may need `{name}` to be a constant"));
        }

        let meaning = cx.resolve(ty);
        let input = self.plan.lambdas[self.id].inputs.iter().find(|input| input.variable == id);
        let is_const = types.is_read_only(id) || input.is_some_and(|input| input.passing == Passing::ConstReference);
        let stays_the_same =
            |referent| types.change_of(referent) <= Change::Hidden && !is_reference_variable(cx, types, referent);
        let is_fixed = cx.scopes.referents(id).into_iter().all(stays_the_same);
        Ok(if !is_const && !is_fixed {
            format!("{ty}&")
        } else if cx.is_scalar(&meaning) || cx.is_handle(&meaning) {
            ty.to_string()
        } else {
            format!("{}&", WrittenType { is_const: true, ..ty.clone() })
        })
    }
}

/// Gives a new name to each use of a capture, and to the captures that inner lambdas make of it.
fn renaming(scopes: &Scopes<'_>, id: VariableId, new_name: &str) -> Result<Vec<TextEdit>, String> {
    let variable = &scopes.variables[id];
    let is_echoed =
        |name: &Node<'_>| name.ancestors().any(|hole| hole.is(Kind::Interpolation) && hole.token("=").is_some());
    if variable.uses.iter().any(is_echoed) {
        return Err(format!("`{}` needs another name there, and a format string prints its name", variable.name));
    }
    let mut edits: Vec<_> = variable.uses.iter().map(|name| TextEdit::replace(name.span(), new_name)).collect();
    for &inner in &variable.captured_as {
        let entry = scopes.variables[inner].entry().and_then(|entry| entry.name());
        edits.extend(entry.map(|name| TextEdit::replace(name.span(), new_name)));
        edits.extend(renaming(scopes, inner, new_name)?);
    }
    Ok(edits)
}
