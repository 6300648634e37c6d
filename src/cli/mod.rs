//! The `asl` command. This module is public only for `main.rs`, and is no part of the API.
//!
//! Results go to standard output, and everything else to standard error.

mod args;
mod check;
mod highlight;
mod inputs;
mod locate;
mod mirror;
mod parse;
mod report;
mod rewrite;
mod terminal;
mod watch;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::args::{Cli, Command};
use crate::project::WorkspaceError;

/// From best to worst. Each is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    InputErrors = 1,
    Failure = 2,
}

type Outcome = Result<Status, WorkspaceError>;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    terminal::set_colors(cli.color);
    let outcome = match cli.command {
        Command::Rewrite(args) => rewrite::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Expand(args) => rewrite::expand(&args),
        Command::Parse(args) => parse::run(&args),
        Command::Highlight(args) => highlight::run(&args, cli.color),
        Command::Locate(args) => locate::run(&args),
        Command::Lsp(args) => {
            match crate::lsp::serve(io::BufReader::new(io::stdin()), io::stdout().lock(), args.target.map(Into::into)) {
                // The protocol asks for 1 when the client leaves without a shutdown.
                Ok(was_shut_down) => Ok(if was_shut_down { Status::Success } else { Status::InputErrors }),
                Err(error) => unless_pipe_closed(Err(error)).map(|()| Status::Success),
            }
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "asl", &mut script);
            terminal::print_bytes(&script).map(|()| Status::Success)
        }
    };
    ExitCode::from(outcome.unwrap_or_else(|error| {
        terminal::error(error);
        Status::Failure
    }) as u8)
}

/// A reader that has seen enough, as `head` has, is no failure.
fn unless_pipe_closed(result: io::Result<()>) -> Result<(), WorkspaceError> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(WorkspaceError::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
