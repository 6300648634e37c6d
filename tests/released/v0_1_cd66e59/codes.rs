//! Diagnostic codes, and the ways to silence a warning.

use serde_json::Value;

use super::{SOUND, uncaptured, unused};
use crate::sandbox::{Sandbox, finish};

/// Whatever their severity.
fn codes_of(sandbox: &Sandbox) -> Vec<String> {
    let run = finish(&mut sandbox.command("check Gate.as --format json"), "");
    let found: Vec<Value> = serde_json::from_str(&run.stdout).expect(&run.stderr);
    found.iter().map(|diagnostic| diagnostic["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_code_keeps_its_meaning() {
    let mistakes = [
        ("ASL002", SOUND.replace("; });", "; }")),
        ("ASL003", uncaptured()),
        ("ASL004", SOUND.replace("[Weight]", "[Weight, Weight]")),
        ("ASL008", SOUND.replace("](int Damage)", "](FString Damage)")),
        ("ASL009", SOUND.replace("void Watch", "AGate")),
        ("ASL013", "void F() { UObject Handle = OnHit.AddLambda([=]() { OnHit.RemoveLambda(Handle); }); }".into()),
        ("ASL019", "void later(Door@ door) { schedule([door]() { door.open(); }); }".into()),
        ("ASL101", unused()),
        ("ASL104", "void F(FString Visitor) { OnReady.AddLambda([FString Visiter]() { Log(Visiter); }); }".into()),
        ("ASL110", "int F() { int Sum = 0; auto Add = [=](int Value) { Sum += Value; }; Add(1); return Sum; }".into()),
    ];
    for (code, source) in mistakes {
        let found = codes_of(&Sandbox::with(&[("Gate.as", &source)]));
        assert!(found.contains(&code.to_owned()), "{code} is not among {found:?} for\n{source}");
    }
}

#[test]
fn explain() {
    let sandbox = Sandbox::with(&[]);
    // A later release may make the programs of these warnings right, and then has nothing to explain.
    let may_be_retired = [103, 106, 113, 114];
    for number in (1..=22).chain(101..=115).filter(|number| !may_be_retired.contains(number)) {
        let code = format!("ASL{number:03}");
        assert!(sandbox.run(0, &format!("explain {code}")).stdout.contains(&code));
    }
    sandbox.run(2, "explain ASL999");
}

#[test]
fn a_comment_silences_a_warning_on_its_line_or_the_next() {
    let above = unused().replace("\tvoid Watch", "\t// asl: allow ASL101\n\tvoid Watch");
    let beside = unused().replace("}); }", "}); } // asl: allow ASL101");
    for source in [above, beside] {
        assert_eq!(codes_of(&Sandbox::with(&[("Gate.as", &source)])), [""; 0]);
    }
}

/// A stored asl.toml must open, even if a warning that it names has since been retired or has become an error.
#[test]
fn the_settings_may_allow_each_warning() {
    let warnings = (101..=115).filter(|&number| number != 109);
    let warnings: Vec<_> = warnings.map(|number| format!("ASL{number}")).collect();
    let sandbox = Sandbox::with(&[("Gate.as", &unused()), ("asl.toml", &format!("allow = {warnings:?}"))]);
    assert_eq!(codes_of(&sandbox), [""; 0]);
}
