//! Diagnostics as text.

mod excerpt;
mod human;
mod json;

use std::fmt::Write;

pub(super) use self::json::array as json_array;
use super::args::Format;
use super::status::Status;
use super::terminal::counted;
use crate::diagnostic::Diagnostic;
use crate::project::printable;
use crate::text::{Lines, Source};

/// One script's diagnostics.
pub(super) struct Findings<'a> {
    pub path: &'a str,
    pub source: &'a [u8],
    pub diagnostics: &'a [Diagnostic],
}

fn error_count(all: &[Findings<'_>]) -> usize {
    all.iter().flat_map(|findings| findings.diagnostics).filter(|diagnostic| diagnostic.is_error()).count()
}

pub(super) fn status(all: &[Findings<'_>]) -> Status {
    if error_count(all) > 0 { Status::InputErrors } else { Status::Success }
}

/// `2 errors, 1 warning`, or nothing.
pub(super) fn tally(all: &[Findings<'_>]) -> Option<String> {
    let errors = error_count(all);
    let warnings = all.iter().map(|findings| findings.diagnostics.len()).sum::<usize>() - errors;
    match (errors, warnings) {
        (0, 0) => None,
        (_, 0) => Some(counted(errors, "error")),
        (0, _) => Some(counted(warnings, "warning")),
        _ => Some(format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))),
    }
}

/// The human format has colours, for the stream to keep or strip. No format passes on a control character.
pub(super) fn render(all: &[Findings<'_>], format: Format) -> String {
    let all = all.iter().filter(|findings| !findings.diagnostics.is_empty());
    match format {
        Format::Human => all.map(with_excerpts).collect(),
        Format::Short => all.map(one_line_each).collect(),
        Format::Json => json::array(all.flat_map(|findings| {
            json::objects(findings.path, &Source::decode(findings.source).text(), findings.diagnostics)
        })),
    }
}

fn with_excerpts(findings: &Findings<'_>) -> String {
    let source = Source::decode(findings.source);
    let text = source.text();
    let lines = Lines::new(&text);
    let mut out = String::new();
    for diagnostic in findings.diagnostics {
        _ = write!(out, "{}\n\n", human::render(findings.path, &text, &lines, diagnostic));
    }
    out
}

fn one_line_each(findings: &Findings<'_>) -> String {
    let mut out = String::new();
    for Diagnostic { code, message, position, .. } in findings.diagnostics {
        let (path, severity) = (printable::name(findings.path), code.severity());
        let message = printable::text(message);
        _ = writeln!(out, "{path}:{}:{}: {severity}[{code}]: {message}", position.line, position.column);
    }
    out
}
