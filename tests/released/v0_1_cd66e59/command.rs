//! Commands, flags and exit statuses.

use super::{SOUND, uncaptured, unused};
use crate::sandbox::Sandbox;

#[test]
fn help() {
    let sandbox = Sandbox::with(&[]);
    for command in ["explain", "api", "init", "hook"] {
        assert!(sandbox.run(0, &format!("{command} --help")).stdout.contains(&format!("asl {command}")));
    }
}

#[test]
fn out_writes_one_script_and_writes_it_again() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", SOUND)]);
    for source in [SOUND.to_owned(), SOUND.replace("int Total", "int Total = 7")] {
        sandbox.write("Script/Gate.as", source);
        assert_eq!(sandbox.run(0, "rewrite Script/Gate.as --out Built.as").stdout, "");
        assert_eq!(sandbox.read("Built.as"), sandbox.run(0, "rewrite Script/Gate.as").stdout);
    }
    let last_good = sandbox.read("Built.as");
    sandbox.write("Script/Gate.as", uncaptured());
    sandbox.run(1, "rewrite Script/Gate.as --out Built.as");
    assert_eq!(sandbox.read("Built.as"), last_good);
}

#[test]
fn out_replaces_a_script_with_lambdas_only_by_force() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", SOUND), ("Other.as", SOUND)]);
    sandbox.run(1, "rewrite Script/Gate.as --out Other.as");
    assert_eq!(sandbox.read("Other.as"), SOUND);
    sandbox.run(0, "rewrite Script/Gate.as --out Other.as --force");
    assert_eq!(sandbox.read("Other.as"), sandbox.run(0, "rewrite Script/Gate.as").stdout);
}

#[test]
fn diff_shows_a_fix_and_fix_applies_it() {
    let sandbox = Sandbox::with(&[("Gate.as", &uncaptured())]);
    let diff = sandbox.run(1, "check Gate.as --diff").stdout;
    assert!(diff.lines().any(|line| line.starts_with('+') && line.contains("[Weight]")), "{diff}");
    assert_eq!(sandbox.read("Gate.as"), uncaptured());
    sandbox.run(0, "check Gate.as --fix");
    assert_eq!(sandbox.read("Gate.as"), SOUND);
}

#[test]
fn deny_warnings() {
    let sandbox = Sandbox::with(&[("Sound/Gate.as", SOUND), ("Odd/Gate.as", &unused())]);
    sandbox.run(0, "check Sound --deny-warnings");
    sandbox.run(1, "check Odd --deny-warnings");
}

#[test]
fn wildcards_need_no_shell() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", &uncaptured())]);
    for pattern in ["Script/*.as", "Script/Gat?.as"] {
        assert!(sandbox.run(1, &format!("check {pattern}")).stdout.contains("ASL003"));
    }
}

#[test]
fn init_moves_scripts_only_when_asked() {
    let sandbox = Sandbox::with(&[("Game.uproject", "{}"), ("Script/Gate.as", SOUND)]);
    sandbox.run(1, "init");
    assert_eq!(sandbox.read("Script/Gate.as"), SOUND);
    sandbox.run(0, "init --move");
    assert_eq!(sandbox.read("ScriptSource/Gate.as"), SOUND);
    assert!(sandbox.read("Script/Gate.as").contains("AddUFunction"));
    sandbox.run(0, "rewrite");
}

#[test]
fn init_takes_the_folder_of_a_plugin() {
    let sandbox = Sandbox::with(&[("Doors/Doors.uplugin", "{}"), ("Doors/ScriptSource/Gate.as", SOUND)]);
    sandbox.run(0, "init Doors");
    assert!(sandbox.path("Doors/asl.toml").is_file() && sandbox.path("Doors/Script/Gate.as").is_file());
}
