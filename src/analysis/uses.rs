//! Where each lambda stands, and each name of a local that holds one.

use super::context::Context;
use super::scopes::{Frame, LambdaId, Scopes};
use super::typing::Algorithm;
use crate::diagnostic::Diagnostic;
use crate::symbols::{Member, Signature, Type, WrittenType};
use crate::syntax::ast::{Assignment, Call, Conditional, Declarator, Entry, View, last_name, text_of};
use crate::syntax::id;
use crate::syntax::{Field, Kind, Node};
use crate::text::Span;

id! {
    /// A use's place among those of its function, in source order.
    UseId
}

/// A lambda, or a callable local's name, in an expression.
#[derive(Clone, Debug)]
pub(crate) struct Use<'a> {
    pub lambda: LambdaId,
    /// The expression, with any parentheses.
    pub value: Node<'a>,
    pub frame: Frame,
    pub position: Position<'a>,
    /// What a diagnostic about it points at.
    pub head: Span,
    /// What it is given to, for the generated names.
    pub label: &'a str,
    /// The delegate, event or funcdef that it must match, once that is found.
    pub delegate: Option<Member<'a>>,
    /// The algorithm that it is the argument of, once that is found.
    pub algorithm: Option<Algorithm<'a>>,
}

/// Each branch of a `?:` has the position of the whole.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Position<'a> {
    Called(Call<'a>),
    /// `auto Name = lambda`, which makes a callable local.
    Named(Declarator<'a>),
    Argument(Argument<'a>),
    /// The value of any other variable.
    Initializer(Declarator<'a>),
    /// The value of another lambda's capture.
    Captured(Entry<'a>),
    Assigned(Assignment<'a>),
    Returned,
    /// A statement by itself.
    Discarded,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument<'a> {
    /// With its name and any `?:`.
    pub node: Node<'a>,
    pub list: Node<'a>,
    /// A call, or the declarator of `Type Name(...)`.
    pub call: Node<'a>,
}

impl<'a> Use<'a> {
    /// The name and the signature of its delegate or its algorithm.
    pub(super) fn wanted(&self, cx: &Context<'_, 'a>) -> Option<(&'a str, Signature<Type<'a>>)> {
        if let Some(algorithm) = &self.algorithm {
            return Some((algorithm.kind.name(), algorithm.signature.clone()));
        }
        let delegate = self.delegate.as_ref()?;
        Some((&delegate.symbol.item.name, cx.file.symbols.signature(delegate)?))
    }

    /// Makes an error in a callable local's lambda point at this use too.
    pub(super) fn explain(&self, error: Diagnostic) -> Diagnostic {
        if self.is_literal() { error } else { error.with_related(self.value.span(), "the lambda is passed here") }
    }

    pub fn is_literal(&self) -> bool {
        self.value.without_parentheses().is(Kind::LambdaExpression)
    }

    /// Whether a loop of its own frame is around it.
    pub fn is_in_loop(&self) -> bool {
        let mut around = self.value.ancestors().take_while(|node| !node.is(Kind::LambdaExpression));
        around.any(|node| node.kind().is_loop())
    }

    pub fn is_in_format_string(&self) -> bool {
        self.format_string().is_some()
    }

    /// The one that it stands in, within its own frame.
    pub fn format_string(&self) -> Option<Node<'a>> {
        self.value.ancestors().take_while(|node| !node.is(Kind::Block)).find(|node| node.is(Kind::FormatString))
    }

    /// Whether the lambda goes to code that may keep it. Only the positions that surely do not are listed.
    pub fn hands_over(&self) -> bool {
        !matches!(self.position, Position::Called(_) | Position::Named(_)) && self.algorithm.is_none()
    }
}

/// In source order.
pub(super) fn find<'a>(scopes: &Scopes<'a>) -> Vec<Use<'a>> {
    let mut uses: Vec<_> =
        scopes.lambdas.iter_enumerated().map(|(id, lambda)| at(scopes, id, lambda.syntax.node)).collect();
    for (id, variable) in scopes.variables.iter_enumerated() {
        if let Some(lambda) = scopes.callable(id) {
            uses.extend(variable.uses.iter().map(|&name| at(scopes, lambda, name)));
        }
    }
    uses.sort_by_key(|found| found.value.id());
    uses
}

fn at<'a>(scopes: &Scopes<'a>, lambda: LambdaId, node: Node<'a>) -> Use<'a> {
    let value = node.with_parentheses();
    let position = position_of(value);
    let label = match position {
        Position::Named(declarator) | Position::Initializer(declarator) => text_of(declarator.name()),
        Position::Argument(Argument { call, .. }) => last_name(Call::of(call).and_then(Call::callee).unwrap_or(call)),
        Position::Assigned(assignment) => assignment.left().map_or("", last_name),
        _ => "",
    };
    let head = if node.is(Kind::LambdaExpression) { scopes.lambdas[lambda].syntax.head() } else { value.span() };
    let frame = scopes.frame_of(value.parent().unwrap_or(value));
    Use { lambda, value, frame, position, head, label, delegate: None, algorithm: None }
}

pub(super) fn position_of(value: Node<'_>) -> Position<'_> {
    if let Some(call) = Call::of_callee(value) {
        return Position::Called(call);
    }
    let whole = Conditional::outermost_around(value);
    let argument = whole.parent_if(Kind::NamedArgument).unwrap_or(whole);
    if let Some(list) = argument.parent_if(Kind::ArgumentList)
        && let Some(call) = list.parent()
    {
        return Position::Argument(Argument { node: argument, list, call });
    }
    if let Some(declarator) = Declarator::around(whole).filter(|_| whole.role() == Field::Value) {
        let is_lambda = whole.without_parentheses().is(Kind::LambdaExpression);
        let is_auto = WrittenType::of_part(declarator.ty()).is_auto();
        return if is_lambda && is_auto { Position::Named(declarator) } else { Position::Initializer(declarator) };
    }
    match (whole.role(), Entry::around(whole), Assignment::around(whole)) {
        (Field::Value, Some(entry), _) => Position::Captured(entry),
        (Field::Right, _, Some(assignment)) => Position::Assigned(assignment),
        _ if whole.parent_if(Kind::ReturnStatement).is_some() => Position::Returned,
        _ if whole.parent_if(Kind::ExpressionStatement).is_some() => Position::Discarded,
        _ => Position::Other,
    }
}
