//! Scripts behind links. A watcher names a file by one path only, or by none if it is outside, so these are polled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::stamp::{Stamp, list_stamped};
use crate::project::scripts::Listing;
use crate::project::{Scripts, paths};

#[derive(Default)]
pub(super) struct Links {
    /// Paths under the script root, of files and of folders.
    paths: BTreeSet<String>,
    /// The scripts behind them, as they were last seen.
    stamps: BTreeMap<String, Option<Stamp>>,
}

impl Links {
    pub fn take_note(&mut self, listing: &Listing<Option<Stamp>>) {
        self.paths.extend(listing.links.iter().cloned());
        if !self.paths.is_empty() {
            let linked = listing.scripts.iter().filter(|(path, _)| is_under_any(path, &self.paths));
            self.stamps.extend(linked.cloned());
        }
    }

    /// Each link, and what it leads to.
    pub fn targets(&self, scripts: &Scripts) -> Vec<(PathBuf, PathBuf)> {
        let links = self.paths.iter().map(|path| scripts.file(path));
        links.map(|link| (link.clone(), paths::resolved(&link))).collect()
    }

    /// The scripts that may have been changed, added or removed since they were last seen.
    pub fn changes(&mut self, scripts: &Scripts) -> Vec<String> {
        self.paths.retain(|path| scripts.file(path).is_symlink());
        let now = self.paths.iter().flat_map(|path| list_stamped(scripts, path).scripts).collect();
        let mut before = std::mem::replace(&mut self.stamps, now);
        let changed =
            self.stamps.iter().filter(|&(path, stamp)| before.remove(path) != Some(*stamp) || stamp.is_none());
        let mut changed: Vec<_> = changed.map(|(path, _)| path.clone()).collect();
        changed.extend(before.into_keys());
        changed
    }
}

/// Whether `path` is one of `others`, or is in a folder that is.
pub(super) fn is_under_any(path: &str, others: &BTreeSet<String>) -> bool {
    let mut ends = path.match_indices('/').map(|(end, _)| end).chain([0, path.len()]);
    ends.any(|end| others.contains(&path[..end]))
}
