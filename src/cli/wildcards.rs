//! `*` and `?` in paths, which the shells of Windows leave to the program.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, glob_with};

use crate::project::{WorkspaceError, paths};

/// The scripts and folders that a pattern matches. Any other path stands for itself.
pub(super) fn expand(path: &Path) -> Result<Vec<PathBuf>, WorkspaceError> {
    let path = paths::plain(path);
    let Some(pattern) = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists()) else {
        return Ok(vec![path]);
    };
    // Brackets are ordinary in the names of folders.
    let escaped = pattern.replace('[', "[[]");
    let options = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
    let matches = glob_with(&escaped, options)
        .map_err(|error| WorkspaceError::new(format!("`{pattern}` is not a valid pattern: {}", error.msg)))?;
    let mut found = Vec::new();
    for path in matches {
        let path = path.map_err(|error| WorkspaceError::new(error.to_string()))?;
        if paths::is_script_name(&path) || path.is_dir() {
            found.push(path);
        }
    }
    if found.is_empty() {
        return Err(WorkspaceError::new(format!("no script or folder matches `{pattern}`")));
    }
    Ok(found)
}
