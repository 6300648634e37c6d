//! Running scripts on unmodified AngelScript.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use crate::native::build_folder;

static HOST: LazyLock<PathBuf> =
    LazyLock::new(|| build_folder("plain", "tests/vm/plain/host", &[], &["-langelscript-addon", "-langelscript"]));

/// Builds each script as a module, with `words` defined for `#if`, and runs its `test_*` functions.
pub fn run(scripts: &[&Path], words: &[&str]) -> Output {
    Command::new(&*HOST).args(words.iter().flat_map(|word| ["--define", word])).args(scripts).output().unwrap()
}
