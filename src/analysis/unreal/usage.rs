//! Proofs that no script can call a closure, other than through the delegate, event or function that it is bound to.
//!
//! ```angelscript
//! Board.Done.BindLambda([Seat] { Cheer(Seat); });   // Freed when `Done` is bound again, unless...
//! Queue.Add(Board.Done);                            // ...any script has a line like this.
//! ```
//!
//! A proof reads the summary of every script that the engine loads, so ask for one lazily.

use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::callee_usage::{DelegateParameter, ParameterUse};
use crate::analysis::context::File;
use crate::symbols::Symbol;
use crate::syntax::{Fact, Node, scan, scan_facts};
use crate::text::Lines;

/// Why it is not proved that a closure can be freed.
///
/// A path names the closure's own script if that is a reason, and otherwise the first such script in sorted order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// This script may copy the member of this name.
    Copied { path: String, name: String },
    /// A mixin in this script has the name of a harmless method, and may copy its receiver.
    Mixin { path: String },
    /// A function in this script may keep the delegate that it is given.
    KeptByCallee { path: String, function: String },
    /// This script declares a function that an undeclared member, or its `AddUFunction`, may stand for.
    MayNotBeEvent { path: String, function: String },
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
        if let Some(path) = copier {
            return Err(Obstacle::Copied { path: path.to_owned(), name: name.to_owned() });
        }
        self.no_mixin_misleads()?;
        if is_private { Ok(()) } else { self.every_script_is_seen() }
    }

    /// As [`Self::member_is_never_copied`], for a struct with a contract. Its fields and methods may be used.
    pub fn struct_is_never_copied(&self, name: &str, is_private: bool) -> Result<(), Obstacle> {
        let copied_in = |path: &str| Err(Obstacle::Copied { path: path.to_owned(), name: name.to_owned() });
        let fact = Fact::Copies(name.as_bytes());
        if self.own_script_with(fact).is_some() && first_whole_use(self.file.text, name).is_some() {
            return copied_in(self.file.symbols.path);
        }
        if is_private {
            return Ok(());
        }
        let copiers = self.file.symbols.survey(&format!("whole uses of {name}"), &[fact], |script, _| {
            first_whole_use(&script.text, name).map(|_| ()).into_iter().collect()
        });
        match copiers.first() {
            Some(((), path)) => copied_in(path),
            None => self.every_script_is_seen(),
        }
    }

    fn no_mixin_misleads(&self) -> Result<(), Obstacle> {
        match self.script_with(Fact::MisleadingMixin) {
            Some(path) => Err(Obstacle::Mixin { path: path.to_owned() }),
            None => Ok(()),
        }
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
            Some(path) => Err(Obstacle::MayNotBeEvent { path: path.to_owned(), function: function.to_owned() }),
            None => self.every_script_is_seen(),
        }
    }

    /// Proves that a script function, and every override of it, only calls a parameter whose type is a delegate.
    ///
    /// `index` counts all the declared parameters, including the receiver of a mixin.
    pub fn parameter_is_only_called(&self, function: Symbol<'_>, index: usize) -> Result<(), Obstacle> {
        let Some(parameter) = DelegateParameter::of(function, index) else {
            return Err(Obstacle::KeptByCallee {
                path: self.file.symbols.path.to_owned(),
                function: function.name.clone(),
            });
        };
        if let Some(known) = self.parameters.borrow().get(&parameter) {
            return known.clone();
        }
        let followed = self.follow(&parameter);
        let mut known = self.parameters.borrow_mut();
        match followed {
            Ok(proved) => known.extend(proved.into_iter().map(|parameter| (parameter, Ok(())))),
            Err(obstacle) => _ = known.insert(parameter.clone(), Err(obstacle)),
        }
        known[&parameter].clone()
    }

    /// Follows a parameter through every function that it is passed on to. The proof holds for all of these too.
    fn follow(&self, first: &DelegateParameter) -> Result<FxHashSet<DelegateParameter>, Obstacle> {
        let mut visited = FxHashSet::from_iter([first.clone()]);
        let mut pending = VecDeque::from([first.clone()]);
        while let Some(parameter) = pending.pop_front() {
            if self.parameters.borrow().get(&parameter) == Some(&Ok(())) {
                continue;
            }
            for (found, path) in parameter.uses_in_every_script(self.file) {
                match found {
                    ParameterUse::Kept => {
                        return Err(Obstacle::KeptByCallee {
                            path: path.to_string(),
                            function: parameter.function.clone(),
                        });
                    }
                    ParameterUse::PassedTo(next) if visited.insert(next.clone()) => pending.push_back(next),
                    ParameterUse::PassedTo(_) => {}
                }
            }
        }
        self.no_mixin_misleads()?;
        if visited.iter().any(|parameter| parameter.can_be_overridden) {
            self.every_script_is_seen()?;
        }
        Ok(visited)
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

    /// Whether any script has this type in a declaration that is offered to Blueprints.
    pub fn is_in_blueprint_head(&self, ty: &str) -> bool {
        self.script_with(Fact::InBlueprintHead(ty.as_bytes())).is_some()
    }

    /// The path and the line of such a declaration.
    pub(super) fn place_in_blueprint_head(&self, ty: &str) -> Option<String> {
        let fact = Fact::InBlueprintHead(ty.as_bytes());
        Some(self.place(self.script_with(fact)?, |text| first_fact(text, |found| found == fact)))
    }

    pub(super) fn place_of_taking_apart(&self, path: &str) -> String {
        self.place(path, |text| first_fact(text, |fact| fact == Fact::ReadsFunctionName))
    }

    /// Says what stands in the way, and where. This reads that script again.
    pub(super) fn explain(&self, obstacle: &Obstacle) -> String {
        match obstacle {
            Obstacle::Copied { path, name } => {
                let first_use = |text: &str| first_fact(text, |fact| fact == Fact::Copies(name.as_bytes()));
                let place = self.place(path, |text| first_whole_use(text, name).or_else(|| first_use(text)));
                format!("`{place}` may copy `{name}`")
            }
            Obstacle::Mixin { path } => {
                let place = self.place(path, |text| first_fact(text, |fact| fact == Fact::MisleadingMixin));
                format!("the mixin at `{place}` may copy any delegate or event")
            }
            Obstacle::KeptByCallee { path, function: name } => {
                let declares_it = |fact: Fact<'_>| match fact {
                    Fact::Takes { function, .. } | Fact::TakesAnything { function } => function == name.as_bytes(),
                    _ => false,
                };
                format!("`{name}` at `{}` may keep it", self.place(path, |text| first_fact(text, declares_it)))
            }
            Obstacle::MayNotBeEvent { path, function } => {
                let place =
                    self.place(path, |text| first_fact(text, |fact| fact == Fact::Declares(function.as_bytes())));
                format!("it is bound to something that is not declared, which may call `{function}` at `{place}`")
            }
            Obstacle::UnseenScripts => "`asl` cannot read every script that the engine loads".to_owned(),
        }
    }

    /// `Path.as:12`. `find` gives the offset in that script's text.
    fn place(&self, path: &str, find: impl FnOnce(&str) -> Option<usize>) -> String {
        let other_text;
        let text = if path == self.file.symbols.path {
            self.file.text
        } else {
            other_text = self.file.symbols.text_of(path);
            &other_text
        };
        match find(text) {
            Some(offset) => format!("{path}:{}", Lines::new(text).row(offset) + 1),
            None => path.to_owned(),
        }
    }
}

fn first_fact(text: &str, is_wanted: impl Fn(Fact<'_>) -> bool) -> Option<usize> {
    first_fact_at(text, |fact, _| is_wanted(fact))
}

/// The first place where a name is a value by itself, with no `.` after it.
fn first_whole_use(text: &str, name: &str) -> Option<usize> {
    first_fact_at(text, |fact, offset| {
        fact == Fact::Copies(name.as_bytes()) && !scan::has_dot_at(text.as_bytes(), offset + name.len())
    })
}

fn first_fact_at(text: &str, is_wanted: impl Fn(Fact<'_>, usize) -> bool) -> Option<usize> {
    let mut first = None;
    scan_facts(text.as_bytes(), |fact, offset| {
        if first.is_none() && is_wanted(fact, offset) {
            first = Some(offset);
        }
    });
    first
}

/// An event as it is written, less any `this.`.
pub(super) fn event_name(receiver: Node<'_>) -> String {
    let written = receiver.compact_text();
    written.strip_prefix("this.").unwrap_or(&written).to_owned()
}
