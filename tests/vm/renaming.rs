//! A case still passes after the language server has renamed all that it agrees to rename.

use std::collections::BTreeSet;

use asl::Project;
use serde_json::json;

use crate::editing::OpenCase;
use crate::native::{entries, has_extension};
use crate::own_cases;

/// The words that start with a capital, as names do. The host finds a test by its name, and `{Name =}` prints one.
fn names_of(case: &OpenCase) -> Vec<String> {
    let text = case.document.text();
    let words: BTreeSet<_> = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
    let is_printed = |word: &str| ["=}", " =}", " + 1 =}"].iter().any(|end| text.contains(&format!("{{{word}{end}")));
    let is_free = |word: &&str| word.starts_with(char::is_uppercase) && !word.starts_with("Test_") && !is_printed(word);
    words.into_iter().filter(is_free).map(str::to_owned).collect()
}

fn last_place(text: &str, word: &str) -> Option<usize> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_whole = |&at: &usize| !text[..at].ends_with(is_in_word) && !text[at + word.len()..].starts_with(is_in_word);
    text.rmatch_indices(word).map(|(at, _)| at).find(is_whole)
}

/// Returns how many names were changed, and how many were refused. `new_name` picks one for the name at an offset.
fn rename_all(variant: &str, new_name: fn(&mut OpenCase, usize, &str) -> Option<String>) -> (usize, usize) {
    let (mut renamed, mut refused) = (0, 0);
    for path in entries(&own_cases(), |path| has_extension(path, "as")) {
        let mut case = OpenCase::new(path.file_name().unwrap().to_str().unwrap());
        for name in names_of(&case) {
            let Some(offset) = last_place(case.document.text(), &name) else { continue };
            let Some(new_name) = new_name(&mut case, offset, &name) else { continue };
            let params = json!({ "position": case.position(offset), "newName": new_name });
            if case.request("textDocument/prepareRename", params.clone()).unwrap().is_null() {
                continue;
            }
            match case.request("textDocument/rename", params) {
                Ok(edit) => {
                    case.apply(&edit);
                    renamed += 1;
                }
                Err(_) => refused += 1,
            }
        }
        case.assert_passes(variant);
    }
    println!("{renamed} renamed, {refused} refused");
    (renamed, refused)
}

#[test]
fn to_new_names() {
    let (renamed, refused) = rename_all("renamed", |_, _, name| Some(format!("{name}Two")));
    assert!(refused * 100 < renamed);
}

/// Types keep their names, as the engine has rules of its own for those. So does all in a case that counts objects: when two
/// events have one name, `asl` may no longer prove that it can free a closure.
#[test]
fn to_names_that_the_case_declares() {
    let (renamed, refused) = rename_all("renamed-alike", |case, offset, name| {
        let is_type = |name: &str| name.chars().nth(1).is_none_or(char::is_uppercase);
        let counts_objects = case.document.text().contains("LiveObjects");
        if is_type(name) || counts_objects || !case.document.references(offset, &Project::default()).is_empty() {
            return None;
        }
        let symbols = case.request("textDocument/documentSymbol", json!({})).unwrap();
        let declared = symbols.as_array().unwrap().iter().map(|symbol| symbol["name"].as_str().unwrap());
        let names: Vec<_> = declared.filter(|other| !is_type(other) && !other.starts_with("Test_")).collect();
        Some(names[offset.checked_rem(names.len())?].to_owned())
    });
    assert!(renamed > 30 && refused > 30);
}
