//! Proofs that no script can call a closure, other than through the delegate, event or function that it is bound to.
//!
//! ```angelscript
//! Board.Done.BindLambda([Seat] { Cheer(Seat); });   // Freed when `Done` is bound again, unless...
//! Queue.Add(Board.Done);                            // ...any script has a line like this.
//! ```
//!
//! A proof reads the summary of every script that the engine loads, so ask for one lazily.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::callee_usage::{DelegateParameter, ParameterUse};
use crate::analysis::context::File;
use crate::symbols::Symbol;
use crate::syntax::ast::{Call, Member, View, text_of};
use crate::syntax::{DeclarationId, Fact, Kind, Node, Script};

/// Why it is not proved that a closure can be freed.
///
/// A path names the closure's own script if that is a reason, and otherwise the first such script in sorted order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// This script may copy the delegate or the event.
    Copied { path: String },
    /// A function in this script may keep the delegate that it is given.
    KeptByCallee { path: String },
    /// This script declares a function that an undeclared member, or its `AddUFunction`, may stand for.
    MayNotBeEvent { path: String },
    /// The engine may load scripts that could not be read.
    UnseenScripts,
}

pub(crate) struct Usage<'a> {
    file: File<'a>,
    parameters: RefCell<FxHashMap<DelegateParameter, Result<(), Obstacle>>>,
}

impl<'a> Usage<'a> {
    pub fn new(file: File<'a>) -> Self {
        Self { file, parameters: RefCell::default() }
    }

    /// Proves that no script copies a delegate or an event of this name.
    ///
    /// `is_private` means that the member is declared `private`, with no `access` rule. Only this script can name it then.
    pub fn member_is_never_copied(&self, name: &str, is_private: bool) -> Result<(), Obstacle> {
        let copies = Fact::Copies(name.as_bytes());
        let copier = if is_private { self.own_script_with(copies) } else { self.script_with(copies) };
        if let Some(path) = copier.or_else(|| self.script_with(Fact::MisleadingMixin)) {
            return Err(Obstacle::Copied { path: path.to_owned() });
        }
        if is_private { Ok(()) } else { self.every_script_is_seen() }
    }

    /// Proves that a member which no source declares is no call of a script's getter.
    ///
    /// The getter may be in another root, whose declarations are not looked up.
    pub fn member_is_no_getter(&self, name: &str) -> Result<(), Obstacle> {
        self.no_script_declares(&format!("Get{name}"))
    }

    /// Proves that `AddUFunction` is the engine's, and no method of a script's type that could store the closure.
    pub fn adding_is_the_engines(&self) -> Result<(), Obstacle> {
        self.no_script_declares("AddUFunction")
    }

    fn no_script_declares(&self, function: &str) -> Result<(), Obstacle> {
        match self.script_with(Fact::Declares(function.as_bytes())) {
            Some(path) => Err(Obstacle::MayNotBeEvent { path: path.to_owned() }),
            None => self.every_script_is_seen(),
        }
    }

    /// Proves that a script function, and every override of it, only calls a parameter whose type is a delegate.
    ///
    /// `index` counts all the declared parameters, including the receiver of a mixin.
    pub fn parameter_is_only_called(&self, function: Symbol<'_>, index: usize) -> Result<(), Obstacle> {
        let Some(parameter) = DelegateParameter::of(function, index) else {
            return Err(Obstacle::KeptByCallee { path: self.file.symbols.path.to_owned() });
        };
        let mut known = self.parameters.borrow_mut();
        known.entry(parameter).or_insert_with_key(|parameter| self.follow(parameter)).clone()
    }

    /// Follows a parameter through every function that it is passed on to.
    fn follow(&self, first: &DelegateParameter) -> Result<(), Obstacle> {
        let mut visited = FxHashSet::from_iter([first.clone()]);
        let mut pending = VecDeque::from([first.clone()]);
        while let Some(parameter) = pending.pop_front() {
            for (found, path) in parameter.uses_in_every_script(self.file) {
                match found {
                    ParameterUse::Kept => return Err(Obstacle::KeptByCallee { path: path.to_string() }),
                    ParameterUse::PassedTo(next) if visited.insert(next.clone()) => pending.push_back(next),
                    ParameterUse::PassedTo(_) => {}
                }
            }
        }
        if let Some(path) = self.script_with(Fact::MisleadingMixin) {
            return Err(Obstacle::Copied { path: path.to_owned() });
        }
        if visited.iter().any(|parameter| parameter.can_be_overridden) { self.every_script_is_seen() } else { Ok(()) }
    }

    /// Whether any script has this name where a value could stand, as an `access` rule has the name of a function.
    pub fn is_named_as_value(&self, name: &str) -> bool {
        self.script_with(Fact::Copies(name.as_bytes())).is_some()
    }

    fn every_script_is_seen(&self) -> Result<(), Obstacle> {
        if self.file.symbols.unreadable_script().is_some() { Err(Obstacle::UnseenScripts) } else { Ok(()) }
    }

    fn script_with(&self, fact: Fact<'_>) -> Option<&'a str> {
        self.own_script_with(fact).or_else(|| self.file.symbols.other_script_with(fact))
    }

    fn own_script_with(&self, fact: Fact<'_>) -> Option<&'a str> {
        self.file.symbols.has_fact(fact, self.file.text).then_some(self.file.symbols.path)
    }

    /// Whether a class in another script has `Event.UnbindObject(this)`.
    pub fn unbinds_itself(&self, class: Symbol<'_>, event: &str) -> bool {
        let is_unbinding = |call: Call<'_>| {
            let method = call.method().filter(|method| text_of(method.member()) == "UnbindObject");
            method.and_then(Member::object).is_some_and(|receiver| event_name(receiver) == event)
                && call.arguments().all(|only| only.is(Kind::This))
        };
        self.file.symbols.others_unbinding_in(class).iter().any(|path| {
            let script = Script::new(Cow::Owned(self.file.symbols.text_of(path)));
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
