//! An as.predefined that the release wrote with `asl api Binds.Cache`, and declarations written as its manual shows.

use std::fs;
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};

use super::copy_of;
use crate::sandbox::Sandbox;
use crate::stored::edit;

#[test]
fn the_stored_file_gives_types() {
    let sandbox = copy_of("api");
    sandbox.run(0, "parse as.predefined studio.predefined");
    sandbox.run(0, "check Script --deny-warnings");
    fs::remove_file(sandbox.path("asl.toml")).unwrap();
    // With no settings, the nearest as.predefined is found.
    sandbox.run(0, "check Script/Engine.as --deny-warnings");
    fs::remove_file(sandbox.path("as.predefined")).unwrap();
    assert!(sandbox.run(1, "check Script/Engine.as").stdout.contains("ASL006"));
}

#[test]
fn the_stored_file_is_replaced_with_no_force() {
    let sandbox = copy_of("api");
    let mut cache = fs::read(sandbox.path("Binds.Cache")).unwrap();
    let name = cache.windows(8).position(|bytes| bytes == b"GetTurns").unwrap();
    cache[name..name + 8].copy_from_slice(b"GetTicks");
    sandbox.write("Binds.Cache", cache);

    sandbox.run(0, "api Binds.Cache");
    assert!(sandbox.read("as.predefined").contains("GetTicks"));
    assert_eq!(sandbox.run(0, "api Binds.Cache --out Other.predefined --quiet").stderr, "");
    assert_eq!(sandbox.read("Other.predefined"), sandbox.read("as.predefined"));
}

#[test]
fn once_edited_it_is_replaced_only_by_force() {
    let sandbox = copy_of("api");
    edit(&sandbox, "as.predefined", "class UClock", "class UMine {}\nclass UClock");
    sandbox.run(1, "api Binds.Cache");
    assert!(sandbox.read("as.predefined").contains("UMine"));
    sandbox.run(0, "api Binds.Cache --force");
    assert!(!sandbox.read("as.predefined").contains("UMine"));
}

#[test]
fn an_editor_that_hangs_up_leaves_the_old_file() {
    let sandbox = copy_of("api");
    let stored = sandbox.read("as.predefined");
    let editor = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = editor.local_addr().unwrap().port();
    let asked = std::thread::spawn(move || editor.accept().unwrap().0.read_exact(&mut [0]));
    let run = sandbox.run(2, &format!("api --port {port}"));
    assert!(!run.stderr.contains("Usage"), "{run:?}");
    asked.join().unwrap().unwrap();
    assert_eq!(sandbox.read("as.predefined"), stored);
}

#[test]
fn a_pair_stands_for_the_delegate_that_its_declaration_names() {
    let sandbox = Sandbox::with(&[("as.predefined", include_str!("projects/api/studio.predefined"))]);
    sandbox.write("Use.as", "void F(FStudioTimeline& Line) { Line.BindUpdate([](FString Alpha) {}); }");
    assert!(sandbox.run(1, "check Use.as").stdout.contains("ASL008"));
}
