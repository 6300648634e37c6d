//! Changing several files together: all of them, or none.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::error::WorkspaceError;
use super::save::{self, SaveError, save};
use super::{paths, retry};

pub(crate) enum Change {
    Create { file: PathBuf, new: Vec<u8> },
    Edit { file: PathBuf, old: Vec<u8>, new: Vec<u8> },
    Remove { file: PathBuf, old: Vec<u8> },
    Move { file: PathBuf, to: PathBuf },
}

impl Change {
    /// What it takes for a file that holds `old` to hold `new`. `None` is a file that is not there.
    pub fn between(file: PathBuf, old: Option<Vec<u8>>, new: Option<Vec<u8>>) -> Option<Self> {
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

    /// Whether it would change a read-only file.
    pub fn is_barred(&self) -> bool {
        save::is_read_only(self.file())
    }

    fn apply(&self, new_folders: &mut Vec<PathBuf>) -> Result<(), SaveError> {
        match self {
            Self::Create { file, new } => {
                make_room(file, new_folders)?;
                save(file, None, new)
            }
            Self::Edit { file, old, new } => save(file, Some(old), new),
            Self::Remove { file, old } => save::remove(file, old),
            Self::Move { file, to } => {
                make_room(to, new_folders)?;
                Ok(retry::rename(file, to)?)
            }
        }
    }

    fn undo(&self) -> Result<(), SaveError> {
        match self {
            Self::Create { file, new } => save::remove(file, new),
            Self::Edit { file, old, new } => save(file, Some(new), old),
            Self::Remove { file, old } => save(file, None, old),
            Self::Move { file, to } => Ok(retry::rename(to, file)?),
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
            false => format!("{} could not be restored", stuck.join(", ")),
        };
        return Err(WorkspaceError::new(format!("cannot change `{}`: {error}; {state}", paths::shown(change.file()))));
    }
    Ok(())
}

fn make_room(file: &Path, new_folders: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing: Vec<_> = file.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        // A parallel build may make the same folder at the same moment.
        fs::create_dir_all(folder)?;
        new_folders.push(folder.to_owned());
    }
    Ok(())
}
