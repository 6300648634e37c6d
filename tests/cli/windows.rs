//! What only Windows has: files that are held open, drive letters, and `\\?\`.

use std::fs::{File, OpenOptions};
use std::os::windows::fs::OpenOptionsExt;
use std::time::Duration;

use serde_json::json;

use crate::client::Client;
use crate::mirror::{DOOR, MIRROR, USES_DOOR};
use crate::sandbox::{BROKEN, LAMBDA, Sandbox};
use crate::watch::Watching;

const SHARE_NOTHING: u32 = 0;
const SHARE_READING: u32 = 1;

fn hold(sandbox: &Sandbox, path: &str, sharing: u32) -> File {
    OpenOptions::new().read(true).share_mode(sharing).open(sandbox.path(path)).unwrap()
}

/// The sandbox's path, with its drive letter in lower case.
fn lower_drive(sandbox: &Sandbox) -> String {
    let path = sandbox.path("").display().to_string();
    path[..1].to_lowercase() + &path[1..]
}

#[test]
fn a_file_that_is_held_for_a_moment_is_waited_for() {
    let held = [
        ("Out/Use.as", SHARE_READING),
        ("Out/Use.as", SHARE_NOTHING),
        ("Script/Use.as", SHARE_NOTHING),
        ("Script/Door.as", SHARE_NOTHING),
        ("Out/.asl-manifest", SHARE_NOTHING),
        ("Out/.asl-manifest", SHARE_READING),
        ("Out/.asl-lock", SHARE_NOTHING),
    ];
    for (path, sharing) in held {
        let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Use.as", USES_DOOR)]);
        sandbox.run(0, MIRROR);
        sandbox.write("Script/Door.as", DOOR.replace("int", "FName"));
        let file = hold(&sandbox, path, sharing);
        let child = sandbox.command(MIRROR).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(1500));
        drop(file);
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{path}: {}", String::from_utf8_lossy(&output.stderr));
        assert!(sandbox.read("Out/Use.as").contains("FName& "), "{path}");
    }
}

#[test]
fn an_output_that_stays_held_is_named_and_then_written_by_the_watch() {
    let sandbox = Sandbox::with(&[("Script/A.as", "// old")]);
    sandbox.run(0, MIRROR);
    sandbox.write("Script/A.as", "// new");
    let file = hold(&sandbox, "Out/A.as", SHARE_READING);
    assert!(sandbox.run(2, MIRROR).stderr.contains(r"cannot write `Out\A.as`"));
    assert_eq!((sandbox.names("Out"), sandbox.read("Out/A.as")), (vec!["A.as".into()], "// old".into()));
    let watching = Watching::start(&sandbox, MIRROR);
    drop(file);
    watching.until_has("Out/A.as", "// new");
}

#[test]
fn every_spelling_of_a_path_gives_the_same_output() {
    let sandbox = Sandbox::with(&[("Script/Doors/Gate.as", LAMBDA)]);
    sandbox.run(0, &format!("{MIRROR} --source-map"));
    let (first, lower) = (sandbox.tree("Out"), lower_drive(&sandbox));
    for start in [lower.clone(), lower.to_uppercase(), lower.replace('\\', "/"), format!(r"\\?\{lower}")] {
        let again = sandbox.run(0, &format!("rewrite {start}SCRIPT --out-dir {start}out --source-map")).stderr;
        assert!(again.contains("0 written, 1 unchanged"), "{start}: {again}");
        assert_eq!(sandbox.tree("Out"), first, "{start}");
        assert_eq!(sandbox.run(0, &format!(r"rewrite {start}script\doors\GATE.AS")).bytes, first["Doors/Gate.as"]);
        sandbox.run(2, &format!(r"rewrite Script --out-dir {start}script\Out"));
    }
}

#[test]
fn no_message_has_the_prefix_of_long_paths() {
    let sandbox = Sandbox::with(&[("Script/Bad.as", BROKEN), ("Script/A.as", "// a"), ("Out/A.as", "// mine")]);
    let long = format!(r"\\?\{}", lower_drive(&sandbox));
    let calls = [
        (1, format!("check {long}Script")),
        (1, format!(r"check {long}Script\*.as --format json")),
        (1, format!(r"rewrite {long}Script\Bad.as")),
        (1, format!("rewrite {long}Script --out-dir {long}Out")),
        (2, format!("rewrite {long}Script")),
        (2, format!("check {long}Gone")),
        (2, format!("check Script --root {long}Out")),
        (2, format!("hook {long}Script")),
    ];
    for (status, call) in calls {
        let run = sandbox.run(status, &call);
        assert!(!(run.stdout.clone() + &run.stderr).contains(r"?\"), "{run:?}");
    }
}

#[test]
fn the_server_takes_an_address_as_vs_code_spells_it() {
    let sandbox = Sandbox::with(&[("Script/Door.as", DOOR), ("Script/Use.as", USES_DOOR)]);
    let (mut client, _) = Client::start(&sandbox, json!({ "capabilities": {} }));
    let door = format!("file:///{}Script/Door.as", lower_drive(&sandbox).replace('\\', "/").replace(':', "%3A"));
    let document = json!({ "uri": door, "languageId": "angelscript", "version": 1, "text": "class ADoor : AActor {}" });
    client.notify("textDocument/didOpen", json!({ "textDocument": document }));
    // Only if that is the project's own `Door.as` does this follow, and under an address with no `?`.
    client.diagnostics("Script/Use.as", &["ASL006"]);
}
