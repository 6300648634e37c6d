//! The text of a hover. It is only ever built here, so that nothing in a script can become Markdown or HTML.

use crate::analysis::Word;

/// Paragraphs, both in Markdown and for a client that shows none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Markup {
    pub markdown: String,
    pub plain: String,
}

impl Markup {
    pub fn of_word(word: &Word) -> Self {
        Self::of_code(&word.form).sentences(word.meaning)
    }

    pub fn of_code(code: &str) -> Self {
        let fence = "`".repeat(3.max(longest_backtick_run(code) + 1));
        Self { markdown: format!("{fence}angelscript\n{code}\n{fence}"), plain: code.to_owned() }
    }

    /// Adds a paragraph in which names and code are between backticks, as in a diagnostic.
    pub fn sentences(self, text: &str) -> Self {
        self.paragraph(&with_code_spans(text), text)
    }

    /// As [`Self::sentences`], after one in bold.
    pub fn headed(self, heading: &'static str, text: &str) -> Self {
        let markdown = format!("**{heading}** {}", with_code_spans(text));
        self.paragraph(markdown.trim_end(), format!("{heading} {text}").trim_end())
    }

    /// Adds a paragraph in which no character means anything.
    pub fn verbatim(self, text: &str) -> Self {
        self.paragraph(&escaped(text), text)
    }

    fn paragraph(mut self, markdown: &str, plain: &str) -> Self {
        let separator = if self.plain.is_empty() { "" } else { "\n\n" };
        self.markdown += &[separator, markdown].concat();
        self.plain += &[separator, plain].concat();
        self
    }
}

fn with_code_spans(mut text: &str) -> String {
    let mut markdown = String::new();
    while let Some((before, rest)) = text.split_once('`')
        && let Some(length) = length_of_code(rest)
    {
        markdown += &escaped(before);
        markdown += &code_span(&rest[..length]);
        text = &rest[length + 1..];
    }
    markdown + &escaped(text)
}

/// The offset of the backtick that ends some code. One in a string of that code does not.
fn length_of_code(text: &str) -> Option<usize> {
    let mut quote = None;
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match (byte, quote) {
            (b'`', None) => return Some(offset),
            (b'"' | b'\'', None) => quote = Some(byte),
            (b'\\', Some(_)) => _ = bytes.next(),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    None
}

fn code_span(code: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(code) + 1);
    let padding = if code.is_empty() || code.contains('`') { " " } else { "" };
    // An empty line would end the paragraph, and the span with it.
    format!("{fence}{padding}{}{padding}{fence}", code.replace(['\r', '\n'], " "))
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|character| character != '`').map(str::len).max().unwrap_or(0)
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for (offset, character) in text.char_indices() {
        let is_harmless = match character {
            ',' | ';' | '?' | '\'' | '"' => true,
            // `1.` starts a list, and `www.` a link.
            '.' => {
                !text[..offset].ends_with(|before: char| before.is_ascii_digit())
                    && !text[offset + 1..].starts_with(char::is_alphanumeric)
            }
            _ => !character.is_ascii_punctuation(),
        };
        if !is_harmless {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
