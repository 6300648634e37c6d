//! A project that the release set up with `asl init --move` and then mirrored, met by today's command.

use std::collections::BTreeMap;
use std::fs;

use super::copy_of;
use crate::sandbox::Sandbox;
use crate::stored::edit;

const KEPT: &str = "Script/.asl-kept";

/// What the engine loads, and its source maps.
fn outputs(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let mut files = sandbox.tree("Script");
    files.retain(|path, _| !path.starts_with(".asl-"));
    files
}

#[track_caller]
fn assert_still_kept(sandbox: &Sandbox) {
    let (stored, today) = (copy_of("mirror").tree(KEPT), sandbox.tree(KEPT));
    assert_eq!(stored.len(), 1);
    for (path, bytes) in &stored {
        assert_eq!(today.get(path), Some(bytes), "{path}");
    }
}

#[test]
fn the_folder_is_taken_over_and_ends_as_a_fresh_one_would() {
    let sandbox = copy_of("mirror");
    sandbox.run(0, "init");
    sandbox.run(0, "check");
    sandbox.run(0, "rewrite");
    assert_still_kept(&sandbox);
    let taken_over = outputs(&sandbox);
    let names: Vec<_> = taken_over.keys().collect();
    assert_eq!(names, ["Doors/Gate.as", "Doors/Gate.as.map", "Parts.as", "Wide.as", "Wide.as.map", "info.toml"]);

    fs::remove_dir_all(sandbox.path("Script")).unwrap();
    sandbox.run(0, "rewrite");
    assert_eq!(outputs(&sandbox), taken_over);
}

#[test]
fn outputs_are_replaced_when_their_sources_change() {
    let sandbox = copy_of("mirror");
    edit(&sandbox, "ScriptSource/Doors/Gate.as", "int Total;", "int Total = 42;");
    edit(&sandbox, "ScriptSource/Parts.as", "class APart", "// Changed.\nclass APart");
    edit(&sandbox, "ScriptSource/info.toml", "Doors", "Gates");
    sandbox.run(0, "rewrite");
    assert!(sandbox.read("Script/Doors/Gate.as").contains("int Total = 42;"));
    for path in ["Parts.as", "info.toml"] {
        assert_eq!(sandbox.read(&format!("Script/{path}")), sandbox.read(&format!("ScriptSource/{path}")));
    }
    assert_still_kept(&sandbox);
}

#[test]
fn outputs_are_removed_with_their_sources_and_an_only_copy_is_kept() {
    let sandbox = copy_of("mirror");
    let only_copy = fs::read(sandbox.path("Script/Parts.as")).unwrap();
    fs::remove_dir_all(sandbox.path("ScriptSource")).unwrap();
    sandbox.write("ScriptSource/New.as", "// new");
    let run = sandbox.run(0, "rewrite");
    assert_eq!(outputs(&sandbox).keys().collect::<Vec<_>>(), ["New.as"]);
    // The manifest says that asl found Parts.as in place, and did not write it.
    assert!(run.stderr.contains("ASL109"), "{run:?}");
    assert!(sandbox.tree(KEPT).values().any(|bytes| *bytes == only_copy));
    assert_still_kept(&sandbox);
}

#[test]
fn an_edited_output_is_replaced_only_by_force() {
    let sandbox = copy_of("mirror");
    edit(&sandbox, "Script/Doors/Gate.as", "int Total;", "int Total = 7;");
    assert!(sandbox.run(1, "rewrite").stderr.contains("ASL020"));
    assert!(sandbox.read("Script/Doors/Gate.as").contains("int Total = 7;"));
    sandbox.run(0, "rewrite --force");
    assert!(sandbox.read("Script/Doors/Gate.as").contains("int Total;"));
    assert_still_kept(&sandbox);
}

#[test]
fn locate_reads_a_stored_map() {
    let sandbox = copy_of("mirror");
    // With the source gone, the map cannot be made again.
    fs::remove_file(sandbox.path("ScriptSource/Doors/Gate.as")).unwrap();
    let output = sandbox.read("Script/Doors/Gate.as");
    let (row, line) = output.lines().enumerate().find(|(_, line)| line.contains("Total +=")).unwrap();
    let call = format!("locate Script/Doors/Gate.as:{}:{}", row + 1, line.find("Total +=").unwrap() + 1);
    assert_eq!(sandbox.run(0, &call).stdout.replace('\\', "/"), "ScriptSource/Doors/Gate.as:8:4\n");
}
