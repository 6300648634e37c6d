//! The script roots that the server knows, with unsaved text standing in for what is on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use crate::diagnostic::Diagnostic;
use crate::project::game::Game;
use crate::project::{Scripts, Workspace, WorkspaceError, paths};
use crate::rewrite;
use crate::symbols::{DeclaringFile, Files, Project};

#[derive(Clone)]
struct Overlay {
    disk: Scripts,
    /// The texts of the open scripts, those of the game's other roots included.
    open: Arc<RwLock<BTreeMap<String, String>>>,
}

impl Overlay {
    fn is_own(&self, path: &str) -> bool {
        !paths::leads_outside(path) && !self.disk.is_excluded(path, false)
    }

    fn with_open(&self, on_disk: Vec<String>, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let mut all = BTreeSet::from_iter(on_disk);
        all.extend(
            self.open.read().unwrap_or_else(PoisonError::into_inner).keys().filter(|path| is_wanted(path)).cloned(),
        );
        all.into_iter().collect()
    }
}

impl Files for Overlay {
    fn paths(&self) -> Vec<String> {
        self.with_open(self.disk.paths(), |path| self.is_own(path))
    }

    fn other_paths(&self) -> Vec<String> {
        self.with_open(self.disk.other_paths(), |path| !self.is_own(path))
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        let open = self.open.read().unwrap_or_else(PoisonError::into_inner).get(path).cloned();
        open.map(String::into_bytes).or_else(|| self.disk.read(path))
    }

    fn declarations(&self) -> Vec<Vec<u8>> {
        self.disk.declarations()
    }

    fn declarations_advice(&self) -> Option<String> {
        self.disk.declarations_advice()
    }
}

pub(super) struct Root {
    pub workspace: Workspace,
    pub project: Project,
    /// The roots that the engine loads with this one, as they were when it was opened.
    pub game: Game,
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

/// Tells every root of a script's unsaved text. Returns whether that bears on an open script.
pub(super) fn set_text(roots: &mut [Root], own: usize, path: &str, text: Option<&str>) -> bool {
    let file = roots[own].workspace.scripts.file(path);
    let mut bears_on_open = false;
    for (index, root) in roots.iter_mut().enumerate() {
        bears_on_open |= if index == own { root.set_text(path, text) } else { root.set_text_of_other(&file, text) };
    }
    bears_on_open
}

impl Root {
    pub fn new(workspace: Workspace, is_followed: bool) -> Self {
        let files = Overlay { disk: workspace.scripts.clone(), open: Arc::default() };
        let unchecked = if is_followed { files.paths().into_iter().collect() } else { BTreeSet::new() };
        Self {
            game: workspace.scripts.game(),
            workspace,
            project: Project::new(files.clone()),
            files,
            unchecked,
            is_followed,
        }
    }

    /// Sets a script's unsaved text, or with `None` goes back to the disk. Returns whether that bears on an open script.
    fn set_text(&mut self, path: &str, text: Option<&str>) -> bool {
        let mut open = self.files.open.write().unwrap_or_else(PoisonError::into_inner);
        match text {
            Some(text) => open.insert(path.to_owned(), text.to_owned()),
            None => open.remove(path),
        };
        drop(open);
        self.changed(BTreeSet::from([path.to_owned()]))
    }

    /// As [`Self::set_text`], for a script that was opened in another root. It counts here if it is a source of this game.
    pub fn set_text_of_other(&mut self, file: &Path, text: Option<&str>) -> bool {
        let way = paths::between(self.workspace.root(), file);
        let is_source = self.game.roots.iter().any(|root| file.starts_with(&root.source));
        is_source && paths::leads_outside(&way) && self.set_text(&way, text)
    }

    /// Takes note of a change to a script, or to a folder of them. Returns whether that bears on an open script.
    pub fn changed_on_disk(&mut self, file: &Path) -> bool {
        let scripts = &self.workspace.scripts;
        let path = paths::relative(&scripts.root, file).or_else(|| scripts.path_in(&self.game, file));
        let Some(path) = path else { return false };
        let is_inside =
            |other: &str| other.strip_prefix(&path).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        let mut changed = self.project.known_paths(is_inside);
        if self.files.is_own(&path) {
            changed.extend(scripts.list(&path, |_| ()).scripts.into_iter().map(|(path, ())| path));
        }
        // That listing leaves out new scripts that are excluded or in another root.
        if file.is_dir() || (file.is_file() && !self.files.is_own(&path)) {
            changed.insert(path);
        }
        self.changed(changed)
    }

    fn changed(&mut self, changed: BTreeSet<String>) -> bool {
        let stale = self.project.invalidate_all(&changed);
        let is_any_open = stale.iter().any(|path| self.is_open(path));
        if self.is_followed {
            self.unchecked.extend(stale.into_iter().chain(changed).filter(|path| !paths::leads_outside(path)));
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
        let source = if self.files.is_own(path) { self.files.read(path).unwrap_or_default() } else { Vec::new() };
        let diagnostics = rewrite::check(path, &source, &self.workspace.options, &self.project);
        (source, diagnostics)
    }
}
