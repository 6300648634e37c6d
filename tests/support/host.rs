//! Running scripts on the host that stands in for Unreal.

use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use super::native::{build_folder, repository};

pub static OWN_HOST: LazyLock<PathBuf> =
    LazyLock::new(|| build_folder("host", "tests/vm/host", &[repository("tests/vm/locals.h")], &["-langelscript"]));

/// `ASL_VM_HOST` names another program with the same command line, such as one built on a team's own engine.
pub fn host() -> PathBuf {
    std::env::var_os("ASL_VM_HOST").map_or_else(|| OWN_HOST.clone(), PathBuf::from)
}

pub fn command(host: &PathBuf) -> Command {
    let mut command = Command::new(host);
    command.arg("--prelude").arg(repository("tests/vm/host/prelude.as"));
    command
}

/// Runs every `Test_*` function of one program. Each flag is `NAME=0` or `NAME=1`.
pub fn run(host: &PathBuf, scripts: &[PathBuf], flags: &[&str]) -> Output {
    command(host).args(flags.iter().flat_map(|flag| ["--flag", flag])).args(scripts).output().unwrap()
}
