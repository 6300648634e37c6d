//! Changing files in the output folder without ever losing someone's work.

use std::fs::{self, File, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::manifest::{Cache, Hash, Manifest, Record};
use super::stamp::Stamp;
use crate::project::retry;
use crate::project::{WorkspaceError, paths};

/// Why a file was left as it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Problem {
    /// Someone's work is in the way.
    Conflict(String),
    Failure(WorkspaceError),
}

impl From<WorkspaceError> for Problem {
    fn from(error: WorkspaceError) -> Self {
        Self::Failure(error)
    }
}

/// What is at a path. A folder or a link has neither hash nor stamp.
type Existing = (Option<Hash>, Option<Stamp>);

pub(super) struct Output<'a> {
    pub folder: &'a Path,
    /// The folder with its links followed.
    pub real_folder: &'a Path,
    pub manifest: &'a Manifest,
    pub force: bool,
    pub ready_folders: Mutex<FxHashSet<PathBuf>>,
}

/// Holds off other runs until it is dropped. The system lets go of it if this one is killed.
pub(super) fn lock(folder: &Path, on_wait: &dyn Fn()) -> Result<File, WorkspaceError> {
    let path = folder.join(".asl-lock");
    let open = || {
        // The file is never written, so it may be read-only.
        let file = File::open(&path).or_else(|_| OpenOptions::new().append(true).create(true).open(&path))?;
        if file.try_lock().is_err() {
            on_wait();
            file.lock()?;
        }
        Ok(file)
    };
    fs::create_dir_all(folder).map_err(WorkspaceError::io("create", folder))?;
    open().map_err(WorkspaceError::io("lock", &path))
}

impl Output<'_> {
    /// Hot reload watches names that end in `.as`, so this one does not.
    fn temporary(file: &Path) -> PathBuf {
        file.with_file_name(format!(
            ".asl-{:016x}.tmp",
            xxhash_rust::xxh3::xxh3_64(file.file_name().unwrap_or_default().as_encoded_bytes())
        ))
    }

    /// Removes what a killed run left half written.
    pub fn clean_up(&self) {
        for record in self.manifest.records.values().filter(|record| record.writing) {
            _ = fs::remove_file(Self::temporary(&paths::join(self.folder, &record.path)));
        }
    }

    pub fn stamp(&self, path: &str) -> Option<Stamp> {
        Stamp::of_output(&fs::symlink_metadata(paths::join(self.folder, path)).ok()?)
    }

    fn existing(file: &Path) -> Result<Option<Existing>, WorkspaceError> {
        match fs::symlink_metadata(file) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Ok(metadata) if !metadata.is_file() => Ok(Some((None, None))),
            metadata => {
                let read = || Ok(Some((Some(Hash::of(&fs::read(file)?)), Stamp::of_output(&metadata?))));
                read().map_err(WorkspaceError::io("read", file))
            }
        }
    }

    fn check_is_ours(&self, path: &str, file: &Path, found: Option<&Hash>, action: &str) -> Result<(), Problem> {
        let hashes = self.manifest.records.get(path).map_or(&[][..], |record| &record.hashes);
        if self.force || found.is_some_and(|found| hashes.contains(found)) {
            return Ok(());
        }
        let reason = if hashes.is_empty() { "asl did not write it" } else { "it has been edited since asl wrote it" };
        let file = paths::shown(file);
        Err(Problem::Conflict(format!(
            "will not {action} `{file}`, as {reason}; move it away, or pass --force to lose it"
        )))
    }

    /// Makes the file hold `contents`. Returns its record, and whether it had to be written.
    pub fn put(&self, path: &str, contents: &[u8]) -> Result<(Record, bool), Problem> {
        let file = paths::join(self.folder, path);
        let hash = Hash::of(contents);
        let record = |hash, output| Record {
            hashes: vec![hash],
            cache: Some(Cache { output, ..Cache::default() }),
            ..Record::empty(path)
        };
        let mut hashes = vec![hash.clone()];
        match Self::existing(&file)? {
            Some((Some(found), stamp)) if found == hash => return Ok((record(hash, stamp), false)),
            Some((None, _)) if fs::symlink_metadata(&file).is_ok_and(|metadata| metadata.is_dir()) => {
                let file = paths::shown(&file);
                return Err(Problem::Conflict(format!("will not overwrite `{file}`, as it is a folder; move it away")));
            }
            Some((found, _)) => {
                self.check_is_ours(path, &file, found.as_ref(), "overwrite")?;
                // Until the write is done the old contents stay ours, but only if they were ours without `--force`.
                if !self.force {
                    hashes.extend(found);
                } else if let Some(known) = self.manifest.records.get(path) {
                    hashes.extend_from_slice(&known.hashes);
                }
            }
            None => {}
        }
        self.prepare_folder(file.parent().unwrap_or(self.folder))?;
        self.manifest.append([&Record { hashes, writing: true, ..Record::empty(path) }])?;

        let write = |out: &mut File| {
            out.write_all(contents)?;
            // Windows settles the modification time when the file is closed.
            if cfg!(windows) { Ok(None) } else { out.metadata().map(Some) }
        };
        let metadata = retry::replace(&file, &Self::temporary(&file), write)
            .and_then(|metadata| metadata.map_or_else(|| fs::metadata(&file), Ok))
            .map_err(WorkspaceError::io("write", &file))?;
        Ok((record(hash, Stamp::of_output(&metadata)), true))
    }

    /// Returns whether there was a file to remove.
    pub fn remove(&self, path: &str) -> Result<bool, Problem> {
        let file = paths::join(self.folder, path);
        let is_recorded = self.manifest.records.get(path).is_some_and(|record| !record.hashes.is_empty());
        let Some((found, _)) = Self::existing(&file)? else { return Ok(false) };
        if !is_recorded || file.is_dir() {
            return Ok(false);
        }
        self.check_is_ours(path, &file, found.as_ref(), "remove")?;
        self.check_stays_inside(file.parent().unwrap_or(self.folder))?;
        retry::remove(&file).map_err(WorkspaceError::io("remove", &file))?;
        // The folders that this leaves empty go too.
        for folder in file.ancestors().skip(1) {
            if folder == self.folder || fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(true)
    }

    fn prepare_folder(&self, folder: &Path) -> Result<(), Problem> {
        let ready = || self.ready_folders.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if folder == self.folder || ready().contains(folder) {
            return Ok(());
        }
        self.prepare_folder(folder.parent().unwrap_or(self.folder))?;
        // A folder that is new, inside one that has been checked, cannot be a link.
        if fs::create_dir(folder).is_err() {
            self.check_stays_inside(folder)?;
            fs::create_dir_all(folder).map_err(WorkspaceError::io("create", folder))?;
        }
        ready().insert(folder.to_owned());
        Ok(())
    }

    /// A link could lead into the sources, where not even `--force` may write.
    fn check_stays_inside(&self, folder: &Path) -> Result<(), Problem> {
        if paths::resolved(folder).starts_with(self.real_folder) {
            return Ok(());
        }
        Err(Problem::Conflict(format!(
            "will not write through `{}`, as it is a link that leads out of the output folder",
            paths::shown(folder)
        )))
    }
}
