//! The names that other people's queries and tools use. More may be added, and none taken away.

use std::collections::BTreeSet;

use asl::grammar;
use serde_json::Value;
use tree_sitter::{Language, Parser, Query, QueryCursor, StreamingIterator};

fn language() -> Language {
    grammar::LANGUAGE.into()
}

#[track_caller]
fn assert_all_remain(released: &str, count: usize, today: &BTreeSet<String>) {
    assert_eq!(released.lines().count(), count);
    let gone: Vec<_> = released.lines().filter(|name| !today.contains(*name)).collect();
    assert!(gone.is_empty(), "these are gone: {gone:#?}");
}

/// As a query spells it.
fn name_of(node: &Value) -> String {
    let name = node["type"].as_str().unwrap();
    if node["named"] == true { name.to_owned() } else { format!("\"{name}\"") }
}

#[test]
fn nodes_fields_and_supertypes() {
    let nodes: Vec<Value> = serde_json::from_str(grammar::NODE_TYPES).unwrap();
    let mut today = BTreeSet::new();
    for node in &nodes {
        let name = name_of(node);
        if let Some(fields) = node["fields"].as_object() {
            today.extend(fields.keys().map(|field| format!("{name} {field}:")));
        }
        if let Some(subtypes) = node["subtypes"].as_array() {
            today.extend(subtypes.iter().map(|subtype| format!("{name}/{}", name_of(subtype))));
        }
        today.insert(name);
    }
    assert_all_remain(include_str!("names/nodes.txt"), 456, &today);
}

#[test]
fn captures() {
    let queries: [(&str, &'static str); 8] = [
        ("brackets.scm", grammar::BRACKETS_QUERY),
        ("folds.scm", grammar::FOLDS_QUERY),
        ("highlights.scm", grammar::HIGHLIGHTS_QUERY),
        ("indents.scm", grammar::INDENTS_QUERY),
        ("lambdas.scm", grammar::LAMBDAS_QUERY),
        ("locals.scm", grammar::LOCALS_QUERY),
        ("tags.scm", grammar::TAGS_QUERY),
        ("textobjects.scm", grammar::TEXTOBJECTS_QUERY),
    ];
    let mut today = BTreeSet::new();
    for (file, source) in queries {
        let query = Query::new(&language(), source).unwrap();
        today.extend(query.capture_names().iter().map(|name| format!("{file} @{name}")));
    }
    assert_all_remain(include_str!("names/captures.txt"), 75, &today);
}

#[test]
fn the_lambdas_query_matches_each_lambda_once() {
    let text = "void F(int A, int B) {
        G([] {});
        G([=, this, A, int C = B, &B](int X, int Y) once mutable -> int { return H([A]() { I(A); }); });
        Items[0](1);
        G(function(a) {});
    }";
    let mut parser = Parser::new();
    parser.set_language(&language()).unwrap();
    let tree = parser.parse(text, None).unwrap();
    assert!(!tree.root_node().has_error());

    let query = Query::new(&language(), grammar::LAMBDAS_QUERY).unwrap();
    let names = ["lambda.captures", "lambda.parameters", "lambda.result", "lambda.body", "lambda"];
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());
    let mut found = Vec::new();
    while let Some(matched) = matches.next() {
        found.push(names.map(|name| {
            let node = matched.nodes_for_capture_index(query.capture_index_for_name(name).unwrap()).next();
            node.map_or("", |node| &text[node.byte_range()])
        }));
    }
    found.sort_unstable();

    let outer = [
        "[=, this, A, int C = B, &B]",
        "(int X, int Y)",
        "int",
        "{ return H([A]() { I(A); }); }",
        "[=, this, A, int C = B, &B](int X, int Y) once mutable -> int { return H([A]() { I(A); }); }",
    ];
    assert_eq!(found, [outer, ["[A]", "()", "", "{ I(A); }", "[A]() { I(A); }"], ["[]", "", "", "{}", "[] {}"]]);
}
