//! The JSON format, which docs/diagnostics.md describes.

use std::ops::Range;

use serde::{Serialize, Serializer};

use crate::diagnostic::{Diagnostic, Fix};
use crate::text::Lines;

#[derive(Serialize)]
pub(super) struct DiagnosticObject<'a> {
    path: &'a str,
    code: &'a str,
    severity: String,
    message: &'a str,
    help: &'a str,
    related: Vec<RelatedObject<'a>>,
    fix: Option<FixObject<'a>>,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct RelatedObject<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct FixObject<'a> {
    title: &'a str,
    safe: bool,
    edits: Vec<EditObject<'a>>,
}

#[derive(Serialize)]
struct EditObject<'a> {
    text: &'a str,
    #[serde(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Place {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    start: usize,
    end: usize,
}

pub(in crate::cli) fn array(objects: impl Iterator<Item = impl Serialize>) -> String {
    const IS_PLAIN_DATA: &str = "the objects hold only text, numbers and lists";
    // The keys have always been printed in the order that a `Value` keeps them in.
    let values = objects.map(|object| serde_json::to_value(object).expect(IS_PLAIN_DATA));
    let mut out = Vec::new();
    serde_json::Serializer::pretty(&mut out).collect_seq(values).expect(IS_PLAIN_DATA);
    out.push(b'\n');
    escape_remaining_controls(&String::from_utf8(out).expect("JSON is UTF-8"))
}

/// JSON allows the control characters from U+007F to U+009F in a string, but a terminal obeys some of them.
fn escape_remaining_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// One script's diagnostics.
pub(super) fn objects<'a>(path: &'a str, text: &str, diagnostics: &'a [Diagnostic]) -> Vec<DiagnosticObject<'a>> {
    let places = Places::new(text);
    let object = |diagnostic: &'a Diagnostic| DiagnosticObject {
        path,
        code: diagnostic.code.as_str(),
        severity: diagnostic.code.severity().to_string(),
        message: &diagnostic.message,
        help: &diagnostic.help,
        related: diagnostic
            .related
            .iter()
            .map(|related| RelatedObject { message: &related.message, place: places.of(&related.range) })
            .collect(),
        fix: diagnostic.fix.as_ref().map(|fix| fix_object(fix, &places)),
        place: places.of(&diagnostic.range),
    };
    diagnostics.iter().map(object).collect()
}

fn fix_object<'a>(fix: &'a Fix, places: &Places<'_>) -> FixObject<'a> {
    let edits = fix.edits.iter().map(|edit| EditObject { text: &edit.text, place: places.of(&edit.range) });
    FixObject { title: &fix.title, safe: fix.is_safe, edits: edits.collect() }
}

struct Places<'a> {
    text: &'a str,
    lines: Lines,
}

impl<'a> Places<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, lines: Lines::new(text) }
    }

    fn of(&self, range: &Range<usize>) -> Place {
        let start = self.lines.position(self.text, range.start);
        let end = self.lines.position(self.text, range.end);
        Place {
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            start: range.start,
            end: range.end,
        }
    }
}
