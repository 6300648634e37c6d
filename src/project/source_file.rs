//! Changing a script of the user's own.

use std::fs;
use std::io::Write;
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
        if fs::read(&real)? != old {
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
