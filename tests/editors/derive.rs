//! Turns a query from `queries/` into one editor's dialect.

use std::fs;

use asl::grammar::LANGUAGE;
use tree_sitter::Query;

use crate::home::repository;

/// How one of an editor's queries is made.
#[derive(Clone, Copy)]
pub struct Derived {
    /// The stem of the file in `queries/`.
    pub source: &'static str,
    /// The stem of the editor's file.
    pub name: &'static str,
    /// New names for captures. `a.*` stands for every name under `a`, and an empty name removes the capture.
    pub renames: &'static [(&'static str, &'static str)],
    /// Unless empty, only the patterns that have one of these new names are kept.
    pub only: &'static [&'static str],
    /// The names that the editor understands, between spaces.
    pub known: &'static str,
}

impl Derived {
    pub const fn new(name: &'static str, known: &'static str) -> Self {
        Self { source: name, name, renames: &[], only: &[], known }
    }

    pub fn text(&self) -> String {
        let source = fs::read_to_string(repository(&format!("queries/{}.scm", self.source))).unwrap();
        let query = Query::new(&LANGUAGE.into(), &source).unwrap_or_else(|error| panic!("{}: {error}", self.source));
        let mut text = format!("; Generated from queries/{}.scm by tests/editors. Do not edit.\n", self.source);
        for index in 0..query.pattern_count() {
            let pattern = &source[query.start_byte_for_pattern(index)..query.end_byte_for_pattern(index)];
            let kind = query.property_settings(index).iter().find(|property| &*property.key == "kind");
            let pattern = match kind.and_then(|property| property.value.as_deref()) {
                Some(kind) => self.rename_captures(&spell_out(pattern, kind)),
                None => self.rename_captures(pattern),
            };
            let mut captures = tokens(&pattern).filter_map(|token| token.strip_prefix('@'));
            if self.only.is_empty() || captures.any(|name| self.only.contains(&name)) {
                text += &format!("\n{}\n", pattern.trim_end());
            }
        }
        text
    }

    fn rename_captures(&self, pattern: &str) -> String {
        let mut text = String::new();
        for token in tokens(pattern).filter(|token| !token.starts_with(';')) {
            match token.strip_prefix('@').map(|name| self.rename(name)) {
                Some("") => text.truncate(text.trim_end().len()),
                Some(name) => text += &format!("@{name}"),
                None => text += token,
            }
        }
        text
    }

    fn rename<'a>(&self, name: &'a str) -> &'a str {
        let covers = |old: &str| old.strip_suffix('*').map_or(old == name, |prefix| name.starts_with(prefix));
        self.renames.iter().find(|(old, _)| covers(old)).map_or(name, |(_, new)| new)
    }
}

/// Moves a definition's `kind` into its capture's name, where Neovim and Helix look for it.
fn spell_out(pattern: &str, kind: &str) -> String {
    let (before, after) = pattern.split_once(&format!("(#set! kind \"{kind}\")")).expect("a kind in quotes");
    (before.trim_end().to_owned() + after).replace("@local.definition", &format!("@local.definition.{kind}"))
}

/// Splits a query into strings, comments, captures and single characters. The grammar has an `"@"` of its own.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut characters = rest.char_indices();
        let end = match characters.next()?.1 {
            '"' => loop {
                match characters.next().expect("a closing quote") {
                    (_, '\\') => _ = characters.next(),
                    (index, '"') => break Some(index + 1),
                    _ => {}
                }
            },
            ';' => rest.find('\n'),
            '@' => {
                characters.find(|&(_, next)| !next.is_alphanumeric() && !"._-".contains(next)).map(|(index, _)| index)
            }
            other => Some(other.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(end.unwrap_or(rest.len()));
        Some(token)
    })
}
