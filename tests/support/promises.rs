//! What must hold for any input at all. The property tests and the fuzzer share it.

use std::ops::Range;

use asl::ide::Document;
use asl::{Code, Diagnostic, Options, Project, Target};
use tree_sitter::{Node, Parser, Tree};

pub const PATH: &str = "Doors/Gate.as";

pub fn options(target: Target) -> Options {
    let mut options = Options::default();
    options.target = target;
    options
}

pub fn parse(text: &str) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(&asl::grammar::LANGUAGE.into()).unwrap();
    parser.parse(text, None).unwrap()
}

/// Every node, in source order. It does not recurse, as trees can be very deep.
pub fn nodes(tree: &Tree) -> Vec<Node<'_>> {
    let mut cursor = tree.walk();
    let mut nodes = Vec::new();
    loop {
        nodes.push(cursor.node());
        if cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return nodes;
            }
        }
    }
}

pub fn is_lambda(node: &Node<'_>) -> bool {
    node.kind() == "lambda_expression"
}

pub fn holds_lambda(tree: &Tree) -> bool {
    nodes(tree).iter().any(is_lambda)
}

/// An error can hide a lambda from a parse of the whole text, so each `[` is also tried by itself.
fn holds_lambda_behind_error(text: &str) -> bool {
    const OPENING: &str = "void F() { G(";
    text.match_indices('[').any(|(at, _)| {
        let tree = parse(&format!("{OPENING}{}", &text[at..]));
        nodes(&tree).iter().any(|node| is_lambda(node) && node.start_byte() == OPENING.len())
    })
}

/// The file's bytes, with UTF-16 turned into UTF-8. Diagnostics count offsets in these.
pub fn narrow(file: &[u8]) -> Vec<u8> {
    let to_unit = match file {
        [0xFF, 0xFE, ..] | [1..=127, 0, 1..=127, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=127, 0, 1..=127, ..] => u16::from_be_bytes,
        _ => return file.to_vec(),
    };
    let units: Vec<_> = file.as_chunks().0.iter().copied().map(to_unit).collect();
    String::from_utf16_lossy(&units).into_bytes()
}

/// The text to parse: as [`narrow`], with a stand-in of one byte for each NUL and legacy byte.
pub fn text_of(file: &[u8]) -> String {
    let bytes = narrow(file);
    bytes.utf8_chunks().map(|chunk| chunk.valid().replace('\0', " ") + &"?".repeat(chunk.invalid().len())).collect()
}

/// Runs `rewrite` in both layouts, `expand` and `check`, and panics if one breaks a promise. Returns the output of `rewrite`.
pub fn hold_for(source: &[u8], target: Target) -> Option<Vec<u8>> {
    let (options, project) = (options(target), Project::default());
    let rewritten = asl::rewrite(PATH, source, &options, &project);
    let expanded = asl::expand(PATH, source, &options, &project);
    let mut with_pages = options.clone();
    with_pages.layout = asl::Layout::Paged;
    let paged = asl::rewrite(PATH, source, &with_pages, &project);
    let diagnostics = asl::check(PATH, source, &options, &project);

    let text = text_of(source);
    let tree = parse(&text);
    let is_valid = !tree.root_node().has_error();
    let has_lambda = holds_lambda(&tree) || (!is_valid && holds_lambda_behind_error(&text));
    diagnostics.iter().for_each(|diagnostic| assert_lies_in(&text, diagnostic));

    if let Ok(same_text) = std::str::from_utf8(source)
        && narrow(source) == source
    {
        let in_editor = Document::new(PATH, same_text, options.clone()).diagnostics(&project);
        assert_eq!(in_editor, diagnostics, "the editor disagrees about:\n{text}");
    }
    // A text that is beyond a limit is refused if it so much as looks as if it had a lambda.
    let is_within_limits = diagnostics.iter().all(|diagnostic| diagnostic.code != Code::LimitExceeded);

    for result in [&rewritten, &paged, &expanded] {
        assert_eq!(result.diagnostics(), diagnostics, "`check` disagrees about:\n{text}");
        assert_eq!(result.output().is_none(), diagnostics.iter().any(Diagnostic::is_error), "for:\n{text}");
        // Broken text may be refused for a half-typed lambda, which the tree does not show as one.
        if !has_lambda && ((is_valid && is_within_limits) || result.output().is_some()) {
            assert_eq!(result.output(), Some(source), "a file with no lambda gave {diagnostics:?}:\n{text}");
        }
        let Some(output) = result.output() else { continue };
        let output_text = text_of(output);
        if is_valid {
            let output_tree = parse(&output_text);
            assert!(!output_tree.root_node().has_error(), "a syntax error in:\n{output_text}\nfrom:\n{text}");
            assert!(!holds_lambda(&output_tree), "a lambda is left in:\n{output_text}\nfrom:\n{text}");
        }
        let again = asl::rewrite(PATH, output, &options, &project);
        assert!(again.output() == Some(output), "not a fixed point:\n{output_text}\nfrom:\n{text}");
    }
    rewritten.output().map(<[u8]>::to_vec)
}

fn assert_lies_in(text: &str, diagnostic: &Diagnostic) {
    let edits = diagnostic.fix.as_ref().map_or(&[][..], |fix| &fix.edits);
    let related = diagnostic.related.iter().map(|related| &related.range);
    let lies_in_text = |range: &Range<usize>| text.get(range.clone()).is_some();
    assert!(
        edits.iter().map(|edit| &edit.range).chain(related).chain([&diagnostic.range]).all(lies_in_text),
        "{diagnostic:?} has a range outside the text or inside a character of:\n{text}"
    );
    assert!(
        edits.windows(2).all(|pair| pair[0].range.end <= pair[1].range.start),
        "{diagnostic:?} has edits that overlap or are out of order, in:\n{text}"
    );
    assert_eq!(diagnostic.position.line, text[..diagnostic.range.start].matches('\n').count() + 1, "in:\n{text}");
}
