//! A project of one script, set up by `asl init`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::native::text_of;
use crate::process::{PATIENCE, Process};

/// The two commands that run the proxy.
#[derive(Clone, Copy, Debug)]
pub enum Host {
    Watcher,
    Alone,
}

pub struct Proxy {
    pub port: u16,
    _process: Process,
}

pub struct Game {
    folder: TempDir,
}

impl Game {
    pub fn new(script: &str) -> Self {
        let game = Self { folder: tempfile::tempdir().unwrap() };
        fs::write(game.path("Game.uproject"), "{}").unwrap();
        fs::create_dir_all(game.path("Script/Doors")).unwrap();
        fs::write(game.path("Script/Doors/Gate.as"), script).unwrap();
        game.run(&["init", "--move"]);
        game.run(&["rewrite"]);
        game
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().canonicalize().unwrap().join(path)
    }

    /// The folder that the engine loads.
    pub fn mirror(&self) -> PathBuf {
        self.path("Script")
    }

    /// The file that the user edits.
    pub fn source(&self) -> String {
        self.path("ScriptSource/Doors/Gate.as").to_str().unwrap().to_owned()
    }

    /// The one line of the source that has this text.
    pub fn line(&self, text: &str) -> i32 {
        let source = fs::read_to_string(self.source()).unwrap();
        assert_eq!(source.matches(text).count(), 1, "{text}");
        source.lines().zip(1..).find(|(line, _)| line.contains(text)).unwrap().1
    }

    pub fn proxy(&self, host: Host, engine_port: u16) -> Proxy {
        let mut command = match host {
            Host::Watcher => self.asl(&["rewrite", "--watch", "--quiet", "--debug"]),
            Host::Alone => self.asl(&["debug"]),
        };
        let process = Process::start(command.args(["--port", "0", "--engine-port", &engine_port.to_string()]));
        Proxy { port: process.line_after("listening on 127.0.0.1:").parse().unwrap(), _process: process }
    }

    /// Saves an edit, and returns once the mirror has it.
    pub fn edit(&self, host: Host, old: &str, new: &str) {
        let read_output = || fs::read(self.path("Script/Doors/Gate.as")).unwrap();
        let output = read_output();
        let source = fs::read_to_string(self.source()).unwrap();
        assert_eq!(source.matches(old).count(), 1, "{old}");
        // In one step, so that the first change of the output is this edit.
        fs::write(self.path("saved"), source.replace(old, new)).unwrap();
        fs::rename(self.path("saved"), self.source()).unwrap();
        if let Host::Alone = host {
            self.run(&["rewrite"]);
        }
        let start = Instant::now();
        while read_output() == output {
            assert!(start.elapsed() < PATIENCE, "the edit was not mirrored");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn asl(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_asl"));
        command.current_dir(self.path("")).args(arguments);
        command
    }

    fn run(&self, arguments: &[&str]) {
        let output = self.asl(arguments).output().unwrap();
        assert!(output.status.success(), "{}", text_of(&output));
    }
}
