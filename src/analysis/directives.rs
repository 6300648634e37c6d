//! Directives that stand where code has to move or be joined.

use super::context::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Kind, LambdaSyntax, Node, Tree};
use crate::text::Span;

pub(crate) fn first_directive<'t>(tree: &'t Tree<'t>, span: Span) -> Option<Node<'t>> {
    tree.nodes_in(span).find(|node| node.kind().is_directive())
}

/// The first directive that keeps the body of one of this function's lambdas from moving.
pub(super) fn check_lambdas(cx: &Context<'_, '_>) -> Result<(), Diagnostic> {
    cx.scopes.lambdas.iter().try_for_each(|lambda| check_lambda(cx, &lambda.syntax))
}

fn check_lambda<'t>(cx: &Context<'_, 't>, lambda: &LambdaSyntax<'t>) -> Result<(), Diagnostic> {
    let (tree, conditions) = (lambda.node.tree(), cx.file.conditions);
    let (whole, body) = (lambda.node.with_parentheses().span(), lambda.body.span());
    let outside_body = [Span::new(whole.start, body.start), Span::new(body.end, whole.end)];
    if let Some(directive) = outside_body.into_iter().find_map(|span| first_directive(tree, span)) {
        return Err(in_the_way(
            directive,
            "inside a lambda, a directive is allowed only in the body",
            "put the `#if` around the whole statement",
        ));
    }
    if let Some(directive) = lambda.body.subtree().find(|node| node.is(Kind::Directive)) {
        return Err(in_the_way(
            directive,
            "this directive needs its own line, but a lambda's body may be joined into one line",
            "move the directive out of the lambda",
        ));
    }
    let is_balanced = conditions.at(body.start) == conditions.at(body.end) && !closes_more_than_it_opens(lambda.body);
    if let Some(directive) = first_directive(tree, body).filter(|_| !is_balanced) {
        return Err(in_the_way(
            directive,
            "an `#if` group is partly inside this lambda's body and partly outside",
            "put the `#if` and its `#endif` both inside the body, or both outside",
        ));
    }
    // Generated code goes after the function and at the start of its class, and must exist whenever the lambda does.
    let class_start = cx.place.class.map(|class| class.brace);
    let parameters = cx.place.syntax().and_then(|function| function.parameter_list()).map(Node::start);
    for anchor in class_start.into_iter().chain(parameters).chain([cx.place.declaration().end()]) {
        if !conditions.beyond(anchor, whole.start).is_empty() {
            let message = "the function or class around this lambda starts or ends inside an \
                 `#if` that does not contain the lambda";
            return Err(Diagnostic::new(
                Code::DirectiveInTheWay,
                lambda.head(),
                message,
                "put each `#if` group around whole declarations or whole statements",
            ));
        }
    }
    Ok(())
}

fn closes_more_than_it_opens(body: Node<'_>) -> bool {
    let mut open = 0;
    body.subtree().filter(|node| node.kind().is_conditional_directive()).any(|directive| {
        let is_stray = open == 0 && !directive.is(Kind::IfDirective);
        open += i32::from(directive.is(Kind::IfDirective)) - i32::from(directive.is(Kind::EndifDirective));
        is_stray
    })
}

pub(super) fn in_the_way(node: Node<'_>, message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(
        Code::DirectiveInTheWay,
        Span::new(node.start(), node.start() + node.text().trim_end().len()),
        message,
        help,
    )
}
