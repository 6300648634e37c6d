//! How a script is laid out, so that generated code can look the same.

use crate::text::Lines;

pub(super) struct Style<'a> {
    pub line_end: &'static str,
    /// One level of indentation.
    pub level: &'a str,
    /// Whether a `{` gets a line of its own.
    pub is_allman: bool,
}

impl<'a> Style<'a> {
    pub fn of(text: &'a str, lines: &Lines) -> Self {
        let alone = text.lines().filter(|line| line.trim() == "{").count();
        // A lambda's brace often ends its line in either style.
        let trailing = text.lines().filter(|line| line.trim_end().ends_with(") {") && !line.contains(']')).count();
        Self { line_end: line_end(text, lines), level: level(text), is_allman: alone >= trailing }
    }
}

pub(super) fn line_end(text: &str, lines: &Lines) -> &'static str {
    match lines.line_end(text, lines.count().saturating_sub(2)) {
        "" => "\n",
        end => end,
    }
}

/// What the first indented block is indented by.
pub(super) fn level(text: &str) -> &str {
    let mut previous = "";
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if previous.trim_end().ends_with('{')
            && let Some(level) = indentation(line).strip_prefix(indentation(previous))
            && (1..=8).contains(&level.len())
        {
            return level;
        }
        previous = line;
    }
    "\t"
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
