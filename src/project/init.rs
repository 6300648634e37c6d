//! What must change in an Unreal project for its scripts to be mirrored.

use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::outputs::MANIFEST;
use super::{Change, Workspace, WorkspaceError, paths};

pub(crate) const SOURCE: &str = "ScriptSource";
pub(crate) const OUTPUT: &str = "Script";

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
        return Err(WorkspaceError::new(format!("`{folder}` has no .uproject or .uplugin; name the folder that has")));
    }
    let (source, output) = (project.join(SOURCE), project.join(OUTPUT));
    let settings = Config::nearest(&output)?;
    if let Some(folder) = settings.folder.filter(|folder| folder.starts_with(project)) {
        let file = paths::shown(&folder.join(config::FILE_NAME));
        return Ok(match (settings.source, settings.output) {
            (Some(source), Some(output)) if source.is_dir() => InitPlan::IsSetUp { source, output },
            (Some(source), Some(_)) => InitPlan::Obstacle(format!(
                "`{file}` names `{}` as the source, which is not there",
                paths::shown(&source)
            )),
            _ if folder != project => InitPlan::Obstacle(format!(
                "`{file}` is there already; move it up one folder, and run this again for what to add to it"
            )),
            _ => InitPlan::Obstacle(format!(
                "`{file}` is there already; add `source = \"{SOURCE}\"` and `output = \"{OUTPUT}\"` to it, and move \
                 the scripts to `{SOURCE}`"
            )),
        });
    }

    if output.join(MANIFEST).exists() {
        return Ok(InitPlan::Obstacle(format!(
            "`{}` is a mirror already; write an asl.toml whose `source` is the folder that it mirrors",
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
                    "there is both `{file}` and `{to}`; keep only the one that you edit"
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
