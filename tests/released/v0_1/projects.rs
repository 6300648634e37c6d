//! Projects that the release mirrored, met by today's command.

use std::fs;

use super::native;
use crate::sandbox::Sandbox;
use crate::stored::{self, edit};

const OUTPUTS: [&str; 5] = ["Doors/Gate.as", "Doors/Gate.as.map", "Doors/Hatch.as", "Doors/Hatch.as.map", "Parts.as"];

fn copy_of(project: &str) -> Sandbox {
    stored::copy_of("v0_1", project)
}

#[test]
fn a_folder_is_taken_over_and_ends_as_a_fresh_one_would() {
    for (project, output) in [("unreal", "Script"), ("plain", "out")] {
        let sandbox = copy_of(project);
        sandbox.run(0, "rewrite");
        let taken_over = sandbox.tree(output);
        assert!(!taken_over.is_empty());

        fs::remove_dir_all(sandbox.path(output)).unwrap();
        sandbox.run(0, "rewrite");
        assert_eq!(taken_over, sandbox.tree(output));
    }
}

#[test]
fn outputs_are_replaced_when_their_sources_change() {
    let sandbox = copy_of("unreal");
    let old_map = sandbox.read("Script/Doors/Gate.as.map");
    edit(&sandbox, "Source/Doors/Gate.as", "\tint Total;", "\tint Total;\n\tint Added;");
    edit(&sandbox, "Source/Doors/Hatch.as", "Total = Weight", "Total = Weight + 42");
    edit(&sandbox, "Source/Parts.as", "class AWhole", "// Changed.\nclass AWhole");
    sandbox.run(0, "rewrite");
    assert!(sandbox.read("Script/Doors/Gate.as").contains("int Added;"));
    assert_ne!(sandbox.read("Script/Doors/Gate.as.map"), old_map);
    assert!(sandbox.read("Script/Doors/Hatch.as").contains("+ 42"));
    assert_eq!(sandbox.read("Script/Parts.as"), sandbox.read("Source/Parts.as"));
}

#[test]
fn outputs_are_removed_with_their_sources() {
    let sandbox = copy_of("unreal");
    fs::remove_dir_all(sandbox.path("Source/Doors")).unwrap();
    sandbox.run(0, "rewrite");
    assert!(!sandbox.path("Script/Doors/Gate.as.map").exists());
    assert!(!sandbox.path("Script/Doors/Gate.as").exists());
    assert!(!sandbox.path("Script/Doors/Hatch.as").exists());
    assert!(sandbox.path("Script/Parts.as").exists());
}

#[test]
fn an_edited_output_is_neither_replaced_nor_removed() {
    let sandbox = copy_of("unreal");
    let edited = ["Script/Doors/Gate.as", "Script/Doors/Hatch.as"].map(|path| {
        edit(&sandbox, path, "int Total;", "int Total = 7;");
        (path, sandbox.read(path))
    });
    fs::remove_file(sandbox.path("Source/Doors/Hatch.as")).unwrap();
    let run = sandbox.run(1, "rewrite");
    assert!(run.stderr.contains("Gate.as") && run.stderr.contains("Hatch.as"), "{run:?}");
    for (path, text) in edited {
        assert_eq!(sandbox.read(path), text);
    }
}

#[test]
fn a_foreign_file_is_left_alone() {
    let sandbox = copy_of("unreal");
    sandbox.write("Script/Mine.as", "// mine");
    sandbox.run(0, "rewrite");
    sandbox.write("Source/Mine.as", "// another");
    sandbox.run(1, "rewrite");
    assert_eq!(sandbox.read("Script/Mine.as"), "// mine");
}

#[test]
fn the_manifest_says_which_folder_is_mirrored() {
    let sandbox = copy_of("unreal");
    sandbox.write("Other/One.as", "// another");
    sandbox.run(2, "rewrite Other --out-dir Script");
    assert_eq!(sandbox.names("Script"), OUTPUTS);
}

#[test]
fn locate_reads_a_stored_map() {
    let sandbox = copy_of("unreal");
    // With the source gone, the map cannot be made again.
    fs::remove_file(sandbox.path("Source/Doors/Gate.as")).unwrap();
    let output = sandbox.read("Script/Doors/Gate.as");
    for (code, source) in [("Total += Force", "9:4"), ("Total -= 1", "10:4"), ("Total = 0", "12:3")] {
        let (row, line) = output.lines().enumerate().find(|(_, line)| line.contains(code)).unwrap();
        let call = format!("locate Script/Doors/Gate.as:{}:{}", row + 1, line.find(code).unwrap() + 1);
        assert_eq!(sandbox.run(0, &call).stdout, native(&format!("Source/Doors/Gate.as:{source}\n")));
    }
}

#[test]
fn locate_finds_the_source_through_a_stored_manifest() {
    let sandbox = copy_of("plain");
    fs::remove_file(sandbox.path("asl.toml")).unwrap();
    // It is marked as approximate once today's output differs from the stored one.
    let found = sandbox.run(0, "locate out/adder.as:3:7 --target plain").stdout;
    assert_eq!(found.trim_end().trim_end_matches(" (approximate)"), native("src/adder.as:3:7"));
}

#[test]
fn each_setting_has_its_effect() {
    let sandbox = copy_of("unreal");
    fs::remove_dir_all(sandbox.path("Script")).unwrap();
    sandbox.run(0, "rewrite");
    for output in OUTPUTS {
        assert!(sandbox.path("Script").join(output).is_file(), "{output}");
    }
    assert!(!sandbox.path("Script/Old").exists() && !sandbox.path("Script/Doors/Gate.test.as").exists());
    let gate = sandbox.read("Script/Doors/Gate.as");
    for from_settings in ["UObjectPart", ".AddPart(", ".RemovePart("] {
        assert!(gate.contains(from_settings), "{gate}");
    }

    let sandbox = copy_of("plain");
    fs::remove_dir_all(sandbox.path("out")).unwrap();
    sandbox.run(0, "rewrite");
    assert!(sandbox.path("out/adder.as").is_file() && !sandbox.path("out/adder.as.map").exists());
    edit(&sandbox, "asl.toml", "\"plain\"", "\"unreal\"");
    assert!(sandbox.run(1, "check").stdout.contains("ASL019"));
    sandbox.run(0, "check --target plain");
}

#[test]
fn an_unknown_key_is_an_error() {
    let sandbox = copy_of("plain");
    edit(&sandbox, "asl.toml", "source-map", "no-such-key");
    assert!(sandbox.run(2, "rewrite").stderr.contains("no-such-key"));
}
