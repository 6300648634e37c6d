//! Writes the copy of a game that the benchmarks measure, in which bound methods have become lambdas.
//!
//! `cargo run --release --example lambdify GAME COPY`

#[path = "../benches/support/folders.rs"]
mod folders;
#[path = "../benches/support/lambdify.rs"]
mod lambdify;

use std::path::PathBuf;
use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [game, copy] = &arguments[..] else {
        eprintln!("usage: lambdify GAME COPY");
        return ExitCode::from(2);
    };
    if copy.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        eprintln!("`{}` is not empty; name a new folder", copy.display());
        return ExitCode::from(2);
    }
    let tally = lambdify::copy(game, copy);
    println!("{} lambdas in {} files", tally.lambdas, tally.changed_files);
    ExitCode::SUCCESS
}
