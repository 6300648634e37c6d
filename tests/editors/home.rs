//! A new user's home, with one project in it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

/// The script that the editors open, relative to the home.
pub const SCRIPT: &str = "Game/Script/Door.as";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Home(TempDir);

impl Home {
    pub fn new(script: &str) -> Self {
        // Outside the repository, whose `.git` would mark a root.
        let home = Self(tempfile::tempdir().unwrap());
        home.write(SCRIPT, script);
        home
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// A program that sees no settings but this home's, and finds the `asl` under test.
    pub fn command(&self, program: &str) -> Command {
        let asl = Path::new(env!("CARGO_BIN_EXE_asl")).parent().unwrap();
        let mut folders = vec![asl.to_owned(), repository("target/editors/bin")];
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        assert!(
            folders.iter().any(|folder| folder.join(program).is_file()),
            "there is no `{program}`; scripts/test installs it"
        );
        let mut command = Command::new(program);
        command.env_clear().env("PATH", env::join_paths(folders).unwrap());
        command.env("HOME", self.0.path()).env("LANG", "C.UTF-8").current_dir(self.0.path()).stdin(Stdio::null());
        command
    }
}

/// Runs a command that must succeed, and gives its output.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}\n{stderr}", output.status);
    stdout.into_owned()
}
