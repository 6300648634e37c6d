//! Writing the file whole or not at all, and never over a user's own lines.

use std::io::{ErrorKind, Write};
use std::path::Path;

use super::declarations::ApiDeclarations;
use crate::project::seal::Seal;
use crate::project::{WorkspaceError, paths, retry};

const SEAL: Seal = Seal { comment: "//", command: "asl api", advice: "Put your own declarations in a second file." };

/// Why the file must be left alone, if it must.
pub(crate) fn reason_to_keep(file: &Path) -> Result<Option<String>, WorkspaceError> {
    match retry::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => Ok(SEAL.reason_to_keep(&bytes.map_err(WorkspaceError::io("read", file))?)),
    }
}

/// Returns whether the file had to change.
pub(crate) fn save(file: &Path, api: &ApiDeclarations) -> Result<bool, WorkspaceError> {
    let text = SEAL.put_on(&api.to_string());
    if std::fs::read_to_string(file).is_ok_and(|old| old.replace('\r', "") == text) {
        return Ok(false);
    }
    // A link keeps pointing at the file.
    let file = paths::resolved(file);
    let temporary = file.with_extension(format!("asl-{}.tmp", std::process::id()));
    retry::replace(&file, &temporary, |out| out.write_all(text.as_bytes()).and_then(|()| out.sync_all()))
        .map_err(WorkspaceError::io("write", &file))?;
    Ok(true)
}
