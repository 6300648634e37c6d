//! `--out` and `--source-map=FILE` replace earlier outputs, and nobody's work.

use std::fs;

use crate::sandbox::{BROKEN, LAMBDA, Sandbox};

#[test]
fn out_holds_the_bytes_of_standard_output() {
    let sandbox = Sandbox::with(&[]);
    let wide: Vec<_> = format!("\u{feff}{LAMBDA}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for source in [wide, [b"// \xe9\r\n", LAMBDA.as_bytes()].concat()] {
        sandbox.write("Script/Gate.as", source);
        assert_eq!(sandbox.run(0, "rewrite Script/Gate.as --out New/Gate.as").stdout, "");
        assert_eq!(sandbox.tree("New")["Gate.as"], sandbox.run(0, "rewrite Script/Gate.as").bytes);
    }
    let modified = || fs::metadata(sandbox.path("New/Gate.as")).unwrap().modified().unwrap();
    let before = modified();
    sandbox.run(0, "rewrite Script/Gate.as --out New/Gate.as");
    assert_eq!(modified(), before);
}

#[test]
fn out_loses_no_source_and_no_good_output() {
    let sandbox = Sandbox::with(&[("Gate.as", LAMBDA), ("Bad.as", BROKEN), ("Out.as", "// last good")]);
    let before = sandbox.tree("");
    sandbox.run(1, "rewrite Bad.as --out Out.as");
    assert!(sandbox.run(1, "rewrite Gate.as --out ./Gate.as --force").stderr.contains("being rewritten"));
    assert!(sandbox.run(1, "rewrite Out.as --out Gate.as").stderr.contains("it has lambdas"));
    assert!(sandbox.run(1, "rewrite Out.as --out Bad.as").stderr.contains("it has lambdas"));
    assert!(sandbox.run(2, "rewrite Gate.as --out .").stderr.contains("not a regular file"));
    assert!(sandbox.run(2, "rewrite . --out Out.as").stderr.contains("--out-dir"));
    assert!(sandbox.run(1, "rewrite - --stdin-path Gate.as --out Gate.as --force").stderr.contains("being rewritten"));
    assert!(sandbox.run(2, "rewrite Gate.as --out Both --source-map=./Both").stderr.contains("the same file"));
    assert!(sandbox.run(0, "rewrite Gate.as --out -").stdout.contains("AddUFunction"));
    sandbox.set_read_only("Out.as", true);
    assert!(sandbox.run(1, "rewrite Gate.as --out Out.as --force").stderr.contains("read-only"));
    sandbox.set_read_only("Out.as", false);
    assert_eq!(sandbox.tree(""), before);
    sandbox.run(0, "rewrite Out.as --out Gate.as --force");
    assert_eq!(sandbox.read("Gate.as"), "// last good");
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, call: &str, input: &str, reason: &str) {
    let before = sandbox.tree("");
    let run = sandbox.pipe(1, call, input);
    assert!(run.stderr.contains(reason) && run.stdout.is_empty(), "{call}: {run:?}");
    assert_eq!(sandbox.tree(""), before, "{call}");
}

#[test]
fn a_hand_written_script_under_the_root_is_replaced_only_by_force() {
    let sandbox = Sandbox::with(&[("Script/Lamp.as", LAMBDA), ("Script/Plain.as", "// plain")]);
    sandbox.write("Script/Door.as", "// door");
    sandbox
        .write("Script/Sub/Lamp.AS", "\u{feff}// wide".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for input in ["Script/Lamp.as", "Script/Plain.as", "-", "- --stdin-path Script/New.as"] {
        for out in ["Script/Door.as", "Script/Sub/../Door.as", "Script/Sub/Lamp.AS"] {
            assert_refused(&sandbox, &format!("rewrite {input} --out {out}"), LAMBDA, "hand-written");
        }
    }
    assert_refused(&sandbox, "rewrite Script/Lamp.as --out Script/Door.as --source-map=New.map", "", "hand-written");
    sandbox.run(0, "rewrite Script/Lamp.as --out Script/Door.as --force");
    assert!(sandbox.read("Script/Door.as").contains("AddUFunction"));
}

#[test]
fn so_is_one_in_the_configured_source() {
    let sandbox = Sandbox::with(&[("Game/asl.toml", "source = 'Source'"), ("Game/Source/A.as", "// a")]);
    sandbox.write("Other/A.as", LAMBDA);
    assert_refused(&sandbox, "rewrite Other/A.as --out Game/Source/A.as", "", "hand-written");
}

#[cfg(unix)]
#[test]
fn links_hide_nothing() {
    let sandbox = Sandbox::with(&[
        ("Script/Lamp.as", LAMBDA),
        ("Script/Door.as", "// door"),
        ("Shared/B.as", "// b"),
        ("Game.uproject", "{}"),
    ]);
    let links = [
        ("../Shared", "Script/Shared"),
        ("Script/Door.as", "Door.as"),
        ("Game.uproject", "Game.as"),
        ("Script/Door.as", "Door.map"),
    ];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    for out in ["Script/Shared/B.as", "Shared/B.as", "Door.as"] {
        assert_refused(&sandbox, &format!("rewrite Script/Lamp.as --out {out}"), "", "hand-written");
    }
    assert_refused(&sandbox, "rewrite Script/Lamp.as --out Game.as", "", "not a script");
    assert!(sandbox.run(2, "rewrite Script/Lamp.as --source-map=Door.map --force").stderr.contains("over the script"));
}

#[test]
fn a_file_that_is_no_script_or_would_become_empty_is_replaced_only_by_force() {
    let sandbox = Sandbox::with(&[("Script/Lamp.as", LAMBDA), ("Script/Empty.as", ""), ("Game.uproject", "{}")]);
    assert_refused(&sandbox, "rewrite Script/Lamp.as --out Game.uproject", "", "not a script");

    sandbox.run(0, "rewrite Script/Lamp.as --out Out/Lamp.as");
    for input in ["", "\r\n", "\u{feff}"] {
        assert_refused(&sandbox, "rewrite - --out Out/Lamp.as", input, "would become empty");
    }
    assert_refused(&sandbox, "rewrite Script/Empty.as --out Out/Lamp.as", "", "would become empty");
    sandbox.run(0, "rewrite Script/Empty.as --out Out/Lamp.as --force");
    sandbox.run(0, "rewrite Script/Empty.as --out Out/Lamp.as");
    assert_eq!(sandbox.tree("Out")["Lamp.as"], b"");
}

#[test]
fn a_build_writes_its_outputs_again_wherever_they_are() {
    let one_line = "void F() { E.AddLambda([]() { G(); }); }";
    for out in ["Out/A.as", "Script/Built/A.as", "Out/A.txt"] {
        for input in ["Script/A.as", "-"] {
            let sandbox = Sandbox::with(&[]);
            for source in ["// one", "// two", LAMBDA, one_line, "// three"] {
                sandbox.write("Script/A.as", source);
                sandbox.pipe(0, &format!("rewrite {input} --out {out} --source-map=Out/A.map"), source);
            }
            assert_eq!(sandbox.read(out), "// three");
        }
    }
}

#[test]
fn an_output_under_the_root_that_was_edited_is_hand_written() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a")]);
    sandbox.run(0, "rewrite Script/A.as --out Script/B.as");
    sandbox.write("Script/B.as", "// edited");
    assert_refused(&sandbox, "rewrite Script/A.as --out Script/B.as", "", "hand-written");
}

#[test]
fn so_is_an_edited_output_that_still_has_its_markers() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA)]);
    sandbox.run(0, "rewrite Script/A.as --out Script/B.as");
    let output = sandbox.read("Script/B.as");
    sandbox.write("Script/B.as", format!("{output}void Mine() {{}}"));
    assert_refused(&sandbox, "rewrite Script/A.as --out Script/B.as", "", "edited");
    sandbox.write("Script/B.as", output.replace('\n', "\r\n"));
    sandbox.run(0, "rewrite Script/A.as --out Script/B.as");
}

#[test]
fn the_output_folder_of_a_mirror_holds_hand_written_scripts_too() {
    let sandbox = Sandbox::with(&[("Source/A.as", LAMBDA), ("Source/B.as", "// b")]);
    sandbox.run(0, "rewrite Source --out-dir Out");
    sandbox.write("Out/Only.as", "// mine");
    assert_refused(&sandbox, "rewrite Source/A.as --out Out/Only.as", "", "only in the output folder");
    sandbox.write("Out/A.as", sandbox.read("Out/A.as") + "// mine");
    assert_refused(&sandbox, "rewrite Source/A.as --out Out/A.as", "", "edited");
    for source in ["// two", "// three"] {
        sandbox.write("Source/B.as", source);
        sandbox.run(0, "rewrite Source/B.as --out Out/B.as");
    }
}

#[test]
fn the_other_roots_of_a_game_are_hand_written() {
    let sandbox = Sandbox::with(&[
        ("Game.uproject", "{}"),
        ("Script/A.as", LAMBDA),
        ("Plugins/Quests/Quests.uplugin", "{}"),
        ("Plugins/Quests/Script/A.as", "// a"),
        ("Lambdas/B.as", "// new"),
        ("Script/B.as", "// an earlier copy"),
    ]);
    assert_refused(&sandbox, "rewrite Script/A.as --out Plugins/Quests/Script/A.as", "", "hand-written");
    assert_refused(&sandbox, "rewrite Lambdas/B.as --out Plugins/Quests/Script/A.as", "", "hand-written");
    sandbox.run(0, "rewrite Lambdas/B.as --out Script/B.as");
}

#[test]
fn a_mention_of_a_marker_makes_no_output() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA)]);
    let output = sandbox.run(0, "rewrite Script/A.as").stdout;
    for (file, text) in [
        ("Notes.md", "The marker /*@asl 3*/ names a line.".to_owned()),
        ("Notes.md", format!("# Example\n\n```\n{output}```\n")),
        ("Script/B.as", "// See /*@asl 3*/ in Asl_Run.\nvoid AslLike() {}".to_owned()),
        ("Script/B.as", "void AslLike() { Log(\"/*@asl 3*/\"); }".to_owned()),
        ("Script/B.as", "/*@asl 3*/ void F() {}".to_owned()),
    ] {
        sandbox.write(file, text);
        assert_refused(&sandbox, &format!("rewrite Script/A.as --out {file}"), "", "--force");
    }
    // An output that an earlier release wrote has no saved hash.
    for file in ["Script/B.as", "Built.txt"] {
        sandbox.write(file, format!("{output}// older"));
        sandbox.run(0, &format!("rewrite Script/A.as --out {file}"));
    }
}

#[test]
fn a_source_map_replaces_only_a_source_map() {
    let sandbox = Sandbox::with(&[("Lamp.txt", LAMBDA), ("Game.uproject", "{\"version\":3}"), ("Level.map", "level")]);
    for file in ["Game.uproject", "Level.map"] {
        for call in ["Lamp.txt", "-", "Lamp.txt --out New.as"] {
            assert_refused(&sandbox, &format!("rewrite {call} --source-map={file}"), LAMBDA, "not a source map");
        }
    }
    assert_refused(&sandbox, "rewrite Lamp.txt --source-map=Lamp.txt --force", "", "being rewritten");

    sandbox.run(0, "rewrite Lamp.txt --source-map=Level.map --force");
    sandbox.write("Lamp.txt", format!("\n{LAMBDA}"));
    sandbox.set_read_only("Level.map", true);
    assert_refused(&sandbox, "rewrite Lamp.txt --source-map=Level.map --force", "", "read-only");
    sandbox.set_read_only("Level.map", false);
    sandbox.run(0, "rewrite Lamp.txt --source-map=Level.map");
}

#[test]
fn so_does_the_source_map_of_a_mirrored_script() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA), ("Out/A.as.map", "mine")]);
    sandbox.run(1, "rewrite Script --out-dir Out --source-map");
    assert_eq!(sandbox.read("Out/A.as.map"), "mine");
}
