//! A fault of the public ports that makes Unreal's garbage collector free closures, and its fix.
//!
//! The collector finds an object's references through `UClass::ReferenceSchema`. The plugin adds each script member
//! that is no `UPROPERTY` to `Class->ReferenceSchema`. But the ports declare that name again:
//!
//! ```text
//! class UASClass : public UClass
//! {
//!     UE::GC::FSchemaOwner ReferenceSchema;
//! ```
//!
//! So the plugin fills a schema that the collector never reads, and the lists that keep closures alive are not traced.
//! The fix puts the declaration under `#if 0`. The plugin's code then names the member of `UClass`.

use std::path::{Path, PathBuf};

use super::insertion::Insertion;
use super::places;
use super::plugin::{CLASS_HEADER, file_above, files_named};
use crate::project::{WorkspaceError, retry};
use crate::text::Source;

const PLACE: &str = "a line outside any `#if` that holds only its declaration of `ReferenceSchema`";

pub(super) const FIX: &[Insertion] = &[
    Insertion {
        text: "// This member would hide the one of UClass that the garbage collector reads.\n#if 0",
        indent: "",
        place: places::before_schema_member,
        place_name: PLACE,
        sign: None,
    },
    Insertion { text: "#endif", indent: "", place: places::after_schema_member, place_name: PLACE, sign: None },
];

/// The folder of each plugin under `project` that has the fault.
pub(crate) fn unfixed_plugins(project: &Path) -> Result<Vec<PathBuf>, WorkspaceError> {
    let mut plugins = Vec::new();
    for header in files_named(project, CLASS_HEADER) {
        let bytes = retry::read(&header).map_err(WorkspaceError::io("read", &header))?;
        if has_fault(&bytes)
            && let Some(descriptor) = file_above(&header, ".uplugin")
        {
            plugins.extend(descriptor.parent().map(Path::to_owned));
        }
    }
    Ok(plugins)
}

/// Whether the C++ compiler may see that declaration in a header, however it is laid out.
pub(super) fn has_fault(header: &[u8]) -> bool {
    let code = without_comments(&Source::decode(header).text());
    let lines = outside_if_zero(&code);
    let words = lines.iter().flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.windows(2).any(|pair| pair == ["FSchemaOwner", "ReferenceSchema"])
}

fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(next) = text.chars().next() {
        if let Some(comment) = text.strip_prefix("//") {
            text = comment.trim_start_matches(|c| c != '\n');
        } else if let Some(comment) = text.strip_prefix("/*") {
            text = comment.split_once("*/").map_or("", |(_, rest)| rest);
            code.push(' ');
        } else {
            text = &text[next.len_utf8()..];
            code.push(next);
        }
    }
    code
}

/// Any other condition may be true.
fn outside_if_zero(code: &str) -> Vec<&str> {
    // For each open `#if`, whether its current branch is turned off.
    let mut branches: Vec<bool> = Vec::new();
    let mut lines = Vec::new();
    for line in code.lines() {
        let Some(directive) = line.trim_start().strip_prefix('#').map(str::trim_start) else {
            if !branches.contains(&true) {
                lines.push(line);
            }
            continue;
        };
        if directive.starts_with("if") {
            branches.push(directive.split_whitespace().eq(["if", "0"]));
        } else if directive.starts_with("el") {
            branches.pop();
            branches.push(false);
        } else if directive.starts_with("endif") {
            branches.pop();
        }
    }
    lines
}
