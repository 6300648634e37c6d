//! The words that may stand between a lambda's parameters and its body.

/// These are the words of `lambda_specifier` in the grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Specifier {
    Once,
    Latest,
    Mutable,
}

impl Specifier {
    pub const ALL: [Self; 3] = [Self::Once, Self::Latest, Self::Mutable];

    pub fn word(self) -> &'static str {
        match self {
            Self::Once => "once",
            Self::Latest => "latest",
            Self::Mutable => "mutable",
        }
    }

    pub fn is_at_start_of(text: &[u8]) -> bool {
        Self::ALL.iter().any(|specifier| text.starts_with(specifier.word().as_bytes()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::Specifier;

    #[test]
    fn the_grammar_has_the_same_words() {
        let grammar: serde_json::Value = serde_json::from_str(include_str!("../../grammar/src/grammar.json")).unwrap();
        let choices = grammar["rules"]["lambda_specifier"]["members"].as_array().unwrap();
        let words: BTreeSet<_> = choices.iter().map(|choice| choice["value"].as_str().unwrap()).collect();
        assert_eq!(words, BTreeSet::from(Specifier::ALL.map(Specifier::word)));
    }
}
