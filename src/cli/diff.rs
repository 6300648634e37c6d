//! `asl check --diff`: a patch that `git apply` takes.

use std::io::IsTerminal;
use std::path::{MAIN_SEPARATOR, Path};

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, capture_diff_slices, group_diff_ops};

use crate::project::paths;
use crate::text::Source;

const CONTEXT_LINES: usize = 3;

/// The changes to one script.
pub(super) struct Diff {
    /// With `/` between its parts.
    path: String,
    hunks: Vec<u8>,
}

impl Diff {
    pub fn new(path: &str, before: &[u8], after: &[u8]) -> Self {
        // A patch must hold the file's own bytes, but a terminal cannot show UTF-16.
        let hunks = if std::io::stdout().is_terminal() {
            hunks(Source::decode(before).bytes(), Source::decode(after).bytes())
        } else {
            hunks(before, after)
        };
        let path = paths::from_working_folder(Path::new(path)).display().to_string().replace(MAIN_SEPARATOR, "/");
        Self { path: path.trim_start_matches("./").to_owned(), hunks }
    }
}

pub(super) fn patch(diffs: &[&Diff]) -> Vec<u8> {
    // `git apply` drops the first folder of each path, unless the paths have no folders.
    let has_folders = diffs.iter().any(|diff| diff.path.contains('/'));
    let (old_prefix, new_prefix) = if has_folders { ("a/", "b/") } else { ("", "") };
    let mut patch = Vec::new();
    for Diff { path, hunks } in diffs {
        let old_name = quoted(&format!("{old_prefix}{path}"));
        let new_name = quoted(&format!("{new_prefix}{path}"));
        patch.extend(format!("--- {old_name}\n+++ {new_name}\n").bytes());
        patch.extend(hunks);
    }
    patch
}

fn hunks(before: &[u8], after: &[u8]) -> Vec<u8> {
    let old_lines = lines(before);
    let new_lines = lines(after);
    let mut out = Vec::new();
    for hunk in group_diff_ops(capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines), CONTEXT_LINES) {
        out.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old_lines, &new_lines)) {
            out.extend(change.tag().to_string().bytes());
            out.extend(change.value());
            if !change.value().ends_with(b"\n") {
                out.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    out
}

/// For Git only `\n` ends a line. `similar` would end one at a lone `\r` too.
fn lines(file: &[u8]) -> Vec<&[u8]> {
    file.split_inclusive(|&byte| byte == b'\n').collect()
}

/// Git writes a name with odd characters as a C string.
fn quoted(name: &str) -> String {
    let is_odd = |character: char| character.is_control() || character == '"' || character == '\\';
    if !name.contains(is_odd) {
        return name.to_owned();
    }
    let mut escaped = String::new();
    for character in name.chars() {
        if is_odd(character) {
            escaped.extend(character.to_string().bytes().map(|byte| format!("\\{byte:03o}")));
        } else {
            escaped.push(character);
        }
    }
    format!("\"{escaped}\"")
}
