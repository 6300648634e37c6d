//! Tells what a generated name stands for, by its shape alone. A user's `Asleep` or `AslValue` has none of these shapes.

use super::{DIGITS, HASH_LENGTH, frame_name, shortened};

/// A variant that holds a name holds that of the user's variable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Generated<'a> {
    Lifted(Stem<'a>),
    /// The local that takes the place of a shared parameter.
    Shared(&'a str),
    RenamedCapture(&'a str),
    /// The local that refers to the value in a box.
    BoxReference(&'a str),
    /// The local that holds a callable local's copy.
    HiddenCopy(&'a str),
    CaptureField(&'a str),
    /// The field of a closure that holds `this`.
    OwnerField,
    BoxClass,
    ClosureClass,
    Other,
}

/// A stem without its ordinal and its hash: `ADoor_BeginPlay_OnOpened`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stem<'a>(&'a str);

impl<'a> Generated<'a> {
    pub fn of(word: &'a str) -> Option<Self> {
        match word.strip_prefix("Asl") {
            Some(rest) => Self::of_function_or_variable(rest),
            None => Self::of_type(word),
        }
    }

    fn of_type(word: &str) -> Option<Self> {
        let (role, _) = word.split_once('_')?;
        let has_hash = without_hash(word).is_some();
        match role {
            "UAslBox" => Some(Self::BoxClass),
            "UAslOwned" => Some(Self::Other),
            "UAsl" if has_hash => Some(Self::ClosureClass),
            "UAslWorld" | "FAsl" | "FAslScope" if has_hash => Some(Self::Other),
            _ => None,
        }
    }

    /// `rest` follows `Asl`: `Shared3_Count` has the role `Shared`, a number, and the name `Count`.
    fn of_function_or_variable(rest: &'a str) -> Option<Self> {
        let Some((head, name)) = rest.split_once('_').filter(|(_, name)| !name.is_empty()) else {
            return match rest {
                "Owner" => Some(Self::OwnerField),
                "All" | "At" | "From" | "Inner" | "Closure" | "Unused" => Some(Self::Other),
                _ if rest.strip_prefix("Arg").is_some_and(is_number) => Some(Self::Other),
                _ => None,
            };
        };
        let role = head.trim_end_matches(|character: char| character.is_ascii_digit());
        let is_numbered = role != head;
        match (role, without_hash(rest)) {
            ("Shared", _) if is_numbered => Some(Self::Shared(name)),
            ("Value", _) if is_numbered => Some(Self::BoxReference(name)),
            ("", _) if is_numbered => Some(Self::HiddenCopy(name)),
            ("", None) => Some(Self::RenamedCapture(name)),
            ("", Some(unhashed)) => match unhashed.rsplit_once('_') {
                Some((stem, ordinal)) if is_number(ordinal) => Some(Self::Lifted(Stem(stem.trim_start_matches('_')))),
                _ => Some(Self::Other),
            },
            ("Capture", None) => Some(Self::CaptureField(name)),
            (_, Some(_)) if role.starts_with(char::is_uppercase) => Some(Self::Other),
            _ => None,
        }
    }
}

impl Stem<'_> {
    /// A guess, since the names of the class and of the function may hold a `_` too.
    pub fn frame_name(self) -> String {
        let mut parts = self.0.splitn(3, '_');
        let owner = parts.next().unwrap_or_default();
        frame_name(parts.next().unwrap_or(owner), parts.next().unwrap_or_default())
    }

    /// Whether the lambda may be given to something of this name.
    pub fn has_label(self, label: &str) -> bool {
        self.0.strip_suffix(shortened(label)).is_some_and(|rest| rest.ends_with('_'))
    }
}

fn without_hash(name: &str) -> Option<&str> {
    let (rest, hash) = name.rsplit_once('_')?;
    let is_hash = hash.len() == HASH_LENGTH && hash.bytes().all(|byte| DIGITS.contains(&byte));
    is_hash.then_some(rest)
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
