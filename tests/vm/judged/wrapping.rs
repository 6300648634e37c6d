//! Putting statements in a lambda that is called on the spot changes no result, and adds no warning.

use asl::{Project, Target};

use crate::language::Language;
use crate::{Tally, batches};

/// The statements to wrap are between these. With `[=]`, nothing after them may read what they change.
const OPEN: &str = "/*open*/";
const CLOSE: &str = "/*close*/";

fn function(language: &Language, seed: u64) -> String {
    let mut draft = language.draft(seed);
    let show = if language.target == Target::Plain { "show" } else { "Show" };
    let kind = draft.random.pick(&["N", "N", "N", "N", "G", "P", "S"]).unwrap();
    let declaration = format!("{} early = {};", draft.auto().replace('@', ""), draft.expression(kind, 1));
    let shown = match draft.random.pick(&["*", "==", ""]).unwrap() {
        operator if kind == "N" && !operator.is_empty() => format!("early {operator} {}", draft.expression("N", 0)),
        _ => draft.expression(kind, 2),
    };
    if is_shared(seed) && seed.is_multiple_of(3) {
        let value = draft.expression(kind, 1);
        let at = if language.target == Target::Plain && draft.random.one_in(2) { "@" } else { "" };
        let change = if kind == "N" { "early += 1".to_owned() } else { format!("{at}early = {value}") };
        return draft
            .finish(&format!("{declaration} {OPEN} {show}({shown}); {OPEN} {change}; {CLOSE} {CLOSE} {show}(early);"));
    }
    draft.finish(&match seed % 4 {
        0 => format!("{OPEN} {declaration} {show}(early); {show}({shown}); {CLOSE}"),
        1 => format!("{declaration} {OPEN} {show}(early); {CLOSE} {OPEN} {show}({shown}); {CLOSE}"),
        2 => format!("{OPEN} {declaration} {OPEN} {show}(early); {show}({shown}); {CLOSE} {CLOSE}"),
        _ => format!("{declaration} {OPEN} {show}({shown}); {show}(early); {CLOSE}"),
    })
}

fn is_shared(seed: u64) -> bool {
    seed % 8 >= 4
}

fn wrapped(seed: u64, function: &str) -> String {
    function.replace(OPEN, if is_shared(seed) { "[&] {" } else { "[=] {" }).replace(CLOSE, "}();")
}

/// What each test printed, by the seed of its function.
fn results(report: &str) -> Vec<(u64, String)> {
    let (mut results, mut printed) = (Vec::new(), String::new());
    for line in report.lines() {
        let verdict = line.strip_prefix("ok ").or(line.strip_prefix("FAILED "));
        match verdict.and_then(|rest| rest.split_once("est_f")?.1.split(':').next()?.parse().ok()) {
            Some(seed) => results.push((seed, std::mem::take(&mut printed) + &line[..2])),
            None if line.starts_with("log: ") => printed += line,
            None => {}
        }
    }
    results
}

fn check(target: Target) {
    let (language, mut tally) = (Language::new(target, "wrapping"), Tally::default());
    let (options, project) = (language.options(), Project::default());
    for seeds in batches(1000) {
        let mut functions: Vec<_> = seeds.clone().map(|seed| function(&language, seed)).collect();
        let expected = results(&language.keep_sound(&mut functions, &[]));
        let mut lambdas: Vec<_> =
            seeds.clone().zip(&functions).map(|(seed, function)| wrapped(seed, function)).collect();
        for diagnostic in asl::check("Wrapped.as", language.script(&lambdas).as_bytes(), &options, &project) {
            let index = diagnostic.position.line - 1 - language.declarations.lines().count();
            if !std::mem::take(&mut functions[index]).is_empty() {
                let is_copying_choice = target == Target::Plain
                    && diagnostic.code == asl::Code::UnsupportedUse
                    && diagnostic.message.contains("`?:`");
                let is_fair = diagnostic.code == asl::Code::UnknownCaptureType || is_copying_choice;
                assert!(is_fair, "{}\n{diagnostic:#?}", lambdas[index]);
                tally.refused += 1;
            }
            lambdas[index].clear();
        }

        let report = loop {
            let source = language.script(&lambdas);
            let output = asl::rewrite("Wrapped.as", source.as_bytes(), &options, &project).output().unwrap().to_vec();
            let report = language.run(&String::from_utf8(output).unwrap(), &[]).unwrap_or_default();
            let Some(&index) = language.lines_at_fault(&report).first() else { break report };
            assert!(lambdas.get(index).is_some_and(|lambda| !lambda.is_empty()), "ASL_SEED={}\n{report}", seeds.start);
            let what = format!("the compiler objects\n{report}");
            tally.mismatch(seeds.start + index as u64, what, &std::mem::take(&mut lambdas[index]));
            functions[index].clear();
        };
        let expected: Vec<_> =
            expected.into_iter().filter(|(seed, _)| !functions[(seed - seeds.start) as usize].is_empty()).collect();
        let actual = results(&report);
        assert_eq!(expected.len(), functions.iter().filter(|function| !function.is_empty()).count());
        assert_eq!(actual.len(), expected.len(), "ASL_SEED={}\n{report}", seeds.start);
        for ((seed, expected), (_, actual)) in expected.into_iter().zip(actual) {
            if expected == actual {
                tally.agreed += 1;
            } else {
                tally.mismatch(seed, format!("`{actual}`, not `{expected}`"), &lambdas[(seed - seeds.start) as usize]);
            }
        }
    }
    tally.conclude();
}

#[test]
fn unreal_statements_mean_the_same_in_a_lambda() {
    check(Target::Unreal);
}

#[test]
fn plain_statements_mean_the_same_in_a_lambda() {
    check(Target::Plain);
}
