//! The script roots that the server knows, with unsaved text standing in for what is on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use crate::diagnostic::Diagnostic;
use crate::project::{Scripts, Workspace, WorkspaceError};
use crate::rewrite;
use crate::symbols::{DeclaringFile, Files, Project};

#[derive(Clone)]
struct Overlay {
    disk: Scripts,
    open: Arc<RwLock<BTreeMap<String, String>>>,
}

impl Files for Overlay {
    fn paths(&self) -> Vec<String> {
        let open = self.open.read().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect::<Vec<_>>();
        self.disk.paths().into_iter().chain(open).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let open = self.open.read().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
        match open {
            Some(text) if !self.disk.is_excluded(path, false) => Some(text.into_bytes()),
            _ => self.disk.read(path),
        }
    }

    fn declarations(&self) -> Vec<Vec<u8>> {
        self.disk.declarations()
    }
}

pub(super) struct Root {
    pub workspace: Workspace,
    pub project: Project,
    files: Overlay,
    /// The closed scripts whose diagnostics are out of date.
    pub unchecked: BTreeSet<String>,
    /// Whether closed scripts are checked at all. Those beside a stray file are not the user's concern.
    is_followed: bool,
}

/// The workspace of a file or folder. One with nothing to mark its root belongs to the editor's folder around it.
pub(super) fn workspace_of(path: &Path, editor_folder: Option<&Path>) -> Result<Workspace, WorkspaceError> {
    let workspace = Workspace::open(path, None)?;
    let is_marked = workspace.config.folder.is_some()
        || workspace.root().file_name().is_some_and(|name| name.eq_ignore_ascii_case("Script"));
    if is_marked || editor_folder.is_none() { Ok(workspace) } else { Workspace::open(path, editor_folder) }
}

impl Root {
    pub fn new(workspace: Workspace, is_followed: bool) -> Self {
        let files = Overlay { disk: workspace.scripts.clone(), open: Arc::default() };
        let unchecked = if is_followed { files.paths().into_iter().collect() } else { BTreeSet::new() };
        Self { workspace, project: Project::new(files.clone()), files, unchecked, is_followed }
    }

    /// Sets a script's unsaved text, or with `None` goes back to the disk. Returns whether that bears on an open script.
    pub fn set_text(&mut self, path: &str, text: Option<&str>) -> bool {
        let mut open = self.files.open.write().unwrap_or_else(PoisonError::into_inner);
        match text {
            Some(text) => open.insert(path.to_owned(), text.to_owned()),
            None => open.remove(path),
        };
        drop(open);
        self.changed(BTreeSet::from([path.to_owned()]))
    }

    /// Takes note of a change to a script, or to a folder of them. Returns whether that bears on an open script.
    pub fn changed_on_disk(&mut self, path: &str) -> bool {
        let is_inside =
            |other: &str| other.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        let mut paths = self.project.known_paths(is_inside);
        paths.extend(self.files.disk.list(path, |_| ()).scripts.into_iter().map(|(path, ())| path));
        self.changed(paths)
    }

    fn changed(&mut self, paths: BTreeSet<String>) -> bool {
        let stale = self.project.invalidate_all(&paths);
        let is_any_open = stale.iter().any(|path| self.is_open(path));
        if self.is_followed {
            self.unchecked.extend(stale.into_iter().chain(paths));
        }
        is_any_open
    }

    /// Its place on the disk, and its bytes, saved or not.
    pub fn read(&self, file: &DeclaringFile) -> Option<(PathBuf, Vec<u8>)> {
        let scripts = &self.workspace.scripts;
        match file {
            DeclaringFile::Script(path) => Some((scripts.file(path), self.files.read(path)?)),
            DeclaringFile::Declarations(index) => {
                let path = scripts.predefined.files().into_iter().nth(*index)?;
                std::fs::read(&path).ok().map(|bytes| (path, bytes))
            }
        }
    }

    pub fn is_open(&self, path: &str) -> bool {
        self.files.open.read().unwrap_or_else(PoisonError::into_inner).contains_key(path)
    }

    /// A closed script's bytes and diagnostics.
    pub fn check(&self, path: &str) -> (Vec<u8>, Vec<Diagnostic>) {
        let source = self.files.read(path).unwrap_or_default();
        let diagnostics = rewrite::check(path, &source, &self.workspace.options, &self.project);
        (source, diagnostics)
    }
}
