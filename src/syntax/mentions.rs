//! A byte scan for what a script may do with each word. It may say too much, and never says too little.

use super::lexer::is_word_byte;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mention {
    /// If it names a delegate or an event, that may be copied.
    Value,
    /// It may be the name of a function that is declared there.
    Definition,
}

pub(crate) fn mentions(bytes: &[u8]) -> impl Iterator<Item = (Mention, &[u8])> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + bytes[end..].iter().position(|&byte| is_word_byte(byte))?;
            end = start + first_word(&bytes[start..]).len();
            if let Some(mention) = mention(&bytes[..start], &bytes[end..]).filter(|_| !bytes[start].is_ascii_digit()) {
                return Some((mention, &bytes[start..end]));
            }
        }
    })
}

fn first_word(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(bytes.len())]
}

fn mention(before: &[u8], after: &[u8]) -> Option<Mention> {
    match after.trim_ascii_start() {
        [b'(', ..] => {
            let may_follow_type = |&byte: &u8| is_word_byte(byte) || b">&/".contains(&byte);
            before.trim_ascii_end().last().is_some_and(may_follow_type).then_some(Mention::Definition)
        }
        [b'.', method @ ..] if leaves_binding_there(first_word(method.trim_ascii_start())) => None,
        [b'=', next, ..] if *next != b'=' => None,
        [b':', b':', ..] | [b'"', ..] => None,
        [next, ..] if is_word_byte(*next) => None,
        // A typed capture, which copies, looks like a declaration but for what follows it.
        [b';' | b')', ..] if is_declared(before) => None,
        _ => Some(Mention::Value),
    }
}

/// The methods of a delegate or an event that give nobody else a way to call what is bound.
pub(crate) const HARMLESS_METHODS: [&str; 10] = [
    "IsBound",
    "Broadcast",
    "Execute",
    "ExecuteIfBound",
    "Clear",
    "Unbind",
    "UnbindObject",
    "AddUFunction",
    "BindUFunction",
    "GetFunctionName",
];

fn leaves_binding_there(method: &[u8]) -> bool {
    let is_ours = |verb: &[u8]| matches!(method.strip_prefix(verb), Some(b"Lambda" | b"WeakLambda" | b"FakeLambda"));
    HARMLESS_METHODS.iter().any(|name| name.as_bytes() == method)
        || is_ours(b"Add")
        || is_ours(b"Bind")
        || is_ours(b"Remove")
}

/// Whether a type stands before a word on its line. On an earlier line it could be the end of a comment.
fn is_declared(before: &[u8]) -> bool {
    let before = &before[..before.iter().rposition(|byte| !b" \t".contains(byte)).map_or(0, |last| last + 1)];
    before.last().is_some_and(|&byte| is_word_byte(byte) || byte == b'&') && !before.ends_with(b"return")
}
