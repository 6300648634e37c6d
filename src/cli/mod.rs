//! The `asl` command. This module is public only for `main.rs`, and is no part of the API.
//!
//! Results go to standard output, and everything else to standard error.

mod allocator;
mod api;
mod args;
mod check;
mod convert;
mod debug;
mod destination;
mod diff;
mod eject;
mod events;
mod explain;
mod fix;
mod highlight;
mod hook;
mod init;
mod inputs;
mod list;
mod locate;
mod mirror;
mod parse;
mod report;
mod rewrite;
mod status;
mod terminal;
mod watch;
mod wildcards;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use self::allocator::share_allocator;
use self::args::{Cli, Command};
use self::status::Status;
use crate::project::printable;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| without_escape_codes(error).exit());
    terminal::set_colors(cli.color);
    let outcome = match cli.command {
        Command::Rewrite(args) => rewrite::run(&args),
        Command::Check(args) => check::run(&args),
        Command::List(args) => list::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Explain { code } => explain::run(&code),
        Command::Expand(args) => rewrite::expand(&args),
        Command::Eject(args) => eject::run(&args),
        Command::Parse(args) => parse::run(&args),
        Command::Highlight(args) => highlight::run(&args, cli.color),
        Command::Locate(args) => locate::run(&args),
        Command::Debug(ports) => debug::run(&ports),
        Command::Api(args) => api::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Hook(args) => hook::run(&args),
        Command::Lsp(args) => {
            match crate::lsp::serve(io::BufReader::new(io::stdin()), io::stdout().lock(), args.target.map(Into::into)) {
                // The protocol asks for 1 when the client leaves without a shutdown.
                Ok(was_shut_down) => Ok(if was_shut_down { Status::Success } else { Status::InputErrors }),
                Err(error) => terminal::unless_pipe_closed(Err(error)).map(|()| Status::Success),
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

/// The error quotes an argument, which may be a file's name. Parsing printable arguments gives the same error, safely.
fn without_escape_codes(error: clap::Error) -> clap::Error {
    let arguments = std::env::args_os().map(|argument| printable::name(&argument.to_string_lossy()));
    Cli::try_parse_from(arguments).err().unwrap_or(error)
}
