//! A folder to run the command in.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const LAMBDA: &str = "class AGate : AActor\n{\n\tvoid Watch(int Weight)\n\t{\n\t\tOnPushed.AddLambda([Weight]() {\n\t\t\tOpen(Weight);\n\t\t});\n\t\tLog(\"watching\");\n\t}\n}\n";
pub const BROKEN: &str = "void F(int Count)\n{\n\tE.AddLambda([]() { G(Count); });\n}\n";

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    /// Nothing, if there is no such file.
    pub fn read(&self, path: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(path)).unwrap_or_default()).into_owned()
    }

    pub fn set_read_only(&self, path: &str, is_read_only: bool) {
        let mut permissions = fs::metadata(self.path(path)).unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(self.path(path), permissions).unwrap();
    }

    /// Every file below a folder, but for the manifest and the lock.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn add(folder: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let name = format!("{prefix}{}", entry.file_name().to_str().unwrap());
                if entry.path().is_dir() {
                    add(&entry.path(), &format!("{name}/"), files);
                } else if name != ".asl-manifest" && name != ".asl-lock" {
                    files.extend(fs::read(entry.path()).map(|bytes| (name, bytes)));
                }
            }
        }
        let mut files = BTreeMap::new();
        add(&self.path(folder), "", &mut files);
        files
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        self.tree(folder).into_keys().collect()
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_asl"));
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace())
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs the command and checks its exit status.
    #[track_caller]
    pub fn run(&self, code: i32, arguments: &str) -> Run {
        self.pipe(code, arguments, "")
    }

    #[track_caller]
    pub fn pipe(&self, code: i32, arguments: &str, input: &str) -> Run {
        let run = finish(&mut self.command(arguments), input);
        assert_eq!(run.code, code, "asl {arguments}\n{}{}", run.stdout, run.stderr);
        run
    }
}

pub fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that takes no input may have ended by now.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        code: output.status.code().unwrap_or(-1),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
        bytes: output.stdout,
    }
}
