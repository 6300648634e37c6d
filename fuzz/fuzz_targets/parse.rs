//! Parses any bytes, then cuts a piece out and puts it back, reparsing each time as an editor would.

#![no_main]

use tree_sitter::{InputEdit, Parser, Point, Tree};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [place, length, text @ ..] = data else { return };
    let start = text.len() * usize::from(*place) / 255;
    let end = text.len().min(start + usize::from(*length));
    let cut = [&text[..start], &text[end..]].concat();

    let mut parser = Parser::new();
    parser.set_language(&asl::grammar::LANGUAGE.into()).unwrap();
    let mut tree = parser.parse(text, None).unwrap();
    assert!(tree.root_node().end_byte() <= text.len());

    for (old_end, new_end, new_text) in [(end, start, &cut[..]), (start, end, text)] {
        tree.edit(&InputEdit {
            start_byte: start,
            old_end_byte: old_end,
            new_end_byte: new_end,
            start_position: point(text, start),
            old_end_position: point(text, old_end),
            new_end_position: point(text, new_end),
        });
        tree = parser.parse(new_text, Some(&tree)).unwrap();
        assert_agrees(&tree, &parser.parse(new_text, None).unwrap(), new_text);
    }
});

/// Recovery from an error depends on what was reused, so only valid text must give the same tree.
fn assert_agrees(reparsed: &Tree, fresh: &Tree, text: &[u8]) {
    assert!(reparsed.root_node().end_byte() <= text.len());
    if !fresh.root_node().has_error() {
        assert_eq!(reparsed.root_node().to_sexp(), fresh.root_node().to_sexp(), "{}", text.escape_ascii());
    }
}

fn point(text: &[u8], offset: usize) -> Point {
    let lines = || text[..offset].split(|&byte| byte == b'\n');
    Point::new(lines().count() - 1, lines().next_back().map_or(0, <[u8]>::len))
}
