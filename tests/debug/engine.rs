//! The stand-in for the engine, which server/main.cpp describes.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::native::{build_folder, repository};
use crate::process::Process;

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    // The tests of the line hook use the same object file.
    let host = build_folder("host-object", "tests/vm/host", &[], &["-O0", "-r", "-nostdlib"]);
    let arguments = ["-O0", host.to_str().unwrap(), "-Wl,--wrap=main", "-langelscript"];
    build_folder("debug-server", "tests/debug/server", &[], &arguments)
});

pub const FRAMINGS: [&str; 2] = ["hazelight", "port"];

pub struct Engine {
    process: Process,
    pub port: u16,
    scripts: PathBuf,
    framing: &'static str,
}

impl Engine {
    /// It has loaded the scripts and holds a port, but refuses clients until `listen`.
    pub fn load(scripts: &Path, framing: &'static str) -> Self {
        Self::load_at(0, scripts, framing)
    }

    fn load_at(port: u16, scripts: &Path, framing: &'static str) -> Self {
        let mut command = Command::new(&*PROGRAM);
        command.arg("--prelude").arg(repository("tests/vm/host/prelude.as")).arg("--scripts").arg(scripts);
        let process = Process::start(command.args(["--framing", framing, "--port", &port.to_string()]));
        let port = process.line_after("port ").parse().unwrap();
        Self { process, port, scripts: scripts.to_owned(), framing }
    }

    pub fn listen(&mut self) {
        assert_eq!(self.perform("listen"), "ok");
    }

    /// Kills it, and starts another on the same port.
    pub fn restart(&mut self) {
        *self = Self::load_at(self.port, &self.scripts, self.framing);
        self.listen();
    }

    /// Gives `ok`, `failed` or `refused`.
    pub fn reload(&mut self) -> String {
        self.perform("reload")
    }

    /// Calls a function, and does not wait for it to end.
    pub fn run(&mut self, function: &str) {
        self.process.tell(&format!("run {function}"));
    }

    /// Waits for the end of the oldest `run`, in which nothing may have failed.
    pub fn finish(&self) {
        assert_eq!(self.process.line_after("done "), "ok");
    }

    fn perform(&mut self, command: &str) -> String {
        self.process.tell(command);
        self.process.line_after("done ")
    }
}
