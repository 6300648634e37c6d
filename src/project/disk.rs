//! Every script on the disk that the engine loads with those of one root.
//!
//! The others are the root's excluded scripts, the scripts of the game's other roots, and hand-written scripts in a
//! mirror's output folder. Each is named by the way to it from the root, as in `../Plugins/Quests/Script/Giver.as`.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::config::Config;
use super::game::{Game, ScriptRoot};
use super::predefined::Predefined;
use super::scripts::Scripts;
use super::{outputs, paths, retry};
use crate::symbols::Files;

impl Files for Scripts {
    fn paths(&self) -> Vec<String> {
        self.list("", |_| ()).scripts.into_iter().map(|(path, ())| path).collect()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        retry::read(&self.file(path)).ok()
    }

    fn declarations(&self) -> Vec<Vec<u8>> {
        self.predefined.read()
    }

    fn declarations_advice(&self) -> Option<String> {
        self.advice_from_cache()
    }

    fn other_paths(&self) -> Vec<String> {
        self.list_others(Listed::default())
    }
}

/// What a caller has just listed for its own ends, and need not be listed again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Listed<'a> {
    /// Whether the whole root was listed, with no failure and no mirror inside it.
    pub is_root_whole: bool,
    /// An output folder, and the scripts in it that its manifest does not account for.
    pub unrecorded: Option<(&'a Path, &'a [String])>,
}

impl Scripts {
    /// The roots that the engine loads with this one, which is among them if it is mirrored or is part of a game.
    pub fn game(&self) -> Game {
        let mut game = Game::around(&self.root);
        game.roots.retain(|root| !self.mirrors.iter().any(|own| own.output == root.output || own.loads(&root.source)));
        game.roots.extend(self.mirrors.iter().cloned());
        game
    }

    /// Sorted. A folder stands for the scripts that could not be listed in it.
    pub fn list_others(&self, listed: Listed<'_>) -> Vec<String> {
        let Game { roots, unseen } = self.game();
        let mut search = Search { roots, files: unseen };
        if self.has_exclusions() || !listed.is_root_whole {
            let scripts = search.scripts_in(&self.root);
            let excluded = scripts.iter().filter(|path| self.is_excluded(path, false));
            search.files.extend(excluded.map(|path| self.file(path)));
        }
        let real_root = paths::resolved(&self.root);
        let mut searched = FxHashSet::default();
        while let Some(root) = search.roots.pop() {
            let real_source = paths::resolved(&root.source);
            if !searched.insert((real_source.clone(), root.output.as_deref().map(paths::resolved))) {
                continue;
            }
            if !real_source.starts_with(&real_root) {
                let sources = search.scripts_in(&root.source);
                let sources = sources.iter().map(|path| paths::join(&root.source, path));
                search.files.extend(sources.filter(|file| !file.starts_with(&self.root)));
            }
            search.add_strangers(&root, listed);
        }
        let mut others: Vec<_> = search.files.iter().map(|file| paths::between(&self.root, file)).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    /// The path that a project of this root has for a file or folder, if the engine loads that with the root.
    ///
    /// A mirror's output stands for its source.
    #[cfg(any(feature = "capi", feature = "cli"))]
    pub fn path_in(&self, game: &Game, file: &Path) -> Option<String> {
        for root in &game.roots {
            if let Some(path) = root.output.as_ref().and_then(|output| paths::relative(output, file)) {
                let source = paths::join(&root.source, &path);
                let is_output = source.is_file() && !exclusions_of(root).is_excluded(&path, false);
                return Some(paths::between(&self.root, if is_output { &source } else { file }));
            }
        }
        let is_source = file.starts_with(&self.root) || game.roots.iter().any(|root| file.starts_with(&root.source));
        is_source.then(|| paths::between(&self.root, file))
    }
}

impl ScriptRoot {
    fn loads(&self, folder: &Path) -> bool {
        self.output.as_deref() == Some(folder)
    }
}

/// The state of [`Scripts::list_others`].
struct Search {
    /// Those that are still to be listed.
    roots: Vec<ScriptRoot>,
    files: Vec<PathBuf>,
}

impl Search {
    /// Adds the scripts in a root's output folder that were not made from any source.
    fn add_strangers(&mut self, root: &ScriptRoot, listed: Listed<'_>) {
        let Some(output) = &root.output else { return };
        let unrecorded = match listed.unrecorded {
            Some((folder, unrecorded)) if folder == output => unrecorded.to_vec(),
            _ => {
                let recorded = outputs::recorded_in(output);
                let mut scripts = self.scripts_in(output);
                scripts.retain(|path| !recorded.contains(path));
                scripts
            }
        };
        if unrecorded.is_empty() {
            return;
        }
        let sources = exclusions_of(root);
        for path in unrecorded {
            if !paths::join(&root.source, &path).is_file() || sources.is_excluded(&path, false) {
                self.files.push(paths::join(output, &path));
            }
        }
    }

    /// The paths of the scripts under a folder. A mirror inside it becomes one more root.
    fn scripts_in(&mut self, folder: &Path) -> Vec<String> {
        let listing = Scripts::all_in(folder).list("", |_| ());
        if !listing.failures.is_empty() {
            self.files.push(folder.to_owned());
        }
        for mirror in listing.mirrors {
            self.roots.push(match outputs::mirrored_by(&mirror) {
                Some(source) => ScriptRoot { source, output: Some(mirror) },
                None => ScriptRoot { source: mirror, output: None },
            });
        }
        listing.scripts.into_iter().map(|(path, ())| path).collect()
    }
}

/// The sources of a root, with the exclusions of its own settings.
fn exclusions_of(root: &ScriptRoot) -> Scripts {
    let configured = Config::nearest(&root.source)
        .and_then(|config| Scripts::new(root.source.clone(), &config, Predefined::Named(Vec::new())));
    configured.unwrap_or_else(|_| Scripts::all_in(&root.source))
}
