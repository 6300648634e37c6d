//! A byte scan for the names of delegates, events and handles that are used as in C++.
//!
//! ```angelscript
//! Handle = OnHit.AddLambda([] { ... });   // `Handle` is a handle, and `OnHit` an event.
//! OnHit.Remove(Handle);                   // So this is a suspect,
//! Items.Remove(Item);                     // and this is not.
//! ```
//!
//! The scan only chooses what to parse. Types then decide.

use memchr::memmem;
use rustc_hash::FxHashMap;

use super::lexer::{is_word_byte, words};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Handle,
    OwningDelegate,
    /// Any other delegate, or an event.
    Delegate,
}

type Roles<'b> = FxHashMap<&'b [u8], Role>;

/// How far the scan looks from a word, which keeps it linear.
const REACH: usize = 400;

/// The offsets of the suspects, in order.
pub(crate) fn used_as_in_cpp(bytes: &[u8]) -> Vec<usize> {
    let mut roles = Roles::default();
    add_declared(bytes, &mut roles);
    add_bound(bytes, &mut roles);
    if roles.is_empty() {
        return Vec::new();
    }
    let mut suspects = Vec::new();
    for (start, word) in words_with_offsets(bytes) {
        if let Some(&role) = roles.get(word)
            && is_suspect(role, before(bytes, start), after(bytes, start + word.len()))
        {
            suspects.push(start);
        }
    }
    suspects
}

/// The variables whose type is a delegate or an event of this script.
fn add_declared<'b>(bytes: &'b [u8], roles: &mut Roles<'b>) {
    let mut types = Roles::default();
    for keyword in [b"delegate ".as_slice(), b"event "] {
        for at in memmem::find_iter(bytes, keyword) {
            let declaration = after(bytes, at).split(|&byte| byte == b';').next().unwrap_or_default();
            let Some(parameters) = memchr::memchr(b'(', declaration) else { continue };
            let role = if last_word(declaration) == b"owning" { Role::OwningDelegate } else { Role::Delegate };
            types.insert(last_word(&declaration[..parameters]), role);
        }
    }
    if types.is_empty() {
        return;
    }
    for (start, word) in words_with_offsets(bytes) {
        let Some(&role) = types.get(word) else { continue };
        let rest = after(bytes, start + word.len());
        let (name, rest) = split_word(rest.strip_prefix(b"&").unwrap_or(rest));
        // Before `(` it names a function that gives one.
        if !rest.starts_with(b"(") && roles.get(name) != Some(&Role::Delegate) {
            roles.insert(name, role);
        }
    }
}

/// What a lambda is bound or assigned to, and what takes its handle.
fn add_bound<'b>(bytes: &'b [u8], roles: &mut Roles<'b>) {
    for bracket in memchr::memchr_iter(b'[', bytes) {
        if let Some(target) = before(bytes, bracket).strip_suffix(b"=") {
            let name = last_word(target);
            // A callable local is no delegate.
            if last_word(without_path(target.trim_ascii_end())) != b"auto" {
                roles.entry(name).or_insert(Role::Delegate);
            }
        }
    }
    for at in memmem::find_iter(bytes, b"Lambda") {
        let text = before(bytes, at);
        let Some(receiver) = text[..text.len() - last_word(text).len()].strip_suffix(b".") else { continue };
        roles.entry(last_word(receiver)).or_insert(Role::Delegate);
        if let Some(end) = memchr::memrchr3(b'=', b';', b'{', receiver).filter(|&end| receiver[end] == b'=') {
            roles.entry(last_word(&receiver[..end])).or_insert(Role::Handle);
        }
    }
}

fn is_suspect(role: Role, before: &[u8], after: &[u8]) -> bool {
    if let Some(access) = after.strip_prefix(b".") {
        return match split_word(access) {
            (b"Reset" | b"IsValid", _) => true,
            (b"Remove" | b"RemoveAll" | b"IsSet", _) => role != Role::Handle,
            (b"Unbind", [b'(', arguments @ ..]) => arguments.trim_ascii_start().starts_with(b")"),
            _ => false,
        };
    }
    match role {
        Role::Handle => false,
        _ if after.starts_with(b"(") => role == Role::Delegate,
        _ => is_tested_or_cleared(without_path(before), after),
    }
}

fn is_tested_or_cleared(before: &[u8], after: &[u8]) -> bool {
    let signs = after.iter().take_while(|byte| matches!(byte, b'=' | b'!')).count();
    if signs > 0 {
        return split_word(&after[signs..]).0 == b"nullptr";
    }
    if matches!(after, [b'&', b'&', ..] | [b'|', b'|', ..] | [b'?', ..]) {
        return true;
    }
    match before {
        [.., b'!'] | [.., b'&', b'&'] | [.., b'|', b'|'] => true,
        [left @ .., b'=' | b'!', b'='] => last_word(left) == b"nullptr",
        [keyword @ .., b'('] => matches!(last_word(keyword), b"if" | b"while"),
        _ => false,
    }
}

fn words_with_offsets(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    words(bytes).map(|word| (word.as_ptr().addr() - bytes.as_ptr().addr(), word))
}

fn before(bytes: &[u8], offset: usize) -> &[u8] {
    bytes[offset.saturating_sub(REACH)..offset].trim_ascii_end()
}

fn after(bytes: &[u8], offset: usize) -> &[u8] {
    bytes[offset..bytes.len().min(offset + REACH)].trim_ascii_start()
}

/// The text before the `Name` or the `Object.Field.` that it ends in.
fn without_path(text: &[u8]) -> &[u8] {
    let length = text.iter().rev().take_while(|&&byte| is_word_byte(byte) || byte == b'.').count();
    text[..text.len() - length].trim_ascii_end()
}

fn last_word(text: &[u8]) -> &[u8] {
    text.trim_ascii_end().rsplit(|&byte| !is_word_byte(byte)).next().unwrap_or_default()
}

/// The word that the text starts with, and what follows it.
fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    let text = text.trim_ascii_start();
    let (word, rest) = text.split_at(text.iter().take_while(|&&byte| is_word_byte(byte)).count());
    (word, rest.trim_ascii_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn correct_code_has_no_suspect() {
        let script = "delegate void FStep() owning; FStep Step; Handle = OnHit.AddLambda([] {}); auto Run = [] {};
            Items.Remove(Handle); Items.Reset(); Handle = nullptr; Step(); Run(); Queue(Step);
            if (Step.IsBound() && !OnHit.IsBound()) OnHit.Unbind(this, Name);";
        assert!(used_as_in_cpp(script.as_bytes()).is_empty());
        let wrong = format!("{script}OnHit.Remove(Handle);");
        assert_eq!(used_as_in_cpp(wrong.as_bytes()), [script.len()]);
    }
}
