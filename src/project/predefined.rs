//! The files in which a project declares its engine's API.

use std::path::{Path, PathBuf};

use super::error::WorkspaceError;
use super::retry;

pub(crate) const FILE_NAME: &str = "as.predefined";

#[derive(Clone, Debug)]
pub(crate) enum Predefined {
    /// By `declarations` in `asl.toml`.
    Named(Vec<PathBuf>),
    /// The nearest `as.predefined` at or above this folder. It is sought anew each time, as one may come or go.
    Nearest(PathBuf),
}

impl Predefined {
    pub fn new(root: &Path, named: Option<&[PathBuf]>) -> Self {
        named.map_or(Self::Nearest(root.to_owned()), |files| Self::Named(files.to_vec()))
    }

    /// In rising order of authority.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Named(files) => files.clone(),
            Self::Nearest(root) => {
                root.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file()).into_iter().collect()
            }
        }
    }

    /// They are read later or never, and without them the output could differ, so a failure has to show now.
    pub fn check_readable(&self) -> Result<(), WorkspaceError> {
        for file in self.files() {
            retry::open(&file).map_err(WorkspaceError::io("read the declarations", &file))?;
        }
        Ok(())
    }

    pub fn read(&self) -> Vec<Vec<u8>> {
        self.files().iter().filter_map(|file| retry::read(file).ok()).collect()
    }
}
