//! Changing files in the output folder without ever losing someone's work.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::fingerprint::Fingerprint;
use super::manifest::{Cache, Hash, Manifest, Record};
use super::problem::{Problem, Remark};
use crate::project::save::{self, SaveError};
use crate::project::{WorkspaceError, paths, retry};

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
    /// The folder that is mirrored, and the paths under it that this run builds.
    pub source_folder: &'a Path,
    pub sources: &'a [(&'a str, Option<Fingerprint>)],
    /// Of the contents of those sources. They are read only if a file is about to be kept.
    pub source_hashes: OnceLock<FxHashSet<Hash>>,
    pub force: bool,
    /// The folders that may be written to, each with whether this run has made it.
    pub ready_folders: Mutex<FxHashMap<OsString, bool>>,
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

/// Of whatever is at this path of an output folder now.
pub(super) fn fingerprint(folder: &Path, path: &str) -> Option<Fingerprint> {
    Fingerprint::of_output(&fs::symlink_metadata(paths::join(folder, path)).ok()?)
}

impl Output<'_> {
    /// Removes what a killed run left half written.
    pub fn clean_up(&self) {
        for record in self.manifest.records.values().filter(|record| record.writing) {
            _ = fs::remove_file(retry::temporary(&paths::join(self.folder, &record.path)));
        }
    }

    pub fn fingerprint(&self, path: &str) -> Option<Fingerprint> {
        fingerprint(self.folder, path)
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
        let help = format!("move the file elsewhere, or pass --force to {action} it");
        Err(Problem::conflict(action, file, reason, &help))
    }

    /// Names an edit to an output that this run leaves alone, because its source has errors.
    pub fn check_is_unedited(&self, path: &str) -> Result<(), Problem> {
        let file = paths::join(self.folder, path);
        match Self::existing(&file)? {
            Some(existing) => self.check_is_ours(path, &file, existing.hash.as_ref(), "overwrite"),
            None => Ok(()),
        }
    }

    /// The link among the sources that leads to this file, or to a folder above it.
    fn link_to(&self, file: &Path) -> Option<&Path> {
        let (link, _) = self.links.iter().find(|(_, target)| paths::resolved(file).starts_with(target))?;
        Some(link)
    }

    /// Whether a source holds the same text, as it does after a rename.
    fn is_in_a_source(&self, hash: Option<&Hash>) -> bool {
        let hashes = self.source_hashes.get_or_init(|| {
            let files = self.sources.iter().map(|(path, _)| paths::join(self.source_folder, path));
            let elsewhere = files.filter(|file| self.links.is_empty() || !self.holds(file));
            elsewhere.filter_map(|file| retry::read(&file).ok()).map(|contents| Hash::of(&contents)).collect()
        });
        hash.is_some_and(|hash| hashes.contains(hash))
    }

    fn holds(&self, path: &Path) -> bool {
        paths::resolved(path).starts_with(self.real_folder)
    }

    /// Makes the file hold `contents`. Returns its record, and whether it had to be written.
    pub fn put(&self, path: &str, contents: &[u8], origin: &Origin<'_>) -> Result<(Record, bool), Problem> {
        let file = paths::join(self.folder, path);
        let (hash, known) = (Hash::of(contents), self.manifest.records.get(path));
        let generated = contents != origin.contents;
        let record = |metadata: &Metadata, adopted| Record {
            hashes: vec![hash.clone()],
            file: Fingerprint::of_identity(metadata),
            adopted,
            generated,
            original: if generated { None } else { origin.identity },
            cache: Some(Cache { output: Fingerprint::of_output(metadata), ..Cache::default() }),
            ..Record::empty(path)
        };
        let mut hashes = vec![hash.clone()];
        // The file that this run has seen there and may replace.
        let mut replaced = None;
        let folder = file.parent().unwrap_or(self.folder);
        // A new folder is empty. If a file has come since, `check` below still refuses to replace it.
        let is_folder_new = self.ready_folders().get(folder.as_os_str()) == Some(&true);
        let existing = if is_folder_new { None } else { Self::existing(&file)? };
        if let Some(Existing { hash: found, metadata }) = existing {
            let identity = Fingerprint::of_identity(&metadata);
            replaced = identity;
            let is_origin = identity == origin.identity && found == Some(Hash::of(origin.contents));
            if found.as_ref() == Some(&hash) {
                let is_ours = !is_origin && known.is_some_and(|known| known.file == identity && !known.adopted);
                // What differs from its source is generated, whoever has put it there.
                return Ok((record(&metadata, !is_ours && !generated), false));
            }
            if metadata.is_dir() {
                return Err(Problem::conflict("overwrite", &file, "it is a folder", "move it elsewhere"));
            }
            if is_origin {
                let help = "replace the link in the source folder with the script itself";
                return Err(Problem::conflict("overwrite", &file, "it is its own source", help));
            }
            if let Some(link) = self.link_to(&file)
                && !known.zip(found.as_ref()).is_some_and(|(known, found)| known.hashes.contains(found))
            {
                let reason = format!("it is a source script, reached through the link `{}`", paths::shown(link));
                return Err(Problem::conflict("overwrite", &file, &reason, "choose another output folder"));
            }
            self.check_is_ours(path, &file, found.as_ref(), "overwrite")?;
            let may_be_moved_source = known.is_some_and(|known| may_be_moved_source(known, identity));
            if !self.force && may_be_moved_source && !self.is_in_a_source(found.as_ref()) {
                self.keep(path, &file, found.as_ref())?;
                replaced = None;
            }
            // Until the write is done the old contents stay ours, but only if they were ours without `--force`.
            if !self.force {
                hashes.extend(found);
            } else if let Some(known) = known {
                hashes.extend_from_slice(&known.hashes);
            }
        }
        self.prepare_folder(folder)?;
        self.manifest.append([&Record { hashes, writing: true, ..Record::empty(path) }])?;

        let write = |out: &mut File| {
            out.write_all(contents)?;
            // Windows settles the modification time when the file is closed.
            if cfg!(windows) { Ok(None) } else { out.metadata().map(Some) }
        };
        let check = || match fs::symlink_metadata(&file) {
            Ok(now) if Fingerprint::of_identity(&now) != replaced => Err(SaveError::Changed),
            _ => Ok(()),
        };
        let metadata = match save::replace(&file, &retry::temporary(&file), write, check) {
            Ok(Some(metadata)) => metadata,
            Ok(None) => fs::metadata(&file).map_err(WorkspaceError::io("write", &file))?,
            Err(SaveError::Io(error)) => return Err(WorkspaceError::io("write", &file)(error).into()),
            Err(refusal) => {
                return Err(Problem::conflict("overwrite", &file, &refusal.to_string(), "move it elsewhere"));
            }
        };
        Ok((record(&metadata, false), true))
    }

    /// Moves a file to where the engine does not load it.
    fn keep(&self, path: &str, file: &Path, hash: Option<&Hash>) -> Result<(), Problem> {
        let kept = paths::join(&self.folder.join(KEPT), &kept_path(path, hash));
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
        if let Some(source) = source.filter(|source| paths::resolved(source) == real).or(self.link_to(&file)) {
            self.remark(Remark::left(&file, source));
            return Ok(false);
        }
        self.check_is_ours(path, &file, hash.as_ref(), "remove")?;
        self.check_stays_inside(file.parent().unwrap_or(self.folder))?;
        let is_as_written = !record.adopted && record.file == Fingerprint::of_identity(&metadata);
        let is_lost_by_force = hash.as_ref().is_none_or(|hash| !record.hashes.contains(hash));
        if is_as_written || record.is_generated() || is_lost_by_force || self.is_in_a_source(hash.as_ref()) {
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

    fn ready_folders(&self) -> MutexGuard<'_, FxHashMap<OsString, bool>> {
        self.ready_folders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn prepare_folder(&self, folder: &Path) -> Result<(), Problem> {
        if self.ready_folders().contains_key(folder.as_os_str()) || folder == self.folder {
            return Ok(());
        }
        self.prepare_folder(folder.parent().unwrap_or(self.folder))?;
        // A folder that is new, inside one that has been checked, cannot be a link.
        let is_new = fs::create_dir(folder).is_ok();
        if !is_new {
            self.check_stays_inside(folder)?;
            fs::create_dir_all(folder).map_err(WorkspaceError::io("create", folder))?;
        }
        self.ready_folders().insert(folder.into(), is_new);
        Ok(())
    }

    /// A link could lead into the sources, where not even `--force` may write.
    fn check_stays_inside(&self, folder: &Path) -> Result<(), Problem> {
        if self.holds(folder) {
            return Ok(());
        }
        let reason = "it is a link that points outside the output folder";
        Err(Problem::conflict("write through", folder, reason, "replace the link with a folder"))
    }
}

/// Whether a file that holds what `asl` wrote may be the old source itself, which the user has moved over its output.
///
/// A copy of the output, as from a backup, is not: its text is only an earlier version of a source that still exists.
fn may_be_moved_source(record: &Record, identity: Option<Fingerprint>) -> bool {
    if record.is_generated() || record.file.is_none() || record.file == identity {
        return false;
    }
    record.original.is_none() || record.original == identity
}

/// Where an output goes under [`KEPT`]. A long name is cut to make room for the ending.
fn kept_path(path: &str, hash: Option<&Hash>) -> String {
    const LONGEST_NAME: usize = 255;
    let ending = format!(".{}.kept", hash.map_or("", Hash::short));
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let mut kept = path.to_owned();
    while kept.len() - name_start + ending.len() > LONGEST_NAME {
        kept.pop();
    }
    kept + &ending
}
