//! Diagnostics as text.

use std::fmt::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use serde_json::{Value, json};

use super::args::Format;
use super::status::Status;
use super::terminal::counted;
use crate::diagnostic::Diagnostic;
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
    let parts: Vec<_> = [(errors, "error"), (warnings, "warning")]
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|&(count, noun)| counted(count, noun))
        .collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// The human format has colours, for the stream to keep or strip.
pub(super) fn render(all: &[Findings<'_>], format: Format) -> String {
    let mut out = String::new();
    let mut objects = Vec::new();
    for findings in all.iter().filter(|findings| !findings.diagnostics.is_empty()) {
        let source = Source::decode(findings.source);
        let text = source.text();
        let file = File { path: findings.path, text: &text, lines: Lines::new(&text) };
        for diagnostic in findings.diagnostics {
            match format {
                Format::Human => _ = write!(out, "{}\n\n", file.human(diagnostic)),
                Format::Short => {
                    let Diagnostic { code, message, position, .. } = diagnostic;
                    _ = writeln!(
                        out,
                        "{}:{}:{}: {}[{code}]: {message}",
                        file.path,
                        position.line,
                        position.column,
                        code.severity()
                    );
                }
                Format::Json => objects.push(file.json(diagnostic)),
            }
        }
    }
    if format == Format::Json { format!("{:#}\n", Value::Array(objects)) } else { out }
}

struct File<'a> {
    path: &'a str,
    text: &'a str,
    lines: Lines,
}

impl File<'_> {
    fn human(&self, diagnostic: &Diagnostic) -> String {
        let edits = diagnostic.fix.iter().flat_map(|fix| &fix.edits);
        let ranges = diagnostic
            .related
            .iter()
            .map(|related| &related.range)
            .chain(edits.clone().map(|edit| &edit.range))
            .chain([&diagnostic.range]);
        // Only the lines in question, or each diagnostic would cost as much as the whole file.
        let first_row = self.lines.row(ranges.clone().map(|range| range.start).min().unwrap_or(0));
        let last_row = self.lines.row(ranges.map(|range| range.end).max().unwrap_or(0));
        let (start, end) = (self.lines.start(first_row), self.lines.span(self.text, last_row).end);
        let excerpt = self.text.get(start..end).unwrap_or_default();
        let within = |range: &Range<usize>| {
            let clamp = |offset: usize| {
                (0..=offset.saturating_sub(start).min(excerpt.len()))
                    .rev()
                    .find(|&at| excerpt.is_char_boundary(at))
                    .unwrap_or(0)
            };
            clamp(range.start)..clamp(range.end)
        };

        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        let related = diagnostic
            .related
            .iter()
            .map(|related| AnnotationKind::Context.span(within(&related.range)).label(&related.message));
        let snippet = Snippet::source(excerpt)
            .path(self.path)
            .line_start(first_row + 1)
            .annotation(AnnotationKind::Primary.span(within(&diagnostic.range)));
        let main =
            level.primary_title(&diagnostic.message).id(diagnostic.code.as_str()).element(snippet.annotations(related));
        let groups: Vec<Group<'_>> = if diagnostic.fix.is_some() {
            let patches = edits.map(|edit| Patch::new(within(&edit.range), &edit.text));
            let mended = Snippet::source(excerpt).path(self.path).line_start(first_row + 1).patches(patches);
            vec![main, Level::HELP.secondary_title(&diagnostic.help).element(mended)]
        } else {
            vec![main.element(Level::HELP.message(&diagnostic.help))]
        };
        Renderer::styled().render(&groups)
    }

    fn json(&self, diagnostic: &Diagnostic) -> Value {
        let located = |range: &Range<usize>, mut object: Value| {
            let (start, end) = (self.lines.position(self.text, range.start), self.lines.position(self.text, range.end));
            let place = [
                ("line", start.line),
                ("column", start.column),
                ("end_line", end.line),
                ("end_column", end.column),
                ("start", range.start),
                ("end", range.end),
            ];
            place.into_iter().for_each(|(key, value)| object[key] = value.into());
            object
        };
        let related: Vec<_> = diagnostic
            .related
            .iter()
            .map(|related| located(&related.range, json!({ "message": related.message })))
            .collect();
        let fix = diagnostic.fix.as_ref().map(|fix| {
            let edits: Vec<_> =
                fix.edits.iter().map(|edit| located(&edit.range, json!({ "text": edit.text }))).collect();
            json!({ "title": fix.title, "safe": fix.is_safe, "edits": edits })
        });
        let object = json!({
            "path": self.path,
            "code": diagnostic.code.as_str(),
            "severity": diagnostic.code.severity().to_string(),
            "message": diagnostic.message,
            "help": diagnostic.help,
            "related": related,
            "fix": fix,
        });
        located(&diagnostic.range, object)
    }
}
