//! The folder that `asl eject` writes. Nothing in it is ever replaced.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::config::Config;
use super::error::WorkspaceError;
use super::outputs::MANIFEST;
use super::save::save;
use super::{config, paths, retry};

/// Whether a file is only of use to `asl`.
pub(crate) fn is_settings_file(path: &str) -> bool {
    let path = Path::new(path);
    paths::is_declarations_name(path)
        || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(config::FILE_NAME))
}

pub(crate) struct EjectedFolder(PathBuf);

impl EjectedFolder {
    /// `source` is the folder that is ejected, and `root` its script root.
    pub fn new(folder: &Path, source: &Path, root: &Path, config: &Config) -> Result<Self, WorkspaceError> {
        let real = |path: &Path| {
            paths::absolute(path).map(|it| paths::resolved(&it)).map_err(WorkspaceError::io("find", path))
        };
        let (real_folder, shown) = (real(folder)?, paths::shown(folder));
        let overlaps = |other: &Path| real_folder.starts_with(other) || other.starts_with(&real_folder);
        if let Some(mirror) = mirror_around(&real(source)?) {
            let mirror = paths::shown(mirror);
            return Err(WorkspaceError::new(format!(
                "`{mirror}` is a mirror, which holds generated code; eject its sources"
            )));
        }
        if overlaps(&real(source)?) || overlaps(&real(root)?) {
            let root = paths::shown(root);
            return Err(WorkspaceError::new(format!(
                "the output folder `{shown}` overlaps the scripts in `{root}`; choose a folder next to them"
            )));
        }
        let is_configured_mirror = config.output.as_deref().is_some_and(|output| overlaps(&paths::resolved(output)));
        if is_configured_mirror || mirror_around(&real_folder).is_some() {
            return Err(WorkspaceError::new(format!(
                "the output folder `{shown}` overlaps a mirror, which `asl rewrite` writes; choose a new folder"
            )));
        }
        if real_folder.exists() && !real_folder.is_dir() {
            return Err(WorkspaceError::new(format!("`{shown}` is a file; --out-dir needs a new or empty folder")));
        }
        Ok(Self(real_folder))
    }

    /// The paths of the files that are already there. It is an error if the folder holds anything other than `files`.
    pub fn already_written(&self, files: &[(String, Vec<u8>)]) -> Result<FxHashSet<String>, WorkspaceError> {
        let wanted: FxHashMap<&str, &Vec<u8>> = files.iter().map(|(path, bytes)| (path.as_str(), bytes)).collect();
        let mut written = FxHashSet::default();
        let mut pending = vec![self.0.clone()];
        while let Some(folder) = pending.pop() {
            let entries = match fs::read_dir(&folder) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                entries => entries.map_err(WorkspaceError::io("list", &folder))?,
            };
            for entry in entries {
                let file = entry.map_err(WorkspaceError::io("list", &folder))?.path();
                if file.is_dir() && !file.is_symlink() {
                    pending.push(file);
                    continue;
                }
                let path = paths::relative(&self.0, &file).unwrap_or_default();
                let is_same = match wanted.get(path.as_str()) {
                    Some(&bytes) if !file.is_symlink() => {
                        retry::read(&file).map_err(WorkspaceError::io("read", &file))? == *bytes
                    }
                    _ => false,
                };
                if !is_same {
                    return Err(WorkspaceError::new(format!(
                        "the output folder already has `{}`, which is not what this run would write; choose a new or \
                         empty folder",
                        paths::shown(&file)
                    )));
                }
                written.insert(path);
            }
        }
        Ok(written)
    }

    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), WorkspaceError> {
        let file = paths::join(&self.0, path);
        let folder = file.parent().unwrap_or(&self.0);
        fs::create_dir_all(folder).map_err(WorkspaceError::io("create", folder))?;
        save(&file, None, bytes)
            .map_err(|error| WorkspaceError::new(format!("cannot write `{}`: {error}", paths::shown(&file))))
    }
}

fn mirror_around(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|folder| folder.join(MANIFEST).exists())
}
