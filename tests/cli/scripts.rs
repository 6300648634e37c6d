//! The commands that work on single scripts.

use asl::{Options, Project};
use serde_json::{Value, json};

use crate::sandbox::{BROKEN, LAMBDA, Sandbox, finish};

fn by_library(path: &str) -> Vec<u8> {
    asl::rewrite(path, LAMBDA.as_bytes(), &Options::default(), &Project::default()).output().unwrap().to_vec()
}

#[test]
fn every_route_gives_the_same_bytes() {
    let sandbox = Sandbox::with(&[("Game/Script/Doors/Gate.as", LAMBDA)]);
    let expected = by_library("Doors/Gate.as");
    let run = sandbox.run(0, "rewrite Game/Script/Doors/../Doors/Gate.as");
    assert_eq!((&run.bytes, run.stderr.as_str()), (&expected, ""));
    assert_eq!(sandbox.pipe(0, "rewrite - --stdin-path Game/Script/Doors/Gate.as", LAMBDA).bytes, expected);
    assert_eq!(sandbox.pipe(0, "rewrite - --root Game/Script --stdin-path Doors/Gate.as", LAMBDA).bytes, expected);
    sandbox.run(0, "rewrite Game/Script/Doors --out-dir Out");
    assert_eq!(sandbox.tree("Out")["Gate.as"], expected);
    assert_eq!(sandbox.pipe(0, "rewrite -", LAMBDA).bytes, by_library("stdin.as"));
}

#[test]
fn the_script_root_is_found_in_order() {
    let sandbox = Sandbox::with(&[("Game/Script/Doors/Gate.as", LAMBDA), ("Loose/Doors/Gate.as", LAMBDA)]);
    assert_eq!(sandbox.run(0, "rewrite Loose/Doors/Gate.as").bytes, by_library("Gate.as"));
    sandbox.write("asl.toml", "source = 'Game'");
    assert_eq!(sandbox.run(0, "rewrite Game/Script/Doors/Gate.as").bytes, by_library("Script/Doors/Gate.as"));
    assert_eq!(
        sandbox.run(0, "rewrite Game/Script/Doors/Gate.as --root Game/Script/Doors").bytes,
        by_library("Gate.as")
    );
    assert!(sandbox.run(2, "rewrite Loose/Doors/Gate.as --root Game").stderr.contains("is not under the script root"));
}

#[test]
fn an_error_has_an_excerpt_and_there_is_no_output() {
    let sandbox =
        Sandbox::with(&[("Broken.as", BROKEN), ("Open.as", "void F()\n{\n\tE.AddLambda([]() {\n\t\tG();\n}\n")]);
    let runs = [sandbox.run(1, "rewrite Broken.as"), sandbox.run(1, "rewrite Open.as")];
    assert!(runs.iter().all(|run| run.stdout.is_empty()));
    insta::assert_snapshot!(runs.map(|run| run.stderr).concat());
}

#[test]
fn check_formats() {
    let unused = "\u{feff}void F(int A) { /*é*/ E.AddLambda([A]() {}); }";
    let sandbox = Sandbox::with(&[("b.as", BROKEN), ("a.as", unused), ("c.as", LAMBDA)]);
    assert_eq!(
        sandbox.run(1, "check b.as a.as c.as a.as --format short").stdout,
        "a.as:1:36: warning[ASL101]: `A` is captured but never used\n\
         b.as:3:23: error[ASL003]: `Count` is a local that this lambda does not capture\n"
    );
    assert_eq!(sandbox.run(1, "check").stderr, "Checked 3 lambdas in 3 scripts: 1 error, 1 warning.\n");
    assert!(sandbox.run(0, "check a.as").stdout.starts_with("warning[ASL101]"));
    assert_eq!(sandbox.run(0, "check c.as --format json").stdout, "[]\n");

    let found: Value = serde_json::from_str(&sandbox.run(1, "check b.as --format json").stdout).unwrap();
    let edit =
        json!({ "line": 3, "column": 14, "end_line": 3, "end_column": 15, "start": 33, "end": 34, "text": "[Count" });
    assert_eq!(found[0]["fix"], json!({ "title": "Capture `Count`", "safe": true, "edits": [edit] }));
    assert_eq!(
        (&found[0]["path"], &found[0]["code"], &found[0]["severity"]),
        (&json!("b.as"), &json!("ASL003"), &json!("error"))
    );
    assert_eq!(
        (&found[0]["line"], &found[0]["column"], &found[0]["related"][0]["line"]),
        (&json!(3), &json!(23), &json!(1))
    );
}

#[test]
fn parse_lists_errors_and_prints_trees() {
    let sandbox = Sandbox::with(&[("Good.as", LAMBDA), ("Sub/Bad.as", "void F()\n{\n\tint Count = 1\n}\n")]);
    let bad = std::path::Path::new("Sub").join("Bad.as");
    assert_eq!(sandbox.run(1, "parse .").stdout, format!("{}:3:15: error[ASL001]: expected `;`\n", bad.display()));
    assert_eq!(sandbox.run(0, "parse Good.as").stdout, "");
    assert!(sandbox.run(0, "parse Good.as --tree").stdout.contains("captures: (capture_list [4, 21] - [4, 29]"));
}

#[test]
fn expand_gives_bodies_lines_of_their_own() {
    let expanded = Sandbox::with(&[("Gate.as", LAMBDA)]).run(0, "expand Gate.as").stdout;
    assert!(
        expanded.contains("(int& Weight)\n\t{\n\t\tOpen(Weight);\n\t}\n") && !expanded.contains("@asl"),
        "{expanded}"
    );
}

#[test]
fn wrong_calls_exit_with_2() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", LAMBDA)]);
    let calls = [
        ("rewrite Missing.as", "cannot read `Missing.as`"),
        ("check Script Missing.as", "cannot read `Missing.as`"),
        ("rewrite Script", "--out-dir"),
        ("rewrite Script/Gate.as --watch", "--watch is for a folder"),
        ("rewrite Script/Gate.as --stdin-path A.as", "pass `-`"),
        ("rewrite", "asl.toml"),
        ("expand Script", "is a folder"),
        ("rewrite Script/Gate.as --target lua", "possible values"),
    ];
    for (arguments, expected) in calls {
        let run = sandbox.run(2, arguments);
        assert!(run.stderr.contains(expected) && run.stdout.is_empty(), "{arguments}: {run:?}");
    }
}

#[test]
fn colours_follow_the_environment() {
    let sandbox = Sandbox::with(&[("Broken.as", BROKEN)]);
    let has_colours = |arguments, variables: &[(&str, &str)]| {
        finish(sandbox.command(arguments).envs(variables.iter().copied()), "").stdout.contains('\x1b')
    };
    assert!(!has_colours("check", &[]));
    assert!(has_colours("check", &[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colours("check", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
    assert!(has_colours("check --color always", &[]));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let sandbox = Sandbox::with(&[("Long.as", &"void F() {}\n".repeat(20_000))]);
    for arguments in ["rewrite Long.as", "parse Long.as --tree"] {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn shell_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Sandbox::with(&[]).run(0, &format!("completions {shell}")).stdout.contains("out-dir"));
    }
}

#[test]
fn highlighting_keeps_source_text_as_text() {
    let source = "void F(int A) { G([A]() { Log(\"<script>&\x1b\" + A); }); } // </pre>\n";
    let sandbox = Sandbox::with(&[("A&B.as", source)]);
    let html = sandbox.run(0, "highlight A&B.as --html").stdout;
    assert!(
        html.contains("<title>A&amp;B.as</title>")
            && html.contains("&quot;&lt;script&gt;&amp;")
            && html.contains("// &lt;/pre&gt;"),
        "{html}"
    );
    assert_eq!(html.matches("<span class=\"variable capture\">A</span>").count(), 2);

    assert_eq!(sandbox.run(0, "highlight A&B.as").stdout.matches("\x1b[4m\x1b[91mA\x1b[0m").count(), 2);
    assert_eq!(
        finish(sandbox.command("highlight A&B.as").env("NO_COLOR", "1"), "").stdout,
        source.replace('\x1b', "\u{fffd}")
    );
}
