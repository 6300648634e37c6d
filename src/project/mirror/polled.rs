//! Scripts and outputs whose changes no event may report.
//!
//! Every system loses some. On Windows, when many files change at once, as in a sync, a buffer overflows and `notify`
//! says nothing. On Linux it stops watching a folder that is moved into one just made. And a file behind a link is named
//! by one path only, or by none if it is outside.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::fingerprint::{Fingerprint, list_with_fingerprints, others_with_fingerprints};
use crate::project::disk::Listed;
use crate::project::scripts::Listing;
use crate::project::{Scripts, paths};

#[derive(Default)]
pub(super) struct Polled {
    /// Paths under the script root, of files and of folders.
    links: BTreeSet<String>,
    /// Every script that the engine loads, as it was last seen.
    fingerprints: BTreeMap<String, Option<Fingerprint>>,
    /// The outputs that were found to differ from the manifest: what it expected, and what was there.
    changed_outputs: BTreeMap<String, [Option<Fingerprint>; 2]>,
}

impl Polled {
    pub fn note_links(&mut self, listing: &Listing<Option<Fingerprint>>) {
        self.links.extend(listing.links.iter().cloned());
    }

    pub fn note_fingerprints(&mut self, scripts: &[(String, Option<Fingerprint>)]) {
        self.fingerprints.extend(scripts.iter().cloned());
    }

    /// Whether an output differs from what the manifest expects, in a way that has not been noted before.
    pub fn is_new_change(&mut self, path: &str, expected: Option<Fingerprint>, found: Option<Fingerprint>) -> bool {
        if found.is_some() && found == expected {
            self.changed_outputs.remove(path);
            return false;
        }
        self.changed_outputs.insert(path.to_owned(), [expected, found]) != Some([expected, found])
    }

    /// Each link, and what it leads to.
    pub fn links(&self, scripts: &Scripts) -> Vec<(PathBuf, PathBuf)> {
        let links = self.links.iter().map(|path| scripts.file(path));
        links.map(|link| (link.clone(), paths::resolved(&link))).collect()
    }

    /// The scripts that may have been changed, added or removed since they were last seen.
    pub fn changes(&mut self, scripts: &Scripts) -> Vec<String> {
        self.links.retain(|path| scripts.file(path).is_symlink());
        let own = list_with_fingerprints(scripts, "");
        let others = others_with_fingerprints(scripts, Listed { is_root_whole: own.is_whole(), unrecorded: None });
        let now = own.scripts.into_iter().chain(others).collect();
        let mut before = std::mem::replace(&mut self.fingerprints, now);
        let changed = self
            .fingerprints
            .iter()
            .filter(|&(path, fingerprint)| before.remove(path) != Some(*fingerprint) || fingerprint.is_none());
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
