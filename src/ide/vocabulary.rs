//! How the editor shows code, and the words that lambdas add to the language.

use crate::analysis::Word;

/// In Markdown.
pub(super) fn description(word: &Word) -> String {
    format!("{}\n\n{}", code(&word.form), word.meaning)
}

pub(super) fn code(text: &str) -> String {
    format!("```angelscript\n{text}\n```")
}
