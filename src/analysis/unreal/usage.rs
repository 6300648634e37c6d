//! What the rest of a project does with a sink. It takes a look at every script, so only those ask who must.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::context::File;
use crate::analysis::place::members_of;
use crate::symbols::{Symbol, WrittenType};
use crate::syntax::ast::{Call, Function, Macro, Member, View, last_name, text_of};
use crate::syntax::{DeclarationId, HARMLESS_METHODS, Kind, Mention, Node, Script, mentions};

/// Why it is not proved that a closure can be freed. A path names the first such script, in sorted order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// This script may copy the delegate or the event.
    Copied { path: String },
    /// A function in this script may keep the delegate that it is given.
    KeptByCallee { path: String },
    /// The engine may load scripts that could not be read.
    #[expect(dead_code)]
    UnseenScripts,
}

pub(crate) struct Usage<'a> {
    file: File<'a>,
    own_values: OnceCell<FxHashSet<&'a [u8]>>,
    callers: RefCell<FxHashMap<(String, String), Result<(), Obstacle>>>,
}

impl<'a> Usage<'a> {
    pub fn new(file: File<'a>) -> Self {
        Self { file, own_values: OnceCell::new(), callers: RefCell::default() }
    }

    /// Proves that no script copies a delegate or an event of this name.
    ///
    /// `is_private` means that the member is declared `private`, with no `access` rule.
    pub fn member_is_never_copied(&self, name: &str, _is_private: bool) -> Result<(), Obstacle> {
        if self.is_named_as_value(name) || self.has_misleading_mixin() {
            return Err(Obstacle::Copied { path: String::new() });
        }
        Ok(())
    }

    /// Proves that a script function, and every override of it, only calls a parameter whose type is a delegate.
    ///
    /// `index` counts all the declared parameters, including the receiver of a mixin.
    pub fn parameter_is_only_called(&self, function: Symbol<'_>, index: usize) -> Result<(), Obstacle> {
        let kept = Obstacle::KeptByCallee { path: String::new() };
        let Some(parameter) = function.signature().and_then(|signature| signature.parameters.get(index)) else {
            return Err(kept);
        };
        let delegate = parameter.ty.unqualified_name();
        let prove = || if self.only_calls(&function.name, delegate) { Ok(()) } else { Err(kept) };
        self.callers.borrow_mut().entry((function.name.clone(), delegate.to_owned())).or_insert_with(prove).clone()
    }

    /// Whether a mixin has the name of a method that is taken to copy nothing.
    fn has_misleading_mixin(&self) -> bool {
        let functions = |name: &&str| self.file.symbols.values("", name).found().unwrap_or_default();
        HARMLESS_METHODS
            .iter()
            .flat_map(functions)
            .any(|function| function.is_from_script() && function.is_mixin_function())
    }

    /// Whether any script has this name where a value could stand, as an `access` rule has the name of a function.
    pub fn is_named_as_value(&self, name: &str) -> bool {
        let own = self.own_values.get_or_init(|| {
            let all = mentions(self.file.text.as_bytes());
            all.filter(|&(mention, _)| mention == Mention::Value).map(|(_, word)| word).collect()
        });
        own.contains(name.as_bytes()) || !self.file.symbols.others_with(Mention::Value, name).is_empty()
    }

    /// Every function of the name counts, as any may be an override.
    fn only_calls(&self, function: &str, delegate: &str) -> bool {
        let holds = |script: &Script<'_>| {
            all_functions(script, function, |found| {
                text_of(found.name()) != function || only_calls_parameters(found, delegate)
            })
        };
        let mut others = self.file.symbols.others_with(Mention::Definition, function);
        // The scripts that get opened count as read, and must be the same in every run.
        others.sort_unstable();
        holds(self.file.script)
            && others.iter().all(|path| holds(&Script::new(Cow::Owned(self.file.symbols.text_of(path)))))
    }

    /// Whether a class in another script has `Event.UnbindObject(this)`.
    pub fn unbinds_itself(&self, class: Symbol<'_>, event: &str) -> bool {
        let is_unbinding = |call: Call<'_>| {
            let method = call.method().filter(|method| text_of(method.member()) == "UnbindObject");
            method.and_then(Member::object).is_some_and(|receiver| event_name(receiver) == event)
                && call.arguments().all(|only| only.is(Kind::This))
        };
        self.file.symbols.others_declaring(class).iter().any(|path| {
            let text = self.file.symbols.text_of(path);
            if !text.contains("UnbindObject") {
                return false;
            }
            let script = Script::new(Cow::Owned(text));
            let outline = &script.outline;
            let is_in_class = |id: &DeclarationId| {
                let names = outline.declarations[*id]
                    .parent
                    .map_or(&[][..], |parent| outline.names_of(&outline.declarations[parent]));
                names.first().is_some_and(|&name| script.text[name.start..name.end] == class.name)
            };
            let mut methods = outline.holding(script.find(["UnbindObject"])).into_iter().filter(is_in_class);
            methods.any(|id| {
                script.parse(id).is_ok_and(|parsed| parsed.tree.root().subtree().filter_map(Call::of).any(is_unbinding))
            })
        })
    }
}

/// An event as it is written, less any `this.`.
pub(super) fn event_name(receiver: Node<'_>) -> String {
    let written = receiver.compact_text();
    written.strip_prefix("this.").unwrap_or(&written).to_owned()
}

/// Whether `test` holds of all the functions whose heads have this word. Of what does not parse, nothing holds.
fn all_functions(script: &Script<'_>, word: &str, test: impl Fn(Function<'_>) -> bool) -> bool {
    let outline = &script.outline;
    let is_in_head =
        |&offset: &usize| outline.at(offset).is_some_and(|id| outline.declarations[id].head().contains(offset));
    let holds = |id| {
        let Ok(parsed) = script.parse(id) else { return false };
        let mut functions = members_of(&parsed.tree).into_iter().filter_map(Function::of);
        !parsed.tree.root().has_error() && functions.all(&test)
    };
    script.limit.is_none() && outline.holding(script.find([word]).filter(is_in_head)).into_iter().all(holds)
}

fn only_calls_parameters(function: Function<'_>, delegate: &str) -> bool {
    // A Blueprint may override it, and a network call runs later.
    let is_beyond_script = |token: Node<'_>| {
        matches!(
            token.text(),
            "BlueprintEvent"
                | "BlueprintOverride"
                | "Server"
                | "Client"
                | "NetMulticast"
                | "NetFunction"
                | "CrumbFunction"
        )
    };
    let mut specifiers = function.node.children().filter_map(Macro::of).flat_map(|found| found.node.tokens());
    let of_type =
        function.parameters().filter(|parameter| WrittenType::of_part(parameter.ty()).unqualified_name() == delegate);
    let names: Vec<_> = of_type.map(|parameter| text_of(parameter.name())).collect();
    let is_only_called = |name: Node<'_>| {
        let method = text_of(Member::around(name).and_then(Member::member));
        let passed_to = name.parent_if(Kind::ArgumentList).and_then(Call::around).and_then(Call::callee).map(last_name);
        let is_harmless =
            matches!(method, "Execute" | "ExecuteIfBound" | "IsBound") || passed_to == Some(text_of(function.name()));
        is_harmless && !name.ancestors().any(|node| node.is(Kind::LambdaExpression))
    };
    let body = function.body().into_iter().flat_map(Node::subtree);
    let mut uses = body.filter(|node| node.is(Kind::Identifier) && names.contains(&node.text()));
    names.is_empty() || (function.body().is_some() && !specifiers.any(is_beyond_script) && uses.all(is_only_called))
}
