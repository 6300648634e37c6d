//! Which of a script's own declarations an answer rests on, so that an editor can keep the answer while others change.

use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::declarations::{Declarations, Head};
use crate::syntax::{self, Shape};

/// Names, in any scope and by their hashes: those that were looked up, or those whose declarations have changed.
#[derive(Default)]
pub(crate) struct Dependencies {
    names: FxHashSet<u64>,
    /// The classes whose members count whatever they are called.
    whole_classes: FxHashSet<u64>,
    /// Whether any declaration at all counts.
    is_everything: bool,
    /// Whether the bodies of other functions count.
    pub reads_bodies: bool,
}

impl Dependencies {
    pub(super) fn add_name(&mut self, name: &str) {
        self.names.insert(xxh3_64(name.as_bytes()));
    }

    pub(super) fn add_whole_class(&mut self, name: &str) {
        self.whole_classes.insert(xxh3_64(name.as_bytes()));
    }

    pub(super) fn add_bodies(&mut self) {
        self.reads_bodies = true;
    }

    pub(super) fn add_everything(&mut self) {
        self.is_everything = true;
    }

    /// What may mean something else after an edit: all that lies between the first difference and the last.
    pub fn changed_between(old: &Declarations, new: &Declarations) -> Self {
        let is_same = |(a, b): &(&Head, &Head)| a.scope == b.scope && old.text_of(a) == new.text_of(b);
        let same_start = old.heads.iter().zip(&new.heads).take_while(is_same).count();
        let (old_rest, new_rest) = (&old.heads.raw[same_start..], &new.heads.raw[same_start..]);
        let same_end = old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(is_same).count();

        let mut changed = Self::default();
        for (declarations, rest) in [(old, old_rest), (new, new_rest)] {
            for head in &rest[..rest.len() - same_end] {
                changed.add_head(declarations, head);
            }
        }
        changed
    }

    fn add_head(&mut self, declarations: &Declarations, head: &Head) {
        declarations.names_of(head).for_each(|name| self.add_name(name));
        // A `using namespace` can change what any name means.
        self.is_everything |= declarations.namespace_used_by(head).is_some();
        self.add_whole_class(head.scope.rsplit("::").next().unwrap_or_default());
        // Whether a class has subclasses is a fact about it, so the bases count too.
        if matches!(head.shape, Shape::Container(_)) {
            self.names.extend(syntax::words(declarations.text_of(head).as_bytes()).map(xxh3_64));
        }
    }

    pub fn overlap(&self, other: &Self) -> bool {
        let covers =
            |all: &Self, some: &Self| all.is_everything && !(some.names.is_empty() && some.whole_classes.is_empty());
        covers(self, other)
            || covers(other, self)
            || !self.names.is_disjoint(&other.names)
            || !self.whole_classes.is_disjoint(&other.whole_classes)
    }
}
