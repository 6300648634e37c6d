//! Real headless Neovim, set up as docs/editors.md says. The checks are the scripts in `neovim/`.

use std::fs;
use std::process::Command;

use crate::home::{Home, SCRIPT, repository, run};

const DOOR: &str = include_str!("Door.as");

/// Opens the home's script, and then runs a check.
fn neovim(home: &Home, check: &str, more_config: &str) -> Command {
    let plugin = repository("editors/neovim");
    home.write("init.lua", format!("vim.opt.runtimepath:prepend([[{}]])\n{more_config}", plugin.display()));
    let checks = repository("tests/editors/neovim");
    let mut command = home.command("nvim");
    command.env("LUA_PATH", checks.join("?.lua;;"));
    command.args(["--headless", "-u", "init.lua", SCRIPT, "-l"]).arg(checks.join(check));
    command
}

#[test]
fn highlights_and_folds_work_with_no_server() {
    let home = Home::new(DOOR);
    run(&mut neovim(&home, "syntax.lua", ""));
    // The second time, the parser comes from the cache.
    run(neovim(&home, "syntax.lua", "").env("CC", "false"));
}

#[test]
fn indents_are_restored_and_follow_typing() {
    run(&mut neovim(&Home::new(include_str!("Indented.as")), "indents.lua", ""));
}

#[test]
fn a_failed_build_is_reported_and_the_file_still_opens() {
    run(neovim(&Home::new(DOOR), "no_parser.lua", "").env("CC", "false"));
}

#[test]
fn the_server_fixes_a_missing_capture_and_colours_its_uses() {
    let home = Home::new(&DOOR.replace("([Count]", "([]"));
    run(&mut neovim(&home, "server.lua", "vim.lsp.enable('asl')"));
    assert_eq!(fs::read_to_string(home.path(SCRIPT)).unwrap(), DOOR);
}
