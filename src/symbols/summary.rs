//! All that one script can tell the others. It is made from one reading of the script, with no parser.

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::key::{Key, Reading, scope_inside};
use crate::syntax::{self, Container, Outline};
use crate::text::Source;

/// What a script is to a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// One of [`Files::paths`](crate::Files::paths). Lambdas can use what it declares.
    Own,
    /// One of [`Files::other_paths`](crate::Files::other_paths). Only what it does with delegates counts.
    Other,
}

/// The default is that of a script which is not there.
#[derive(Default)]
pub(crate) struct Summary {
    /// Sorted: the names that the script declares outside classes, and its [facts](Fact).
    pub(super) keys: Box<[Key]>,
    /// Its declarations, as script.
    pub(super) skeleton: Box<str>,
    tokens_fingerprint: u64,
    text_fingerprint: u64,
}

impl Summary {
    /// There is no `file` for a script that cannot be read.
    pub fn of_file(path: &str, role: Role, file: Option<&[u8]>) -> Self {
        match file {
            Some(file) => Self::of_text(path, role, &Source::decode(file).text()),
            None => Self { keys: Box::new([Key::UNREADABLE]), ..Self::default() },
        }
    }

    pub(super) fn of_text(path: &str, role: Role, text: &str) -> Self {
        let mut keys = Vec::with_capacity(text.len() / 16);
        keys.push(Key::of_text(path));
        let tokens_fingerprint = syntax::scan_facts(text.as_bytes(), |fact, _| {
            keys.push(Key::of_fact(fact));
        });
        let mut skeleton = Box::default();
        if role == Role::Own {
            let outline = syntax::split(text.as_bytes());
            keys.push(Key::ALL_DECLARATIONS);
            add_names_outside_classes(text.as_bytes(), &outline, &mut keys);
            skeleton = syntax::skeleton(text, &outline).as_str().into();
        }
        keys.sort_unstable();
        keys.dedup();
        // Thousands of these are kept, so each is copied into a block of its exact size.
        Self { keys: keys.as_slice().into(), skeleton, tokens_fingerprint, text_fingerprint: xxh3_64(text.as_bytes()) }
    }

    pub(super) fn is_of_text(&self, text: &str) -> bool {
        self.text_fingerprint == xxh3_64(text.as_bytes())
    }

    pub(super) fn has(&self, key: Key) -> bool {
        self.keys.binary_search(&key).is_ok()
    }

    /// It stays the same when a body, a comment or the layout changes.
    fn heads_fingerprint(&self) -> u64 {
        syntax::scan_facts(self.skeleton.as_bytes(), |_, _| {})
    }

    pub fn is_readable(&self) -> bool {
        !self.has(Key::UNREADABLE)
    }

    /// A fingerprint of what the script answers to these keys. It is zero if the script has none of them.
    #[cfg(feature = "cli")]
    pub fn fingerprint_of_answers(&self, asked: &super::key::Consulted) -> u64 {
        let mut heads = None;
        let mut answers = Vec::new();
        for &key in self.keys.iter().filter(|key| asked.contains(key)) {
            let answer = match key.reading() {
                Reading::Presence => 0,
                Reading::Heads => *heads.get_or_insert_with(|| self.heads_fingerprint()),
                Reading::Tokens => self.tokens_fingerprint,
            };
            answers.extend([key.0.to_le_bytes(), answer.to_le_bytes()]);
        }
        if answers.is_empty() { 0 } else { xxh3_64(answers.as_flattened()) }
    }

    /// The keys whose answers differ between two versions of a script.
    pub(super) fn difference(&self, other: &Self) -> Vec<Key> {
        let have_same_heads = self.skeleton == other.skeleton || self.heads_fingerprint() == other.heads_fingerprint();
        let is_same = |key: Key| match key.reading() {
            Reading::Presence => true,
            Reading::Heads => have_same_heads,
            Reading::Tokens => self.tokens_fingerprint == other.tokens_fingerprint,
        };
        let lost_or_changed = self.keys.iter().filter(|&&key| !other.has(key) || !is_same(key));
        let gained = other.keys.iter().filter(|&&key| !self.has(key));
        lost_or_changed.chain(gained).copied().collect()
    }
}

fn add_names_outside_classes(bytes: &[u8], outline: &Outline, keys: &mut Vec<Key>) {
    let mut namespaces = FxHashMap::default();
    for (id, declaration) in outline.declarations.iter_enumerated() {
        let scope = match declaration.parent.map(|parent| namespaces.get(&parent)) {
            None => "",
            Some(Some(namespace)) => String::as_str(namespace),
            Some(None) => continue,
        };
        if declaration.container() == Some(Container::Namespace) {
            namespaces.insert(id, scope_inside(declaration, scope, outline, bytes));
        } else {
            let names = outline.names_of(declaration).iter();
            keys.extend(names.map(|name| Key::of_name(scope, &bytes[name.start..name.end])));
        }
    }
}
