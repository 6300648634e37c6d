//! `asl init`.

use super::args::{Init, Rewrite};
use super::mirror;
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::project::init::{self, OUTPUT, Plan, SOURCE};
use crate::project::{Change, WorkspaceError, apply_all, paths};

pub(super) fn run(args: &Init) -> Outcome {
    let project = paths::absolute(&args.project_dir).map_err(WorkspaceError::io("find", &args.project_dir))?;
    let changes = match init::plan(&project)? {
        Plan::IsSetUp => {
            terminal::tell("This project is set up already. `asl rewrite --watch` mirrors each save.\n");
            return Ok(Status::Success);
        }
        Plan::Obstacle(obstacle) => return Ok(refuse(&obstacle)),
        Plan::Changes(changes) => changes,
    };
    let moves = changes.iter().filter(|change| matches!(change, Change::Move { .. })).count();
    let files = counted(moves, "file");
    if moves > 0 && !args.r#move {
        return Ok(refuse(&format!(
            "{files} must move from `{OUTPUT}` to `{SOURCE}`; pass --move, or move them with your version control and \
             run this again"
        )));
    }
    apply_all(&changes)?;
    let source = project.join(SOURCE);
    std::fs::create_dir_all(&source).map_err(WorkspaceError::io("create", &source))?;
    if moves > 0 {
        terminal::tell(format_args!("Moved {files} to `{SOURCE}`.\n"));
    }
    // The engine would find no scripts until the first run.
    let status = mirror::run(&Rewrite { path: Some(paths::shown(&source).into()), ..Rewrite::default() })?;
    terminal::tell(format_args!(
        "Wrote asl.toml. From now on:\n  \
         - edit the scripts in `{SOURCE}`, and leave `{OUTPUT}` out of version control;\n  \
         - run `asl rewrite --watch` beside the editor, and `asl rewrite` before each cook.\n"
    ));
    Ok(status)
}

fn refuse(reason: &str) -> Status {
    terminal::error(reason);
    terminal::tell("Nothing was changed.\n");
    Status::InputErrors
}
