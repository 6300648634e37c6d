//! The path of a value, such as `2:%local%.Items[Index].Name`, split as the engine splits it.

/// The scope of a frame's locals. `%this%` and `%module%` are the others.
pub(super) const LOCALS: &str = "%local%";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term<'a> {
    Name(&'a str),
    /// What stands between the brackets. It may be a path too.
    Subscript(&'a str),
}

/// The number of the frame, if the path starts with one, and the rest.
pub(super) fn split_frame(path: &str) -> (Option<i32>, &str) {
    if let Some((number, rest)) = path.split_once(':')
        && let Ok(frame) = number.parse()
    {
        return (Some(frame), rest);
    }
    (None, path)
}

pub(super) fn terms(mut path: &str) -> Vec<Term<'_>> {
    let mut terms = Vec::new();
    while !path.is_empty() {
        if let Some(rest) = path.strip_prefix('.') {
            path = rest;
        } else if !path.starts_with('[') {
            let (name, rest) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
            terms.push(Term::Name(name));
            path = rest;
        } else if let Some(close) = closing_bracket(path) {
            terms.push(Term::Subscript(&path[1..close]));
            path = &path[close + 1..];
        } else {
            terms.push(Term::Name(path));
            break;
        }
    }
    terms
}

/// `path` starts with `[`.
fn closing_bracket(path: &str) -> Option<usize> {
    let mut depth = 0;
    path.bytes().position(|byte| {
        match byte {
            b'[' => depth += 1,
            b']' => depth -= 1,
            _ => {}
        }
        depth == 0
    })
}

/// `member` is a name, or a subscript with its brackets.
pub(super) fn join(parent: &str, member: &str) -> String {
    if parent.is_empty() || member.starts_with('[') {
        format!("{parent}{member}")
    } else {
        format!("{parent}.{member}")
    }
}
