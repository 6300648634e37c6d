//! Changing files in the output folder without ever losing someone's work.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use super::fingerprint::Fingerprint;
use super::manifest::{Cache, Hash, Manifest, Record};
use super::problem::{Problem, Remark};
use crate::project::retry;
use crate::project::{WorkspaceError, paths};

/// Where files go that may be an only copy. Their names there do not end in `.as`, so the engine loads none.
const KEPT: &str = ".asl-kept";

/// What is at a path. A folder or a link has no hash.
struct Existing {
    hash: Option<Hash>,
    metadata: Metadata,
}

/// The file that an output is made from.
pub(super) struct Origin<'a> {
    pub contents: &'a [u8],
    pub identity: Option<Fingerprint>,
}

pub(super) struct Output<'a> {
    pub folder: &'a Path,
    /// The folder with its links followed.
    pub real_folder: &'a Path,
    pub manifest: &'a Manifest,
    /// Each link among the sources, and what it leads to.
    pub links: Vec<(PathBuf, PathBuf)>,
    pub force: bool,
    pub ready_folders: Mutex<FxHashSet<PathBuf>>,
    /// Of the files that have been kept.
    pub remarks: Mutex<Vec<Remark>>,
}

/// Holds off other runs until it is dropped. The system lets go of it if this one is killed.
pub(super) fn lock(folder: &Path, on_wait: &dyn Fn()) -> Result<File, WorkspaceError> {
    let path = folder.join(".asl-lock");
    let open = || {
        // The file is never written, so it may be read-only.
        let file = retry::open(&path).or_else(|_| OpenOptions::new().append(true).create(true).open(&path))?;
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
    /// Removes what a killed run left half written.
    pub fn clean_up(&self) {
        for record in self.manifest.records.values().filter(|record| record.writing) {
            _ = fs::remove_file(retry::temporary(&paths::join(self.folder, &record.path)));
        }
    }

    pub fn fingerprint(&self, path: &str) -> Option<Fingerprint> {
        Fingerprint::of_output(&fs::symlink_metadata(paths::join(self.folder, path)).ok()?)
    }

    fn existing(file: &Path) -> Result<Option<Existing>, WorkspaceError> {
        match fs::symlink_metadata(file) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            Ok(metadata) if !metadata.is_file() => Ok(Some(Existing { hash: None, metadata })),
            metadata => {
                let read = || Ok(Some(Existing { hash: Some(Hash::of(&retry::read(file)?)), metadata: metadata? }));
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
        Err(Problem::conflict(action, file, reason, "move it away, or pass --force to lose it"))
    }

    /// Makes the file hold `contents`. Returns its record, and whether it had to be written.
    pub fn put(&self, path: &str, contents: &[u8], origin: &Origin<'_>) -> Result<(Record, bool), Problem> {
        let file = paths::join(self.folder, path);
        let (hash, known) = (Hash::of(contents), self.manifest.records.get(path));
        let record = |metadata: &Metadata, adopted| Record {
            hashes: vec![hash.clone()],
            file: Fingerprint::of_identity(metadata),
            adopted,
            cache: Some(Cache { output: Fingerprint::of_output(metadata), ..Cache::default() }),
            ..Record::empty(path)
        };
        let mut hashes = vec![hash.clone()];
        if let Some(Existing { hash: found, metadata }) = Self::existing(&file)? {
            let identity = Fingerprint::of_identity(&metadata);
            let is_origin = identity == origin.identity && found == Some(Hash::of(origin.contents));
            if found.as_ref() == Some(&hash) {
                let is_ours = !is_origin && known.is_some_and(|known| known.file == identity && !known.adopted);
                // What differs from its source is generated, whoever has put it there.
                return Ok((record(&metadata, !is_ours && contents == origin.contents), false));
            }
            if metadata.is_dir() {
                return Err(Problem::conflict("overwrite", &file, "it is a folder", "move it away"));
            }
            if is_origin {
                let help = "put the script itself in the source folder, in place of the link";
                return Err(Problem::conflict("overwrite", &file, "it is its own source", help));
            }
            self.check_is_ours(path, &file, found.as_ref(), "overwrite")?;
            // Someone has put it there since, perhaps by moving the source that has now been replaced.
            if !self.force && known.is_some_and(|known| known.file.is_some() && known.file != identity) {
                self.keep(path, &file, found.as_ref())?;
            }
            // Until the write is done the old contents stay ours, but only if they were ours without `--force`.
            if !self.force {
                hashes.extend(found);
            } else if let Some(known) = known {
                hashes.extend_from_slice(&known.hashes);
            }
        }
        self.prepare_folder(file.parent().unwrap_or(self.folder))?;
        self.manifest.append([&Record { hashes, writing: true, ..Record::empty(path) }])?;

        let write = |out: &mut File| {
            out.write_all(contents)?;
            // Windows settles the modification time when the file is closed.
            if cfg!(windows) { Ok(None) } else { out.metadata().map(Some) }
        };
        let metadata = retry::replace(&file, &retry::temporary(&file), write)
            .and_then(|metadata| metadata.map_or_else(|| fs::metadata(&file), Ok))
            .map_err(WorkspaceError::io("write", &file))?;
        Ok((record(&metadata, false), true))
    }

    /// Moves a file to where the engine does not load it.
    fn keep(&self, path: &str, file: &Path, hash: Option<&Hash>) -> Result<(), Problem> {
        let kept = paths::join(&self.folder.join(KEPT), &format!("{path}.{}.kept", hash.map_or("", Hash::short)));
        self.check_stays_inside(file.parent().unwrap_or(self.folder))?;
        self.prepare_folder(kept.parent().unwrap_or(self.folder))?;
        retry::rename(file, &kept).map_err(WorkspaceError::io("move", file))?;
        self.remark(Remark::moved(file, &kept));
        Ok(())
    }

    fn remark(&self, remark: Remark) {
        self.remarks.lock().unwrap_or_else(PoisonError::into_inner).push(remark);
    }

    /// Returns whether a file has gone. `source` is where it was made from, or `None` for one that is only generated.
    pub fn remove(&self, path: &str, source: Option<&Path>) -> Result<bool, Problem> {
        let file = paths::join(self.folder, path);
        let Some(record) = self.manifest.records.get(path).filter(|record| !record.hashes.is_empty()) else {
            return Ok(false);
        };
        let Some(Existing { hash, metadata }) = Self::existing(&file)?.filter(|_| !file.is_dir()) else {
            return Ok(false);
        };
        let real = paths::resolved(&file);
        let by_other_name =
            self.links.iter().find(|(_, target)| real.starts_with(target)).map(|(link, _)| link.as_path());
        if let Some(source) = source.filter(|source| paths::resolved(source) == real).or(by_other_name) {
            self.remark(Remark::left(&file, source));
            return Ok(false);
        }
        self.check_is_ours(path, &file, hash.as_ref(), "remove")?;
        self.check_stays_inside(file.parent().unwrap_or(self.folder))?;
        let is_as_written = !record.adopted && record.file == Fingerprint::of_identity(&metadata);
        let is_generated = source.is_none() || record.has_lambdas();
        let is_lost_by_force = hash.as_ref().is_none_or(|hash| !record.hashes.contains(hash));
        if is_as_written || is_generated || is_lost_by_force {
            retry::remove(&file).map_err(WorkspaceError::io("remove", &file))?;
        } else {
            self.keep(path, &file, hash.as_ref())?;
        }
        // The folders that this leaves empty go too.
        for folder in file.ancestors().skip(1) {
            if folder == self.folder || fs::remove_dir(folder).is_err() {
                break;
            }
        }
        Ok(true)
    }

    fn prepare_folder(&self, folder: &Path) -> Result<(), Problem> {
        let ready = || self.ready_folders.lock().unwrap_or_else(PoisonError::into_inner);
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
        let reason = "it is a link that leads out of the output folder";
        Err(Problem::conflict("write through", folder, reason, "put a folder in its place"))
    }
}
