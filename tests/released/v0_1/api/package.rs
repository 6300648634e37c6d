//! What a client's Cargo.toml names.

use std::process::Command;

use serde_json::{Value, json};

const _: tree_sitter_language::LanguageFn = asl::grammar::LANGUAGE;
const _: &str = asl::grammar::NODE_TYPES;

#[test]
fn names_and_features() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let package = packages.iter().find(|package| package["name"] == "angelscript-lambda").unwrap();

    for (feature, included) in [("default", "cli"), ("cli", "project"), ("capi", "project"), ("project", "library")] {
        let list = package["features"][feature].as_array().expect(feature);
        assert!(list.contains(&json!(included)), "`{feature}` no longer turns on `{included}`");
    }
}
