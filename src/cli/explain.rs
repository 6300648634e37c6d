//! `asl explain`.

use super::status::{Outcome, Status};
use super::terminal;
use crate::project::WorkspaceError;

const PAGE: &str = include_str!("../../docs/diagnostics.md");

pub(super) fn run(code: &str) -> Outcome {
    let heading = format!("ASL{:0>3} ", code.to_ascii_uppercase().trim_start_matches("ASL"));
    let page = PAGE.replace("\r\n", "\n");
    let Some(section) = page.split("\n### ").find(|section| section.starts_with(&heading)) else {
        return Err(WorkspaceError::new(format!("`{code}` is not a diagnostic code; a code looks like ASL102")));
    };
    let section = section.split("\n## ").next().unwrap_or(section).trim_end();
    terminal::print_bytes(format!("{}\n", as_plain_text(section)).as_bytes())?;
    Ok(Status::Success)
}

/// Code is indented, and a link says which page of the manual it leads to.
fn as_plain_text(markdown: &str) -> String {
    let (mut lines, mut is_code) = (Vec::new(), false);
    for line in markdown.lines() {
        if line.starts_with("```") {
            is_code = !is_code;
        } else if is_code {
            lines.push(format!("    {line}").trim_end().to_owned());
        } else {
            lines.push(without_links(line));
        }
    }
    lines.join("\n")
}

fn without_links(line: &str) -> String {
    let parts = || {
        let (before, rest) = line.split_at(line.find(".md")?);
        let (before, page) = before.rsplit_once("](")?;
        let (before, label) = before.rsplit_once('[')?;
        Some(format!("{before}{label} (docs/{page}.md){}", without_links(rest.split_once(')')?.1)))
    };
    parts().unwrap_or_else(|| line.to_owned())
}
