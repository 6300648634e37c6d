//! What the editor says of the keys and values of a contract, and of a function that has one.

use super::markup::Markup;
use crate::symbols::{ALIVE_WHILE, CallbackLifetime, Contract, ContractMistake, IS_TIMER, LIFETIME, REPEATS_IF};
use crate::syntax::{Kind, Node, words};
use crate::text::Span;

const TIMER: &str = "The function starts one of the engine's timers on the callback's object.";
const REPEATS: &str = "The callback runs at most once only where this argument is `false`.";

/// Each with its meaning.
pub(super) const KEYS: [(&str, &str); 4] = [
    (LIFETIME, "How long the function needs its callback: `Call`, `Once` or `UntilReplaced`."),
    (REPEATS_IF, REPEATS),
    (ALIVE_WHILE, "An expression. Once it is false, the callback cannot be called, and its closure is freed."),
    (IS_TIMER, TIMER),
];

fn meaning_of(lifetime: CallbackLifetime) -> &'static str {
    match lifetime {
        CallbackLifetime::Call => "The callback is called only before the function returns.",
        CallbackLifetime::Once => "The callback is called at most once. Its closure is freed when it runs.",
        CallbackLifetime::UntilReplaced => "The next call on the same receiver replaces the callback.",
    }
}

/// The values that a key can have, each with its meaning. `head` is the text that has the function's parameters.
pub(super) fn values_of(key: &str, head: &str) -> Vec<(String, &'static str)> {
    if key.eq_ignore_ascii_case(LIFETIME) {
        CallbackLifetime::ALL.map(|(name, lifetime)| (name.to_owned(), meaning_of(lifetime))).into()
    } else if key.eq_ignore_ascii_case(IS_TIMER) {
        vec![("true".to_owned(), TIMER), ("false".to_owned(), "The function starts no timer of the engine.")]
    } else if key.eq_ignore_ascii_case(REPEATS_IF) {
        let parameters = head.split_once('(').map_or("", |(_, parameters)| parameters);
        let all: Vec<_> = words(parameters.as_bytes()).map(String::from_utf8_lossy).collect();
        all.windows(2).filter(|two| two[0] == "bool").map(|two| (two[1].to_string(), REPEATS)).collect()
    } else {
        Vec::new()
    }
}

/// What to show for a key of a contract, or for its value.
pub(super) fn description(node: Node<'_>, offset: usize) -> Option<(Span, Markup)> {
    let tokens: Vec<_> = node.ancestors().find(|node| node.is(Kind::Macro))?.tokens().collect();
    let entry = tokens
        .windows(3)
        .find(|three| three[1].is_token("=") && Span::new(three[0].start(), three[2].end()).contains(offset))?;
    let (key, mut meaning) = KEYS.into_iter().find(|(key, _)| key.eq_ignore_ascii_case(entry[0].text()))?;
    let value = entry[2].text();
    if offset >= entry[2].start() {
        let known = values_of(key, "").into_iter().find(|(known, _)| known == value.trim_matches('"'));
        meaning = known.map_or(meaning, |(_, meaning)| meaning);
    }
    let markup = Markup::of_code(&format!("{key} = {value}")).sentences(meaning);
    Some((Span::new(entry[0].start(), entry[2].end()), markup))
}

/// Adds what a function promises.
pub(super) fn with_promise(markup: Markup, contract: &Result<Contract, ContractMistake>) -> Markup {
    let contract = match contract {
        Ok(contract) => contract,
        Err(mistake) => return markup.headed("Contract.", &format!("It is ignored, because {}.", mistake.message)),
    };
    let mut sentences = Vec::new();
    if let Some(expression) = &contract.alive_while {
        sentences.push(format!("The callback cannot be called once `{expression}` is false."));
    } else if let Some(lifetime) = contract.lifetime {
        sentences.push(meaning_of(lifetime).to_owned());
        if let Some(flag) = &contract.repeats_if {
            sentences.push(format!("That holds only where `{}` is `false`.", flag.parameter));
        }
    }
    if contract.is_timer {
        sentences.push(TIMER.to_owned());
    }
    if sentences.is_empty() { markup } else { markup.headed("Contract.", &sentences.join(" ")) }
}
