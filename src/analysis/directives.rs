//! Directives that stand where code has to move, join or gain braces.

use super::context::Context;
use super::site::Site;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Field, Kind, LambdaSyntax, Node, Tree};
use crate::text::Span;

pub(crate) fn first_directive<'t>(tree: &'t Tree<'t>, span: Span) -> Option<Node<'t>> {
    tree.nodes_in(span).find(|node| node.kind().is_directive())
}

/// Whether an `#if EDITOR` could end up on a joined line of this function, where it marks all the line's functions.
pub(crate) fn has_editor_directive(function: Node<'_>) -> bool {
    function.subtree().any(|node| node.kind().is_directive() && node.text().trim_end().ends_with("EDITOR"))
}

/// The first directive that is in the way of this function's lambdas.
pub(super) fn check<'t>(cx: &Context<'_, 't>, sites: &[Site<'t>]) -> Result<(), Diagnostic> {
    for lambda in &cx.scopes.lambdas {
        check_lambda(cx, &lambda.syntax)?;
    }
    if !cx.is_unreal() {
        return Ok(());
    }
    for site in sites {
        check_site(cx, site)?;
    }
    let function = cx.place.function;
    for loop_ in function.subtree().filter(|node| node.is(Kind::RangeForStatement)) {
        let is_rewritten = cx.scopes.frame_of(loop_).is_some() || sites.iter().any(|site| loop_.contains(site.value));
        if let Some(directive) = directive_in_loop(cx.file.conditions, loop_).filter(|_| is_rewritten) {
            return Err(in_the_way(
                directive,
                "this directive comes between a loop and its body",
                "put braces around the body, and the directive inside them",
            ));
        }
    }
    let declaration = cx.place.declaration();
    let neighbour = declaration.next_token().filter(|next| !matches!(next.text(), "}" | ";"));
    match neighbour.filter(|next| cx.file.lines.row(next.start()) == cx.file.lines.row(declaration.end())) {
        Some(next) if has_editor_directive(function) => Err(in_the_way(
            next,
            "the `#if EDITOR` in the function before would make this editor-only too",
            "start it on a line of its own",
        )),
        _ => Ok(()),
    }
}

fn check_lambda<'t>(cx: &Context<'_, 't>, lambda: &LambdaSyntax<'t>) -> Result<(), Diagnostic> {
    let (tree, conditions) = (lambda.node.tree(), cx.file.conditions);
    let (whole, body) = (lambda.node.with_parentheses().span(), lambda.body.span());
    let outside_body = [Span::new(whole.start, body.start), Span::new(body.end, whole.end)];
    if let Some(directive) = outside_body.into_iter().find_map(|span| first_directive(tree, span)) {
        return Err(in_the_way(
            directive,
            "a directive can stand in a lambda's body, and nowhere else in it",
            "put the `#if` around the whole statement",
        ));
    }
    if let Some(directive) = lambda.body.subtree().find(|node| node.is(Kind::Directive)) {
        return Err(in_the_way(
            directive,
            "this directive needs a line of its own, which a lambda's body may not have",
            "move it out of the lambda",
        ));
    }
    let is_balanced = conditions.at(body.start) == conditions.at(body.end) && !closes_more_than_it_opens(lambda.body);
    if let Some(directive) = first_directive(tree, body).filter(|_| !is_balanced) {
        return Err(in_the_way(
            directive,
            "an `#if` group is partly inside this lambda's body and partly outside",
            "open and close it on the same side of the braces",
        ));
    }
    // Generated code goes after the function and at the start of its class, and must exist whenever the lambda does.
    let class_start = cx.place.class.and_then(|class| class.field(Field::Body)).map(Node::start);
    let parameters = cx.place.function.field(Field::Parameters).map(Node::start);
    for anchor in class_start.into_iter().chain(parameters).chain([cx.place.declaration().end()]) {
        if !conditions.beyond(anchor, whole.start).is_empty() {
            let message =
                "the function or class around this lambda starts or ends in an `#if` that the lambda is not in";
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

fn check_site<'t>(cx: &Context<'_, 't>, site: &Site<'t>) -> Result<(), Diagnostic> {
    let value = site.value.span();
    let edited = match (site.handle(), &site.binder, site.object) {
        (Some(statement), ..) => statement.span(),
        (_, Some(binder), _) => Span::new(binder.method.start(), value.end),
        (.., Some(object)) => Span::new(object.start(), value.end),
        _ => value,
    };
    let is_outside_bodies = |node: &Node<'t>| node.kind().is_directive() && cx.scopes.frame_of(*node) == site.frame;
    match site.value.tree().nodes_in(edited).find(is_outside_bodies) {
        Some(directive) => Err(in_the_way(
            directive,
            "this directive cuts across the call that binds a lambda",
            "put the `#if` around the whole statement",
        )),
        None => Ok(()),
    }
}

/// A directive that keeps a range-for from being given the shape that the engine's preprocessor needs.
pub(crate) fn directive_in_loop<'t>(conditions: &crate::syntax::Conditions, loop_: Node<'t>) -> Option<Node<'t>> {
    let (body, close) = (loop_.field(Field::Body)?, loop_.token(")")?);
    let range_start = loop_.field(Field::Range)?.start();
    let tree = loop_.tree();
    first_directive(tree, Span::new(loop_.start(), range_start)).or_else(|| {
        let is_cut = body.is(Kind::Block) || conditions.at(close.end()) != conditions.at(body.end());
        let end = if body.is(Kind::Block) { body.start() } else { body.end() };
        first_directive(tree, Span::new(close.end(), end)).filter(|_| is_cut)
    })
}

fn in_the_way(node: Node<'_>, message: &str, help: &str) -> Diagnostic {
    Diagnostic::new(
        Code::DirectiveInTheWay,
        Span::new(node.start(), node.start() + node.text().trim_end().len()),
        message,
        help,
    )
}
