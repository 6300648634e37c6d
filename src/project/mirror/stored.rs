//! A diagnostic as the manifest's cache keeps it, so that a skipped file still reports what is wrong with it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Diagnostic, Fix, Related, TextEdit};
use crate::text::Position;

type Texts = Vec<(Range<usize>, String)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stored {
    code: String,
    message: String,
    range: Range<usize>,
    position: (usize, usize),
    related: Texts,
    help: String,
    fix: Option<(String, Texts, bool)>,
}

impl From<Diagnostic> for Stored {
    fn from(Diagnostic { code, message, range, position, related, help, fix }: Diagnostic) -> Self {
        Self {
            code: code.to_string(),
            message,
            range,
            position: (position.line, position.column),
            related: related.into_iter().map(|related| (related.range, related.message)).collect(),
            help,
            fix: fix.map(|fix| {
                (fix.title, fix.edits.into_iter().map(|edit| (edit.range, edit.text)).collect(), fix.is_safe)
            }),
        }
    }
}

impl Stored {
    pub fn restore(&self) -> Option<Diagnostic> {
        let Self { code, message, range, position: (line, column), related, help, fix } = self.clone();
        let edit = |(range, text)| TextEdit { range, text };
        Some(Diagnostic {
            code: *Code::ALL.iter().find(|known| known.as_str() == code)?,
            message,
            range,
            position: Position { line, column },
            related: related.into_iter().map(|(range, message)| Related { range, message }).collect(),
            help,
            fix: fix.map(|(title, edits, is_safe)| Fix {
                title,
                edits: edits.into_iter().map(edit).collect(),
                is_safe,
            }),
        })
    }
}
