//! Which functions of a script lead to which others.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::family::Family;
use crate::analysis::context::File;
use crate::analysis::uses::{Position, position_of};
use crate::syntax::ast::{Call, Declarator, View, text_of};
use crate::syntax::{Container, DeclarationId, Kind, Node, Script, scan, words};
use crate::text::Span;

/// The calls that lead to some functions, directly or not. Of a method, only calls on `this` count.
pub(super) struct Callers<'s> {
    script: &'s Script<'s>,
    /// Each function that was asked for, and each that leads to one.
    functions: Vec<DeclarationId>,
    /// What each function calls before it returns.
    callees: FxHashMap<DeclarationId, Vec<DeclarationId>>,
    /// The functions that a bound lambda calls.
    called_later: FxHashSet<DeclarationId>,
    called: FxHashSet<DeclarationId>,
}

/// The names that one function calls.
#[derive(Default)]
struct Calls {
    now: FxHashSet<String>,
    later: FxHashSet<String>,
}

impl<'s> Callers<'s> {
    pub fn of(file: File<'s>, functions: impl Iterator<Item = DeclarationId>) -> Self {
        let script = file.script;
        let mut seen = FxHashSet::default();
        let mut this = Self {
            script,
            functions: functions.filter(|&function| seen.insert(function)).collect(),
            callees: FxHashMap::default(),
            called_later: FxHashSet::default(),
            called: FxHashSet::default(),
        };
        if this.functions.is_empty() {
            return this;
        }
        let mentions = mentions_in(script);
        let mut families = FxHashMap::default();
        let mut calls_by_function = FxHashMap::default();
        let mut next = 0;
        while let Some(&callee) = this.functions.get(next) {
            next += 1;
            let name = this.name_of(callee);
            for &caller in mentions.get(name.as_bytes()).into_iter().flatten() {
                if !can_call(file, caller, callee, &mut families) {
                    continue;
                }
                let calls: &Calls = calls_by_function.entry(caller).or_insert_with(|| calls_in(script, caller));
                if calls.later.contains(name) {
                    this.called_later.insert(callee);
                }
                if caller != callee && calls.now.contains(name) {
                    this.callees.entry(caller).or_default().push(callee);
                    this.called.insert(callee);
                    if seen.insert(caller) {
                        this.functions.push(caller);
                    }
                }
            }
        }
        this
    }

    pub fn functions(&self) -> impl Iterator<Item = DeclarationId> {
        self.functions.iter().copied()
    }

    pub fn name_of(&self, method: DeclarationId) -> &'s str {
        let outline = &self.script.outline;
        let name = outline.names_of(&outline.declarations[method]).first();
        name.map_or("", |name| &self.script.text[name.start..name.end])
    }

    /// Whether it is called from somewhere that this does not follow.
    pub fn is_entry(&self, method: DeclarationId) -> bool {
        !self.called.contains(&method) || self.called_later.contains(&method)
    }

    /// The functions that are a start or that a start leads to, each with such a start.
    pub fn reached_from(&self, is_start: impl Fn(DeclarationId) -> bool) -> FxHashMap<DeclarationId, DeclarationId> {
        let starts = self.functions().filter(|&method| is_start(method));
        let mut pending: Vec<_> = starts.collect();
        let mut reached: FxHashMap<_, _> = pending.iter().map(|&start| (start, start)).collect();
        while let Some(method) = pending.pop() {
            let start = reached[&method];
            for &callee in self.callees.get(&method).into_iter().flatten() {
                if let Entry::Vacant(entry) = reached.entry(callee) {
                    entry.insert(start);
                    pending.push(callee);
                }
            }
        }
        reached
    }
}

/// Anything can call a free function. A method is called from its own class, a base or a subclass.
fn can_call<'s>(
    file: File<'s>,
    caller: DeclarationId,
    callee: DeclarationId,
    families: &mut FxHashMap<&'s str, Family>,
) -> bool {
    let outline = &file.script.outline;
    let class_of = |function: DeclarationId| {
        let is_free = matches!(outline.holder_of(&outline.declarations[function]), None | Some(Container::Namespace));
        if is_free { None } else { Some(file.symbols.own.scope_of(function)) }
    };
    match (class_of(caller), class_of(callee)) {
        (_, None) => true,
        (None, Some(_)) => false,
        (Some(a), Some(b)) if a == b => true,
        (Some(a), Some(b)) => {
            for class in [a, b] {
                families.entry(class).or_insert_with(|| Family::of(file, class));
            }
            families[a].is_related_to(&families[b])
        }
    }
}

/// For the name of each function, the functions whose bodies have that word.
fn mentions_in<'s>(script: &'s Script<'s>) -> FxHashMap<&'s [u8], Vec<DeclarationId>> {
    let (outline, bytes) = (&script.outline, script.text.as_bytes());
    let functions = || {
        let all = outline.declarations.iter_enumerated().filter(|(_, declaration)| declaration.container().is_none());
        all.filter_map(|(id, declaration)| Some((id, declaration, declaration.brace?)))
    };
    let names = functions().flat_map(|(_, function, _)| outline.names_of(function));
    let mut mentions: FxHashMap<_, Vec<_>> = names.map(|name| (&bytes[name.start..name.end], Vec::new())).collect();
    for (id, function, brace) in functions() {
        for word in words(&bytes[brace..function.span.end]) {
            if let Some(mentioners) = mentions.get_mut(word)
                && mentioners.last() != Some(&id)
            {
                mentioners.push(id);
            }
        }
    }
    mentions
}

fn calls_in(script: &Script<'_>, function: DeclarationId) -> Calls {
    let mut calls = Calls::default();
    let lambdas = later_lambdas(script, function);
    let declaration = &script.outline.declarations[function];
    let body = Span::new(declaration.brace.unwrap_or(declaration.span.end), declaration.span.end);
    for callee in scan::callees_without_receiver(script.text.as_bytes(), body) {
        let next_lambda = lambdas.partition_point(|lambda| lambda.end <= callee.start);
        let is_later = lambdas.get(next_lambda).is_some_and(|lambda| lambda.contains(callee.start));
        let names = if is_later { &mut calls.later } else { &mut calls.now };
        names.insert(script.text[callee].to_owned());
    }
    calls
}

/// The outermost lambdas of a function that are not only called there. Most functions have none, and are not parsed.
fn later_lambdas(script: &Script<'_>, function: DeclarationId) -> Vec<Span> {
    if !scan::may_hold_lambda(script.text[script.outline.declarations[function].span].as_bytes()) {
        return Vec::new();
    }
    let Ok(parsed) = script.parse(function) else { return Vec::new() };
    let root = parsed.tree.root();
    let is_value = |node: &Node<'_>| node.is(Kind::Identifier) && is_handed_over(*node);
    let values: FxHashSet<&str> = root.subtree().filter(is_value).map(Node::text).collect();
    let runs_later = |node: Node<'_>| {
        node.is(Kind::LambdaExpression)
            && match position_of(node.with_parentheses()) {
                Position::Called(_) => false,
                Position::Named(declarator) => values.contains(text_of(declarator.name())),
                _ => true,
            }
    };
    root.walk(|node| !runs_later(node)).filter(|&node| runs_later(node)).map(Node::span).collect()
}

/// Whether a name is used as anything but a callee or the name of a new variable.
fn is_handed_over(name: Node<'_>) -> bool {
    let is_declared = Declarator::around(name).and_then(Declarator::name) == Some(name);
    !is_declared && Call::of_callee(name).is_none()
}
