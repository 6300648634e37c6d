//! Which functions of a script lead to which others. Only the functions that name a wanted one are parsed.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::family::Family;
use crate::analysis::context::File;
use crate::analysis::uses::{Position, position_of};
use crate::syntax::ast::{Call, Declarator, View, last_name, text_of};
use crate::syntax::{Container, DeclarationId, Kind, Node, Script, words};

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
    let Ok(parsed) = script.parse(function) else { return calls };
    let root = parsed.tree.root();
    let is_value = |node: &Node<'_>| node.is(Kind::Identifier) && is_handed_over(*node);
    let values: FxHashSet<&str> = root.subtree().filter(is_value).map(Node::text).collect();
    let runs_later = |lambda: Node<'_>| match position_of(lambda.with_parentheses()) {
        Position::Called(_) => false,
        Position::Named(declarator) => values.contains(text_of(declarator.name())),
        _ => true,
    };
    for callee in root.subtree().filter_map(Call::of).filter_map(callee_on_this) {
        let is_later = callee.ancestors().filter(|node| node.is(Kind::LambdaExpression)).any(runs_later);
        let names = if is_later { &mut calls.later } else { &mut calls.now };
        names.insert(last_name(callee).to_owned());
    }
    calls
}

/// Whether a name is used as anything but a callee or the name of a new variable.
fn is_handed_over(name: Node<'_>) -> bool {
    let is_declared = Declarator::around(name).and_then(Declarator::name) == Some(name);
    !is_declared && Call::of_callee(name).is_none()
}

fn callee_on_this(call: Call<'_>) -> Option<Node<'_>> {
    let callee = call.callee()?;
    let is_on_this = matches!(callee.kind(), Kind::Identifier | Kind::ScopedIdentifier)
        || call.method().is_some_and(|method| text_of(method.object()) == "this");
    is_on_this.then_some(callee)
}
