//! Changing a file that the user has named.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::error::WorkspaceError;
use super::{paths, retry};

/// Replaces the file in one step, through any link. If it is not to be changed, it is left as it is and the reason returned.
pub(crate) fn replace(file: &Path, old: &[u8], new: &[u8]) -> Result<Option<&'static str>, WorkspaceError> {
    let real = paths::resolved(file);
    let attempt = || {
        let permissions = fs::metadata(&real)?.permissions();
        // Perforce marks what is not checked out so.
        if permissions.readonly() {
            return Ok(Some("it is read-only"));
        }
        if retry::read(&real)? != old {
            return Ok(Some("it has changed since it was read"));
        }
        retry::replace(&real, &retry::temporary(&real), |out| {
            out.write_all(new)?;
            out.set_permissions(permissions)?;
            out.sync_all().map(|()| None)
        })
    };
    attempt().map_err(WorkspaceError::io("write", file))
}

/// Makes a file hold `contents`, in one step and through any link. If it already does it is not touched.
pub(crate) fn save(file: &Path, contents: &[u8]) -> Result<(), WorkspaceError> {
    let attempt = || {
        let real = paths::resolved(&paths::absolute(file)?);
        if fs::metadata(file).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a plain file"));
        }
        if retry::read(&real).is_ok_and(|old| old == contents) {
            return Ok(());
        }
        fs::create_dir_all(real.parent().unwrap_or(&real))?;
        retry::replace(&real, &retry::temporary(&real), |out| out.write_all(contents))
    };
    attempt().map_err(WorkspaceError::io("write", file))
}
