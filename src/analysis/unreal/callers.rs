//! Which methods of a class lead to which others. Only the methods that name a wanted one are parsed.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::ast::{Call, View, last_name, text_of};
use crate::syntax::{DeclarationId, Kind, Node, Script, words};

/// The calls on `this` that lead to some methods, directly or not.
pub(super) struct Callers<'s> {
    script: &'s Script<'s>,
    /// Each method that was asked for, and each that leads to one.
    methods: Vec<DeclarationId>,
    /// What each method calls, outside any lambda.
    callees: FxHashMap<DeclarationId, Vec<DeclarationId>>,
    called_from_lambdas: FxHashSet<DeclarationId>,
    called: FxHashSet<DeclarationId>,
}

/// The name of a method that is called on `this`, and whether the call is in a lambda.
type Calls = FxHashSet<(String, bool)>;

impl<'s> Callers<'s> {
    pub fn of(script: &'s Script<'s>, methods: impl Iterator<Item = DeclarationId>) -> Self {
        let mut seen = FxHashSet::default();
        let mut this = Self {
            script,
            methods: methods.filter(|&method| seen.insert(method)).collect(),
            callees: FxHashMap::default(),
            called_from_lambdas: FxHashSet::default(),
            called: FxHashSet::default(),
        };
        let mut mentions_by_class = FxHashMap::default();
        let mut calls_by_method = FxHashMap::default();
        let mut next = 0;
        while let Some(&method) = this.methods.get(next) {
            next += 1;
            let Some(class) = script.outline.declarations[method].parent else { continue };
            let name = this.name_of(method);
            let mentions = mentions_by_class.entry(class).or_insert_with(|| mentions_in(script, class));
            for &caller in mentions.get(name.as_bytes()).into_iter().flatten() {
                let calls: &Calls = calls_by_method.entry(caller).or_insert_with(|| calls_in(script, caller));
                if calls.contains(&(name.to_owned(), true)) {
                    this.called_from_lambdas.insert(method);
                }
                if caller != method && calls.contains(&(name.to_owned(), false)) {
                    this.callees.entry(caller).or_default().push(method);
                    this.called.insert(method);
                    if seen.insert(caller) {
                        this.methods.push(caller);
                    }
                }
            }
        }
        this
    }

    pub fn name_of(&self, method: DeclarationId) -> &'s str {
        let outline = &self.script.outline;
        let name = outline.names_of(&outline.declarations[method]).first();
        name.map_or("", |name| &self.script.text[name.start..name.end])
    }

    /// Whether anything but the methods of its class must be what calls it.
    pub fn is_entry(&self, method: DeclarationId) -> bool {
        !self.called.contains(&method) || self.called_from_lambdas.contains(&method)
    }

    /// The methods that are a start or that a start leads to, each with such a start.
    pub fn reached_from(&self, is_start: impl Fn(DeclarationId) -> bool) -> FxHashMap<DeclarationId, DeclarationId> {
        let starts = self.methods.iter().copied().filter(|&method| is_start(method));
        let mut pending: Vec<_> = starts.collect();
        let mut reached: FxHashMap<_, _> = pending.iter().map(|&start| (start, start)).collect();
        while let Some(method) = pending.pop() {
            let start = reached[&method];
            for &callee in self.callees.get(&method).into_iter().flatten() {
                if let std::collections::hash_map::Entry::Vacant(entry) = reached.entry(callee) {
                    entry.insert(start);
                    pending.push(callee);
                }
            }
        }
        reached
    }
}

/// For each word, the methods of a class whose bodies have it.
fn mentions_in<'s>(script: &'s Script<'s>, class: DeclarationId) -> FxHashMap<&'s [u8], Vec<DeclarationId>> {
    let outline = &script.outline;
    let mut mentions = FxHashMap::<_, Vec<_>>::default();
    for id in outline.touching(outline.declarations[class].span) {
        let member = &outline.declarations[id];
        let Some(brace) = member.brace.filter(|_| member.parent == Some(class)) else { continue };
        for word in words(&script.text.as_bytes()[brace..member.span.end]) {
            let methods = mentions.entry(word).or_default();
            if methods.last() != Some(&id) {
                methods.push(id);
            }
        }
    }
    mentions
}

fn calls_in(script: &Script<'_>, method: DeclarationId) -> Calls {
    let Ok(parsed) = script.parse(method) else { return Calls::default() };
    let callees = parsed.tree.root().subtree().filter_map(Call::of).filter_map(callee_on_this);
    let is_in_lambda = |callee: Node<'_>| callee.ancestors().any(|node| node.is(Kind::LambdaExpression));
    callees.map(|callee| (last_name(callee).to_owned(), is_in_lambda(callee))).collect()
}

fn callee_on_this(call: Call<'_>) -> Option<Node<'_>> {
    let callee = call.callee()?;
    let is_on_this =
        callee.is(Kind::Identifier) || call.method().is_some_and(|method| text_of(method.object()) == "this");
    is_on_this.then_some(callee)
}
