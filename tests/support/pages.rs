//! The promise of the paged layout.

use asl::{Layout, Options, Project, Rewrite};
use tree_sitter::Parser;

/// As `asl::rewrite`, in the paged layout. It panics unless each statement is on its own line of some page.
pub fn rewrite<'a>(path: &str, source: &'a [u8], options: &Options, project: &Project) -> Rewrite<'a> {
    let mut options = options.clone();
    options.layout = Layout::Paged;
    let result = asl::rewrite(path, source, &options, project);
    let misplaced = misplaced_statements(source, &result);
    assert!(misplaced.is_empty(), "the statements on these lines of {path} have moved: {misplaced:?}");
    result
}

/// The source line of each statement that is on another line of its page. `source` is not UTF-16.
fn misplaced_statements(source: &[u8], result: &Rewrite<'_>) -> Vec<usize> {
    let Some(output) = result.output() else { return Vec::new() };
    let line_count = String::from_utf8_lossy(source).lines().count();
    let page = 10_usize.pow(line_count.max(999).ilog10() + 1);
    let line_ends: Vec<_> = (0..output.len()).filter(|&at| output[at] == b'\n').collect();

    let mut parser = Parser::new();
    parser.set_language(&asl::grammar::LANGUAGE.into()).unwrap();
    let tree = parser.parse(source, None).unwrap();
    let mut misplaced = Vec::new();
    let mut pending = vec![tree.root_node()];
    while let Some(node) = pending.pop() {
        let children: Vec<_> = node.named_children(&mut node.walk()).collect();
        for child in &children {
            let is_statement = child.kind().ends_with("_statement") || child.kind() == "variable_declaration";
            if !is_statement {
                continue;
            }
            // Its first word may be gone from the output, as the `auto` of a callable local is.
            let first_line = child.byte_range().take_while(|&at| source[at] != b'\n');
            let mut copies = first_line.filter_map(|at| copy_of(at, result));
            let row = child.start_position().row;
            if copies.next().is_some_and(|offset| line_ends.partition_point(|&end| end < offset) % page != row) {
                misplaced.push(row + 1);
            }
        }
        pending.extend(children);
    }
    misplaced
}

/// Where the text at a source offset is in the output, if it was copied there.
fn copy_of(offset: usize, result: &Rewrite<'_>) -> Option<usize> {
    let copy = result.output_offset(offset);
    (result.source_offset(copy) == offset && result.source_offset(copy + 1) == offset + 1).then_some(copy)
}
