//! What must change in an Unreal project for its scripts to be mirrored.

use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::outputs::MANIFEST;
use super::{Change, Workspace, WorkspaceError, paths, save};
use crate::text::Source;

pub(crate) const SOURCE: &str = "ScriptSource";
pub(crate) const OUTPUT: &str = "Script";

/// What editors keep in the folder that they open.
const EDITOR_SETTINGS: [&str; 3] = [".editorconfig", ".idea", ".vscode"];

pub(crate) enum InitPlan {
    /// The settings name a source and an output already.
    IsSetUp {
        source: PathBuf,
        output: PathBuf,
    },
    Obstacle(String),
    Changes(Vec<Change>),
}

pub(crate) fn plan(project: &Path) -> Result<InitPlan, WorkspaceError> {
    let mut entries = project.read_dir().map_err(WorkspaceError::io("read", project))?.flatten();
    if !entries.any(|entry| paths::is_unreal_descriptor(&entry.path())) {
        let folder = paths::shown(project);
        return Err(WorkspaceError::new(format!(
            "`{folder}` has no .uproject or .uplugin; pass the folder that contains that file"
        )));
    }
    let (source, output) = (project.join(SOURCE), project.join(OUTPUT));
    let settings = Config::nearest(&output)?;
    if let Some(folder) = settings.folder.filter(|folder| folder.starts_with(project)) {
        let file = paths::shown(&folder.join(config::FILE_NAME));
        return Ok(match (settings.source, settings.output) {
            (Some(source), Some(output)) if source.is_dir() => InitPlan::IsSetUp { source, output },
            (Some(source), Some(_)) => InitPlan::Obstacle(format!(
                "`{file}` sets the source to `{}`, which does not exist",
                paths::shown(&source)
            )),
            _ if folder != project => InitPlan::Obstacle(format!(
                "`{file}` already exists; move it up one folder, and run `asl init` again to see what to add to it"
            )),
            _ => InitPlan::Obstacle(format!(
                "`{file}` already exists; add `source = \"{SOURCE}\"` and `output = \"{OUTPUT}\"` \
                 to it, and move the scripts to `{SOURCE}`"
            )),
        });
    }

    if output.join(MANIFEST).exists() {
        return Ok(InitPlan::Obstacle(format!(
            "`{}` is already a mirror; write an asl.toml whose `source` is the folder that it mirrors",
            paths::shown(&output)
        )));
    }

    let mut changes = Vec::new();
    if output.is_dir() {
        let mut listing = Workspace::find(&output, Some(&output))?.scripts.list_all_sources();
        if let Some(failure) = listing.failures.pop() {
            return Err(failure);
        }
        if let Some(link) = listing.links.first() {
            let link = paths::shown(&paths::join(&output, link));
            return Ok(InitPlan::Obstacle(format!("`{link}` is a link; move it to `{SOURCE}` yourself")));
        }
        for (path, ()) in listing.scripts {
            let (file, to) = (paths::join(&output, &path), paths::join(&source, &path));
            if to.symlink_metadata().is_ok() {
                let (file, to) = (paths::shown(&file), paths::shown(&to));
                return Ok(InitPlan::Obstacle(format!(
                    "both `{file}` and `{to}` exist; keep only the file that you edit"
                )));
            }
            changes.push(Change::Move { file, to });
        }
    }
    // A script's output takes its place, which version control would see as a change.
    let read_only: Vec<_> = changes.iter().filter(|change| change.is_barred()).collect();
    if let Some(first) = read_only.first() {
        let first = paths::shown(first.file());
        return Ok(InitPlan::Obstacle(match read_only.len() - 1 {
            0 => format!("`{first}` is read-only; check it out first"),
            more => format!("`{first}` and {more} more are read-only; check them out first"),
        }));
    }
    let text = format!("source = \"{SOURCE}\"\noutput = \"{OUTPUT}\"\nlayout = \"paged\"\nsource-map = true\n");
    changes.push(Change::Create { file: project.join(config::FILE_NAME), new: text.into_bytes() });
    Ok(InitPlan::Changes(changes))
}

/// Brings the editors' settings to the folder that will be edited. They are copied, unless they may be moved.
pub(crate) fn editor_settings(project: &Path, may_move: bool) -> Result<Vec<Change>, WorkspaceError> {
    let (source, output) = (project.join(SOURCE), project.join(OUTPUT));
    let mut changes = Vec::new();
    for name in EDITOR_SETTINGS.iter().filter(|name| !source.join(name).exists()) {
        for entry in ignore::WalkBuilder::new(output.join(name)).standard_filters(false).build().flatten() {
            let Some(path) = entry.path().strip_prefix(&output).ok().filter(|_| entry.path().is_file()) else {
                continue;
            };
            let (file, to) = (entry.path().to_owned(), source.join(path));
            if may_move && !save::is_read_only(&file) && !entry.path_is_symlink() {
                changes.push(Change::Move { file, to });
            } else {
                changes.extend(Change::between(to, None, save::read_old(&file)?));
            }
        }
    }
    Ok(changes)
}

/// What makes Git ignore the mirror. There is nothing if the project's `.gitignore` has the rule.
pub(crate) fn ignore_rule(project: &Path) -> Result<Option<Change>, WorkspaceError> {
    let file = project.join(".gitignore");
    let old = save::read_old(&file)?;
    let source = Source::decode(old.as_deref().unwrap_or_default());
    let text = source.text();
    if text.lines().any(|line| line.trim().trim_matches('/') == OUTPUT) {
        return Ok(None);
    }
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let start = if text.is_empty() || text.ends_with('\n') { "" } else { line_end };
    let rule = format!("{start}# asl generates this folder from {SOURCE}.{line_end}/{OUTPUT}/{line_end}");
    let new = source.encoding.encode([source.bytes(), rule.as_bytes()].concat());
    Ok(Change::between(file, old.clone(), Some(new)))
}
