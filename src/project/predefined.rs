//! The files in which a project declares its engine's API.

use std::path::{Path, PathBuf};

use super::config::Config;
use super::error::WorkspaceError;
use super::retry;

const FILE_NAME: &str = "as.predefined";

#[derive(Clone, Debug)]
pub(crate) enum Predefined {
    /// By `declarations` in `asl.toml`.
    Named(Vec<PathBuf>),
    /// The nearest `as.predefined` at or above `root`. It is sought anew each time, as one may come or go.
    Nearest {
        root: PathBuf,
        /// The folder for a new file.
        home: PathBuf,
    },
}

impl Predefined {
    pub fn new(root: &Path, config: &Config) -> Self {
        if let Some(files) = &config.declarations {
            return Self::Named(files.clone());
        }
        let settings_folder = config.folder.as_deref().filter(|folder| root.starts_with(folder));
        Self::Nearest { root: root.to_owned(), home: settings_folder.unwrap_or(root).to_owned() }
    }

    /// In rising order of authority.
    pub fn files(&self) -> Vec<PathBuf> {
        match self {
            Self::Named(files) => files.clone(),
            Self::Nearest { root, .. } => {
                root.ancestors().map(|folder| folder.join(FILE_NAME)).find(|file| file.is_file()).into_iter().collect()
            }
        }
    }

    /// The file for `asl api`: the first that the project reads, or else a new one that it will.
    ///
    /// There is none if the settings name an empty list.
    pub fn file_to_write(&self) -> Option<PathBuf> {
        let first = self.files().into_iter().next();
        match self {
            Self::Named(_) => first,
            Self::Nearest { home, .. } => first.or_else(|| Some(home.join(FILE_NAME))),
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
