//! Changing several files together: all of them, or none.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::error::WorkspaceError;
use super::{paths, retry};

pub(crate) enum Change {
    Create { file: PathBuf, new: Vec<u8> },
    Edit { file: PathBuf, old: Vec<u8>, new: Vec<u8> },
    Remove { file: PathBuf, old: Vec<u8> },
    Move { file: PathBuf, to: PathBuf },
}

impl Change {
    /// What it takes for a file that holds `old` to hold `new`. `None` is a file that is not there.
    pub(super) fn between(file: PathBuf, old: Option<Vec<u8>>, new: Option<Vec<u8>>) -> Option<Self> {
        match (old, new) {
            (None, Some(new)) => Some(Self::Create { file, new }),
            (Some(old), Some(new)) if old != new => Some(Self::Edit { file, old, new }),
            (Some(old), None) => Some(Self::Remove { file, old }),
            _ => None,
        }
    }

    pub fn file(&self) -> &Path {
        let (Self::Create { file, .. } | Self::Edit { file, .. } | Self::Remove { file, .. } | Self::Move { file, .. }) =
            self;
        file
    }

    /// Perforce marks as read-only what is not checked out.
    pub fn is_barred(&self) -> bool {
        matches!(self, Self::Edit { .. } | Self::Remove { .. })
            && fs::metadata(self.file()).is_ok_and(|metadata| metadata.permissions().readonly())
    }

    fn apply(&self, new_folders: &mut Vec<PathBuf>) -> io::Result<()> {
        match self {
            Self::Create { file, new } => make_room(file, new_folders).and_then(|()| write(file, new)),
            Self::Edit { file, new, .. } => write(file, new),
            Self::Remove { file, .. } => retry::remove(file),
            Self::Move { file, to } => make_room(to, new_folders).and_then(|()| retry::rename(file, to)),
        }
    }

    fn undo(&self) -> io::Result<()> {
        match self {
            Self::Create { file, .. } => retry::remove(file),
            Self::Edit { file, old, .. } | Self::Remove { file, old } => write(file, old),
            Self::Move { file, to } => retry::rename(to, file),
        }
    }
}

/// After a failure, what had been done is undone.
pub(crate) fn apply_all(changes: &[Change]) -> Result<(), WorkspaceError> {
    let mut new_folders = Vec::new();
    for (index, change) in changes.iter().enumerate() {
        let Err(error) = change.apply(&mut new_folders) else { continue };
        let stuck = changes[..index].iter().rev().filter(|done| done.undo().is_err());
        let stuck: Vec<_> = stuck.map(|done| format!("`{}`", paths::shown(done.file()))).collect();
        for folder in new_folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
        let state = match stuck.is_empty() {
            true => "nothing was changed".to_owned(),
            false => format!("{} could not be put back", stuck.join(", ")),
        };
        return Err(WorkspaceError::new(format!("{}; {state}", WorkspaceError::io("change", change.file())(error))));
    }
    Ok(())
}

fn make_room(file: &Path, new_folders: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing: Vec<_> = file.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        new_folders.push(folder.to_owned());
    }
    Ok(())
}

/// Through any link, and keeping the file's mode.
fn write(file: &Path, contents: &[u8]) -> io::Result<()> {
    let real = paths::resolved(file);
    let permissions: Option<Permissions> = fs::metadata(&real).ok().map(|metadata| metadata.permissions());
    retry::replace(&real, &retry::temporary(&real), |out| {
        out.write_all(contents)?;
        if let Some(permissions) = permissions {
            out.set_permissions(permissions)?;
        }
        out.sync_all()
    })
}
