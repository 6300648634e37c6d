//! The completions that are fixed words: keywords, specifiers, and the keys and values of contracts.

use super::item::{Completion, CompletionKind};
use crate::analysis::{Word, language_of};
use crate::ide::contracts::{KEYS, values_of};
use crate::ide::descriptions::owning;
use crate::ide::document::Document;
use crate::options::Target;
use crate::symbols::Project;
use crate::syntax::{Inside, Kind, Node, Specifier, Unfinished};
use crate::text::Span;

/// The words that can stand in a function on both targets.
const KEYWORDS: &str = "auto bool break case const continue default do double else false float for if in inout int int8 \
                        int16 int32 int64 out return switch this true uint uint8 uint16 uint32 uint64 void while";
const UNREAL_KEYWORDS: &str = "Cast fallthrough float32 float64 nullptr";
const PLAIN_KEYWORDS: &str = "and cast catch foreach function is not null or try xor";

impl Document {
    /// Those that start with the word. Without one there are none, as they would crowd out the variables.
    pub(super) fn keywords(&self, word: Span) -> Vec<Completion> {
        let typed = &self.code()[word];
        let of_target = if self.options.target == Target::Unreal { UNREAL_KEYWORDS } else { PLAIN_KEYWORDS };
        let all = KEYWORDS.split(' ').chain(of_target.split(' '));
        let matching = all.filter(|keyword| !typed.is_empty() && keyword.starts_with(typed));
        matching.map(|keyword| Completion::new(word, keyword, CompletionKind::Keyword, None)).collect()
    }

    /// Those that the lambda lacks, if one could stand in place of `word`.
    pub(super) fn specifiers(&self, project: &Project, word: Span) -> Option<Vec<Completion>> {
        let rest = self.code()[word.end..].trim_start();
        let has_body = rest.starts_with('{') || rest.starts_with("->") || Specifier::is_at_start_of(rest.as_bytes());
        self.try_endings(project, word, if has_body { " once " } else { " once {}" }, |cx, _| {
            let node = cx.place.function.tree().node_at(word.start + 1);
            let tried = node.and_ancestors().find(|node| node.is(Kind::LambdaSpecifier))?;
            let others: Vec<_> = tried.parent()?.children().filter(|&node| node != tried).map(Node::text).collect();
            let lacking = cx.rules().specifiers().into_iter().filter(|specifier| !others.contains(&specifier.name));
            Some(lacking.map(|specifier| specifier_at(word, &specifier)).collect())
        })
    }

    pub(super) fn delegate_specifiers(&self, word: Span) -> Vec<Completion> {
        if self.options.target == Target::Unreal { vec![specifier_at(word, &owning())] } else { Vec::new() }
    }

    /// `CreateLambda` and its like, after a `::`.
    pub(super) fn creators(&self, word: Span) -> Vec<Completion> {
        let typed = &self.code()[word];
        let mut methods = language_of(&self.options).rules.binders(None);
        methods
            .retain(|method| !typed.is_empty() && method.name.starts_with("Create") && method.name.starts_with(typed));
        let complete = |method: Word| Completion::new(word, method.name, CompletionKind::Method, Some(method.form));
        methods.into_iter().map(complete).collect()
    }

    /// There is an answer only inside the `Meta = (...)` of a `UFUNCTION`.
    pub(super) fn contract_words(&self, before: &Unfinished<'_>, word: Span) -> Option<Vec<Completion>> {
        let tokens = before.tokens.strip_prefix(&["UFUNCTION"]).filter(|_| before.inside != Inside::Comment)?;
        let opens_meta = |three: &[&str]| three[0].eq_ignore_ascii_case("Meta") && three[1..] == ["=", "("];
        let entries = &tokens[tokens.windows(3).rposition(opens_meta)? + 3..];
        if entries.contains(&")") {
            return None;
        }
        let keyword = |label: &str, meaning: &str| {
            Completion::new(word, label, CompletionKind::Keyword, Some(meaning.to_owned()))
        };
        match entries {
            [] | [.., ","] if before.inside == Inside::Code => {
                let lacking = KEYS.iter().filter(|(key, _)| !entries.contains(key));
                Some(lacking.map(|(key, meaning)| keyword(key, meaning)).collect())
            }
            [.., key, "="] => {
                // An open string can end the declaration early, so its parameters are sought up to its body.
                let head = self.code()[word.end..].split([';', '{']).next().unwrap_or_default();
                let quote = if before.inside == Inside::String { "" } else { "\"" };
                let values = values_of(key, head).into_iter();
                Some(values.map(|(value, meaning)| keyword(&format!("{quote}{value}{quote}"), meaning)).collect())
            }
            _ => Some(Vec::new()),
        }
    }
}

fn specifier_at(word: Span, specifier: &Word) -> Completion {
    Completion::new(word, specifier.name, CompletionKind::Specifier, Some(specifier.meaning.to_owned()))
}
