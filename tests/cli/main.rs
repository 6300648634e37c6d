//! The `asl` command, run as a process.

mod mirror;
mod safety;
mod sandbox;
mod scripts;
mod watch;
