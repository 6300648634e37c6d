//! `asl hook`.

use std::path::PathBuf;

use super::args::Hook;
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::project::hook::{self, HookPlan, LIBRARIES, Plugin, Request};
use crate::project::{Change, WorkspaceError, apply_all, paths};

const NO_LIBRARY: &str =
    "the hook needs the C library. Build the library in a clone of asl, and pass its folder with --library:
  on Windows, into target/release: cargo rustc --release --lib --no-default-features --features capi --crate-type cdylib
  on Linux, into target/c:         bindings/c/build.sh target/c";

pub(super) fn run(args: &Hook) -> Outcome {
    let plugin = Plugin::find(&args.engine_dir)?;
    let libraries = libraries(args)?;
    let request = Request {
        is_wanted: !args.remove,
        is_collector_only: args.collector_only,
        libraries: &libraries,
        force: args.force,
    };
    let plan = hook::plan(&plugin, &request)?;
    if !plan.obstacles.is_empty() {
        plan.obstacles.iter().for_each(terminal::error);
        terminal::tell("Nothing was changed.\n");
        return Ok(Status::InputErrors);
    }
    if !args.remove && !args.collector_only && plan.platforms.is_empty() {
        return Err(WorkspaceError::new(NO_LIBRARY));
    }
    if !args.dry_run {
        apply_all(&plan.changes)?;
        if args.remove {
            // It stays if it holds anything else.
            _ = std::fs::remove_dir(&plan.folder);
        }
    }
    terminal::print_bytes(plan.changes.iter().map(describe).collect::<String>().as_bytes())?;
    for warning in &plan.warnings {
        terminal::tell(format_args!("warning: {warning}\n"));
    }
    terminal::tell(summary(args, &plugin, &plan));
    Ok(Status::Success)
}

fn summary(args: &Hook, plugin: &Plugin, plan: &HookPlan) -> String {
    let module = paths::shown(&plugin.module);
    let platforms = plan.platforms.join(" and ");
    let mut lines = Vec::new();
    if args.dry_run && !plan.changes.is_empty() {
        return format!("{} would change. Nothing was changed.\n", counted(plan.changes.len(), "file"));
    }
    if !args.collector_only {
        lines.push(match args.remove {
            true => format!("`{module}` has no hooks."),
            false => format!("`{module}` has the hooks, for {platforms}."),
        });
    }
    if plan.needs_collector_fix && args.remove {
        lines.push(format!(
            "Without the collector fix, this plugin frees closures that are still in use. If you still use lambdas, \
             run `asl hook \"{}\" --collector-only`.",
            args.engine_dir.display()
        ));
    } else if plan.needs_collector_fix {
        lines.push(format!("`{module}` has the collector fix, which keeps closures alive."));
    } else if args.collector_only {
        lines.push(format!("`{module}` does not need the collector fix."));
    }
    lines.push(if plan.changes.is_empty() { "Nothing was changed.\n" } else { "Rebuild the editor.\n" }.to_owned());
    lines.join("\n")
}

/// Those that are named, and then `lib` beside this program, where `scripts/dist` puts the library.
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
