//! No file name, script, setting or argument sends an escape code to the terminal.

#[cfg(unix)]
use crate::sandbox::LAMBDA;
use crate::sandbox::{BROKEN, Run, Sandbox, finish};

/// Sets the title, rings the bell, and clears the screen twice.
const CODES: &str = "\x1b]0;title\x07\x1b[2J\u{9b}2J\x7f\rx";

#[track_caller]
fn assert_harmless(call: &str, run: &Run) {
    let printed = format!("{}{}", run.stdout, run.stderr).replace("\r\n", "\n");
    let mut pieces = printed.split("\x1b[");
    let mut without_colours = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|character: char| character.is_ascii_digit() || character == ';');
        without_colours += rest.strip_prefix('m').unwrap_or_else(|| panic!("{call}: {printed:?}"));
    }
    let is_code = |character: char| character.is_control() && !"\t\n".contains(character);
    assert!(!without_colours.contains(is_code), "{call}: {printed:?}");
    assert!(printed.contains("title"), "{call} did not print the text: {printed:?}");
}

fn run(sandbox: &Sandbox, call: &str) -> Run {
    let arguments = call.split(' ').map(|argument| argument.replace('%', CODES));
    finish(sandbox.command("--color always").args(arguments), "")
}

/// Windows allows no such names.
#[cfg(unix)]
#[test]
fn names_and_arguments() {
    let sandbox = Sandbox::with(&[("Game.uproject", "{}")]);
    let files = [("Script/%.as", BROKEN), ("Script/%Typo.as", "int A"), ("Script/%Gate.as", LAMBDA)];
    for (path, text) in files.into_iter().chain([("Out/%Gate.as", "// mine"), ("Out/%New.as", "// new")]) {
        sandbox.write(&path.replace('%', CODES), text);
    }
    let calls = [
        "check Script",
        "check Script --format short",
        "check Script --format json",
        "check Script --diff",
        "check %Missing.as",
        "check Script --root %",
        "parse Script",
        "parse Script --tree",
        "rewrite Script/%.as",
        "rewrite Script/%Gate.as --out Script/%Typo.as",
        "rewrite Script --out-dir Out",
        "rewrite Script --out-dir Out --format json",
        "highlight Script/%.as --html",
        "locate Script/%Gate.as:1",
        "locate %",
        "explain %",
        "api %",
        "hook %",
        "init %",
        "expand A.as %",
        "check --format %",
        "%",
        "init --move",
    ];
    for call in calls {
        assert_harmless(call, &run(&sandbox, call));
    }
    let found: serde_json::Value = serde_json::from_str(&run(&sandbox, "check --format json").stdout).unwrap();
    assert_eq!(found[0]["path"], format!("ScriptSource/{CODES}.as"));
}

#[test]
fn scripts_and_settings() {
    let sandbox = Sandbox::with(&[("A.as", &BROKEN.replace("G(Count);", &format!("/*{CODES}*/ G(Count);")))]);
    for call in ["check A.as", "rewrite A.as", "highlight A.as", "highlight A.as --html"] {
        assert_harmless(call, &run(&sandbox, call));
    }
    for settings in [CODES, r#"allow = ["\u001b]0;title\u0007"]"#, r#"source = "\u009btitle""#] {
        sandbox.write("asl.toml", settings);
        assert_harmless(settings, &run(&sandbox, "check"));
    }
}

/// `script` gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn results_are_exact_in_a_pipe_and_harmless_on_a_terminal() {
    let comment = format!("/*{CODES}*/");
    let sandbox = Sandbox::with(&[("A.as", &format!("{comment}{LAMBDA}")), ("B.as", &format!("{comment}{BROKEN}"))]);
    for call in ["rewrite A.as", "expand A.as", "check B.as --diff", "locate < A.as"] {
        let line = format!("'{}' {call}", env!("CARGO_BIN_EXE_asl"));
        let output = |program: &str, arguments: &[&str]| {
            let mut command = std::process::Command::new(program);
            let output = command.args(arguments).current_dir(sandbox.path("")).output().unwrap();
            let stdout = String::from_utf8(output.stdout.clone()).unwrap();
            Run { code: 0, bytes: output.stdout, stdout, stderr: String::new() }
        };
        assert!(output("sh", &["-c", &line]).stdout.contains(&comment), "{call}");
        assert_harmless(call, &output("script", &["-qc", &line, "/dev/null"]));
    }
}
