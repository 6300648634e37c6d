//! How files are spelt on the disk. Where case is ignored, the old name of a renamed file can still open it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

/// By folder. One that cannot be listed has none.
#[derive(Default)]
pub(super) struct Names(FxHashMap<PathBuf, Option<FxHashSet<OsString>>>);

impl Names {
    /// Whether `path` is known to be gone, or to be spelt otherwise now, in a part below `root`.
    pub fn lacks(&mut self, root: &Path, path: &str) -> bool {
        let mut folder = root.to_owned();
        for name in path.split('/').filter(|name| !name.is_empty()) {
            let list = |folder: &PathBuf| folder.read_dir().ok()?.map(|entry| Some(entry.ok()?.file_name())).collect();
            let names = self.0.entry(folder.clone()).or_insert_with_key(list);
            if names.as_ref().is_some_and(|names| !names.contains(Path::new(name).as_os_str())) {
                return true;
            }
            folder.push(name);
        }
        false
    }
}
