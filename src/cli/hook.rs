//! `asl hook`.

use std::path::PathBuf;

use super::args::Hook;
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::project::hook::{self, LIBRARIES, Plugin, Request};
use crate::project::{Change, WorkspaceError, apply_all, paths};

pub(super) fn run(args: &Hook) -> Outcome {
    let plugin = Plugin::find(&args.engine_dir)?;
    let libraries = libraries(args)?;
    let plan = hook::plan(&plugin, &Request { is_wanted: !args.remove, libraries: &libraries, force: args.force })?;
    if !plan.obstacles.is_empty() {
        plan.obstacles.iter().for_each(terminal::error);
        terminal::tell("Nothing was changed.\n");
        return Ok(Status::InputErrors);
    }
    if !args.remove && plan.platforms.is_empty() {
        return Err(WorkspaceError::new(
            "there is no C library beside this asl; run the one in the download, or name the library's folder with \
             --library",
        ));
    }
    if !args.dry_run {
        apply_all(&plan.changes)?;
        if args.remove {
            // It stays if it holds anything else.
            _ = std::fs::remove_dir(&plan.folder);
        }
    }
    terminal::print_bytes(plan.changes.iter().map(describe).collect::<String>().as_bytes())?;

    let (module, files) = (paths::shown(&plugin.module), counted(plan.changes.len(), "file"));
    let platforms = plan.platforms.join(" and ");
    terminal::tell(match (plan.changes.is_empty(), args.remove) {
        (true, true) => format!("`{module}` has no hooks.\n"),
        (true, false) => format!("`{module}` already has the hooks, for {platforms}.\n"),
        _ if args.dry_run => format!("{files} would change. Nothing was changed.\n"),
        (false, true) => format!("The hooks are out of `{module}`. Rebuild the editor.\n"),
        (false, false) => format!("`{module}` has the hooks, for {platforms}. Rebuild the editor.\n"),
    });
    Ok(Status::Success)
}

/// Those that are named, and then that of the download.
fn libraries(args: &Hook) -> Result<Vec<PathBuf>, WorkspaceError> {
    for folder in &args.library {
        if !LIBRARIES.iter().any(|(_, names)| names.iter().all(|name| folder.join(name).is_file())) {
            let wanted = LIBRARIES.map(|(_, names)| names.join(" with ")).join(" nor ");
            return Err(WorkspaceError::new(format!("`{}` has neither {wanted}", paths::shown(folder))));
        }
    }
    let own = std::env::current_exe().map(|program| paths::resolved(&program).with_file_name("lib"));
    Ok(args.library.iter().cloned().chain(own).collect())
}

fn describe(change: &Change) -> String {
    let verb = match change {
        Change::Create { .. } => "add",
        Change::Edit { .. } => "edit",
        Change::Remove { .. } => "remove",
        Change::Move { .. } => "move",
    };
    format!("{verb:<6} {}\n", paths::shown(change.file()))
}
