//! Which of a file's own declarations an answer rests on, so that an editor can keep the answer while others change.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::declarations::{Class, Declarations, Item};

/// Names, in any scope: those that were looked up, or those whose declarations have changed.
#[derive(Default)]
pub(crate) struct Dependencies {
    names: FxHashSet<Box<str>>,
    /// The classes whose members count whatever they are called.
    whole_classes: FxHashSet<Box<str>>,
}

impl Dependencies {
    pub(super) fn add_name(&mut self, name: &str) {
        if !self.names.contains(name) {
            self.names.insert(name.into());
        }
    }

    pub(super) fn add_whole_class(&mut self, name: &str) {
        self.whole_classes.insert(name.into());
    }

    /// What means something else after an edit.
    pub fn changed_between(old: &Declarations, new: &Declarations) -> Self {
        let mut changed = Self::default();
        changed.add_differences(&old.items, &new.items);
        changed
    }

    pub fn overlap(&self, other: &Self) -> bool {
        !self.names.is_disjoint(&other.names) || !self.whole_classes.is_disjoint(&other.whole_classes)
    }

    /// Both lists are sorted by name.
    fn add_differences(&mut self, old: &[Arc<Item>], new: &[Arc<Item>]) {
        let same_start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let (old_rest, new_rest) = (&old[same_start..], &new[same_start..]);
        let same_end = old_rest.iter().rev().zip(new_rest.iter().rev()).take_while(|(old, new)| old == new).count();
        let suspects = old_rest.iter().rev().skip(same_end).chain(new_rest.iter().rev().skip(same_end));
        for name in suspects.map(|item| item.name.as_str()).collect::<BTreeSet<_>>() {
            let (old, new) = (Item::with_name(old, name), Item::with_name(new, name));
            if old == new {
                continue;
            }
            if let Some((old, new)) = as_same_class(old, new) {
                self.add_whole_class(name);
                self.add_differences(&old.members, &new.members);
            } else {
                self.add_name(name);
                // Whether a class has subclasses is a fact about it.
                let bases = old.iter().chain(new).filter_map(|item| item.class()).flat_map(|class| &class.bases);
                bases.for_each(|base| self.add_name(base.unqualified_name()));
            }
        }
    }
}

/// Two versions of a class that differ in nothing but their members.
fn as_same_class<'i>(old: &'i [Arc<Item>], new: &'i [Arc<Item>]) -> Option<(&'i Class, &'i Class)> {
    let ([old], [new]) = (old, new) else { return None };
    let (class @ Class { is_struct, is_abstract, bases, members: _ }, other) = (old.class()?, new.class()?);
    let is_same = old.scope == new.scope
        && (is_struct, is_abstract, bases) == (&other.is_struct, &other.is_abstract, &other.bases);
    is_same.then_some((class, other))
}
