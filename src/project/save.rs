//! Replacing a file in one step, and only if nobody has changed it since it was read.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::error::WorkspaceError;
use super::{paths, retry};

/// Why a file was left as it is. It displays as a clause, such as "it is read-only".
#[derive(Debug)]
pub(crate) enum SaveError {
    ReadOnly,
    Changed,
    Io(io::Error),
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl std::fmt::Display for SaveError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::ReadOnly => f.write_str("it is read-only"),
            Self::Changed => f.write_str("it has changed since asl read it"),
            Self::Io(error) => error.fmt(f),
        }
    }
}

/// Makes a user's file hold `new`, through any link and keeping its mode.
///
/// `old` is what the caller read there and decided to replace. `None` means that there was no file.
pub(crate) fn save(file: &Path, old: Option<&[u8]>, new: &[u8]) -> Result<(), SaveError> {
    let real = paths::resolved(&paths::absolute(file)?);
    let write = |out: &mut File| {
        out.write_all(new)?;
        if let Some(metadata) = metadata_if_present(&real)? {
            out.set_permissions(metadata.permissions())?;
        }
        out.sync_all()
    };
    check_replaceable(&real, old)?;
    replace(&real, &claim_temporary(&real)?, write, || check_replaceable(&real, old))
}

/// Two threads or two runs may save one file at once, so each takes the first temporary name that no other has.
fn claim_temporary(file: &Path) -> io::Result<PathBuf> {
    let mut temporary = retry::temporary(file);
    loop {
        match File::create_new(&temporary) {
            Ok(_) => return Ok(temporary),
            Err(error) if error.kind() == ErrorKind::AlreadyExists && !temporary.is_dir() => {
                temporary = retry::temporary(&temporary);
            }
            Err(error) => return Err(error),
        }
    }
}

/// Removes a user's file, if it still holds `old`.
pub(super) fn remove(file: &Path, old: &[u8]) -> Result<(), SaveError> {
    check_replaceable(file, Some(old))?;
    Ok(retry::remove(file)?)
}

/// Has `write` fill `temporary`, and renames that to `file`. After a failure `file` is as it was.
///
/// Writing takes long enough for an editor to save the file meanwhile, and so does waiting for Windows to let go of it.
/// `check` therefore runs last, just before each attempt to rename.
pub(super) fn replace<T>(
    file: &Path,
    temporary: &Path,
    write: impl FnOnce(&mut File) -> io::Result<T>,
    check: impl Fn() -> Result<(), SaveError>,
) -> Result<T, SaveError> {
    let attempt = || {
        let written = write(&mut File::create(temporary)?)?;
        retry::change(file, || match check() {
            Ok(()) => fs::rename(temporary, file).map(Ok),
            Err(refusal) => Ok(Err(refusal)),
        })??;
        Ok(written)
    };
    attempt().inspect_err(|_| _ = fs::remove_file(temporary))
}

/// What to give [`save`] as `old`: the file's contents, or `None` if there is no file.
pub(crate) fn read_old(file: &Path) -> Result<Option<Vec<u8>>, WorkspaceError> {
    match metadata_if_present(file).map_err(WorkspaceError::io("read", file))? {
        None => Ok(None),
        Some(metadata) if metadata.is_file() => retry::read(file).map(Some).map_err(WorkspaceError::io("read", file)),
        Some(_) => Err(WorkspaceError::new(format!("cannot write `{}`: it is not a regular file", paths::shown(file)))),
    }
}

/// Perforce marks as read-only each file that is not checked out.
pub(super) fn is_read_only(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|metadata| metadata.permissions().readonly())
}

fn check_replaceable(file: &Path, old: Option<&[u8]>) -> Result<(), SaveError> {
    if is_read_only(file) {
        return Err(SaveError::ReadOnly);
    }
    let (before, old) = match (metadata_if_present(file)?, old) {
        (None, None) => return Ok(()),
        (Some(before), Some(old)) => (before, old),
        _ => return Err(SaveError::Changed),
    };
    if retry::read(file)? != old {
        return Err(SaveError::Changed);
    }
    // Reading a large file takes time too, and a save during it shows in the metadata.
    let after = fs::metadata(file)?;
    if after.len() != before.len() || after.modified()? != before.modified()? {
        return Err(SaveError::Changed);
    }
    Ok(())
}

fn metadata_if_present(file: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(file) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        metadata => metadata.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_comes_while_the_new_text_is_written_wins() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("A.as");
        fs::write(&file, "old").unwrap();
        let write = |out: &mut File| {
            fs::write(&file, "own")?;
            out.write_all(b"new")
        };
        let result = replace(&file, &folder.path().join("A.tmp"), write, || check_replaceable(&file, Some(b"old")));
        assert!(matches!(result, Err(SaveError::Changed)));
        assert_eq!(fs::read(&file).unwrap(), b"own");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn two_saves_of_one_file_share_no_temporary_file() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("A.as");
        assert_ne!(claim_temporary(&file).unwrap(), claim_temporary(&file).unwrap());
    }

    #[test]
    fn a_file_that_has_come_or_gone_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("A.as");
        assert!(matches!(save(&file, Some(b"old"), b"new"), Err(SaveError::Changed)));
        fs::write(&file, "own").unwrap();
        assert!(matches!(save(&file, None, b"new"), Err(SaveError::Changed)));
        assert!(matches!(remove(&file, b"old"), Err(SaveError::Changed)));
        assert_eq!(fs::read(&file).unwrap(), b"own");
    }
}
