//! Running other programs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::native::text_of;

pub const WARNINGS: [&str; 4] = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"];

/// Returns the standard output of a command that must succeed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} ended with {}\n{}", output.status, text_of(&output));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

pub fn c_compiler() -> Command {
    Command::new(std::env::var_os("CC").unwrap_or_else(|| "cc".into()))
}

/// Fails on a bad access or a leak. What the library keeps for the life of the process is no leak.
pub fn valgrind(program: &Path) -> Command {
    let mut command = Command::new("valgrind");
    command.args(["--quiet", "--error-exitcode=99", "--leak-check=full"]);
    command.args(["--show-leak-kinds=definite,indirect", "--errors-for-leak-kinds=definite,indirect"]).arg(program);
    command
}

/// Runs a program that uses check.h in an empty folder, and returns its output.
pub fn run_checks(command: &mut Command) -> String {
    let folder = tempfile::tempdir().unwrap();
    let output = run(command.current_dir(folder.path()));
    let count = output.lines().last().and_then(|line| line.strip_suffix(" checks passed"));
    assert!(count.is_some_and(|count| count != "0"), "{output}");
    output
}

/// A folder that lasts from run to run, and a lock that keeps other runs out of it.
pub fn cache(name: &str) -> (PathBuf, File) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let lock = File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();
    (folder, lock)
}

pub fn shown(path: impl AsRef<Path>) -> String {
    path.as_ref().display().to_string()
}
