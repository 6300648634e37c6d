//! The grammar's corpus, highlight and query tests, and a check that the generated parser is fresh.
//!
//! After a change to `grammar.js`, `ASL_UPDATE=1 cargo test --test grammar generated` regenerates the parser.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use asl::grammar::{
    FOLDS_QUERY, HIGHLIGHTS_QUERY, LAMBDA_PARTS_QUERY, LAMBDAS_QUERY, LANGUAGE, LOCALS_QUERY, TAGS_QUERY,
    TEXTOBJECTS_QUERY,
};
use tree_sitter::{Language, Parser, Query, QueryCursor, StreamingIterator};
use tree_sitter_cli::test::{TestOptions, TestSummary, run_tests_at_path};
use tree_sitter_cli::test_highlight::test_highlight;
use tree_sitter_cli::test_tags::test_tag;
use tree_sitter_generate::{OptLevel, generate_parser_in_directory};
use tree_sitter_highlight::{HighlightConfiguration, Highlighter};
use tree_sitter_loader::Loader;
use tree_sitter_tags::{TagsConfiguration, TagsContext};

/// Version 14 would silently drop the grammar's reserved words.
const ABI_VERSION: usize = 15;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The path and text of each file in a folder that has this extension. There must be one at least.
fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let files: Vec<_> = fs::read_dir(repository(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect();
    assert!(!files.is_empty(), "{folder} has no .{extension} file");
    files
}

fn parser() -> Parser {
    let mut parser = Parser::new();
    parser.set_language(&LANGUAGE.into()).unwrap();
    parser
}

#[test]
fn corpus_gives_the_recorded_trees() {
    let language = Language::new(LANGUAGE);
    for (path, text) in files("grammar/test/corpus", "txt") {
        let options = TestOptions {
            path: path.clone(),
            debug: false,
            debug_graph: false,
            include: None,
            exclude: None,
            file_name: None,
            update: false,
            open_log: false,
            languages: BTreeMap::from([("angelscript", &language)]),
            show_fields: true,
            overview_only: false,
        };
        let mut summary = TestSummary::default();
        let outcome = run_tests_at_path(&mut parser(), &options, &mut summary);
        assert!(outcome.is_ok(), "{}\n{summary}", path.display());

        // The runner is content to skip examples, or to find none.
        let written = text.lines().filter(|line| line.starts_with("---")).count();
        let passed = serde_json::to_string(&summary).unwrap().matches(r#""outcome":"Passed""#).count();
        assert!(written > 0, "{} has no example", path.display());
        assert_eq!(passed, written, "examples run in {}", path.display());
    }
}

#[test]
fn highlights_match_the_carets() {
    let mut config =
        HighlightConfiguration::new(LANGUAGE.into(), "angelscript", HIGHLIGHTS_QUERY, "", LOCALS_QUERY).unwrap();
    let names: Vec<_> = config.names().iter().map(ToString::to_string).collect();
    config.configure(&names);
    // The loader only holds the names. It compiles nothing.
    let mut loader = Loader::with_parser_lib_path(env!("CARGO_TARGET_TMPDIR").into());
    loader.configure_highlights(&names);

    check_carets("grammar/test/highlight", |text| test_highlight(&loader, &mut Highlighter::new(), &config, text));
}

#[test]
fn tags_match_the_carets() {
    let config = TagsConfiguration::new(LANGUAGE.into(), TAGS_QUERY, LOCALS_QUERY).unwrap();
    check_carets("grammar/test/tags", |text| test_tag(&mut TagsContext::new(), &config, text));
}

/// Runs each script in a folder through `check`, which counts the assertions that held.
fn check_carets<E: Display>(folder: &str, check: impl Fn(&[u8]) -> Result<usize, E>) {
    for (path, text) in files(folder, "as") {
        let path = path.display();
        assert!(!parser().parse(&text, None).unwrap().root_node().has_error(), "{path} has a syntax error");
        let passed = check(text.as_bytes()).unwrap_or_else(|error| panic!("{path}: {error}"));
        let comments = text.lines().filter_map(|line| line.trim_start().strip_prefix("//"));
        let written = comments.filter(|comment| comment.contains('^') || comment.contains("<-")).count();
        assert!(written > 0, "{path} has no assertion");
        assert_eq!(passed, written, "assertions checked in {path}");
    }
}

#[test]
fn generated_files_are_fresh() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for input in ["grammar.js", "tree-sitter.json"] {
        fs::copy(repository("grammar").join(input), folder.path().join(input)).unwrap();
    }
    let (output, grammar) = (folder.path().join("src"), folder.path().join("grammar.js"));
    generate_parser_in_directory(
        folder.path(),
        Some(&output),
        Some(grammar),
        ABI_VERSION,
        None,
        Some("native"),
        true,
        OptLevel::default(),
        &mut Vec::new(),
    )
    .unwrap_or_else(|error| panic!("{error}"));

    let should_update = std::env::var_os("ASL_UPDATE").is_some_and(|value| value == "1");
    let headers = ["tree_sitter/alloc.h", "tree_sitter/array.h", "tree_sitter/parser.h"];
    for name in ["parser.c", "grammar.json", "node-types.json"].into_iter().chain(headers) {
        let (fresh, committed) = (fs::read(output.join(name)).unwrap(), repository("grammar/src").join(name));
        if !fs::read(&committed).is_ok_and(|bytes| bytes == fresh) {
            assert!(should_update, "grammar/src/{name} is stale; run this test with ASL_UPDATE=1");
            fs::write(committed, fresh).unwrap();
        }
    }
}

#[test]
fn every_query_compiles() {
    for (path, text) in files("queries", "scm") {
        let query = Query::new(&LANGUAGE.into(), &text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert!(query.pattern_count() > 0, "{} has no pattern", path.display());
    }
}

/// The captures, parameters, result and body of each lambda in a statement, outermost first. A missing part is empty.
fn lambda_parts(statement: &str) -> Vec<[String; 4]> {
    let text = format!("void F() {{ {statement} }}");
    let tree = parser().parse(&text, None).unwrap();
    assert!(!tree.root_node().has_error(), "{text}");
    let query = Query::new(&LANGUAGE.into(), LAMBDAS_QUERY).unwrap();
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());

    let mut lambdas = Vec::new();
    while let Some(found) = matches.next() {
        let node = |name| found.nodes_for_capture_index(query.capture_index_for_name(name).unwrap()).next();
        let parts = ["lambda.captures", "lambda.parameters", "lambda.result", "lambda.body"]
            .map(|name| node(name).map_or("", |node| &text[node.byte_range()]).to_owned());
        lambdas.push((node("lambda").unwrap().start_byte(), parts));
    }
    lambdas.sort();
    lambdas.into_iter().map(|(_, parts)| parts).collect()
}

#[test]
fn lambdas_query_selects_each_part() {
    assert_eq!(
        lambda_parts("G([int A, B = 1](bool C) once -> const FHit& { return D; });"),
        [["[int A, B = 1]", "(bool C)", "const FHit&", "{ return D; }"]]
    );
    assert_eq!(lambda_parts("G([] {}, [=] -> int {});"), [["[]", "", "", "{}"], ["[=]", "", "int", "{}"]]);
    assert_eq!(lambda_parts("G([] /*a*/ () /*b*/ -> /*c*/ int /*d*/ {});"), [["[]", "()", "int", "{}"]]);
}

#[test]
fn lambdas_query_selects_nested_lambdas() {
    assert_eq!(
        lambda_parts("G([A] { H([B](int C) -> bool { I(); }); });"),
        [["[A]", "", "", "{ H([B](int C) -> bool { I(); }); }"], ["[B]", "(int C)", "bool", "{ I(); }"]]
    );
}

#[test]
fn lambdas_query_passes_over_anonymous_functions_and_indexing() {
    assert_eq!(lambda_parts("G(function(a) { handlers[a](1); H([a] {}); });"), [["[a]", "", "", "{}"]]);
}

/// For each match of a query, the text from the first to the last node of one capture. Sorted.
fn selected<'a>(query: &str, capture: &str, text: &'a str) -> Vec<&'a str> {
    let tree = parser().parse(text, None).unwrap();
    assert!(!tree.root_node().has_error(), "{text}");
    let query = Query::new(&LANGUAGE.into(), query).unwrap();
    let index = query.capture_index_for_name(capture).unwrap();
    let mut cursor = QueryCursor::new();
    let mut matches = cursor.matches(&query, tree.root_node(), text.as_bytes());

    let mut texts = Vec::new();
    while let Some(found) = matches.next() {
        let nodes: Vec<_> = found.nodes_for_capture_index(index).collect();
        if let (Some(first), Some(last)) = (nodes.first(), nodes.last()) {
            texts.push(&text[first.start_byte()..last.end_byte()]);
        }
    }
    texts.sort_unstable();
    texts
}

#[test]
fn lambda_parts_query_selects_what_is_in_the_head() {
    let text = "void F(int A) { G([=, this, &B, C = 1](int D, E) once { H(I); }, [](void) {}); }";
    let parts = |capture| selected(LAMBDA_PARTS_QUERY, capture, text);
    assert_eq!(parts("lambda.entry"), ["&B", "=", "C = 1", "this"]);
    assert_eq!(parts("lambda.default"), ["="]);
    assert_eq!(parts("lambda.parameter"), ["E", "int D"]);
    assert_eq!(parts("lambda.once"), ["once"]);
}

#[test]
fn lambda_parts_query_selects_every_specifier() {
    let text = "void F() { G([A]() mutable once {}, [B]() once latest mutable {}, [C] {}); }";
    let parts = |capture| selected(LAMBDA_PARTS_QUERY, capture, text);
    assert_eq!(parts("lambda.once"), ["once", "once"]);
    assert_eq!(parts("lambda.mutable"), ["mutable", "mutable"]);
    assert_eq!(parts("lambda.latest"), ["latest"]);
}

#[test]
fn a_lambda_is_a_text_object() {
    let text = "void F() { G([A, B = 1](int C) { H(); I(); }); }";
    let lambda = "[A, B = 1](int C) { H(); I(); }";
    let objects = |capture| selected(TEXTOBJECTS_QUERY, capture, text);
    assert_eq!(objects("function.outer"), [lambda, text]);
    assert_eq!(objects("function.inner"), [&format!("G({lambda});"), "H(); I();"]);
    assert_eq!(objects("parameter.inner"), ["A", "B = 1", lambda, "int C"]);
    assert_eq!(objects("parameter.outer"), ["A,", "B = 1", lambda, "int C"]);
}

#[test]
fn the_inside_of_a_type_is_all_its_members() {
    let text = "class A { int B; void C() {} } enum D { E, F }";
    assert_eq!(selected(TEXTOBJECTS_QUERY, "class.inner", text), ["E, F", "int B; void C() {}"]);
}

#[test]
fn a_lambda_folds() {
    assert_eq!(
        selected(FOLDS_QUERY, "fold", "void F() { G([A] { H(); }); }"),
        ["[A]", "{ G([A] { H(); }); }", "{ H(); }"]
    );
}
