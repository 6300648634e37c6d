//! The Rust names that the manual and its example show, and the few that it takes to call them.

use std::process::Command;
use std::sync::{Arc, Mutex};

use asl::ide::{Document, InvalidRange, Unit};
use asl::{Files, Options, Project, Workspace};
use serde_json::Value;

use super::{SOUND, uncaptured};
use crate::sandbox::Sandbox;

#[test]
fn package_and_features() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]).current_dir(env!("CARGO_MANIFEST_DIR"));
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    let package = packages.iter().find(|package| package["name"] == "angelscript-lambda").unwrap();
    for feature in ["library", "capi"] {
        assert!(package["features"][feature].is_array(), "{feature}");
    }
}

/// The calls of examples/editor_client.rs.
#[test]
fn an_editor_completes_a_lambda_and_mends_it() -> Result<(), InvalidRange> {
    let script = SOUND.replace("[Weight](int Damage) { Total += Damage * Weight; }", "");
    let project = Project::default();
    let mut document = Document::new("Gate.as", script.as_str(), Options::default());

    let between_brackets = script.find("();").unwrap() + 1;
    let completion = document.completions(between_brackets, &project).remove(0);
    assert!(completion.label.contains("Damage"));
    document.edit(completion.edit.range.clone(), &completion.edit.text)?;
    let cursor = completion.edit.range.start + completion.cursor;
    document.edit(cursor..cursor, "Total += Damage * Weight;")?;

    let diagnostic = document.diagnostics(&project).remove(0);
    let point = document.point(diagnostic.range.start, Unit::Utf16);
    assert!(document.text().lines().nth(point.line).unwrap()[point.column..].starts_with("Weight"));
    assert!(diagnostic.message.contains("Weight"));
    for edit in diagnostic.fix.iter().flat_map(|fix| fix.edits.iter().rev()) {
        document.edit(edit.range.clone(), &edit.text)?;
    }
    assert!(document.text().contains("[Weight]"));
    assert!(document.hover(between_brackets, &project).unwrap().text.contains("Weight"));
    Ok(())
}

#[test]
fn apply_edits_applies_a_fix() {
    let document = Document::new("Gate.as", uncaptured(), Options::default());
    let fix = document.diagnostics(&Project::default()).remove(0).fix.unwrap();
    assert_eq!(asl::apply_edits(uncaptured().as_bytes(), &fix.edits).unwrap(), SOUND.as_bytes());
}

const USE: &str = "void F(UClock Clock) { OnReady.AddLambda([Turns = Clock.Turns]() { Show(Turns); }); }";
const CLOCK: &str = "class UClock : UObject { int Turns; }";

fn can_rewrite(project: &Project) -> bool {
    asl::rewrite("Use.as", USE.as_bytes(), &Options::default(), project).output().is_some()
}

/// A method that is added to `Files` must have a default.
struct OwnFiles {
    declarations: Arc<Mutex<&'static str>>,
}

impl Files for OwnFiles {
    fn paths(&self) -> Vec<String> {
        vec!["Use.as".to_owned()]
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        (path == "Use.as").then(|| USE.into())
    }

    fn declarations(&self) -> Vec<Vec<u8>> {
        vec![self.declarations.lock().unwrap().as_bytes().to_vec()]
    }
}

#[test]
fn a_project_follows_declarations_of_ones_own() {
    let declarations = Arc::new(Mutex::new(""));
    let mut project = Project::new(OwnFiles { declarations: declarations.clone() });
    assert!(!can_rewrite(&project));
    *declarations.lock().unwrap() = CLOCK;
    assert_eq!(project.invalidate("any.predefined"), ["Use.as"]);
    assert!(can_rewrite(&project));
}

#[test]
fn a_workspace_finds_the_declarations() {
    let sandbox = Sandbox::with(&[("as.predefined", CLOCK), ("Script/Use.as", USE)]);
    let workspace = Workspace::open(&sandbox.path("Script"), None).unwrap();
    assert!(can_rewrite(&workspace.project()));
}
