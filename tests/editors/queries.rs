//! The editors' copies of the queries.

use std::fs;

use asl::grammar::LANGUAGE;
use tree_sitter::Query;

use crate::home::repository;
use crate::names::EDITORS;

#[test]
fn committed_copies_are_fresh() {
    let should_update = std::env::var_os("ASL_UPDATE").is_some_and(|value| value == "1");
    for editor in EDITORS {
        let folder = repository(editor.folder);
        let path_of = |name| folder.join(name).with_extension("scm");
        for derived in editor.queries {
            let (path, fresh) = (path_of(derived.name), derived.text());
            if !fs::read_to_string(&path).is_ok_and(|committed| committed == fresh) {
                assert!(should_update, "{} is stale; run this test with ASL_UPDATE=1", path.display());
                fs::create_dir_all(&folder).unwrap();
                fs::write(path, fresh).unwrap();
            }
        }
        for path in fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
            let is_query = path.extension().is_some_and(|extension| extension == "scm");
            let is_derived = editor.queries.iter().any(|derived| path_of(derived.name) == path);
            assert!(!is_query || is_derived, "{} does not come from queries/", path.display());
        }
    }
}

#[test]
fn every_copy_compiles_and_has_only_names_that_its_editor_knows() {
    for editor in EDITORS {
        for derived in editor.queries {
            let path = format!("{}/{}.scm", editor.folder, derived.name);
            let query = Query::new(&LANGUAGE.into(), &derived.text()).unwrap_or_else(|error| panic!("{path}: {error}"));
            assert!(!query.capture_names().is_empty(), "{path} captures nothing");
            for name in query.capture_names() {
                assert!(derived.known.split_whitespace().any(|known| known == *name), "{path}: unknown @{name}");
            }
            // One predicate that Helix does not know turns off all its colours.
            for index in 0..query.pattern_count() {
                let is_portable = query.general_predicates(index).is_empty()
                    && query.property_predicates(index).is_empty()
                    && query.property_settings(index).is_empty();
                assert!(is_portable, "{path}: pattern {index} has a predicate that not every editor knows");
            }
        }
    }
}
