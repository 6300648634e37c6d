//! Tells Zed how to start `asl lsp`.

use zed_extension_api::{Command, Extension, LanguageServerId, Result, Worktree, register_extension};

struct Asl;

impl Extension for Asl {
    fn new() -> Self {
        Self
    }

    fn language_server_command(&mut self, _: &LanguageServerId, worktree: &Worktree) -> Result<Command> {
        let command = worktree.which("asl").ok_or("`asl` is not on the PATH")?;
        Ok(Command { command, args: vec!["lsp".into()], env: worktree.shell_env() })
    }
}

register_extension!(Asl);
