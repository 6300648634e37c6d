//! The names that the manual gives to editors and their users.

use serde_json::{Value, json};
use tree_sitter::{Language, Parser, Query, QueryCursor, StreamingIterator};

use crate::v0_1::lsp::Client;

fn language() -> Language {
    asl::grammar::LANGUAGE.into()
}

#[test]
fn the_servers_features() {
    let client = Client::start("lsp", json!({}));
    let offered = &client.offer["capabilities"];
    for provider in ["codeActionProvider", "completionProvider", "signatureHelpProvider"] {
        assert!(matches!(offered[provider], Value::Bool(true) | Value::Object(_)), "{provider}");
    }
    let modifiers = offered["semanticTokensProvider"]["legend"]["tokenModifiers"].as_array().unwrap();
    assert!(modifiers.contains(&json!("shared")));
}

#[test]
fn the_extensions_settings_task_and_problem_matcher() {
    let package: Value = serde_json::from_str(include_str!("../../../editors/vscode/package.json")).unwrap();
    let offered = &package["contributes"];
    for setting in ["asl.path", "asl.target"] {
        assert!(offered["configuration"]["properties"][setting].is_object(), "{setting}");
    }
    for (list, field) in [("taskDefinitions", "type"), ("problemMatchers", "name")] {
        assert!(offered[list].as_array().unwrap().iter().any(|entry| entry[field] == "asl"), "{list}");
    }
}

#[test]
fn the_highlights_that_neovim_has_no_name_for() {
    let query = Query::new(&language(), include_str!("../../../queries/highlights.scm")).unwrap();
    for name in ["variable.capture", "variable.parameter.lambda", "punctuation.special.capture", "embedded"] {
        assert!(query.capture_names().contains(&name), "{name}");
    }
}

/// The text of each node that a query captures.
fn captured(query: &str, text: &'static str) -> Vec<&'static str> {
    let mut parser = Parser::new();
    parser.set_language(&language()).unwrap();
    let tree = parser.parse(text, None).unwrap();
    let query = Query::new(&language(), query).unwrap();
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());
    let mut found = Vec::new();
    while let Some(matched) = matches.next() {
        for index in 0..query.capture_names().len() as u32 {
            found.extend(matched.nodes_for_capture_index(index).map(|node| &text[node.byte_range()]));
        }
    }
    found
}

#[test]
fn the_queries_select_a_lambda_and_its_parts() {
    let text = "void F() { G([=, &B](int X) once -> bool { return B; }); }";
    let lambda = captured(include_str!("../../../queries/lambdas.scm"), text);
    for part in ["[=, &B](int X) once -> bool { return B; }", "[=, &B]", "(int X)", "bool", "{ return B; }"] {
        assert!(lambda.contains(&part), "{part} is not among {lambda:?}");
    }
    let head = captured(include_str!("../../../queries/lambda-parts.scm"), text);
    for entry in ["=", "&B", "int X", "once"] {
        assert!(head.contains(&entry), "{entry} is not among {head:?}");
    }
}
