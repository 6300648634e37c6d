//! What one mention of a name says, whichever handler it may mean. Many handlers share a name, so it is read once.

use crate::syntax::ast::{Call, View, last_name, text_of};
use crate::syntax::{Field, Kind, Node, Script};

/// What else there is to a handler, besides this one binding.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum HandlerUsage {
    None,
    /// Its specifiers or its name offer it to the engine, so it stays.
    Exposed,
    /// A script may name it, so it stays.
    Named,
    /// Its body would mean something else in another function, so the lambda calls it.
    Forwarded,
    /// A call of it may not run its body here and now, so the lambda calls it too.
    Dispatched,
}

pub(super) struct Reading {
    pub line: usize,
    pub usage: HandlerUsage,
    pub lookup: Lookup,
    /// Whether the argument before the name is an object other than `this`.
    pub is_of_another_object: bool,
}

/// Which bindings a mention needs to have this name. A lambda has no name by which to unbind it, restart its timer,
/// or find that it is bound already.
pub(super) enum Lookup {
    None,
    /// Those that are given to this event or function.
    Of(String),
    Any,
}

impl Reading {
    pub fn at(script: &Script<'_>, offset: usize) -> Self {
        let line = script.lines.row(offset) + 1;
        if names_function_with_body(script, offset) {
            return Self { line, usage: HandlerUsage::Dispatched, lookup: Lookup::None, is_of_another_object: false };
        }
        let parsed = script.outline.at(offset).and_then(|id| script.parse(id).ok());
        let Some(parsed) = parsed.filter(|parsed| !parsed.tree.root().has_error()) else {
            // Broken code may do anything with the name.
            return Self { line, usage: HandlerUsage::Named, lookup: Lookup::Any, is_of_another_object: true };
        };
        let token = parsed.tree.node_at(offset);
        let node = token.parent().filter(|parent| parent.kind().is_quoted()).unwrap_or(token);
        Self { line, usage: usage_at(node), lookup: lookup_at(node), is_of_another_object: is_of_another_object(node) }
    }
}

/// The outline can tell, so the function is not parsed.
fn names_function_with_body(script: &Script<'_>, offset: usize) -> bool {
    let Some(declaration) = script.outline.at(offset).map(|id| &script.outline.declarations[id]) else { return false };
    declaration.is_function_with_body() && script.outline.names_of(declaration).iter().any(|name| name.start == offset)
}

fn lookup_at(mention: Node<'_>) -> Lookup {
    match mention.parent_if(Kind::ArgumentList).and_then(Call::around) {
        Some(call) if refers_to_binding(call) => Lookup::Any,
        _ if !mention.is(Kind::NameLiteral) || is_of_another_object(mention) => Lookup::None,
        Some(call) => Lookup::Of(target_of(call).to_owned()),
        // A name by itself may be stored for later.
        None => Lookup::Any,
    }
}

/// The event that a call binds to, or else the function that it calls.
pub(super) fn target_of(call: Call<'_>) -> &str {
    match call.method() {
        Some(method) => text_of(method.object()),
        None => call.callee().map_or("", last_name),
    }
}

fn usage_at(node: Node<'_>) -> HandlerUsage {
    let is_declared = node.role() == Field::Name && node.parent_if(Kind::ScopedIdentifier).is_none();
    match node.kind() {
        Kind::Identifier if is_declared && node.parent().is_some_and(|parent| parent.kind().is_function()) => {
            HandlerUsage::Dispatched
        }
        Kind::Identifier if is_declared => HandlerUsage::None,
        Kind::StringLiteral if is_only_logged(node) => HandlerUsage::None,
        _ => HandlerUsage::Named,
    }
}

fn is_only_logged(string: Node<'_>) -> bool {
    let callee = string.parent_if(Kind::ArgumentList).and_then(Call::around).and_then(Call::callee);
    matches!(text_of(callee), "Log" | "Print" | "Warning" | "Error")
}

fn is_of_another_object(name: Node<'_>) -> bool {
    let arguments = name.parent_if(Kind::ArgumentList).into_iter().flat_map(Node::parts);
    let object = arguments.take_while(|&argument| argument != name).last();
    object.is_some_and(|object| !object.is(Kind::This))
}

/// Whether a call takes the pair to look up a binding, and not to make one.
pub(super) fn refers_to_binding(call: Call<'_>) -> bool {
    let name = call.callee().map_or("", last_name);
    ["Unbind", "Remove", "Clear", "Pause", "UnPause", "Is", "Get", "Does", "Timer"]
        .iter()
        .any(|verb| name.starts_with(verb))
}
