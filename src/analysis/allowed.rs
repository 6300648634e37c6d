//! The warnings that the settings or a comment have silenced.

use super::context::File;
use crate::diagnostic::Diagnostic;

/// A comment counts on the warning's own line, and in the run of comments just above it.
pub(super) fn is_allowed(file: File<'_>, diagnostic: &Diagnostic) -> bool {
    if diagnostic.is_error() {
        return false;
    }
    let (code, row) = (diagnostic.code.as_str(), file.lines.row(diagnostic.range.start));
    let line = |row| &file.text[file.lines.span(file.text, row)];
    let is_comment = |line: &&str| line.trim_start_matches(['\u{feff}', ' ', '\t']).starts_with("//");
    let above = (0..row).rev().map(line).take_while(is_comment);
    file.options.allow.iter().any(|allowed| allowed == code) || above.chain([line(row)]).any(|line| allows(line, code))
}

/// `// asl: allow ASL102, ASL103` and then perhaps a reason.
fn allows(line: &str, code: &str) -> bool {
    memchr::memmem::find_iter(line.as_bytes(), "asl:").any(|at| {
        let opens_comment = line[..at].trim_end().ends_with("//") || line[..at].trim_end().ends_with("/*");
        let mut words =
            line[at + "asl:".len()..].split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        opens_comment
            && words.next() == Some("allow")
            && words.take_while(|word| word.starts_with("ASL")).any(|word| word == code)
    })
}
