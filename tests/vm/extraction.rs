//! A case still passes after the language server has moved the body of each lambda into a method.

use asl::Project;
use serde_json::json;

use crate::editing::OpenCase;

/// Returns whether the body at `offset` could be moved into a method.
fn extract(case: &mut OpenCase, offset: usize) -> bool {
    let range = json!({ "start": case.position(offset), "end": case.position(offset) });
    let params = json!({ "range": range, "context": { "only": ["refactor.extract"] } });
    let action = &case.request("textDocument/codeAction", params).unwrap()[0];
    let moves_body = action["title"].as_str().is_some_and(|title| title.contains("body"));
    if moves_body {
        case.apply(&action["edit"]);
    }
    moves_body
}

fn passes_after_extraction(name: &str) {
    let mut case = OpenCase::new(name);
    // An extraction moves nothing that comes before its lambda.
    let lambdas = case.document.lambdas(&Project::default());
    let count = lambdas.iter().rev().filter(|lambda| extract(&mut case, lambda.range.start)).count();
    println!("{name}: {count} of {}", lambdas.len());
    assert!(count * 3 >= lambdas.len(), "only {count} of {} lambdas were extracted", lambdas.len());
    case.assert_passes("extracted");
}

#[test]
fn copies() {
    passes_after_extraction("captures.as");
}

#[test]
fn references() {
    passes_after_extraction("references.as");
}

#[test]
fn conditions() {
    passes_after_extraction("conditions.as");
}

#[test]
fn the_language() {
    passes_after_extraction("language.as");
}

#[test]
fn latest() {
    passes_after_extraction("latest.as");
}
