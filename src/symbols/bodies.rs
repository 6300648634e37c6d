//! What has been asked about the bodies of a project's scripts, which its index of declarations cannot tell.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Files, Index, in_parallel};
use super::key::NameKey;
use crate::syntax::mentions;
use crate::text::Source;

#[derive(Default)]
pub(super) struct Bodies {
    /// The sorted mentions of every script, from the first question on.
    mentions: Option<FxHashMap<Arc<str>, Vec<NameKey>>>,
    answers: FxHashMap<NameKey, Vec<Arc<str>>>,
    /// The scripts whose whole text has been handed out.
    pub opened: FxHashSet<String>,
}

impl Bodies {
    /// The scripts that have a mention, in no order.
    pub fn with_mention(&mut self, files: &dyn Files, index: &Index, key: NameKey) -> &[Arc<str>] {
        let all = self.mentions.get_or_insert_with(|| {
            let paths: Vec<_> = index.scripts.keys().collect();
            in_parallel(&paths, |&path| Some((path.clone(), mentions_in(files, path)))).into_iter().collect()
        });
        self.answers.entry(key).or_insert_with(|| {
            all.iter().filter(|(_, keys)| keys.binary_search(&key).is_ok()).map(|(path, _)| path.clone()).collect()
        })
    }

    /// Returns the keys of the answers that have changed with this script.
    pub fn read_again(&mut self, files: &dyn Files, path: &str) -> Vec<NameKey> {
        let mut changed = Vec::from_iter(self.opened.contains(path).then(|| NameKey::of_text(path)));
        let Some(all) = &mut self.mentions else { return changed };
        let keys = mentions_in(files, path);
        for (key, paths) in &mut self.answers {
            match (paths.iter().position(|known| &**known == path), keys.binary_search(key).is_ok()) {
                (None, true) => paths.push(path.into()),
                (Some(place), false) => _ = paths.swap_remove(place),
                _ => continue,
            }
            changed.push(*key);
        }
        all.insert(path.into(), keys);
        changed
    }
}

fn mentions_in(files: &dyn Files, path: &str) -> Vec<NameKey> {
    let file = files.read(path).unwrap_or_default();
    let mut keys: Vec<_> =
        mentions(Source::decode(&file).bytes()).map(|(mention, word)| NameKey::of_mention(mention, word)).collect();
    keys.sort_unstable();
    keys.dedup();
    keys.shrink_to_fit();
    keys
}
