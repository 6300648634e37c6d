//! `asl init`.

use std::path::Path;

use super::args::{Api, Format, Init, Rewrite};
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use super::{api, mirror};
use crate::project::api::DEFAULT_PORT;
use crate::project::init::{self, InitPlan, OUTPUT, SOURCE};
use crate::project::mirror::{Mirror, Settings};
use crate::project::{Change, Workspace, WorkspaceError, apply_all, hook, paths};

pub(super) fn run(args: &Init) -> Outcome {
    let project = paths::unreal_folder(&args.project_dir).map_err(WorkspaceError::io("find", &args.project_dir))?;
    let mut changes = match init::plan(&project)? {
        InitPlan::IsSetUp { source, output } => {
            terminal::tell(
                "This project already has an asl.toml. Run `asl rewrite --watch` to \
                 mirror each script when you save it.\n",
            );
            learn_engine(&source)?;
            mention_strangers(&source, &output)?;
            mention_plugins(&project);
            warn_of_collector_fault(&project)?;
            return Ok(Status::Success);
        }
        InitPlan::Obstacle(obstacle) => return Ok(refuse(&obstacle)),
        InitPlan::Changes(changes) => changes,
    };
    let moves = changes.iter().filter(|change| matches!(change, Change::Move { .. })).count();
    let files = counted(moves, "file");
    if moves > 0 && !args.r#move {
        return Ok(refuse(&format!(
            "{files} must move from `{OUTPUT}` to `{SOURCE}`; pass --move, or move them with \
             your version control and run `asl init` again"
        )));
    }
    let settings = init::editor_settings(&project, args.r#move)?;
    let has_settings = !settings.is_empty();
    changes.extend(settings);
    let ignore_rule = init::ignore_rule(&project)?;
    let is_rule_barred = ignore_rule.as_ref().is_some_and(Change::is_barred);
    changes.extend(ignore_rule.filter(|_| !is_rule_barred));
    apply_all(&changes)?;
    let source = project.join(SOURCE);
    std::fs::create_dir_all(&source).map_err(WorkspaceError::io("create", &source))?;
    if moves > 0 {
        terminal::tell(format_args!("Moved {files} to `{SOURCE}`.\n"));
    }
    if has_settings {
        terminal::tell(format_args!("Your editor's settings are now in `{SOURCE}`.\n"));
    }
    learn_engine(&source)?;
    // The engine would find no scripts until the first run.
    let status = mirror::run(&Rewrite { path: Some(paths::from_working_folder(&source)), ..Rewrite::default() })?;
    terminal::tell(format_args!(
        "Wrote asl.toml. From now on:\n  \
         - edit the scripts in `{SOURCE}`, and open that folder in your editor;\n  \
         - run `asl rewrite --watch` while you work, and `asl rewrite` before each cook.\n"
    ));
    explain_version_control(is_rule_barred, moves > 0);
    mention_plugins(&project);
    warn_of_collector_fault(&project)?;
    Ok(status)
}

fn explain_version_control(is_rule_barred: bool, has_moved_scripts: bool) {
    let mut git = if is_rule_barred {
        format!("`.gitignore` is read-only; add `/{OUTPUT}/` to it")
    } else {
        "`.gitignore` has the rule".to_owned()
    };
    if has_moved_scripts {
        git += &format!(". Run `git rm -r --cached {OUTPUT}`, since Git still tracks the old scripts");
    }
    terminal::tell(format_args!(
        "Leave `{OUTPUT}` out of version control:\n  \
         - Git: {git}.\n  \
         - Perforce: add the line `/{OUTPUT}/` to the `P4IGNORE` file beside asl.toml.\n"
    ));
}

/// Runs `asl api` on the project's `Binds.Cache`. Declarations that are there already stay, as they may say more.
fn learn_engine(source: &Path) -> Result<(), WorkspaceError> {
    let scripts = Workspace::find(source, None)?.scripts;
    let new_file = scripts.predefined.file_to_write().filter(|file| !file.exists());
    let (Some(cache), Some(file)) = (scripts.binds_cache(), new_file) else { return Ok(()) };
    let cache = paths::from_working_folder(&cache);
    let args = Api { cache: Some(cache), port: DEFAULT_PORT, out: Some(file), force: false, quiet: false };
    // The built-in declarations are enough to start with.
    if let Err(error) = api::run(&args) {
        terminal::tell(format_args!("warning: {error}.\n"));
    }
    Ok(())
}

/// Names the scripts that are only in the output folder.
fn mention_strangers(source: &Path, output: &Path) -> Result<(), WorkspaceError> {
    let settings = Settings { force: false, writes_source_maps: false };
    let mut mirror = Mirror::new(Workspace::find(source, None)?, source, output, settings)?;
    mirror.read_manifest()?;
    mirror::report_remarks(Format::Human, &mirror.strangers());
    Ok(())
}

/// Each is a script root of its own.
fn mention_plugins(project: &Path) {
    for plugin in paths::plugins_with_scripts(project).iter().filter(|plugin| !plugin.join("asl.toml").is_file()) {
        let plugin = paths::shown(plugin);
        terminal::tell(format_args!("For lambdas in the scripts of `{plugin}`, run `asl init` there too.\n"));
    }
}

fn warn_of_collector_fault(project: &Path) -> Result<(), WorkspaceError> {
    for plugin in hook::unfixed_plugins(project)? {
        let plugin = paths::shown(&plugin);
        terminal::tell(format_args!(
            "warning: a fault in `{plugin}` makes the garbage collector free closures that are still in use. To fix \
             it, run `asl hook \"{plugin}\" --collector-only`, and rebuild the editor.\n"
        ));
    }
    Ok(())
}

fn refuse(reason: &str) -> Status {
    terminal::error(reason);
    terminal::tell("Nothing was changed.\n");
    Status::InputErrors
}
