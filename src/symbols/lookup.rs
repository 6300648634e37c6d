//! Looking a name up in all the sources that one script can see.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::Arc;

use super::contract::{Contract, ContractMistake};
use super::declarations::{Declarations, Origin, Symbol};
use super::dependencies::Dependencies;
use super::hints::ClassHints;
use super::index::in_parallel;
use super::item::{Item, ItemKind, qualify};
use super::key::{Consulted, Key};
use super::places::{self, DeclaringFile};
use super::project::Project;
use super::summary::{Role, Summary};
use super::survey::{Findings, OpenScripts};
use super::types::Primitive;
use crate::syntax::{DeclarationId, Fact, Script, TypeLimit};
use crate::text::Span;

/// What a look-up answers.
#[derive(Clone, Debug)]
pub(crate) enum Lookup<T> {
    Found(T),
    /// Every place where it could be is known in full, and it is not there.
    Absent,
    /// No source has it, but the engine may.
    Unknown,
}

impl<T> Lookup<T> {
    pub fn found(self) -> Option<T> {
        if let Self::Found(found) = self { Some(found) } else { None }
    }
}

/// The sources of one script. Other scripts are read only when this one lacks the answer.
pub(crate) struct Symbols<'a> {
    pub path: &'a str,
    pub own: &'a Declarations,
    project: &'a Project,
    built_in: &'a Declarations,
    seeks_inherited_types: Cell<bool>,
    consulted: RefCell<Consulted>,
    own_summary: OnceCell<Arc<Summary>>,
    surveyed: OpenScripts,
    broken: RefCell<BTreeSet<String>>,
    limit: Cell<Option<TypeLimit>>,
    /// Kept only within [`Self::dependencies_of`].
    dependencies: RefCell<Option<Dependencies>>,
}

impl<'a> Symbols<'a> {
    pub fn new(
        path: &'a str,
        own: &'a Declarations,
        project: &'a Project,
        built_in: &'a Declarations,
        has_member_types: bool,
    ) -> Self {
        Self {
            path,
            own,
            project,
            built_in,
            seeks_inherited_types: Cell::new(has_member_types),
            consulted: RefCell::default(),
            own_summary: OnceCell::new(),
            surveyed: OpenScripts::default(),
            broken: RefCell::default(),
            limit: Cell::new(None),
            dependencies: RefCell::default(),
        }
    }

    pub fn take_consulted(&self) -> Consulted {
        self.consulted.take()
    }

    /// Runs `work`, and also returns what it looked up.
    pub fn dependencies_of<T>(&self, work: impl FnOnce() -> T) -> (T, Dependencies) {
        self.dependencies.replace(Some(Dependencies::default()));
        (work(), self.dependencies.take().unwrap_or_default())
    }

    fn consult(&self, key: Key) {
        self.consulted.borrow_mut().insert(key);
    }

    fn depend(&self, add: impl FnOnce(&mut Dependencies)) {
        if let Some(dependencies) = &mut *self.dependencies.borrow_mut() {
            add(dependencies);
        }
    }

    /// What the class itself declares under this name. Anything but a class has no members.
    pub fn own_members(&self, class: Symbol<'a>, name: &str) -> Vec<Symbol<'a>> {
        self.depend(|dependencies| dependencies.add_name(name));
        if class.is_from_script() {
            return class.members_named(name);
        }
        self.note_broken(&class.path(), name);
        self.parts_of(class).flat_map(|part| part.members_named(name)).collect()
    }

    /// What the engine's sources have under a name, from the most authority to the least.
    fn in_engine(&self, scope: &str, name: &str) -> impl Iterator<Item = Symbol<'a>> {
        self.consult(Key::ENGINE);
        self.note_broken(scope, name);
        let sources = self.project.declared().iter().rev().chain([self.built_in]);
        sources.flat_map(move |source| source.named(scope, name))
    }

    /// What a `typedef` in the engine's declarations says that `float` is.
    pub fn width_of_float(&self) -> Option<Primitive> {
        let ItemKind::Typedef(width) = &self.in_engine("", "float").next()?.item.kind else { return None };
        Primitive::named(&width.name).filter(|width| matches!(width, Primitive::Float32 | Primitive::Float64))
    }

    /// Whether the editor has told of the engine's globals, and no other script root can add to them. That is enough to
    /// colour a name as misspelt, though not to refuse it.
    #[cfg(feature = "cli")]
    pub fn has_heard_all_globals(&self) -> bool {
        self.consult(Key::ENGINE);
        self.project.declared().iter().any(|source| source.is_from_editor)
            && self.project.index().scripts().all(|script| script.role == Some(Role::Own))
    }

    /// What the project says to do about declarations that are missing or old.
    pub fn declarations_advice(&self) -> Option<String> {
        self.consult(Key::ENGINE);
        self.project.declarations_advice()
    }

    /// The declarations of the engine that have been asked for since the last call, and have syntax errors.
    pub fn take_broken(&self) -> BTreeSet<String> {
        self.broken.take()
    }

    /// Records that a type is unknown because of a limit.
    pub fn note_limit(&self, limit: TypeLimit) {
        self.limit.set(self.limit.get().or(Some(limit)));
    }

    /// The first limit that has been met since the last call.
    pub fn take_limit(&self) -> Option<TypeLimit> {
        self.limit.take()
    }

    /// Where this script declares a function, for a caller that goes on to read its body.
    pub fn own_body_of(&self, function: Symbol<'_>) -> Option<DeclarationId> {
        if !std::ptr::eq(function.source, self.own) {
            return None;
        }
        self.depend(Dependencies::add_bodies);
        Some(function.id)
    }

    fn note_broken(&self, scope: &str, name: &str) {
        let sources = self.project.declared().iter();
        self.broken.borrow_mut().extend(sources.flat_map(|source| source.broken(scope, name)).map(str::to_owned));
    }

    /// An engine's class may be declared any number of times, and each declaration adds to the others.
    pub(super) fn parts_of(&self, class: Symbol<'a>) -> impl Iterator<Item = Symbol<'a>> {
        self.in_engine(class.scope(), &class.item.name).filter(|part| part.class().is_some())
    }

    /// All that the class itself declares. This parses every one.
    pub fn all_own_members(&self, class: Symbol<'a>) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
        self.depend(|dependencies| dependencies.add_whole_class(&class.name));
        class.all_members()
    }

    /// This script and the others that have a word. No index says what in them matters, so any change may.
    pub(super) fn scripts_mentioning(&self, word: &str) -> Vec<&'a Declarations> {
        self.depend(Dependencies::add_everything);
        self.consult(Key::ALL_DECLARATIONS);
        let others = self.project.mentioning(word, self.path).into_iter();
        others.filter_map(|path| self.project.declarations_of(path)).chain([self.own]).collect()
    }

    /// Whether any script has a declaration of this path, even one that is broken or that another contradicts.
    #[cfg(feature = "cli")]
    pub fn may_script_declare(&self, path: &str) -> bool {
        let (scope, name) = path.rsplit_once("::").unwrap_or(("", path));
        self.project.paths_declaring(scope, name).next().is_some()
    }

    /// Whether this script has a fact. `own_text` is its text, which may be unsaved.
    pub fn has_fact(&self, fact: Fact<'_>, own_text: &str) -> bool {
        self.depend(Dependencies::add_bodies);
        let summarize = || match self.project.index().get(self.path) {
            Some(saved) if saved.summary.is_of_text(own_text) => saved.summary.clone(),
            _ => Arc::new(Summary::of_text(self.path, Role::Other, own_text)),
        };
        self.own_summary.get_or_init(summarize).has(Key::of_fact(fact))
    }

    /// Where this script declares a function, for an answer that rests on its body.
    pub fn own_declaration_of(&self, function: Symbol<'_>) -> Option<DeclarationId> {
        self.depend(Dependencies::add_bodies);
        self.own.declaration_of(function)
    }

    /// The first other script that has a fact, of all that the engine loads.
    pub fn other_script_with(&self, fact: Fact<'_>) -> Option<&'a str> {
        self.other_script_having(Key::of_fact(fact))
    }

    /// The first path that the engine may load and that could not be read.
    pub fn unreadable_script(&self) -> Option<&'a str> {
        self.other_script_having(Key::UNREADABLE)
    }

    fn other_script_having(&self, key: Key) -> Option<&'a str> {
        self.consult(key);
        self.project.index().having(key).map(|script| &*script.path).find(|&path| path != self.path)
    }

    /// What `examine` finds in the other scripts that have any of these facts, with the first script of each finding.
    ///
    /// The project remembers the answer under `question`, so that must name all that `examine` goes by.
    pub fn survey<T: Clone + Eq + Hash + Send + Sync + 'static>(
        &self,
        question: &str,
        facts: &[Fact<'_>],
        examine: impl for<'s> Fn(&'s Script<'s>, &'s Symbols<'s>) -> Vec<T> + Sync,
    ) -> Vec<(T, Arc<str>)> {
        let (project, built_in) = (self.project, self.built_in);
        let has_member_types = self.seeks_inherited_types.get();
        let surveyed = &self.surveyed;
        let examine_script = |path: &Arc<str>| {
            let open = surveyed.open(path, || project.text_of(path));
            let symbols = Symbols::new(path, &open.declarations, project, built_in, has_member_types);
            symbols.consult(Key::of_text(path));
            (examine(&open.script, &symbols), symbols.take_consulted())
        };
        let key = Key::of_survey(question);
        let findings = project.survey(key, |consulted| {
            let keys = facts.iter().map(|&fact| Key::of_fact(fact));
            consulted.extend(keys.clone());
            let scripts = keys.flat_map(|key| project.index().having(key));
            let paths = Vec::from_iter(scripts.map(|script| script.path.clone()).collect::<BTreeSet<_>>());
            let mut all = Vec::new();
            for (path, (found, keys)) in paths.iter().zip(in_parallel(&paths, examine_script)) {
                all.extend(found.into_iter().map(|finding| (finding, path.clone())));
                consulted.extend(keys);
            }
            Findings::from_iter(all)
        });
        self.consult(key);
        findings.0.iter().filter(|(_, path)| &**path != self.path).cloned().collect()
    }

    /// A function's own contract, or else that of the same function in another file of declarations.
    ///
    /// `asl api` writes no contracts, so those of the built-in declarations and of a user's own file count for it too.
    pub fn contract_of(&self, function: Symbol<'a>) -> Option<&'a Result<Contract, ContractMistake>> {
        let stated = |symbol: Symbol<'a>| match &symbol.item.kind {
            ItemKind::Function { hints: Some(hints), .. } => hints.contract.as_ref(),
            _ => None,
        };
        if let Some(own) = stated(function) {
            return Some(own);
        }
        let namesakes: Vec<_> = match function.owner() {
            Some(class) => self.parts_of(class).flat_map(|part| part.members_named(&function.name)).collect(),
            None => self.in_engine(function.scope(), &function.name).collect(),
        };
        let is_of_same_function = |other: &Symbol<'a>| match other.origin() {
            // The overloads of a stock function differ between engines, and all have one contract.
            Origin::BuiltIn => matches!(function.origin(), Origin::Declared(_)),
            _ => other.signature().zip(function.signature()).is_some_and(|(a, b)| a.has_parameters_of(b)),
        };
        namesakes.into_iter().filter(is_of_same_function).find_map(stated)
    }

    /// What each declaration of a class says of it.
    pub fn hints_of_class(&self, class: Symbol<'a>) -> Vec<&'a ClassHints> {
        let parts = if class.is_from_script() { vec![class] } else { self.parts_of(class).collect() };
        parts.into_iter().filter_map(|part| Some(&part.item.class()?.hints)).collect()
    }

    /// All of another script, so that any change to its code counts.
    pub fn text_of(&self, path: &str) -> String {
        self.consult(Key::of_text(path));
        self.project.text_of(path)
    }

    /// The file that declares a symbol, unless it is this script, and its name there. `written` picks an enum's value.
    pub fn locate(&self, symbol: Symbol<'_>, written: &str, own_text: &str) -> Option<(Option<DeclaringFile>, Span)> {
        if std::ptr::eq(symbol.source, self.own) {
            return Some((None, places::name_in(None, own_text, symbol, written)?));
        }
        let (file, text) = places::file_of(self.project, symbol)?;
        let name = places::name_in(Some(&file), &text, symbol, written)?;
        Some((Some(file), name))
    }

    /// The enums of this script that have a value.
    pub fn own_enums_with(&self, value: &str) -> impl Iterator<Item = Symbol<'a>> {
        self.depend(Dependencies::add_everything);
        self.own.enums_with(value)
    }

    /// The enums of any source that have a value.
    pub fn enums_with(&self, value: &str) -> Vec<Symbol<'a>> {
        let sources = self.scripts_mentioning(value).into_iter().chain(self.project.declared());
        sources.flat_map(|source| source.enums_with(value)).collect()
    }

    /// Only this script is searched.
    pub fn has_subclass(&self, class: Symbol<'_>) -> bool {
        self.depend(|dependencies| dependencies.add_name(&class.name));
        self.own.subclasses_of(&class.name).next().is_some()
    }

    fn in_scope(&self, scope: &str, name: &str, wanted: fn(&Item) -> bool) -> Vec<Symbol<'a>> {
        self.depend(|dependencies| dependencies.add_name(name));
        let mut found: Vec<_> = self.own.named(scope, name).filter(|symbol| wanted(symbol)).collect();
        // Only functions have overloads, which other scripts may add to.
        if found.is_empty() || found.iter().any(|symbol| symbol.is_function()) {
            let keys = Key::in_index(scope, name);
            self.consulted.borrow_mut().extend(keys);
            for declarations in self.project.candidates(keys, self.path) {
                found.extend(declarations.named(scope, name).filter(|symbol| wanted(symbol)));
            }
        }
        if found.iter().all(|symbol| symbol.is_function()) {
            let is_overloaded = !found.is_empty();
            let of_engine = self.in_engine(scope, name).filter(|symbol| wanted(symbol));
            found.extend(of_engine.filter(|symbol| symbol.is_function() || !is_overloaded));
        }
        found
    }

    /// Looks for `written`, which may be qualified, in `scope` and then in each scope around it.
    fn find(&self, scope: &str, written: &str, wanted: fn(&Item) -> bool) -> Vec<Symbol<'a>> {
        let (mut outer, written) = written.strip_prefix("::").map_or((scope, written), |rest| ("", rest));
        let (qualifier, name) = written.rsplit_once("::").unwrap_or(("", written));
        loop {
            let found = self.in_scope(&qualify(outer, qualifier), name, wanted);
            if !found.is_empty() || outer.is_empty() {
                return found;
            }
            outer = outer.rsplit_once("::").map_or("", |(outer, _)| outer);
        }
    }

    /// Functions and variables. An engine may add to any namespace, so none is ever absent.
    pub fn values(&self, namespace: &str, written: &str) -> Lookup<Vec<Symbol<'a>>> {
        let found = self.find(namespace, written, |item| !item.is_type());
        if found.is_empty() { Lookup::Unknown } else { Lookup::Found(found) }
    }

    /// A name for which scripts have declarations that differ is unknown.
    pub fn type_named(&self, scope: &str, written: &str) -> Lookup<Symbol<'a>> {
        // A base is never such a type, and seeking one for it could go round for ever.
        if !scope.is_empty() && self.seeks_inherited_types.replace(false) {
            let inherited = self.inherited_type(scope, written);
            self.seeks_inherited_types.set(true);
            if let Some(inherited) = inherited {
                return Lookup::Found(inherited);
            }
        }
        let found = self.find(scope, written, Item::is_type);
        let Some((&first, others)) = found.split_first() else { return Lookup::Unknown };
        if !first.is_from_script() {
            return Lookup::Found(found.iter().copied().find(|symbol| symbol.states_its_kind()).unwrap_or(first));
        }
        if !others.is_empty() {
            self.depend(|dependencies| dependencies.add_whole_class(&first.name));
        }
        if others.iter().all(|&other| other.is_twin_of(first)) { Lookup::Found(first) } else { Lookup::Unknown }
    }
}
