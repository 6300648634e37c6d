//! Work that is done in the output folder is named.

use std::fs;

use crate::mirror::MIRROR;
use crate::sandbox::{BROKEN, LAMBDA, Sandbox};
use crate::watch::Watching;

/// The path and code of each diagnostic of one run.
#[track_caller]
fn named(sandbox: &Sandbox, status: i32) -> Vec<String> {
    let printed = sandbox.run(status, &format!("{MIRROR} --quiet --format json")).stderr;
    let found: Vec<serde_json::Value> = serde_json::from_str(&printed).unwrap();
    let describe = |found: &serde_json::Value| {
        format!("{} {}", found["path"].as_str().unwrap().replace('\\', "/"), found["code"].as_str().unwrap())
    };
    found.iter().map(describe).collect()
}

#[test]
fn a_script_that_is_only_in_the_output_is_named_on_each_run() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", LAMBDA), ("Other/A.as", "// a")]);
    sandbox.run(0, MIRROR);
    sandbox.run(0, "rewrite Other --out-dir Out/Other");
    for path in ["Out/New.as", "Out/Deep/Down/Loud.AS", "Out/Binds.Cache"] {
        sandbox.write(path, "// new");
    }
    for _ in 0..2 {
        assert_eq!(named(&sandbox, 0), ["Out/Deep/Down/Loud.AS ASL116", "Out/New.as ASL116"]);
    }
    fs::rename(sandbox.path("Out/New.as"), sandbox.path("Script/New.as")).unwrap();
    assert_eq!(named(&sandbox, 0), ["Out/Deep/Down/Loud.AS ASL116"]);
    sandbox.write("asl.toml", "allow = ['ASL116']");
    assert_eq!(named(&sandbox, 0), [""; 0]);
}

#[test]
fn a_file_in_the_way_is_named_once() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a"), ("Out/A.as", "// mine")]);
    assert_eq!(named(&sandbox, 1), ["Out/A.as ASL020"]);
    sandbox.write("asl.toml", "exclude = ['A.as']");
    assert_eq!(named(&sandbox, 0), ["Out/A.as ASL116"]);
}

#[test]
fn an_edit_is_named_on_each_run_even_while_the_source_has_errors() {
    let sandbox = Sandbox::with(&[("Script/A.as", LAMBDA)]);
    sandbox.run(0, MIRROR);
    sandbox.write("Out/A.as", "// edited");
    assert_eq!(named(&sandbox, 1), ["Out/A.as ASL020"]);
    sandbox.write("Script/A.as", BROKEN);
    for _ in 0..2 {
        assert_eq!(named(&sandbox, 1), ["Script/A.as ASL003", "Out/A.as ASL020"]);
    }
}

#[test]
fn a_watch_names_each_new_script_and_edit_once() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// a"), ("Script/B.as", "// b"), ("Out/Early.as", "// early")]);
    let watching = Watching::start(&sandbox, MIRROR);
    sandbox.write("Out/New.as", "// new");
    watching.until_has("log", "New.as` is in the output folder");
    sandbox.write("Prepared/Moved.as", "// moved");
    fs::rename(sandbox.path("Prepared"), sandbox.path("Out/Folder")).unwrap();
    watching.until_has("log", "Moved.as` is in the output folder");
    sandbox.write("Out/A.as", "// edited");
    watching.until_has("log", "A.as`, because it has been edited");

    sandbox.write("Script/B.as", "// saved");
    watching.until_has("Out/B.as", "// saved");
    assert_eq!(sandbox.read("log").matches("ASL116").count(), 3, "{}", sandbox.read("log"));
    assert_eq!(sandbox.read("Out/A.as"), "// edited");
}

#[test]
fn a_watch_names_a_file_in_the_place_of_an_output_that_was_never_written() {
    let sandbox = Sandbox::with(&[("Script/A.as", BROKEN)]);
    let watching = Watching::start(&sandbox, MIRROR);
    sandbox.write("Out/A.as", "// mine");
    watching.until_has("log", "A.as`, because asl did not write it");
}
