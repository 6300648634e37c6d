//! Finding the `Binds.Cache` that a cook has left, and whether the project's declarations lag behind it.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::scripts::Scripts;
use super::{paths, retry};
use crate::symbols::FROM_EDITOR;

const FILE_NAME: &str = "Binds.Cache";

/// How the first line of a file from `asl api` starts.
const WRITTEN_BY_API: &str = "// Written by `asl api`.";

impl Scripts {
    /// A cook writes it into the game's script root, where it also serves the game's plugins.
    pub fn binds_cache(&self) -> Option<PathBuf> {
        let outputs = self.mirrors.iter().filter_map(|mirror| mirror.output.clone());
        let around = self.root.ancestors().map(|folder| folder.join("Script"));
        let folders = outputs.chain([self.root.clone()]).chain(around);
        folders.map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file())
    }

    /// See [`crate::Files::declarations_advice`].
    pub(super) fn advice_from_cache(&self) -> Option<String> {
        let cache = self.binds_cache()?;
        let file = self.predefined.file_to_write()?;
        let out = argument(&file);
        if !file.exists() {
            return Some(format!("run `asl api {} --out {out}` to import the engine's types", argument(&cache)));
        }
        if modified(&cache)? <= modified(&file)? {
            return None;
        }
        let mut lines = BufReader::new(retry::open(&file).ok()?).lines().map_while(Result::ok);
        // `asl api` would refuse to replace a file that it did not write.
        if !lines.next()?.contains(WRITTEN_BY_API) {
            return None;
        }
        // A cache must not replace what the editor gave, as it says less.
        let command = if lines.next()? == FROM_EDITOR {
            format!("`asl api --out {out}` with the editor open")
        } else {
            format!("`asl api {} --out {out}`", argument(&cache))
        };
        Some(format!("run {command}, because the last cook is newer than the declarations"))
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}

/// A path as one argument of a command.
fn argument(file: &Path) -> String {
    let shown = paths::shown(file);
    if shown.contains(' ') { format!("\"{shown}\"") } else { shown }
}
