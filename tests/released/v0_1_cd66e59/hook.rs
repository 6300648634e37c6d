//! A plugin that the release hooked, met by today's command.
//!
//! `projects/stock` is a stand-in for the plugin, and `projects/hooked` is what `asl hook` made of it.

use std::collections::BTreeMap;

use super::copy_of;
use crate::sandbox::Sandbox;
use crate::stored::edit;

const GLUE: &str = "Angelscript/Code/Asl";
const LIBRARIES: [&str; 3] = ["asl.dll", "asl.dll.lib", "libasl.so"];
const UPGRADE: &str = "hook Angelscript --library Windows --library Linux";

fn with_new_libraries(project: &str) -> Sandbox {
    let sandbox = copy_of(project);
    for path in ["Windows/asl.dll", "Windows/asl.dll.lib", "Linux/libasl.so"] {
        sandbox.write(path, format!("a newer {path}"));
    }
    sandbox
}

/// The plugin, less any copy of a stored library. The release kept no record of who put those there, so they may stay.
fn plugin(sandbox: &Sandbox) -> BTreeMap<String, Vec<u8>> {
    let stored = copy_of("hooked").tree(GLUE);
    let mut files = sandbox.tree("Angelscript");
    files.retain(|_, bytes| !LIBRARIES.iter().any(|&name| stored[name] == *bytes));
    files
}

#[test]
fn removing_restores_every_byte() {
    let sandbox = copy_of("hooked");
    let hooked = sandbox.tree("");
    assert_ne!(sandbox.run(0, "hook Angelscript --remove --dry-run").stdout, "");
    assert_eq!(sandbox.tree(""), hooked);
    sandbox.run(0, "hook Angelscript --remove");
    assert_eq!(plugin(&sandbox), copy_of("stock").tree("Angelscript"));
}

#[test]
fn an_upgrade_ends_as_a_fresh_hook_would_and_can_be_removed() {
    let (upgraded, fresh) = (with_new_libraries("hooked"), with_new_libraries("stock"));
    upgraded.run(0, UPGRADE);
    fresh.run(0, UPGRADE);
    assert_eq!(plugin(&upgraded), fresh.tree("Angelscript"));
    upgraded.run(0, "hook Angelscript --remove");
    assert_eq!(plugin(&upgraded), copy_of("stock").tree("Angelscript"));
}

#[test]
fn the_platforms_can_be_upgraded_one_at_a_time() {
    let sandbox = with_new_libraries("hooked");
    let stored = sandbox.read(&format!("{GLUE}/libasl.so"));
    sandbox.run(0, "hook Angelscript --library Windows");
    assert_eq!(sandbox.read(&format!("{GLUE}/asl.dll")), sandbox.read("Windows/asl.dll"));
    assert_eq!(sandbox.read(&format!("{GLUE}/libasl.so")), stored);
    sandbox.run(0, "hook Angelscript --library Linux");
    assert_eq!(sandbox.read(&format!("{GLUE}/libasl.so")), sandbox.read("Linux/libasl.so"));
}

#[test]
fn what_was_edited_since_is_changed_only_by_force() {
    let edits = [
        ("Angelscript/Code/Asl/AslRewrite.h", "#pragma once", "#pragma once // mine"),
        ("Angelscript/Code/AngelscriptPreprocessor.cpp", "return false;", "return Fail();"),
    ];
    for (path, old, new) in edits {
        let sandbox = with_new_libraries("hooked");
        edit(&sandbox, path, old, new);
        let edited = sandbox.tree("");
        sandbox.run(1, UPGRADE);
        sandbox.run(1, "hook Angelscript --remove");
        assert_eq!(sandbox.tree(""), edited);
        sandbox.run(0, "hook Angelscript --remove --force");
        assert_eq!(plugin(&sandbox), copy_of("stock").tree("Angelscript"));
    }
}
