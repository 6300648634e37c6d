//! The `asl` command, run as a process.

mod locate;
mod lsp;
mod mirror;
mod safety;
mod sandbox;
mod scripts;
mod watch;
