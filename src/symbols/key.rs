use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::item::qualify;
use crate::syntax::{Container, Declaration, Mention, Outline};

/// A hash of a name and the namespace or class that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NameKey(u64);

impl NameKey {
    /// Stands for every name.
    pub(super) const ANY: Self = Self(0);

    pub(super) fn new(scope: &str, name: &[u8]) -> Self {
        Self(xxh3_64_with_seed(name, xxh3_64(scope.as_bytes())))
    }

    pub(super) fn of_mention(mention: Mention, word: &[u8]) -> Self {
        Self(xxh3_64_with_seed(word, mention as u64))
    }

    /// Stands for all that a script holds.
    pub(super) fn of_text(path: &str) -> Self {
        Self::new("/", path.as_bytes())
    }

    /// The keys under which the project's index may list a name: its own, or that of its scope if that is a class.
    pub(super) fn in_index(scope: &str, name: &str) -> [Self; 2] {
        let (namespace, class) = scope.rsplit_once("::").unwrap_or(("", scope));
        [Self::new(scope, name.as_bytes()), Self::new(namespace, class.as_bytes())]
    }
}

/// The scope of what is in a container, which itself is in `outer`.
pub(super) fn scope_inside(container: &Declaration, outer: &str, outline: &Outline, bytes: &[u8]) -> String {
    let most_names = if container.container() == Some(Container::Namespace) { usize::MAX } else { 1 };
    let names = outline.names_of(container).iter().take(most_names);
    names.fold(outer.to_owned(), |path, name| qualify(&path, &String::from_utf8_lossy(&bytes[name.start..name.end])))
}
