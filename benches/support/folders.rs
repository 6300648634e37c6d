//! Trees of scripts on disk.

use std::fs;
use std::path::{Path, PathBuf};

/// The sorted paths of the scripts, from `root`.
pub fn scripts_under(root: &Path) -> Vec<PathBuf> {
    let (mut scripts, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).unwrap_or_else(|error| panic!("cannot list {}: {error}", folder.display()));
        for path in entries.map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("as")) {
                scripts.push(path.strip_prefix(root).unwrap().to_owned());
            }
        }
    }
    scripts.sort();
    scripts
}
