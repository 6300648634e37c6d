//! The names that a person would give to generated code. `rewrite/eject.rs` checks that each is free before it uses it.
//!
//! | Generated | Readable |
//! | --- | --- |
//! | `Asl_ADoor_Arm_OnRung_1_k3v9x0q2m7ad` | `HandleRung`, or else `Door_HandleRung` |
//! | `UAsl_k3v9x0q2m7ad` | `UDoor_Arm_OnRung_Closure` |
//! | `AslCapture_Step` | `CapturedStep` |

use rustc_hash::FxHashMap;

use super::names::file_stem;
use super::subjects::{Subject, SubjectKind, Subjects, handler_topic};

/// How the output declares a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Declared {
    /// A class or a struct.
    Class,
    /// Anything else outside classes.
    Global,
    Member,
    Local,
}

pub(crate) struct Proposal {
    pub short: String,
    /// For a member or a global, it holds the name of the class, or else that of the script.
    pub qualified: String,
    pub holds_class_name: bool,
}

/// Proposes names for the hashed names of one script.
pub(crate) struct Proposer<'a> {
    subjects: &'a Subjects,
    script: String,
    /// By hash.
    topics: FxHashMap<&'a str, Topic>,
}

/// The common part of the names for one lambda, box or helper.
struct Topic {
    /// No other in its class has this one: `Rung`, or `Area_Grow`.
    in_class: String,
    /// Nor this one: `Arm_OnRung`.
    with_function: String,
    is_handler: bool,
}

/// The hash that a generated name ends in, if it has one.
pub(crate) fn hash_in<'a>(name: &str, subjects: &'a Subjects) -> Option<&'a str> {
    Some(subjects.get_key_value(name.rsplit_once('_')?.1)?.0)
}

impl<'a> Proposer<'a> {
    /// `names` are the hashed names, in the order of their first use.
    pub fn new(path: &str, subjects: &'a Subjects, names: &[&str]) -> Self {
        let mut script = file_stem(path);
        if !script.starts_with(char::is_alphabetic) {
            script.insert_str(0, "Script");
        }
        let mut wanted = FxHashMap::<(&str, String), usize>::default();
        for subject in subjects.values().filter(|subject| is_handler(subject)) {
            for topic in handler_topics(subject) {
                *wanted.entry((&subject.class, topic)).or_default() += 1;
            }
        }

        let mut counts = FxHashMap::<String, usize>::default();
        let mut topics = FxHashMap::default();
        // Lambdas are numbered in the order of the source.
        let mut names = names.to_vec();
        names.sort_by_key(|name| match hash_in(name, subjects).map(|hash| subjects[hash].kind) {
            Some(SubjectKind::Lambda { span, .. }) => span.start,
            _ => 0,
        });
        for name in names {
            let Some(hash) = hash_in(name, subjects).filter(|hash| !topics.contains_key(hash)) else { continue };
            let subject = &subjects[hash];
            // A lambda, its helper and a box may share a topic, since their names differ in other ways.
            let sort = if subject.kind == SubjectKind::Hidden { prefix_of(name) } else { "" };
            let mut numbered = |series: &str, topic: String| {
                let count = counts.entry(format!("{series} {sort} {} {topic}", subject.class)).or_default();
                *count += 1;
                if *count == 1 { topic } else { format!("{topic}{count}") }
            };
            let with_function = numbered("function", format!("{}_{}", subject.function, label_of(subject)));
            let mut in_class = with_function.clone();
            if is_handler(subject) {
                let choices = handler_topics(subject);
                let unshared = choices.iter().find(|&topic| wanted[&(subject.class.as_str(), topic.clone())] == 1);
                in_class = numbered("class", unshared.unwrap_or(&choices[choices.len() - 1]).clone());
            }
            topics.insert(hash, Topic { in_class, with_function, is_handler: is_handler(subject) });
        }
        Self { subjects, script, topics }
    }

    /// Whether a name is that of the `access` rule of a class.
    pub fn is_access_rule(&self, name: &str) -> bool {
        is_access_rule(name, self.subjects)
    }

    pub fn propose(&self, name: &str, declared: Declared) -> Option<Proposal> {
        let hash = hash_in(name, self.subjects)?;
        let subject = &self.subjects[hash];
        let has_class = !subject.class.is_empty();
        let owner = if has_class { without_type_letter(&subject.class) } else { &self.script };
        let topic = &self.topics[hash];
        let (short, qualified) = match declared {
            Declared::Local => (local(name)?.to_owned(), local(name)?.to_owned()),
            Declared::Member => {
                let short = member(name, subject, topic)?;
                (short.clone(), format!("{owner}_{short}"))
            }
            Declared::Class | Declared::Global => {
                let qualified = global(name, declared, subject, owner, &format!("{owner}_{}", topic.with_function))?;
                let short = match subject.kind {
                    _ if has_class => qualified.clone(),
                    SubjectKind::Lambda { .. } if prefix_of(name) == "Asl" => member(name, subject, topic)?,
                    _ => global(name, declared, subject, owner, &topic.with_function)?,
                };
                (short, qualified)
            }
        };
        Some(Proposal { short: harmless(short), qualified: harmless(qualified), holds_class_name: has_class })
    }
}

pub(crate) fn is_access_rule(name: &str, subjects: &Subjects) -> bool {
    prefix_of(name) == "Asl" && hash_in(name, subjects).is_some_and(|hash| subjects[hash].kind == SubjectKind::Owner)
}

pub(crate) fn is_call_helper(name: &str) -> bool {
    prefix_of(name) == "AslCall"
}

fn prefix_of(name: &str) -> &str {
    name.split('_').next().unwrap_or_default()
}

/// What stands between the prefix and the hash.
fn middle_of(name: &str) -> Option<&str> {
    Some(name.split_once('_')?.1.rsplit_once('_')?.0)
}

/// A script in lower case is not Unreal's, and does not call its callbacks `HandleSomething`.
fn is_handler(subject: &Subject) -> bool {
    matches!(subject.kind, SubjectKind::Lambda { is_bound: true, .. })
        && label_of(subject).starts_with(char::is_uppercase)
}

fn label_of(subject: &Subject) -> &str {
    match subject.label.as_str() {
        "" if subject.function.starts_with(char::is_lowercase) => "callback",
        "" => "Callback",
        label => label,
    }
}

/// `Clicked`, `LeftClicked` and `BindButtonsClicked`. The first that no other handler of the class wants is used.
fn handler_topics(subject: &Subject) -> Vec<String> {
    let topic = handler_topic(&subject.label);
    let mut topics = vec![topic.to_owned()];
    for detail in [&subject.receiver, &subject.function] {
        topics.push(format!("{}{topic}", capitalized(detail)));
    }
    topics.dedup();
    topics
}

fn local(name: &str) -> Option<&'static str> {
    match prefix_of(name) {
        "AslNew" => Some("NewClosure"),
        "AslFrom" => Some("EventSource"),
        "AslScope" => Some("CallScope"),
        _ => None,
    }
}

fn member(name: &str, subject: &Subject, topic: &Topic) -> Option<String> {
    let is_of_class = subject.kind == SubjectKind::Owner;
    let (is_handler, topic) = (topic.is_handler, &topic.in_class);
    Some(match prefix_of(name) {
        "Asl" if is_of_class => "ClosureAccess".to_owned(),
        "AslRunning" if is_of_class => "RunningClosures".to_owned(),
        "AslEpoch" => "TimerEpoch".to_owned(),
        "AslIdle" => "IdleTimerCallback".to_owned(),
        "Asl" if is_handler => format!("Handle{topic}"),
        "Asl" => topic.clone(),
        "AslInvoke" => format!("Invoke{topic}"),
        "AslCall" => format!("Run{topic}"),
        "AslKept" => format!("{topic}Closures"),
        "AslLimit" => format!("{topic}SweepLimit"),
        "AslHolds" => format!("Check{topic}Binding"),
        "AslResult" => format!("{topic}DefaultResult"),
        "AslCapture" => format!("Latest{topic}{}", capitalized(middle_of(name)?)),
        "AslPending" => format!("b{topic}Pending"),
        "AslNewer" => format!("{topic}NewerCaptures"),
        "AslRunning" => format!("{topic}RunningCalls"),
        _ => return None,
    })
}

fn global(name: &str, declared: Declared, subject: &Subject, owner: &str, topic: &str) -> Option<String> {
    let (prefix, number) = split_number(prefix_of(name));
    // A helper's type may itself be generated, and then its name holds a hash.
    let label = match prefix_of(&subject.label) {
        "UAsl" => "Closure",
        "UAslBox" => "Box",
        "FAsl" => "MapEntry",
        _ => &subject.label,
    };
    Some(match (prefix, subject.kind) {
        ("FAsl", SubjectKind::Delegate) => format!("{label}_Weak"),
        ("FAsl", SubjectKind::Type) => format!("F{owner}_MapEntry"),
        ("Asl", SubjectKind::Type) => match middle_of(name)? {
            "without_const" => format!("WithoutConst_{owner}_{label}"),
            "copy" => format!("Copy_{owner}_{label}"),
            "map_entry" => format!("MakeMapEntry_{owner}"),
            "removal_by_test" => format!("RemoveClosure_{owner}_{label}"),
            "unbinding_by_reference" => format!("UnbindWithClosures_{owner}_{label}"),
            _ => return None,
        },
        ("FAslScope", _) => format!("F{owner}_CallScope"),
        ("UAslWorld", _) => format!("U{owner}_ClosureSubsystem"),
        ("AslRelease", _) => format!("ReleaseClosure_{owner}"),
        ("AslBound", _) => format!("BoundClosures_{owner}"),
        ("Asl", _) => topic.to_owned(),
        ("AslCall", _) => format!("Run_{topic}"),
        ("AslHolds", _) => format!("CheckBinding_{topic}"),
        ("AslTake", _) => format!("TakeClosures_{topic}"),
        ("AslMake", _) => format!("Make_{topic}"),
        ("AslWith", _) => format!("WithCapture{number}_{topic}"),
        ("UAsl", _) => format!("U{topic}_Closure"),
        ("UAslBox", _) => format!("U{topic}_Box"),
        ("AslBox", _) if declared == Declared::Class => format!("{topic}_Box"),
        ("AslBox", _) => format!("MakeBox_{topic}"),
        ("AslClosure", _) => format!("{topic}_Closure"),
        ("AslFunction", _) => format!("{topic}_Function"),
        ("AslBody", _) => format!("{topic}_Method"),
        ("AslPending", _) => format!("{topic}_Once"),
        ("AslOnce", _) => format!("MakeOnce_{topic}"),
        ("AslDefault", _) => format!("Default{number}_{topic}"),
        _ => return None,
    })
}

/// Some names mean something by their spelling alone: a test, a property's accessor, an operator, or the start of a
/// range-for to the engine's preprocessor.
fn harmless(mut name: String) -> String {
    const SPECIAL_STARTS: [&str; 6] =
        ["test_", "integrationtest_", "complexunittest_", "complexintegrationtest_", "get_", "set_"];
    let lower_case = name.to_ascii_lowercase();
    if SPECIAL_STARTS.iter().any(|start| lower_case.starts_with(start))
        || name.starts_with("op") && name.ends_with("_r")
    {
        name.insert_str(0, if name.starts_with(char::is_lowercase) { "in_" } else { "In_" });
    }
    if name.ends_with("for") {
        name.push('_');
    }
    name
}

/// For a generated name that has no hash, the readable names to try. Other scripts rely on two, so those have none.
pub(crate) fn without_prefix(name: &str) -> Option<Proposal> {
    const OWN_CHOICES: [(&str, &str, &str); 26] = [
        ("AslOwner", "Owner", "ClosureOwner"),
        ("AslSource", "Source", "BoundObject"),
        ("AslFrom", "From", "FromObject"),
        ("AslNew", "Created", "CreatedClosure"),
        ("AslOld", "Older", "OlderClosure"),
        ("AslAt", "At", "Cursor"),
        ("AslFor", "InOwner", "ScopeOwner"),
        ("AslThis", "Self", "SelfObject"),
        ("AslIn", "InClosure", "GivenClosure"),
        ("AslCheck", "CheckClosure", "CheckOwnedClosure"),
        ("AslValue", "NewValue", "InValue"),
        ("AslValues", "Values", "Results"),
        ("AslKey", "Key", "ItemKey"),
        ("AslBest", "Best", "BestKey"),
        ("AslKept", "Kept", "KeptCount"),
        ("AslItems", "Items", "AllItems"),
        ("AslItem", "Item", "CurrentItem"),
        ("AslIndex", "Index", "ItemIndex"),
        ("AslCount", "Count", "ItemCount"),
        ("AslObject", "Object", "TargetObject"),
        ("AslResult", "Result", "CallResult"),
        ("asl_this", "self", "owner"),
        ("asl_function", "callback", "target"),
        ("asl_once", "guard", "once_guard"),
        ("asl_value", "value", "first_value"),
        ("asl_box", "box", "new_box"),
    ];
    if matches!(name, "AslOwned" | "AslAlive") {
        return None;
    }
    if let Some(&(_, short, long)) = OWN_CHOICES.iter().find(|(known, ..)| *known == name) {
        return Some(Proposal { short: short.to_owned(), qualified: long.to_owned(), holds_class_name: false });
    }
    let short = if let Some(rest) = name.strip_prefix("asl_") {
        rest.to_owned()
    } else if let Some(rest) = name.strip_prefix("bAsl") {
        format!("b{rest}")
    } else {
        let rest = name.strip_prefix("Asl")?;
        match rest.split_once('_') {
            None if split_number(rest).0 == "In" => format!("Input{}", split_number(rest).1),
            None => rest.to_owned(),
            Some((kind, variable)) => match (split_number(kind), capitalized(variable)) {
                (("", ""), variable) => format!("In{variable}"),
                (("", _), variable) => format!("{variable}Copy"),
                (("Capture", _), variable) => format!("Captured{variable}"),
                (("Value", _), variable) => format!("{variable}Value"),
                ((kind, _), variable) => format!("{kind}{variable}"),
            },
        }
    };
    Some(Proposal { qualified: short.clone(), short, holds_class_name: false })
}

/// `AslWith2` gives `AslWith` and `2`.
fn split_number(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(|character: char| character.is_ascii_digit()).len())
}

/// `ADoor` gives `Door`.
fn without_type_letter(class: &str) -> &str {
    match class.as_bytes() {
        [b'U' | b'A' | b'F', b'A'..=b'Z', b'a'..=b'z', ..] => &class[1..],
        _ => class,
    }
}

fn capitalized(word: &str) -> String {
    let mut characters = word.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}
