//! Diagnostics and their codes.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;

use asl::{Code, Diagnostic, Fix, Options, Position, Project, Related, Severity, TextEdit};

use crate::v0_1::{SOUND, uncaptured};

implement!(Code, Severity: Copy + Debug + Display + Ord + Hash);
implement!(Position: Copy + Debug + Ord + Hash);
implement!(Diagnostic, Related, Fix, TextEdit: Clone + Debug + Eq);

const _: &[Code] = Code::ALL;
const _: fn(Code) -> &'static str = Code::as_str;
const _: fn(Code) -> Severity = Code::severity;
const _: fn(&Diagnostic) -> bool = Diagnostic::is_error;

#[test]
fn codes_and_severities() {
    let released = [
        (Code::SyntaxError, "ASL001", Severity::Error),
        (Code::MalformedLambda, "ASL002", Severity::Error),
        (Code::UncapturedLocal, "ASL003", Severity::Error),
        (Code::DuplicateCapture, "ASL004", Severity::Error),
        (Code::CaptureByReference, "ASL005", Severity::Error),
        (Code::UnknownCaptureType, "ASL006", Severity::Error),
        (Code::UnknownResult, "ASL007", Severity::Error),
        (Code::SignatureMismatch, "ASL008", Severity::Error),
        (Code::UnsupportedPlace, "ASL009", Severity::Error),
        (Code::UnsupportedUse, "ASL010", Severity::Error),
        (Code::MisusedHandle, "ASL011", Severity::Error),
        (Code::InvalidSignature, "ASL012", Severity::Error),
        (Code::CapturedTooEarly, "ASL013", Severity::Error),
        (Code::DirectiveInTheWay, "ASL014", Severity::Error),
        (Code::MissingRelease, "ASL015", Severity::Error),
        (Code::LimitExceeded, "ASL016", Severity::Error),
        (Code::InvalidEncoding, "ASL017", Severity::Error),
        (Code::AmbiguousArgument, "ASL018", Severity::Error),
        (Code::WrongTarget, "ASL019", Severity::Error),
        (Code::UnusedCapture, "ASL101", Severity::Warning),
        (Code::ClosureEveryTick, "ASL102", Severity::Warning),
        (Code::UnbindMissesClosure, "ASL103", Severity::Warning),
        (Code::MisspeltCapture, "ASL104", Severity::Warning),
        (Code::SuperInBody, "ASL105", Severity::Warning),
        (Code::InexactCopy, "ASL106", Severity::Warning),
    ];
    for (code, text, severity) in released {
        assert_eq!((code.as_str(), code.to_string().as_str(), code.severity()), (text, text, severity));
        assert!(Code::ALL.contains(&code), "{code}");
    }
    assert!(released.is_sorted() && Code::ALL.is_sorted());
    assert_eq!([Severity::Error, Severity::Warning].map(|severity| severity.to_string()), ["error", "warning"]);
    assert!(Severity::Error < Severity::Warning);
}

#[test]
fn the_parts_of_a_diagnostic() {
    let mut source = uncaptured();
    let found = asl::check("Gate.as", source.as_bytes(), &Options::default(), &Project::default()).remove(0);
    assert!(found.is_error());

    let Diagnostic { code, message, range, position, related, help, fix, .. } = found;
    let _: (&Code, &String, &Range<usize>, &Position, &String) = (&code, &message, &range, &position, &help);
    let _: (&Vec<Related>, &Option<Fix>) = (&related, &fix);
    assert_eq!((code, &source[range]), (Code::UncapturedLocal, "Weight"));
    assert_eq!(position, Position { line: 9_usize, column: 22_usize });
    assert!(!message.is_empty() && !help.is_empty());

    let Related { range, message, .. } = &related[0];
    let _: (&Range<usize>, &String) = (range, message);
    assert_eq!(range.start, source.find("Weight").unwrap());

    let Fix { title, edits, is_safe, .. } = fix.unwrap();
    let _: (&String, &Vec<TextEdit>, bool) = (&title, &edits, is_safe);
    assert!(is_safe && !title.is_empty());
    // With no `..`, since a client may build one.
    for TextEdit { range, text } in edits.into_iter().rev() {
        let _: (&Range<usize>, &String) = (&range, &text);
        source.replace_range(range, &text);
    }
    assert_eq!(source, SOUND);
}
