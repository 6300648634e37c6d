//! Writing the file whole or not at all, and never over a user's own lines.

use std::io::{ErrorKind, Write};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::sheet::Sheet;
use crate::project::{WorkspaceError, paths, retry};
use crate::text::Source;

/// The first line, less the hash of the rest.
const MARK: &str = "// Written by `asl api`. Put your own declarations in a second file. ";

/// Version control may change line ends, so they do not count.
fn hash_of(body: &str) -> String {
    format!("{:016x}", xxh3_64(body.replace('\r', "").as_bytes()))
}

/// Why the file must be left alone, if it must.
pub(crate) fn reason_to_keep(file: &Path) -> Result<Option<&'static str>, WorkspaceError> {
    let bytes = match std::fs::read(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        bytes => bytes.map_err(WorkspaceError::io("read", file))?,
    };
    let source = Source::decode(&bytes);
    let text = source.text();
    let marked = text.trim_start_matches('\u{feff}').strip_prefix(MARK);
    Ok(match marked.and_then(|rest| rest.split_once('\n')) {
        Some((hash, body)) if hash.trim_end() == hash_of(body) => None,
        Some(_) => Some("has been edited since `asl api` wrote it"),
        None => Some("was not written by `asl api`"),
    })
}

/// Returns whether the file had to change.
pub(crate) fn save(file: &Path, sheet: &Sheet) -> Result<bool, WorkspaceError> {
    let body = sheet.to_string();
    let text = format!("{MARK}{}\n{body}", hash_of(&body));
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
