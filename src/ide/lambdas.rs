//! The lambdas of a document, as plain data.

use std::ops::Range;

use super::document::Document;
use crate::analysis::captures::CaptureType;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::unreal::{Form, Keeper};
use crate::analysis::{Analysis, Decisions, Draft};
use crate::symbols::{Project, WrittenType};
use crate::syntax::Node;

/// A lambda, and what has been worked out about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lambda {
    /// The whole expression.
    pub range: Range<usize>,
    /// The capture list, with its brackets.
    pub capture_list: Range<usize>,
    /// The body, with its braces.
    pub body: Range<usize>,
    /// Those that are listed, and then those that `[=]` or `[&]` takes.
    pub captures: Vec<Variable>,
    /// In order.
    pub parameters: Vec<Variable>,
    /// The result type, if it can be known.
    pub result: Option<String>,
    /// What evaluating it makes.
    pub lifetime: Lifetime,
    /// Whether evaluating it allocates a closure.
    pub makes_object: bool,
}

/// A capture or a parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Empty for a parameter that has none.
    pub name: String,
    /// Its type, if that can be known and written.
    pub ty: Option<String>,
    /// Its name in the lambda's head. A capture that `[=]` or `[&]` takes has none.
    pub range: Option<Range<usize>>,
    /// Whether it is a capture by reference.
    pub is_shared: bool,
    /// Whether the variable that it shares has moved into an object of its own, so that it can outlive its function.
    pub is_boxed: bool,
}

/// What evaluating a lambda makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lifetime {
    /// Nothing: it is a named handler without the name, bound on `this`.
    Handler,
    /// A new closure, which its owner keeps alive.
    Closure,
    /// Nothing that is kept: it is only called where it is in scope.
    Local,
    /// A function handle of plain AngelScript, which lives while anything refers to it.
    FunctionHandle,
}

impl Document {
    /// Every lambda that stands in a function, in source order.
    pub fn lambdas(&self, project: &Project) -> Vec<Lambda> {
        let mut lambdas = Vec::new();
        self.for_lambda_holders(project, self.clamp(0..usize::MAX), |_, analysis| {
            lambdas.extend(analysis.function.lambdas.keys().map(|id| describe(analysis, id)));
        });
        lambdas
    }
}

pub(super) fn describe(analysis: &Analysis<'_>, id: LambdaId) -> Lambda {
    let function = &analysis.function;
    let (lambda, scope) = (&function.lambdas[id], &function.scopes.lambdas[id]);
    let name_range = |name: Option<Node<'_>>| name.map(|name| name.span().into());
    let capture = |&variable: &VariableId| {
        let found = &function.scopes.variables[variable];
        if found.is_implicit_capture() && scope.syntax.default_capture().is_none() {
            return None;
        }
        let ty = capture_type(function, variable).map(WrittenType::to_string);
        let (is_shared, range) = (found.is_reference(), name_range(found.declared_name()));
        let is_boxed = is_shared && function.boxes.contains_key(&variable);
        Some(Variable { name: found.name.to_owned(), ty, range, is_shared, is_boxed })
    };
    let parameters = lambda.parameters.iter().zip(scope.syntax.parameters());
    Lambda {
        range: scope.syntax.node.span().into(),
        capture_list: scope.syntax.capture_list.span().into(),
        body: scope.syntax.body.span().into(),
        captures: scope.captures.iter().filter_map(capture).collect(),
        parameters: parameters
            .map(|(parameter, node)| Variable {
                name: parameter.name.clone(),
                ty: Some(parameter.ty.to_string()),
                range: name_range(node.name()),
                is_shared: false,
                is_boxed: false,
            })
            .collect(),
        result: lambda.result.as_ref().map(WrittenType::to_string),
        lifetime: lifetime(analysis, id),
        makes_object: match &analysis.decisions {
            Decisions::Unreal(plan) => plan.lambdas[id].closures().next().is_some(),
            Decisions::Plain(decisions) => decisions.makes_closure[id],
        },
    }
}

fn lifetime(analysis: &Analysis<'_>, id: LambdaId) -> Lifetime {
    let Decisions::Unreal(plan) = &analysis.decisions else { return Lifetime::FunctionHandle };
    let is_kept = plan.lambdas[id].closures().any(|closure| closure.keeper != Keeper::Nobody);
    match plan.lambdas[id].form {
        Form::Handler | Form::Latest { .. } => Lifetime::Handler,
        _ if is_kept => Lifetime::Closure,
        _ => Lifetime::Local,
    }
}

pub(super) fn capture_type<'f>(function: &'f Draft<'_>, variable: VariableId) -> Option<&'f WrittenType> {
    match &function.capture(variable)?.ty {
        CaptureType::Value(ty) | CaptureType::MapEntry { iterator: ty, .. } => Some(ty),
        CaptureType::Callable(_) => None,
    }
}

impl Variable {
    /// `int Count`, `int& Count`, or either with no type.
    pub(super) fn declaration(&self) -> String {
        let ampersand = if self.is_shared { "&" } else { "" };
        match &self.ty {
            Some(ty) => format!("{ty}{ampersand} {}", self.name).trim().to_owned(),
            None => format!("{ampersand}{}", self.name),
        }
    }
}

pub(super) fn declarations<'a>(variables: impl IntoIterator<Item = &'a Variable>) -> String {
    variables.into_iter().map(Variable::declaration).collect::<Vec<_>>().join(", ")
}
