//! The script roots that the engine loads together: a game's, and those of its plugins.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::config::Config;
use super::{outputs, paths, retry};
use crate::text::Source;

/// Every root around one script root. A root that belongs to no game or plugin has none around it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Game {
    pub roots: Vec<ScriptRoot>,
    /// The folders that may hold or lead to more roots, which could not be found.
    pub unseen: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ScriptRoot {
    /// Where its scripts are edited.
    pub source: PathBuf,
    /// The folder that `source` is mirrored to, if any.
    pub output: Option<PathBuf>,
}

impl Game {
    pub fn around(root: &Path) -> Self {
        let mut game = Self::default();
        let mut plugin = None;
        for folder in root.ancestors() {
            let entries = entries_of(folder).unwrap_or_default();
            let projects: Vec<_> = entries.iter().filter(|entry| is_descriptor(entry, "uproject")).collect();
            if !projects.is_empty() {
                game.add_project(folder, &projects);
                return game;
            }
            if entries.iter().any(|entry| is_descriptor(entry, "uplugin")) {
                plugin = plugin.or(Some(folder));
            }
        }
        if let Some(plugin) = plugin {
            game.add_root_of(plugin);
            game.unseen.push(plugin.to_owned());
        }
        game
    }

    fn add_project(&mut self, folder: &Path, descriptors: &[&PathBuf]) {
        self.add_root_of(folder);
        let mut pending = vec![folder.join("Plugins"), folder.join("Mods")];
        for descriptor in descriptors {
            match additional_plugin_folders(folder, descriptor) {
                Some(additional) => pending.extend(additional),
                None => self.unseen.push(folder.to_owned()),
            }
        }
        // Plugins may be grouped in folders to any depth. As in the engine, one plugin holds no other.
        let mut visited = FxHashSet::default();
        while let Some(folder) = pending.pop() {
            if !visited.insert(paths::resolved(&folder)) {
                continue;
            }
            match entries_of(&folder) {
                Ok(entries) if entries.iter().any(|entry| is_descriptor(entry, "uplugin")) => self.add_root_of(&folder),
                Ok(entries) => pending.extend(entries.into_iter().filter(|entry| is_searched(entry))),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(_) => self.unseen.push(folder),
            }
        }
    }

    /// `owner` is the folder of a `.uproject` or a `.uplugin`.
    fn add_root_of(&mut self, owner: &Path) {
        let loaded = owner.join("Script");
        let Ok(config) = Config::nearest(&loaded) else {
            self.unseen.push(owner.to_owned());
            return;
        };
        // The settings name the sources even before they are first mirrored.
        let is_about_owner = config.folder.as_deref() == Some(owner) || config.output.as_ref() == Some(&loaded);
        let configured = config.source.filter(|source| is_about_owner && !paths::is_same_file(source, &loaded));
        self.roots.push(match outputs::mirrored_by(&loaded).or(configured) {
            Some(source) => ScriptRoot { source, output: Some(loaded) },
            None => ScriptRoot { source: loaded, output: None },
        });
    }
}

/// Sorted.
fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable();
    Ok(entries)
}

fn is_descriptor(path: &Path, kind: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(kind)) && path.is_file()
}

fn is_searched(entry: &Path) -> bool {
    entry.is_dir() && !entry.ends_with(".git")
}

/// There is no answer if the `.uproject` cannot be read.
fn additional_plugin_folders(project: &Path, descriptor: &Path) -> Option<Vec<PathBuf>> {
    #[derive(Deserialize)]
    struct Descriptor {
        #[serde(default, rename = "AdditionalPluginDirectories")]
        folders: Vec<String>,
    }

    let bytes = retry::read(descriptor).ok()?;
    let source = Source::decode(&bytes);
    let text = source.text();
    // The engine accepts some files that are not strict JSON, and few have this key.
    if !text.contains("AdditionalPluginDirectories") {
        return Some(Vec::new());
    }
    let descriptor: Descriptor = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
    descriptor.folders.iter().map(|folder| paths::absolute(&project.join(folder.replace('\\', "/"))).ok()).collect()
}
