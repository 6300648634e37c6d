//! Byte scans that tell where lambdas may be, with no tree.

pub(crate) use super::lexer::is_word_byte;

/// Whether the file could hold a lambda, whole or half-typed. It may say yes too often, and never says no wrongly.
pub(crate) fn may_hold_lambda(bytes: &[u8]) -> bool {
    lambda_candidates(bytes).next().is_some()
}

/// Whether the file could hold a lambda, or a call that removes one.
pub(crate) fn may_need_analysis(bytes: &[u8]) -> bool {
    may_hold_lambda(bytes) || memchr::memmem::find(bytes, REMOVE_LAMBDA.as_bytes()).is_some()
}

pub(crate) const REMOVE_LAMBDA: &str = "RemoveLambda";

/// The offset of a bracket in each capture list, and of some other brackets.
pub(crate) fn lambda_candidates(bytes: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'[', b']', bytes).filter(|&at| match bytes[at] {
        b'[' => opens_lambda_call(&bytes[..at]),
        _ => continues_as_lambda(&bytes[at + 1..]),
    })
}

/// Whether the text before a `[` ends in `Lambda(`.
pub(super) fn opens_lambda_call(before: &[u8]) -> bool {
    before.trim_ascii_end().strip_suffix(b"(").is_some_and(|name| name.trim_ascii_end().ends_with(b"Lambda"))
}

/// Whether the text after a `]` starts with parameters, a specifier, a result or a body.
pub(super) fn continues_as_lambda(mut after: &[u8]) -> bool {
    loop {
        after = match after {
            [b'(' | b'{', ..] | [b'-', b'>', ..] => return true,
            [b'o' | b'm' | b'l', ..] => {
                return [&b"once"[..], b"mutable", b"latest"].iter().any(|word| after.starts_with(word));
            }
            [b' ' | b'\t'..=b'\r', rest @ ..] | [0xEF, 0xBB, 0xBF, rest @ ..] => rest,
            // Stopping at the next `]` keeps the scan linear.
            [b'/', b'/', rest @ ..] | [b'#', rest @ ..] => match memchr::memchr3(b'\n', b']', b'*', rest) {
                Some(at) if rest[at] == b'\n' && !rest[..at].trim_ascii_end().contains(&b'\r') => &rest[at..],
                Some(_) => return true,
                None => return rest.contains(&b'\r'),
            },
            // The parser reads NUL as a space, and steps over a pasted no-break space with an error.
            [b'/', b'*', ..] | [0 | 0x80.., ..] => return true,
            _ => return false,
        };
    }
}
