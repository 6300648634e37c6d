//! The scripts under a script root.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use ignore::{DirEntry, WalkBuilder, WalkState};

use super::config::Config;
use super::error::WorkspaceError;
use super::game::ScriptRoot;
use super::outputs::MANIFEST;
use super::paths;
use super::predefined::Predefined;

#[derive(Clone, Debug)]
pub(crate) struct Scripts {
    pub root: PathBuf,
    pub predefined: Predefined,
    /// Where these scripts are mirrored, as far as the settings or the command line say.
    pub mirrors: Vec<ScriptRoot>,
    exclusions: Gitignore,
    /// The other files that a mirror has too.
    copied: Gitignore,
}

pub(crate) struct Listing<T> {
    /// Sorted by path under the root.
    pub scripts: Vec<(String, T)>,
    /// Whatever could not be listed. There may be more scripts behind each.
    pub failures: Vec<WorkspaceError>,
    /// The scripts and folders that are links.
    pub links: Vec<String>,
    /// The output folders that were left out.
    pub mirrors: Vec<PathBuf>,
}

#[cfg(feature = "cli")]
impl<T> Listing<T> {
    /// Whether no folder was left out, other than by `exclude`.
    pub fn is_whole(&self) -> bool {
        self.failures.is_empty() && self.mirrors.is_empty()
    }
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self { scripts: Vec::new(), failures: Vec::new(), links: Vec::new(), mirrors: Vec::new() }
    }
}

impl Scripts {
    pub fn new(root: PathBuf, config: &Config, predefined: Predefined) -> Result<Self, WorkspaceError> {
        let (exclusions, copied) =
            (patterns(&root, "exclude", &config.exclude)?, patterns(&root, "copy", &config.copy)?);
        let mut mirrors = Vec::new();
        if let (Some(source), Some(output)) = (&config.source, &config.output)
            && root.starts_with(source)
        {
            mirrors.push(ScriptRoot { source: source.clone(), output: Some(output.clone()) });
        }
        Ok(Self { root, predefined, mirrors, exclusions, copied })
    }

    /// Every script under a folder, with no settings.
    pub fn all_in(folder: &Path) -> Self {
        Self {
            root: folder.to_owned(),
            predefined: Predefined::Named(Vec::new()),
            mirrors: Vec::new(),
            exclusions: Gitignore::empty(),
            copied: Gitignore::empty(),
        }
    }

    /// Whether a file is a script, or one that `copy` names. The names that `asl` gives its own files are never copied.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub fn is_mirrored(&self, path: &str) -> bool {
        let is_own =
            || path.split('/').any(|name| name.starts_with(".asl-")) || path.to_lowercase().ends_with(".as.map");
        paths::is_script_name(Path::new(path))
            || (!path.is_empty()
                && !paths::leads_outside(path)
                && self.copied.matched_path_or_any_parents(path, false).is_ignore()
                && !is_own())
    }

    /// A `..` undoes the last name of the root, even if that is a link, as [`paths::between`] means it.
    pub fn file(&self, path: &str) -> PathBuf {
        if !paths::leads_outside(path) {
            return paths::join(&self.root, path);
        }
        let mut file = self.root.clone();
        for part in Path::new(path).components() {
            match part {
                Component::ParentDir => _ = file.pop(),
                _ => file.push(part),
            }
        }
        file
    }

    pub fn has_exclusions(&self) -> bool {
        !self.exclusions.is_empty()
    }

    pub fn is_excluded(&self, path: &str, is_folder: bool) -> bool {
        self.has_exclusions()
            && !path.is_empty()
            && !paths::leads_outside(path)
            && self.exclusions.matched_path_or_any_parents(path, is_folder).is_ignore()
    }

    /// The scripts at or below `start`, a path under the root. `inspect` runs on the walk's threads.
    pub fn list<T: Send>(&self, start: &str, inspect: impl Fn(&DirEntry) -> T + Sync) -> Listing<T> {
        self.list_where(start, paths::is_script_name, inspect)
    }

    /// As [`Self::list`], with the files that are only copied.
    #[cfg(feature = "cli")]
    pub fn list_mirrored<T: Send>(&self, start: &str, inspect: impl Fn(&DirEntry) -> T + Sync) -> Listing<T> {
        let is_copied = |file: &Path| paths::relative(&self.root, file).is_some_and(|path| self.is_mirrored(&path));
        self.list_where(
            start,
            |file| paths::is_script_name(file) || (!self.copied.is_empty() && is_copied(file)),
            inspect,
        )
    }

    /// Every script, excluded or not, and every file of declarations.
    #[cfg(feature = "cli")]
    pub fn list_all_sources(mut self) -> Listing<()> {
        self.exclusions = Gitignore::empty();
        self.list_where("", |file| paths::is_script_name(file) || paths::is_declarations_name(file), |_| ())
    }

    fn list_where<T: Send>(
        &self,
        start: &str,
        is_wanted: impl Fn(&Path) -> bool + Sync,
        inspect: impl Fn(&DirEntry) -> T + Sync,
    ) -> Listing<T> {
        let listing = Mutex::new(Listing::default());
        let lock = || listing.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let visit = |entry: Result<DirEntry, ignore::Error>| {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    lock().failures.extend(failure(&error));
                    return WalkState::Continue;
                }
            };
            let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
            let is_script = entry.file_type().is_some_and(|kind| kind.is_file()) && is_wanted(entry.path());
            // The walk follows the path that it starts at without saying so.
            let is_link = entry.path() != self.root
                && (entry.path_is_symlink() || (entry.depth() == 0 && entry.path().is_symlink()));
            let is_inner_folder = is_folder && (entry.depth() > 0 || is_link);
            match paths::relative(&self.root, entry.path()) {
                _ if is_inner_folder && entry.path().ends_with(".git") => return WalkState::Skip,
                _ if is_inner_folder && entry.path().join(MANIFEST).exists() => {
                    lock().mirrors.push(entry.path().to_owned());
                    return WalkState::Skip;
                }
                _ if is_folder && is_link && self.is_loop(entry.path()) => return WalkState::Skip,
                Some(path) if (is_folder || is_script) && self.is_excluded(&path, is_folder) => return WalkState::Skip,
                Some(path) if is_folder || is_script => {
                    if is_link {
                        lock().links.push(path.clone());
                    }
                    if is_script {
                        let found = inspect(&entry);
                        lock().scripts.push((path, found));
                    }
                }
                None if is_script => lock().failures.push(WorkspaceError::new(format!(
                    "the path `{}` is not valid Unicode",
                    paths::shown(entry.path())
                ))),
                _ => {}
            }
            WalkState::Continue
        };
        // The engine loads every script, so ignore files and hidden names count for nothing.
        let start = self.file(start);
        let mut walk = WalkBuilder::new(&start);
        walk.standard_filters(false).follow_links(true);
        if start.is_dir() {
            walk.build_parallel().run(|| Box::new(&visit));
        } else {
            for entry in walk.build() {
                visit(entry);
            }
        }
        let mut listing = listing.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
        listing.scripts.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        listing.failures.sort();
        listing
    }

    /// The walk itself sees only the loops that stay below where it starts.
    fn is_loop(&self, link: &Path) -> bool {
        let target = paths::resolved(link);
        let mut folders = link.ancestors().skip(1).take_while(|folder| folder.starts_with(&self.root));
        folders.any(|folder| paths::resolved(folder) == target)
    }
}

/// `key` is the setting that lists them.
fn patterns(root: &Path, key: &str, lines: &[String]) -> Result<Gitignore, WorkspaceError> {
    let invalid = |error: ignore::Error| WorkspaceError::new(format!("`{key}` in asl.toml is not valid: {error}"));
    let mut builder = GitignoreBuilder::new(root);
    builder.allow_unclosed_class(false).case_insensitive(true).map_err(invalid)?;
    for pattern in lines {
        builder.add_line(None, pattern.replace('\\', "/").trim_start_matches("./")).map_err(invalid)?;
    }
    builder.build().map_err(invalid)
}

/// A link that loops or leads nowhere has no script behind it, and neither has a file that has just gone.
fn failure(error: &ignore::Error) -> Option<WorkspaceError> {
    match error {
        ignore::Error::Loop { .. } => None,
        ignore::Error::WithPath { path, .. } if path.is_symlink() && !path.exists() => None,
        ignore::Error::WithDepth { err, .. } => failure(err),
        _ if error.io_error().is_some_and(|error| matches!(error.kind(), NotFound | NotADirectory)) => None,
        _ => Some(WorkspaceError::new(format!("cannot list {error}"))),
    }
}
