//! For each key, the scripts that have it.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::key::Key;

/// A large game has hundreds of thousands of keys. Most belong to one script, and those get no list.
#[derive(Default)]
pub(super) struct Postings {
    by_key: FxHashMap<Key, Places>,
    lists: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
enum Places {
    One(u32),
    /// An index into [`Postings::lists`].
    List(u32),
}

impl Postings {
    /// The places of the scripts in the index.
    pub fn get(&self, key: Key) -> &[u32] {
        match self.by_key.get(&key) {
            None => &[],
            Some(Places::One(place)) => std::slice::from_ref(place),
            Some(&Places::List(list)) => &self.lists[list as usize],
        }
    }

    pub fn push(&mut self, key: Key, place: u32) {
        match self.by_key.entry(key) {
            Entry::Vacant(entry) => _ = entry.insert(Places::One(place)),
            Entry::Occupied(mut entry) => match *entry.get() {
                Places::One(first) => {
                    entry.insert(Places::List(self.lists.len() as u32));
                    self.lists.push(vec![first, place]);
                }
                Places::List(list) => self.lists[list as usize].push(place),
            },
        }
    }

    /// `position` counts the places that [`Self::get`] gives.
    pub fn insert(&mut self, key: Key, position: usize, place: u32) {
        self.push(key, place);
        if let Places::List(list) = self.by_key[&key] {
            self.lists[list as usize][position..].rotate_right(1);
        }
    }

    pub fn remove(&mut self, key: Key, position: usize) {
        match self.by_key[&key] {
            Places::One(_) => _ = self.by_key.remove(&key),
            Places::List(list) => _ = self.lists[list as usize].remove(position),
        }
    }
}
