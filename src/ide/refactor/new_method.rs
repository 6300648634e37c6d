//! The name and the layout of a method that takes over the body of a lambda.

use super::action::reindented_with;
use crate::analysis::Context;
use crate::diagnostic::TextEdit;
use crate::ide::document::Document;
use crate::lower::handler_topic;
use crate::symbols::Project;
use crate::syntax::Node;

/// Methods are virtual, so the name must be one that no script uses, in any case.
pub(super) fn free_name(document: &Document, project: &Project, verb: &str, label: &str) -> String {
    let stem = format!("{verb}{}", handler_topic(label));
    let text = document.text().to_ascii_lowercase();
    let is_free = |name: &String| {
        !text.contains(&name.to_ascii_lowercase()) && project.mentioning(name, &document.path).is_empty()
    };
    std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}{number}"))).find(is_free).unwrap_or(stem)
}

/// Puts the method after the lambda's function, under the same `#if` as the lambda. `head` has one entry for each line.
pub(super) fn insertion(
    cx: &Context<'_, '_>,
    head: &[&str],
    body: Node<'_>,
    body_edits: Vec<TextEdit>,
    line_end: &str,
) -> TextEdit {
    let after = cx.place.declaration().end();
    let branches = cx.file.conditions.beyond(body.start(), after);
    let indentation = cx.file.lines.indentation(cx.file.text, cx.place.declaration().start());
    let body = reindented_with(cx, body, indentation, body_edits);
    let new_line = format!("{line_end}{indentation}");
    let attributes = if cx.place.is_const() { " const" } else { "" };
    let before_body = if body.contains('\n') { &new_line } else { " " };

    let mut method = line_end.to_owned();
    for directive in branches.iter().flat_map(|branch| branch.directives()) {
        method += &format!("{line_end}{}", directive.trim_end());
    }
    method += &format!("{new_line}{}{attributes}{before_body}{body}", head.join(&new_line));
    method += &format!("{line_end}#endif").repeat(branches.len());
    // An editor-only range takes in the start of the line after its `#endif`, so that line stays empty.
    if !branches.is_empty() {
        if !cx.file.text[after..].starts_with(['\r', '\n']) {
            method += line_end;
        }
        method += line_end;
    }
    TextEdit::insert(after, method)
}
