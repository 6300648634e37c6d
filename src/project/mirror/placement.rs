//! Which folders may be the output of which.

use std::path::{Path, PathBuf};

use crate::project::config::Config;
use crate::project::{WorkspaceError, outputs, paths};

/// Refuses an output folder that would put generated code in the place of sources. `--force` does not override this.
pub(super) fn check_holds_no_sources(source: &Path, folder: &Path, config: &Config) -> Result<(), WorkspaceError> {
    let real_source = paths::resolved(source);
    let real_folder = paths::resolved(folder);
    let shown = paths::shown(folder);
    if overlap(&real_source, &real_folder) || folder.starts_with(source) {
        return Err(WorkspaceError::new(format!(
            "the output folder `{shown}` overlaps the source folder `{}`; choose an \
             output folder next to the source folder",
            paths::shown(source)
        )));
    }

    let config_of_folder = Config::nearest(&real_folder)?;
    for configured in [&config.source, &config_of_folder.source].into_iter().flatten() {
        let real = paths::resolved(configured);
        // One part of the sources may be mirrored to a new folder among them, as with `source = "."`.
        let is_spare = real_source.starts_with(&real) && (is_empty(folder) || mirrored_by(folder).is_some());
        if overlap(&real, &real_folder) && !is_spare {
            return Err(WorkspaceError::new(format!(
                "the output folder `{shown}` overlaps `{}`, which is the `source` in asl.toml; choose another output \
                 folder",
                paths::shown(configured)
            )));
        }
    }

    // Where each folder has a manifest that names the other, asl.toml says which is the source.
    let is_configured = config.source.as_ref().is_some_and(|configured| paths::resolved(configured) == real_source);
    if is_configured && mirrored_by(folder) == Some(real_source.clone()) {
        return Ok(());
    }
    for mirror in real_source.ancestors() {
        if let Some(origin) = mirrored_by(mirror)
            && overlap(&origin, &real_folder)
        {
            let (mirror, origin) = (paths::shown(mirror), paths::shown(&origin));
            return Err(WorkspaceError::new(format!(
                "`{mirror}` is generated from the sources in `{origin}`, so mirroring it to `{shown}` would overwrite \
                 them; swap the two folders"
            )));
        }
    }
    Ok(())
}

/// Mirroring another source into a folder removes every output of the first.
pub(super) fn check_mirrors_no_other(source: &Path, folder: &Path) -> Result<(), WorkspaceError> {
    match mirrored_by(folder) {
        Some(earlier) if earlier != paths::resolved(source) => {
            let (earlier, folder) = (paths::shown(&earlier), paths::shown(folder));
            Err(WorkspaceError::new(format!(
                "`{folder}` is the mirror of `{earlier}`; choose another output folder, or pass --force to replace it"
            )))
        }
        _ => Ok(()),
    }
}

/// The real place of the source folder that the manifest in `folder` names, if that folder still exists.
fn mirrored_by(folder: &Path) -> Option<PathBuf> {
    outputs::mirrored_by(folder).map(|source| paths::resolved(&source))
}

fn overlap(one: &Path, other: &Path) -> bool {
    one.starts_with(other) || other.starts_with(one)
}

fn is_empty(folder: &Path) -> bool {
    folder.read_dir().into_iter().flatten().next().is_none()
}
