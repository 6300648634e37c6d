//! Scripts that exist only in the output folder.
//!
//! Unreal's editor creates new scripts there. The engine loads them, so they seem fine, but they are never rewritten and
//! version control ignores them.

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::manifest::Manifest;
use crate::project::outputs::MANIFEST;
use crate::project::paths;

/// The paths of all scripts in an output folder. Every run calls this, so it reads only folders and opens no file.
pub(super) fn list_scripts(folder: &Path) -> Vec<String> {
    list_below(folder, "")
}

fn list_below(folder: &Path, prefix: &str) -> Vec<String> {
    let mut scripts = Vec::new();
    let mut subfolders = Vec::new();
    for entry in paths::join(folder, prefix).read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name == MANIFEST && !prefix.is_empty() {
            // This subfolder is another mirror.
            return Vec::new();
        }
        // A link to a folder is not followed: its scripts have a home elsewhere.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if name != ".git" {
                subfolders.push([prefix, &name.to_string_lossy(), "/"].concat());
            }
        } else if paths::is_script_name(Path::new(&name)) {
            scripts.push([prefix, &name.to_string_lossy()].concat());
        }
    }
    scripts.par_extend(subfolders.par_iter().flat_map_iter(|prefix| list_below(folder, prefix)));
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
