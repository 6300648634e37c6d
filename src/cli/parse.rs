//! `asl parse`.

use std::fmt::Write;

use super::args::{Format, Parse, ProjectArgs};
use super::inputs::Inputs;
use super::report::{self, Findings};
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::project::printable;
use crate::syntax::{Fragment, Limit, syntax_errors};
use crate::text::{Lines, Source};

pub(super) fn run(args: &Parse) -> Outcome {
    let mut inputs = Inputs::of(&args.paths, &ProjectArgs::default())?;
    let names_files = inputs.scripts.len() > 1;
    let results = inputs.process(args.quiet, |input, bytes| {
        let source = Source::decode(&bytes);
        let text = source.text();
        let mut out = String::new();
        let tree_out = if args.tree { Some(&mut out) } else { None };
        let errors = parse(&text, tree_out).unwrap_or_else(|limit| vec![limit.diagnostic()]);
        if args.tree && names_files {
            out.insert_str(0, &format!("{}:\n", printable::name(&input.shown)));
        }
        let has_errors = !errors.is_empty();
        if has_errors {
            let diagnostics = diagnostic::finish(errors, &text, &Lines::new(&text));
            out += &report::render(
                &[Findings { path: &input.shown, source: &bytes, diagnostics: &diagnostics }],
                Format::Short,
            );
        }
        (out, has_errors)
    });

    terminal::print_bytes(results.iter().map(|(out, _)| out.as_str()).collect::<String>().as_bytes())?;
    for failure in &inputs.failures {
        terminal::error(failure);
    }
    let broken = results.iter().filter(|(_, has_errors)| *has_errors).count();
    if !args.quiet && names_files {
        terminal::tell(format_args!("Parsed {}: {broken} with syntax errors.\n", counted(results.len(), "script")));
    }
    Ok(match (inputs.failures.is_empty(), broken) {
        (false, _) => Status::Failure,
        (true, 0) => Status::Success,
        (true, _) => Status::InputErrors,
    })
}

fn parse(text: &str, tree_out: Option<&mut String>) -> Result<Vec<Diagnostic>, Limit> {
    let whole = Fragment::whole(text)?;
    if tree_out.is_none() && !whole.has_error() {
        return Ok(Vec::new());
    }
    let tree = whole.tree()?;
    if let Some(out) = tree_out {
        write_tree(&whole.parsed, out);
    }
    Ok(syntax_errors(tree.root())
        .map(|error| Diagnostic::new(Code::SyntaxError, error.span, error.message, ""))
        .collect())
}

/// An S-expression in the style of tree-sitter's own command, whose rows and byte columns count from 0.
fn write_tree(parsed: &tree_sitter::Tree, out: &mut String) {
    const DEEPEST_INDENTATION: usize = 100;
    let is_shown = |node: tree_sitter::Node<'_>| node.is_named() || node.is_missing();
    let mut cursor = parsed.walk();
    let mut depth = 0;
    loop {
        let node = cursor.node();
        if is_shown(node) {
            let indentation =
                if depth == 0 { String::new() } else { format!("\n{}", "  ".repeat(depth.min(DEEPEST_INDENTATION))) };
            let field = cursor.field_name().map_or(String::new(), |field| format!("{field}: "));
            let kind = if node.is_missing() { format!("MISSING {:?}", node.kind()) } else { node.kind().to_owned() };
            let (start, end) = (node.start_position(), node.end_position());
            _ = write!(
                out,
                "{indentation}{field}({kind} [{}, {}] - [{}, {}]",
                start.row, start.column, end.row, end.column
            );
        }
        if cursor.goto_first_child() {
            depth += 1;
            continue;
        }
        loop {
            out.push_str(if is_shown(cursor.node()) { ")" } else { "" });
            if cursor.goto_next_sibling() {
                break;
            }
            if !cursor.goto_parent() {
                return out.push('\n');
            }
            depth -= 1;
        }
    }
}
