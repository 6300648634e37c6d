//! Running scripts on unmodified AngelScript.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use super::native::{build_folder, repository};

static HOST: LazyLock<PathBuf> = LazyLock::new(|| {
    build_folder(
        "plain",
        "tests/vm/plain/host",
        &[repository("tests/vm/locals.h")],
        &["-langelscript-addon", "-langelscript"],
    )
});

pub fn command() -> Command {
    Command::new(&*HOST)
}

/// Builds each script as a module, with `words` defined for `#if`, and runs its `test_*` functions.
pub fn run(scripts: &[&Path], words: &[&str]) -> Output {
    command().args(words.iter().flat_map(|word| ["--define", word])).args(scripts).output().unwrap()
}
