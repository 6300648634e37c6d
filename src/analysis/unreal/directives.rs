//! Directives that stand where a call is rewritten, or where the engine's preprocessor needs a certain shape.

use super::bound_member::split_statement;
use super::plan::FunctionPlan;
use super::site::Site;
use crate::analysis::context::Context;
use crate::analysis::directives::{first_directive, in_the_way};
use crate::analysis::uses::Position;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::ast::{EachLoop, View};
use crate::syntax::{Branch, Conditions, Kind, Node};
use crate::text::Span;

pub(super) fn check<'t>(cx: &Context<'_, 't>, plan: &FunctionPlan<'t>) -> Result<(), Diagnostic> {
    let function = cx.place.function;
    let sites = &plan.sites;
    if !function.subtree().any(|node| node.kind().is_directive()) {
        return Ok(());
    }
    for (id, site) in sites.iter_enumerated() {
        // Whether a script is accepted must not depend on the other scripts, so the sink need not be proved.
        let closure = plan.closure_used_at(id).filter(|closure| closure.bindings.contains(&id));
        let source = closure.and_then(|closure| closure.possible_sink()?.source());
        check_site(cx, site, split_statement(site, source))?;
    }
    for each in function.subtree().filter(|node| node.is(Kind::RangeForStatement)).filter_map(EachLoop::of) {
        if let Some(directive) = directive_in_loop(cx.file.conditions, each)
            && (cx.scopes.frame_of(each.node).is_some() || sites.iter().any(|site| each.node.contains(site.at.value)))
        {
            let help = "put braces around the loop's body, and put the directive inside the braces";
            return Err(in_the_way(directive, "this directive comes between a loop and its body", help));
        }
    }
    match cx.file.script.neighbour_on_line(cx.place.declaration().end()) {
        Some(next) if has_editor_directive(function) => {
            let message = "the `#if EDITOR` in the previous function would make this code editor-only too";
            Err(Diagnostic::new(Code::DirectiveInTheWay, next, message, "start this code on a new line"))
        }
        _ => Ok(()),
    }
}

fn check_site<'t>(cx: &Context<'_, 't>, site: &Site<'t>, split_statement: Option<Node<'t>>) -> Result<(), Diagnostic> {
    let value = site.at.value.span();
    let edited = match (split_statement, &site.binder, site.object) {
        (Some(statement), ..) => statement.span(),
        (_, Some(binder), _) => Span::new(binder.method.start(), value.end),
        (.., Some(object)) => Span::new(object.start(), value.end),
        _ => match (&site.at.algorithm, site.at.position) {
            (Some(algorithm), _) if algorithm.call.method().is_none() => algorithm.call.node.span(),
            (Some(algorithm), _) => Span::new(algorithm.receiver.end(), value.end),
            (_, Position::Called(call)) => Span::new(value.start, call.argument_list().map_or(value.end, Node::start)),
            (_, Position::Named(declarator)) => declarator.node.span(),
            _ => value,
        },
    };
    let is_outside_bodies = |node: &Node<'t>| node.kind().is_directive() && cx.scopes.frame_of(*node) == site.at.frame;
    match site.at.value.tree().nodes_in(edited).find(is_outside_bodies) {
        Some(directive) => {
            let help = "put the `#if` around the whole statement";
            Err(in_the_way(directive, "this directive splits the call that binds a lambda", help))
        }
        None => Ok(()),
    }
}

/// Whether a `UFUNCTION` may stand in a branch that is opened inside its class. Hazelight's engine allows only the
/// editor's flags and a project's own, and only where they are on.
pub(crate) fn allows_macro(branch: &Branch) -> bool {
    const REFUSED_FLAGS: [&str; 4] = ["TEST", "RELEASE", "WITH_SERVER_CODE", "COOK_COMMANDLET"];
    branch.required_flag().is_some_and(|flag| !REFUSED_FLAGS.contains(&flag))
}

/// Whether an `#if EDITOR` could end up on a joined line of this function, where it marks all the line's functions.
pub(crate) fn has_editor_directive(function: Node<'_>) -> bool {
    function.subtree().any(|node| node.kind().is_directive() && node.text().trim_end().ends_with("EDITOR"))
}

/// A directive that keeps a range-for from being given the shape that the engine's preprocessor needs.
pub(crate) fn directive_in_loop<'t>(conditions: &Conditions, each: EachLoop<'t>) -> Option<Node<'t>> {
    let loop_ = each.node;
    let (body, close, range_start) = (each.body()?, loop_.token(")")?, each.range()?.start());
    let tree = loop_.tree();
    first_directive(tree, Span::new(loop_.start(), range_start)).or_else(|| {
        let is_cut = body.is(Kind::Block) || conditions.at(close.end()) != conditions.at(body.end());
        let end = if body.is(Kind::Block) { body.start() } else { body.end() };
        if is_cut { first_directive(tree, Span::new(close.end(), end)) } else { None }
    })
}
