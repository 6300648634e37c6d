//! Where scripts name some handlers. One pass over a project serves any number of them.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::Reading;
use crate::analysis::Context;
use crate::ide::document::Document;
use crate::symbols::{Project, Role, Symbol, Type, scope_inside};
use crate::syntax::{self, Container, DeclarationId, Mention, Outline, scan_mentions};

pub(crate) struct Mentions {
    /// By the name in lower case, as the engine's names ignore case.
    by_name: FxHashMap<String, Vec<Place>>,
}

pub(super) struct Place {
    pub script: Arc<str>,
    pub offset: usize,
    pub mention: Mention,
    pub scope: Arc<Scope>,
    pub reading: OnceLock<Reading>,
}

/// The class or the namespace around a mention.
pub(super) struct Scope {
    path: String,
    is_class: bool,
    /// Whether `this` may be of any class.
    is_unclear: bool,
    /// There are none if the scripts do not agree on them.
    ancestors: OnceLock<Option<Vec<String>>>,
}

impl Scope {
    /// Whether an object could be of both this class and the one whose path and ancestors are given.
    pub fn is_related(&self, cx: &Context<'_, '_>, class: &[String]) -> bool {
        if self.is_unclear || class.contains(&self.path) {
            return true;
        }
        let ancestors = self.ancestors.get_or_init(|| match self.is_class {
            true => class_and_ancestors(cx, &self.path),
            false => Some(Vec::new()),
        });
        ancestors.as_ref().is_none_or(|ancestors| ancestors.contains(&class[0]))
    }
}

/// There is no answer if one of them is broken, or is declared in two ways, as in two branches of an `#if`.
pub(super) fn class_and_ancestors(cx: &Context<'_, '_>, class: &str) -> Option<Vec<String>> {
    let ancestors = cx.ancestors(&cx.file.symbols.global_type(class));
    let undeclared = ancestors.undeclared.as_ref().and_then(Type::undeclared_name);
    if ancestors.classes().any(Symbol::is_broken)
        || undeclared.is_some_and(|name| cx.file.symbols.may_script_declare(name))
    {
        return None;
    }
    Some(std::iter::once(class.to_owned()).chain(ancestors.classes().map(|base| base.path())).collect())
}

impl Mentions {
    /// In every script that the engine loads.
    pub fn in_project(project: &Project, names: &[&str]) -> Self {
        let wanted = Wanted::new(names);
        let mut scripts = project.scripts();
        // An editor asks for one name at a time, and the project remembers the words of its own scripts.
        if let [name] = names {
            let mentioning: FxHashSet<_> = project.mentioning(name, "").into_iter().collect();
            scripts.retain(|(path, role)| *role == Role::Other || mentioning.contains(path));
        }
        let found = project.read_each(&scripts, |path, role, text| wanted.find(path, role, text, None));
        Self::of(found.into_iter().flatten())
    }

    pub(super) fn in_document(document: &Document, names: &[&str]) -> Self {
        Self::of(Wanted::new(names).find(&document.path, Role::Own, document.code(), Some(&document.script.outline)))
    }

    fn of(found: impl IntoIterator<Item = (String, Place)>) -> Self {
        let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (name, place) in found {
            by_name.entry(name).or_default().push(place);
        }
        Self { by_name }
    }

    /// Those of one script are together.
    pub(super) fn of_name(&self, name: &str) -> &[Place] {
        self.by_name.get(&name.to_ascii_lowercase()).map_or(&[], Vec::as_slice)
    }
}

/// The name in each `this, n"Name"` of a script, with its offset.
pub(crate) fn bound_names(text: &str) -> Vec<(&str, usize)> {
    let mut names = Vec::new();
    if text.contains("n\"") {
        scan_mentions(text.as_bytes(), |name, mention, offset| {
            if mention == Mention::OwnLiteral && text[..offset].ends_with('n') {
                names.extend(std::str::from_utf8(name).map(|name| (name, offset)));
            }
        });
    }
    names
}

/// The names to look for, each with its lower case. A word must match as it is, and a string in any case.
struct Wanted(FxHashMap<Vec<u8>, String>);

impl Wanted {
    fn new(names: &[&str]) -> Self {
        let mut spellings = FxHashMap::default();
        for name in names {
            let lower = name.to_ascii_lowercase();
            spellings.insert(name.as_bytes().to_vec(), lower.clone());
            spellings.insert(lower.as_bytes().to_vec(), lower);
        }
        Self(spellings)
    }

    fn find(&self, path: &str, role: Role, text: &str, outline: Option<&Outline>) -> Vec<(String, Place)> {
        let mut found = Vec::new();
        scan_mentions(text.as_bytes(), |word, mention, offset| {
            let name = match mention {
                Mention::OwnName | Mention::Call => self.0.get(word),
                Mention::OwnLiteral | Mention::Literal => self.0.get(&word.to_ascii_lowercase()),
            };
            found.extend(name.map(|name| (name, mention, offset)));
        });
        if found.is_empty() {
            return Vec::new();
        }

        let outline = match outline {
            Some(known) => known,
            None => &syntax::split(text.as_bytes()),
        };
        let script: Arc<str> = path.into();
        let mut scopes = FxHashMap::default();
        let mut places = Vec::new();
        for (name, mention, offset) in found {
            let declaration = outline.at(offset).map(|id| &outline.declarations[id]);
            let container = declaration.and_then(|declaration| declaration.parent);
            // In an `asset`, `this` is the asset.
            let is_asset =
                declaration.is_some_and(|it| syntax::words(text[it.head()].as_bytes()).next() == Some(b"asset"));
            let new_scope = || Scope {
                path: path_of(container, outline, text),
                is_class: declaration.and_then(|it| outline.holder_of(it)) == Some(Container::Class),
                // Nothing is known of what the classes of another script root derive from.
                is_unclear: role == Role::Other || is_asset || !outline.are_braces_paired(),
                ancestors: OnceLock::new(),
            };
            let scope = Arc::clone(scopes.entry((container, is_asset)).or_insert_with(|| Arc::new(new_scope())));
            places.push((
                name.clone(),
                Place { script: script.clone(), offset, mention, scope, reading: OnceLock::new() },
            ));
        }
        places
    }
}

fn path_of(container: Option<DeclarationId>, outline: &Outline, text: &str) -> String {
    let Some(container) = container.map(|id| &outline.declarations[id]) else { return String::new() };
    scope_inside(container, &path_of(container.parent, outline, text), outline, text.as_bytes())
}
