//! What the scripts of a project have to do with a named handler.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::mentions::{Mentions, Place, class_and_ancestors};
use super::obstacle::Obstacle;
use super::reading::{HandlerUsage, Lookup, Reading, target_of};
use crate::analysis::Context;
use crate::syntax::ast::{self, Call, View, items_of, text_of};
use crate::syntax::{Kind, Mention, Node, Script};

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
    let class = class_and_ancestors(cx, cx.place.scope()).ok_or(Obstacle::UnclearClass)?;
    let search = Search { cx, binding, is_private: is_private(handler), class };

    let is_this_binding = |place: &&Place| {
        binding.literal.span().contains(place.offset) || handler.name().is_some_and(|name| name.start() == place.offset)
    };
    let mut usage = declared_usage(handler);
    for place in known.own.of_name(name).iter().filter(|place| !is_this_binding(place)) {
        usage = search.usage_with(usage, place, || Reading::at(cx.file.script, place.offset), None)?;
    }
    for places in known.others.of_name(name).chunk_by(|a, b| a.script == b.script) {
        let path = &*places[0].script;
        let script = LazyCell::new(|| Script::new(Cow::Owned(cx.file.symbols.text_of(path))));
        for place in places.iter().filter(|_| path != known.own_path) {
            usage = search.usage_with(usage, place, || Reading::at(&script, place.offset), Some(path))?;
        }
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
    /// Whether the tokens at a place could mean the handler.
    fn can_reach(&self, place: &Place) -> bool {
        match place.mention {
            Mention::OwnName | Mention::OwnLiteral => place.scope.is_related(self.cx, &self.class),
            Mention::Call => !self.is_private || place.scope.is_related(self.cx, &self.class),
            Mention::Literal => true,
        }
    }

    /// What is known after one more place. There is no `path` for the handler's own script.
    fn usage_with(
        &self,
        known: HandlerUsage,
        place: &Place,
        read: impl FnOnce() -> Reading,
        path: Option<&str>,
    ) -> Result<HandlerUsage, Obstacle> {
        // Most places are calls, and their tokens say all there is to know.
        if place.mention == Mention::Call {
            return Ok(if known < HandlerUsage::Named && self.can_reach(place) { HandlerUsage::Named } else { known });
        }
        if !self.can_reach(place) {
            return Ok(known);
        }
        let reading = place.reading.get_or_init(read);
        let needs_name = match &reading.lookup {
            Lookup::None => false,
            Lookup::Of(target) => target == target_of(self.binding.call),
            Lookup::Any => true,
        };
        // The name in an unrelated class still keeps the handler, but does not forbid a lambda beside it.
        if needs_name
            && matches!(place.mention, Mention::Literal | Mention::OwnLiteral)
            && (reading.is_of_another_object || place.scope.is_related(self.cx, &self.class))
        {
            let script_name = path.map_or(String::new(), |path| format!(" of {path}"));
            return Err(Obstacle::NameIsNeeded(format!("line {}{script_name}", reading.line)));
        }
        Ok(known.max(reading.usage))
    }
}

pub(super) fn quoted_text(literal: Node<'_>) -> &str {
    literal.text().trim_start_matches('n').trim_matches('"')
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
