//! What the scripts of a project have to do with a named handler.

use std::borrow::Cow;

use super::mentions::{Mentions, Place, class_and_ancestors};
use super::obstacle::Obstacle;
use crate::analysis::Context;
use crate::syntax::ast::{self, Call, View, items_of, last_name, text_of};
use crate::syntax::{Field, Kind, Mention, Node, Script};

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

/// Where the handler is named. The document's own text may be newer than the project's copy of it.
pub(super) struct Known<'a> {
    pub own: &'a Mentions,
    pub others: &'a Mentions,
    pub own_path: &'a str,
}

/// `Something(..., this, n"Name", ...)`
#[derive(Clone, Copy)]
pub(super) struct Binding<'t> {
    pub call: Call<'t>,
    pub this: Node<'t>,
    pub literal: Node<'t>,
}

/// It is an error, which says where, if something else may mean this very binding.
pub(super) fn find(
    cx: &Context<'_, '_>,
    known: &Known<'_>,
    binding: Binding<'_>,
    handler: ast::Function<'_>,
) -> Result<HandlerUsage, Obstacle> {
    if let Some(path) = cx.file.symbols.unreadable_script() {
        return Err(Obstacle::UnseenScript(path.to_owned()));
    }
    let name = quoted_text(binding.literal);
    let search =
        Search { cx, binding, is_private: is_private(handler), class: class_and_ancestors(cx, cx.place.scope()) };

    let is_this_binding = |place: &&Place| {
        binding.literal.span().contains(place.offset) || handler.name().is_some_and(|name| name.start() == place.offset)
    };
    let own = known.own.of_name(name).iter().filter(|place| !is_this_binding(place));
    let own: Vec<_> = own.filter(|place| search.can_reach(place)).collect();
    let mut usage = declared_usage(handler).max(search.in_script(None, cx.file.script, &own)?);

    let others = known.others.of_name(name).iter().filter(|place| *place.script != *known.own_path);
    let others: Vec<_> = others.filter(|place| search.can_reach(place)).collect();
    for places in others.chunk_by(|a, b| a.script == b.script) {
        let path = &*places[0].script;
        let script = Script::new(Cow::Owned(cx.file.symbols.text_of(path)));
        usage = usage.max(search.in_script(Some(path), &script, places)?);
    }
    Ok(usage)
}

fn is_private(handler: ast::Function<'_>) -> bool {
    handler.node.tokens().any(|token| token.text() == "private")
}

/// Unless it is private, the engine lets Blueprints call even a bare `UFUNCTION()`.
pub(super) fn is_open_to_blueprints(handler: ast::Function<'_>) -> bool {
    !is_private(handler) && specifiers(handler).all(|specifier| specifier != "NotBlueprintCallable")
}

struct Search<'s, 'c, 't> {
    cx: &'s Context<'c, 't>,
    binding: Binding<'s>,
    is_private: bool,
    /// The handler's class, and then its ancestors.
    class: Vec<String>,
}

impl Search<'_, '_, '_> {
    /// Whether the tokens at a place could mean the handler. Only those places are parsed.
    fn can_reach(&self, place: &Place) -> bool {
        match place.mention {
            Mention::OwnName | Mention::OwnLiteral => place.scope.is_related(self.cx, &self.class),
            Mention::Member => !self.is_private || place.scope.is_related(self.cx, &self.class),
            Mention::Literal => true,
        }
    }

    /// There is no `path` for the handler's own script.
    fn in_script(&self, path: Option<&str>, script: &Script<'_>, places: &[&Place]) -> Result<HandlerUsage, Obstacle> {
        let mut usage = HandlerUsage::None;
        for place in places {
            let parsed = script.outline.at(place.offset).and_then(|id| script.parse(id).ok());
            let Some(parsed) = parsed.filter(|parsed| !parsed.tree.root().has_error()) else {
                usage = usage.max(HandlerUsage::Named);
                continue;
            };
            let token = parsed.tree.node_at(place.offset);
            let node = token.parent().filter(|parent| parent.kind().is_quoted()).unwrap_or(token);
            if may_mean_same_binding(node, self.binding.call) && self.may_be_name_of_handler(node, place) {
                let script_name = path.map_or(String::new(), |path| format!(" of {path}"));
                return Err(Obstacle::NameIsNeeded(format!(
                    "line {}{script_name}",
                    script.lines.row(node.start()) + 1
                )));
            }
            usage = usage.max(usage_at(node));
        }
        Ok(usage)
    }

    /// The name in an unrelated class still keeps the handler, but does not forbid a lambda beside it.
    fn may_be_name_of_handler(&self, node: Node<'_>, place: &Place) -> bool {
        matches!(place.mention, Mention::Literal | Mention::OwnLiteral)
            && (is_of_another_object(node) || place.scope.is_related(self.cx, &self.class))
    }
}

fn usage_at(node: Node<'_>) -> HandlerUsage {
    let is_declared = node.role() == Field::Name && node.parent_if(Kind::ScopedIdentifier).is_none();
    match node.kind() {
        Kind::Identifier if is_declared && node.parent().is_some_and(|parent| parent.kind().is_function()) => {
            HandlerUsage::Dispatched
        }
        Kind::Identifier if is_declared || is_receiver(node) => HandlerUsage::None,
        Kind::MemberIdentifier if node.parent().and_then(Call::of_callee).is_none() => HandlerUsage::None,
        Kind::StringLiteral if is_only_logged(node) => HandlerUsage::None,
        _ => HandlerUsage::Named,
    }
}

fn is_only_logged(string: Node<'_>) -> bool {
    let callee = string.parent_if(Kind::ArgumentList).and_then(Call::around).and_then(Call::callee);
    matches!(text_of(callee), "Log" | "Print" | "Warning" | "Error")
}

pub(super) fn quoted_text(literal: Node<'_>) -> &str {
    literal.text().trim_start_matches('n').trim_matches('"')
}

/// Whether the argument before a function's name is an object other than `this`.
fn is_of_another_object(name: Node<'_>) -> bool {
    let arguments = name.parent_if(Kind::ArgumentList).into_iter().flat_map(Node::parts);
    let object = arguments.take_while(|&argument| argument != name).last();
    object.is_some_and(|object| !object.is(Kind::This))
}

/// Whether a name has a `.` after it, as no method's can.
fn is_receiver(name: Node<'_>) -> bool {
    let value = if name.is(Kind::MemberIdentifier) { name.parent() } else { Some(name) };
    value.is_some_and(|value| value.role() == Field::Object)
}

/// A lambda has no name by which to unbind it, restart its timer, or find that it is bound already.
fn may_mean_same_binding(mention: Node<'_>, binding: Call<'_>) -> bool {
    fn target(call: Call<'_>) -> &str {
        match call.method() {
            Some(method) => text_of(method.object()),
            None => call.callee().map_or("", last_name),
        }
    }
    let call = mention.parent_if(Kind::ArgumentList).and_then(Call::around);
    match call {
        Some(call) if refers_to_binding(call) => true,
        Some(call) => {
            mention.is(Kind::NameLiteral) && !is_of_another_object(mention) && target(call) == target(binding)
        }
        // A name by itself may be stored for later.
        None => mention.is(Kind::NameLiteral),
    }
}

/// Whether a call takes the pair to look up a binding, and not to make one.
pub(super) fn refers_to_binding(call: Call<'_>) -> bool {
    let name = call.callee().map_or("", last_name);
    ["Unbind", "Remove", "Clear", "Pause", "UnPause", "Is", "Get", "Does", "Timer"]
        .iter()
        .any(|verb| name.starts_with(verb))
}

fn specifiers(handler: ast::Function<'_>) -> impl Iterator<Item = &str> {
    let arguments = handler.node.parts().filter_map(ast::Macro::of).flat_map(|found| items_of(found.argument_list()));
    arguments.filter(|word| word.is(Kind::Identifier)).map(Node::text)
}

fn declared_usage(handler: ast::Function<'_>) -> HandlerUsage {
    /// The engine finds functions by these starts of their names.
    const CALLED_BY_ENGINE: [&str; 2] = ["AnimNotify_", "OnRep_"];
    if handler.has_attribute("override") {
        return HandlerUsage::Dispatched;
    }
    let usage = specifiers(handler).map(|specifier| match specifier {
        "NotBlueprintCallable" | "Category" => HandlerUsage::None,
        "BlueprintCallable" | "BlueprintPure" | "BlueprintProtected" | "CallInEditor" | "Exec" | "DevFunction"
        | "Meta" => HandlerUsage::Exposed,
        _ => HandlerUsage::Dispatched,
    });
    let is_called_by_engine = CALLED_BY_ENGINE.iter().any(|start| text_of(handler.name()).starts_with(start));
    let by_name = if is_called_by_engine || handler.has_attribute("property") {
        HandlerUsage::Exposed
    } else {
        HandlerUsage::None
    };
    usage.fold(by_name, HandlerUsage::max)
}
