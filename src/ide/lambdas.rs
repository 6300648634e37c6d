//! The lambdas of a document, as plain data.

use std::ops::Range;

use super::Document;
use crate::analysis::captures::CaptureType;
use crate::analysis::scopes::{LambdaId, VariableId};
use crate::analysis::symbols::{Project, Type};
use crate::analysis::{Context, Form, Function};
use crate::syntax::{Field, Node};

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
    /// Those that are listed, and then those that `[=]` takes.
    pub captures: Vec<Variable>,
    /// In order.
    pub parameters: Vec<Variable>,
    /// The result type, if it can be known.
    pub result: Option<String>,
    /// What evaluating it makes.
    pub lifetime: Lifetime,
}

/// A capture or a parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Empty for a parameter that has none.
    pub name: String,
    /// Its type, if that can be known and written.
    pub ty: Option<String>,
    /// Its name in the lambda's head. A capture that `[=]` takes has none.
    pub range: Option<Range<usize>>,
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
        self.for_functions(project, self.clamp(0..usize::MAX), |cx, function| {
            lambdas.extend((0..function.lambdas.len()).map(|id| describe(&cx, function, id)));
        });
        lambdas
    }
}

pub(super) fn describe(cx: &Context<'_, '_>, function: &Function<'_>, id: LambdaId) -> Lambda {
    let (lambda, scope) = (&function.lambdas[id], &function.scopes.lambdas[id]);
    let name_range = |declaration: Node<'_>| declaration.field(Field::Name).map(|name| name.span().into());
    let capture = |&variable: &VariableId| {
        let found = &function.scopes.variables[variable];
        let is_taken = !found.is_implicit_capture() || scope.syntax.default_capture().is_some();
        let ty = capture_type(function, variable).map(Type::to_string);
        is_taken.then(|| Variable { name: found.name.to_owned(), ty, range: name_range(found.declaration) })
    };
    let parameters = lambda.parameters.iter().zip(scope.syntax.parameters());
    let has_own_closure = lambda.sites.iter().any(|&site| function.sites[site].needs_own_closure());
    Lambda {
        range: scope.syntax.node.span().into(),
        capture_list: scope.syntax.capture_list.span().into(),
        body: scope.syntax.body.span().into(),
        captures: scope.captures.iter().filter_map(capture).collect(),
        parameters: parameters
            .map(|(parameter, node)| Variable {
                name: parameter.name.clone(),
                ty: Some(parameter.ty.to_string()),
                range: name_range(node),
            })
            .collect(),
        result: lambda.result.as_ref().map(Type::to_string),
        lifetime: match lambda.form {
            _ if !cx.is_unreal() => Lifetime::FunctionHandle,
            Form::Closure { is_kept: true } => Lifetime::Closure,
            Form::Direct { is_handler: true } => Lifetime::Handler,
            _ if has_own_closure => Lifetime::Closure,
            _ => Lifetime::Local,
        },
    }
}

pub(super) fn capture_type<'f>(function: &'f Function<'_>, variable: VariableId) -> Option<&'f Type> {
    let lambda = &function.lambdas[function.scopes.variables[variable].frame?];
    match &lambda.captures.iter().find(|capture| capture.variable == variable)?.ty {
        CaptureType::Value(ty) => Some(ty),
        CaptureType::Callable(_) => None,
    }
}

impl Variable {
    /// `int Count`, or just `Count`.
    pub(super) fn declaration(&self) -> String {
        format!("{} {}", self.ty.as_deref().unwrap_or_default(), self.name).trim().to_owned()
    }
}

pub(super) fn declarations<'a>(variables: impl IntoIterator<Item = &'a Variable>) -> String {
    variables.into_iter().map(Variable::declaration).collect::<Vec<_>>().join(", ")
}
