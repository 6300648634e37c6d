//! What has been asked about the bodies of a project's scripts, which its index of declarations cannot tell.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Files, Index, in_parallel};
use super::key::NameKey;
use crate::syntax::mentions;
use crate::text::Source;

#[derive(Default)]
pub(super) struct Bodies {
    /// They are read at the first question.
    mentions: Option<Mentions>,
    asked: FxHashSet<NameKey>,
    /// The scripts whose whole text has been handed out.
    pub opened: FxHashSet<String>,
}

/// Every script's mentions, both ways round. A script is known by its place in `scripts`.
struct Mentions {
    /// Each path with its keys, which are sorted.
    scripts: Vec<(Arc<str>, Vec<NameKey>)>,
    by_key: FxHashMap<NameKey, Vec<u32>>,
}

impl Mentions {
    fn new(files: &dyn Files, index: &Index) -> Self {
        let paths: Vec<_> = index.scripts.keys().collect();
        let scripts = in_parallel(&paths, |&path| Some((path.clone(), mentions_in(files, path))));
        let mut by_key = FxHashMap::<_, Vec<_>>::default();
        for (place, (_, keys)) in scripts.iter().enumerate() {
            for &key in keys {
                by_key.entry(key).or_default().push(place as u32);
            }
        }
        Self { scripts, by_key }
    }

    /// Returns the keys that the script has gained or lost.
    fn replace(&mut self, path: &str, keys: Vec<NameKey>) -> Vec<NameKey> {
        let place = self.scripts.iter().position(|(known, _)| &**known == path).unwrap_or_else(|| {
            self.scripts.push((path.into(), Vec::new()));
            self.scripts.len() - 1
        });
        let old = std::mem::replace(&mut self.scripts[place].1, keys);
        let new = &self.scripts[place].1;
        let mut changed = Vec::new();
        for &lost in old.iter().filter(|key| new.binary_search(key).is_err()) {
            self.by_key.entry(lost).or_default().retain(|&other| other != place as u32);
            changed.push(lost);
        }
        for &gained in new.iter().filter(|key| old.binary_search(key).is_err()) {
            self.by_key.entry(gained).or_default().push(place as u32);
            changed.push(gained);
        }
        changed
    }
}

impl Bodies {
    /// The scripts that have a mention, in no order.
    pub fn with_mention(&mut self, files: &dyn Files, index: &Index, key: NameKey) -> Vec<Arc<str>> {
        self.asked.insert(key);
        let mentions = self.mentions.get_or_insert_with(|| Mentions::new(files, index));
        let places = mentions.by_key.get(&key).into_iter().flatten();
        places.map(|&place| mentions.scripts[place as usize].0.clone()).collect()
    }

    /// Returns the keys of the answers that have changed with this script.
    pub fn read_again(&mut self, files: &dyn Files, path: &str) -> Vec<NameKey> {
        let mut changed = Vec::from_iter(self.opened.contains(path).then(|| NameKey::of_text(path)));
        if let Some(mentions) = &mut self.mentions {
            let keys = mentions.replace(path, mentions_in(files, path));
            changed.extend(keys.into_iter().filter(|key| self.asked.contains(key)));
        }
        changed
    }
}

fn mentions_in(files: &dyn Files, path: &str) -> Vec<NameKey> {
    let file = files.read(path).unwrap_or_default();
    let source = Source::decode(&file);
    let found: FxHashSet<_> =
        mentions(source.bytes()).map(|(mention, word)| NameKey::of_mention(mention, word)).collect();
    let mut keys = Vec::from_iter(found);
    keys.sort_unstable();
    keys
}
