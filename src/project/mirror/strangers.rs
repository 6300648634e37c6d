//! Scripts that exist only in the output folder.
//!
//! Unreal's editor creates new scripts there. The engine loads them, so they seem fine, but they are never rewritten and
//! version control ignores them.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::manifest::Manifest;
use crate::project::outputs::MANIFEST;
use crate::project::paths;

pub(super) struct InOutput {
    pub scripts: Vec<String>,
    /// Whether it holds no link, no other mirror and no unreadable folder, behind which the engine may find more.
    pub is_whole: bool,
}

/// The paths of all scripts in an output folder. Every run calls this, so it reads only folders and opens no file.
pub(super) fn list_scripts(folder: &Path) -> InOutput {
    let is_whole = AtomicBool::new(true);
    let scripts = list_below(folder, "", &is_whole);
    InOutput { scripts, is_whole: is_whole.into_inner() }
}

fn list_below(folder: &Path, prefix: &str, is_whole: &AtomicBool) -> Vec<String> {
    let mut scripts = Vec::new();
    let mut subfolders = Vec::new();
    let Ok(entries) = paths::join(folder, prefix).read_dir() else {
        is_whole.store(false, Ordering::Relaxed);
        return scripts;
    };
    for entry in entries.flatten() {
        let name = entry.file_name();
        if name == MANIFEST && !prefix.is_empty() {
            // This subfolder is another mirror.
            is_whole.store(false, Ordering::Relaxed);
            return Vec::new();
        }
        // A link to a folder is not followed: its scripts have a home elsewhere.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if name != ".git" {
                subfolders.push([prefix, &name.to_string_lossy(), "/"].concat());
            }
        } else if paths::is_script_name(Path::new(&name)) {
            scripts.push([prefix, &name.to_string_lossy()].concat());
        } else if entry.file_type().is_ok_and(|kind| kind.is_symlink()) {
            is_whole.store(false, Ordering::Relaxed);
        }
    }
    scripts.par_extend(subfolders.par_iter().flat_map_iter(|prefix| list_below(folder, prefix, is_whole)));
    scripts
}

/// Those of `scripts` that the manifest does not account for, sorted.
pub(super) fn unrecorded(mut scripts: Vec<String>, folder: &Path, manifest: &Manifest) -> Vec<String> {
    scripts.retain(|path| !manifest.has_output(path));
    if scripts.is_empty() {
        return scripts;
    }
    // Where the file system ignores case, an output may be spelt differently on the disk than in the manifest.
    let recorded = manifest.records.keys().filter(|path| manifest.has_output(path));
    let by_lower_case: FxHashMap<_, _> = recorded.map(|path| (path.to_lowercase(), path)).collect();
    scripts.retain(|path| match by_lower_case.get(&path.to_lowercase()) {
        Some(other) => !paths::is_same_file(&paths::join(folder, path), &paths::join(folder, other)),
        None => true,
    });
    scripts.sort_unstable();
    scripts
}
