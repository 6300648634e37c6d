//! `asl api`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::args::Api;
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::project::api::{self, ApiDeclarations};
use crate::project::{Change, Workspace, WorkspaceError, apply_all, paths, save};

pub(super) fn run(args: &Api) -> Outcome {
    let file = match &args.out {
        Some(file) if paths::is_script_name(file) || paths::is_script_name(&paths::resolved(file)) => {
            return Err(WorkspaceError::new(
                "the engine would compile a file that ends in `.as`; pass --out a name that ends in `.predefined`",
            ));
        }
        Some(file) => paths::absolute(file).map_err(WorkspaceError::io("find", file))?,
        None => default_file()?,
    };
    if args.cache.as_ref().is_some_and(|cache| paths::is_same_file(cache, &file)) {
        let file = paths::shown(&file);
        terminal::error(format_args!("will not overwrite `{file}`, because it is the cache that is being read"));
        return Ok(Status::InputErrors);
    }
    let declarations = match &args.cache {
        Some(cache) => read_cache(cache)?,
        None => api::ask_editor(args.port)?,
    };
    let shown = paths::shown(&file);
    let old = save::read_old(&file)?;
    let new = api::file_text(&declarations);
    let reason_to_keep = old.as_deref().and_then(api::reason_to_keep);
    // Version control may have changed the line ends.
    let is_changed = old.as_ref().is_none_or(|old| String::from_utf8_lossy(old).replace('\r', "") != new);
    if !is_changed {
        mark_as_current(&file);
    } else if let Some(change) = Change::between(file, old, Some(new.into_bytes())) {
        if change.is_barred() {
            terminal::error(format_args!("`{shown}` is read-only; check it out first"));
            return Ok(Status::InputErrors);
        }
        if let Some(reason) = reason_to_keep
            && !args.force
        {
            terminal::error(format_args!(
                "`{shown}` {reason}; choose another file with --out, or pass --force to overwrite it"
            ));
            return Ok(Status::InputErrors);
        }
        apply_all(&[change])?;
    }
    if !args.quiet {
        let (types, members) =
            (counted(declarations.type_count(), "type"), counted(declarations.member_count(), "declaration"));
        let left_out = match declarations.left_out {
            0 => String::new(),
            count => format!("; {count} skipped because of invalid script syntax"),
        };
        let state = if is_changed { "written" } else { "unchanged" };
        terminal::tell(format_args!("`{shown}` {state}: {types} and {members}{left_out}.\n"));
    }
    Ok(Status::Success)
}

/// Diagnostics advise `asl api` while the file is older than the cache. A read-only file may keep its time.
fn mark_as_current(file: &Path) {
    if let Ok(file) = File::options().write(true).open(file) {
        _ = file.set_modified(SystemTime::now());
    }
}

fn read_cache(cache: &Path) -> Result<ApiDeclarations, WorkspaceError> {
    let bytes = std::fs::read(cache).map_err(WorkspaceError::io("read", cache))?;
    api::read_binds_cache(&bytes).ok_or_else(|| {
        WorkspaceError::new(format!(
            "`{}` is not a complete Binds.Cache of Unreal 5: it is truncated, from Unreal 4, or another kind of \
             file; cook the project again, or run `asl api` with no file to ask the editor",
            cache.display()
        ))
    })
}

/// The first file that the project here reads, or else a new one that it will.
fn default_file() -> Result<PathBuf, WorkspaceError> {
    let here = Workspace::find(Path::new("."), None)?;
    let workspace = match here.configured_source() {
        Some(source) => Workspace::find(&source, None)?,
        None => here,
    };
    workspace.scripts.predefined.file_to_write().ok_or_else(|| {
        WorkspaceError::new(
            "`declarations` in asl.toml is empty, so the project would not read the \
             file; add a file name to `declarations`",
        )
    })
}
