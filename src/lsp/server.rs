//! The server's state: the client, the script roots and the open documents.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Instant;

use gen_lsp_types::{RegistrationParams, RegistrationRequest, Uri};

use super::client::Client;
use super::outbox::Outbox;
use super::roots::{Root, set_text, workspace_of};
use super::surrogates::ExactText;
use super::{capabilities, from_proto};
use crate::ide::Document;
use crate::options::{Options, Target};
use crate::project::mirror::origin_of;
use crate::project::{WorkspaceError, paths};
use crate::symbols::Project;

#[derive(Default)]
pub(super) struct Server {
    pub outbox: Outbox,
    pub is_initialized: bool,
    pub is_shut_down: bool,
    pub client: Client,
    /// Such a client has another server to rename with, and asks this one only whether a name is a variable.
    pub is_rename_off: bool,
    /// Overrides that of any `asl.toml`.
    pub target: Option<Target>,
    /// Those that are open in the editor.
    pub folders: Vec<PathBuf>,
    pub roots: Vec<Root>,
    pub open: BTreeMap<Uri, Open>,
    /// When a document was last edited.
    pub last_change: Option<Instant>,
    pub are_inlay_hints_stale: bool,
    /// The files outside the editor's folders that the client has been asked to watch.
    watched: BTreeSet<PathBuf>,
    /// Where expansions are written for the editor to show. It goes when the server does.
    pub expansions: Option<tempfile::TempDir>,
    /// Remembered so that the user is not shown it again for each file.
    last_error: Option<WorkspaceError>,
    no_project: Project,
}

pub(super) struct Open {
    pub document: Document,
    pub version: i32,
    pub exact_text: ExactText,
    /// Whether its diagnostics are out of date.
    pub is_stale: bool,
    /// Its root's index, and its path under that. An unsaved buffer and a mirrored file have neither.
    pub script: Option<(usize, String)>,
}

impl Server {
    pub fn new(target: Option<Target>) -> Self {
        Self { target, ..Self::default() }
    }

    pub fn project_of(&self, open: &Open) -> &Project {
        match open.script {
            Some((root, _)) => &self.roots[root].project,
            None => &self.no_project,
        }
    }

    /// For when something that the open documents have read of other scripts has changed.
    pub fn outdate_open_documents(&mut self) {
        self.are_inlay_hints_stale = true;
        for open in self.open.values_mut() {
            open.is_stale = true;
        }
    }

    /// Reads the settings again, and with them everything that depends on them.
    pub fn reload(&mut self) {
        // An open document refers to its root by index, so none may stay while the roots are made again.
        let documents = std::mem::take(&mut self.open);
        self.roots.clear();
        self.last_error = None;
        for folder in self.folders.clone() {
            for scripts in scripts_of_plugins(&folder).into_iter().chain([scripts_of(folder)]) {
                self.root_of(&scripts);
            }
        }
        self.watch_above_folders();
        self.are_inlay_hints_stale = !documents.is_empty();
        for (uri, open) in documents {
            self.open_document(uri, open.document.text().to_owned(), open.exact_text, open.version);
        }
        for uri in self.outbox.published_files() {
            if !self.open.contains_key(&uri) {
                self.outbox.clear_diagnostics(uri);
            }
        }
    }

    /// Settings and declarations are sought upwards, and one may yet come to any folder above. The game's other roots
    /// may be outside the editor's folders too.
    fn watch_above_folders(&mut self) {
        let above = self.folders.iter().flat_map(|folder| folder.ancestors().skip(1));
        let sought = above.flat_map(|folder| ["asl.toml", "as.predefined"].map(|name| folder.join(name)));
        let named = self.roots.iter().flat_map(|root| root.workspace.scripts.predefined.files());
        let game_roots = self.roots.iter().flat_map(|root| &root.game.roots);
        let game_folders = game_roots.flat_map(|root| root.output.iter().chain([&root.source]));
        let scripts = game_folders.filter(|folder| folder.is_dir()).map(|folder| folder.join("**").join("*.as"));
        let is_outside = |file: &PathBuf| !self.folders.iter().any(|folder| file.starts_with(folder));
        let files: Vec<_> = sought
            .chain(named)
            .chain(scripts)
            .filter(is_outside)
            .filter(|file| self.watched.insert(file.clone()))
            .collect();
        if self.client.watches_files && !files.is_empty() {
            let id = format!("above-{}", self.watched.len());
            let registrations = vec![capabilities::watching_of_files(id, &files, self.client)];
            self.outbox.request::<RegistrationRequest>(RegistrationParams { registrations });
        }
    }

    /// The index of the root that a path is under, which is added if it is new. A mirror is no root.
    fn root_of(&mut self, path: &Path) -> Option<usize> {
        if is_in_mirror(path) {
            return None;
        }
        let folder = self.folders.iter().find(|folder| path.starts_with(folder));
        let mut workspace = match workspace_of(path, folder.map(PathBuf::as_path)) {
            Ok(workspace) => workspace,
            Err(error) => {
                if self.last_error.as_ref() != Some(&error) {
                    self.outbox.show_error(format!("asl: {error}"));
                    self.last_error = Some(error);
                }
                return None;
            }
        };
        workspace.options.target = self.target.unwrap_or(workspace.options.target);
        let is_same = |root: &Root| {
            root.workspace.root() == workspace.root() && root.workspace.config.folder == workspace.config.folder
        };
        if let Some(known) = self.roots.iter().position(is_same) {
            return Some(known);
        }
        let mut root = Root::new(workspace, folder.is_some());
        for open in self.open.values() {
            if let Some((other, path)) = &open.script {
                root.set_text_of_other(&self.roots[*other].workspace.scripts.file(path), Some(open.document.text()));
            }
        }
        self.roots.push(root);
        Some(self.roots.len() - 1)
    }

    pub fn script_at(&mut self, uri: &Uri) -> Option<(usize, String)> {
        let file = from_proto::file(uri)?;
        let root = self.root_of(&file)?;
        Some((root, self.roots[root].workspace.script_path(&file).ok()?))
    }

    pub fn open_document(&mut self, uri: Uri, text: String, exact_text: ExactText, version: i32) {
        let script = self.script_at(&uri);
        let document = match &script {
            Some((root, path)) => {
                if set_text(&mut self.roots, *root, path, Some(&text)) {
                    self.outdate_open_documents();
                }
                let root = &self.roots[*root];
                // The client may spell the file's address in another way than we did while it was closed.
                if let Ok(ours) = Uri::from_file_path(root.workspace.scripts.file(path))
                    && ours != uri
                {
                    self.outbox.clear_diagnostics(ours);
                }
                Document::new(path, text, root.workspace.options.clone())
            }
            None => {
                let options = Options { target: self.target.unwrap_or_default(), ..Options::default() };
                Document::new("untitled.as", text, options)
            }
        };
        self.open.insert(uri, Open { document, version, exact_text, is_stale: true, script });
    }
}

/// Whether a path is an output folder or is in one, and the sources of that folder are still there.
pub(super) fn is_in_mirror(path: &Path) -> bool {
    origin_of(&path.join("*")).is_some_and(|(_, root)| root.is_dir())
}

fn scripts_of_plugins(project: &Path) -> Vec<PathBuf> {
    // A plugin that has settings of its own may keep its sources elsewhere.
    let scripts = |plugin: PathBuf| {
        if plugin.join("asl.toml").is_file() { scripts_of(plugin) } else { plugin.join("Script") }
    };
    paths::plugins_with_scripts(project).into_iter().map(scripts).collect()
}

/// Where the scripts of one of the editor's folders are.
fn scripts_of(folder: PathBuf) -> PathBuf {
    if let Ok(workspace) = workspace_of(&folder, None)
        && let Some(source) = workspace.configured_source()
    {
        return source;
    }
    let script_folder = folder.join("Script");
    if script_folder.is_dir() { script_folder } else { folder }
}
