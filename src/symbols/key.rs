//! The one kind of dependency between scripts.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::item::qualify;
use crate::syntax::{Container, Declaration, Fact, Outline};

/// The hash of a question about a project, such as "which scripts declare `ADoor`?" or "which may copy `OnOpened`?".
///
/// A script's [summary](super::summary::Summary) lists the keys that it answers. The analysis of a script records the
/// keys that it asks for, and is stale exactly when the answer to one of them changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key(pub u64);

/// The keys that the analysis of one script has asked for.
pub(crate) type Consulted = FxHashSet<Key>;

/// What a reader takes from a script that has a key. It is stored in the key's last two bits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// Only that the script has the key.
    Presence,
    /// Its declarations.
    Heads,
    /// All its code.
    Tokens,
}

impl Key {
    /// Every script under the root has this key.
    pub(super) const ALL_DECLARATIONS: Self = Self::new(0, Reading::Heads);
    /// No script has this key. It changes with the engine's declarations.
    pub(super) const ENGINE: Self = Self::new(1, Reading::Presence);
    pub(super) const UNREADABLE: Self = Self::new(2, Reading::Presence);

    const fn new(hash: u64, reading: Reading) -> Self {
        Self(hash << 2 | reading as u64)
    }

    pub(super) fn reading(self) -> Reading {
        match self.0 & 3 {
            0 => Reading::Presence,
            1 => Reading::Heads,
            _ => Reading::Tokens,
        }
    }

    /// A name that is declared directly in a namespace or a class.
    pub(super) fn of_name(scope: &str, name: &[u8]) -> Self {
        Self::new(xxh3_64_with_seed(name, xxh3_64(scope.as_bytes())), Reading::Heads)
    }

    /// The keys under which the project's index may list a name: its own, or that of its scope if that is a class.
    pub(super) fn in_index(scope: &str, name: &str) -> [Self; 2] {
        let (namespace, class) = scope.rsplit_once("::").unwrap_or(("", scope));
        [Self::of_name(scope, name.as_bytes()), Self::of_name(namespace, class.as_bytes())]
    }

    pub(super) fn of_fact(fact: Fact<'_>) -> Self {
        let hash = match fact {
            Fact::Copies(word) => xxh3_64(word),
            Fact::Takes { function, ty } => xxh3_64_with_seed(ty, xxh3_64(function)),
            Fact::TakesAnything { function } => xxh3_64_with_seed(b"*", xxh3_64(function)),
            Fact::Declares(function) => xxh3_64_with_seed(function, 2),
            Fact::MisleadingMixin => 3,
            Fact::ReadsFunctionName => 4,
            Fact::UnbindsThis(event) => xxh3_64_with_seed(event, 4),
            Fact::InBlueprintHead(ty) => xxh3_64_with_seed(ty, 5),
        };
        Self::new(hash, Reading::Presence)
    }

    pub(super) fn of_text(path: &str) -> Self {
        Self::new(xxh3_64(path.as_bytes()), Reading::Tokens)
    }

    /// No script has this key. It changes with any key that the [survey](super::survey) has asked for.
    pub(super) fn of_survey(question: &str) -> Self {
        Self::new(xxh3_64_with_seed(question.as_bytes(), 1), Reading::Presence)
    }
}

/// The scope of what is in a container, which itself is in `outer`.
pub(crate) fn scope_inside(container: &Declaration, outer: &str, outline: &Outline, bytes: &[u8]) -> String {
    let most_names = if container.container() == Some(Container::Namespace) { usize::MAX } else { 1 };
    let names = outline.names_of(container).iter().take(most_names);
    names.fold(outer.to_owned(), |path, name| qualify(&path, &String::from_utf8_lossy(&bytes[name.start..name.end])))
}
