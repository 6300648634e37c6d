//! Putting statements in a lambda changes no result, and makes the compiler say nothing new.
//!
//! Each case is one function written twice, with lambdas and without. Both must print the same.

mod algorithms;
mod changes;
mod comparison;
mod containers;
mod expressions;
mod latest;
mod subjects;

use std::collections::BTreeMap;

use asl::{Code, Diagnostic, Project, Target};

use crate::language::Language;
use crate::random::Random;
use comparison::{Comparison, Response};

/// Both versions are on one line, with a test whose name ends in `f` and the seed.
pub struct Case {
    seed: u64,
    /// What was chosen, to tell kinds of mismatch apart.
    about: String,
    direct: String,
    wrapped: String,
}

/// `asl` may ask for a type, and in plain AngelScript refuse a `?:` that would copy.
fn response_to(diagnostic: &Diagnostic, target: Target) -> Response {
    let is_copying_choice =
        target == Target::Plain && diagnostic.code == Code::UnsupportedUse && diagnostic.message.contains("`?:`");
    if diagnostic.code == Code::UnknownCaptureType || is_copying_choice { Response::Refusal } else { Response::Fault }
}

fn check_expressions(target: Target) {
    let language = Language::new(target, "wrapping");
    let respond = |diagnostic: &Diagnostic| response_to(diagnostic, target);
    Comparison::new(&language, Project::default(), &respond).check(30, |seed| expressions::case(&language, seed));
}

/// What a project would declare of the host's engine struct. Its const method changes it.
const ENGINE: &str =
    "struct FRandomStream { FRandomStream(); FRandomStream(int Seed); int RandRange(int Min, int Max) const; }";

fn check_effects(target: Target) {
    let text = if target == Target::Plain { include_str!("plain.as") } else { include_str!("unreal.as") };
    let language = Language::with_text(target, "effects", text);
    let project = Project::new(BTreeMap::from([("as.predefined".to_owned(), ENGINE)]));
    // A case may change a copy for nothing. A warning does not excuse a wrong result.
    let respond = |diagnostic: &Diagnostic| {
        if diagnostic.is_error() { response_to(diagnostic, target) } else { Response::Harmless }
    };
    Comparison::new(&language, project, &respond).check(90, |seed| {
        let mut random = Random(seed);
        match (target, random.below(20)) {
            (Target::Plain, 0) => algorithms::plain_case(seed, &mut random),
            (Target::Unreal, 0..4) => algorithms::unreal_case(seed, &mut random),
            (Target::Unreal, 4..7) => latest::case(seed, &mut random),
            (Target::Unreal, 7..10) => containers::case(seed, &mut random),
            _ => changes::case(target, seed, &mut random),
        }
    });
}

#[test]
fn unreal_statements_mean_the_same_in_a_lambda() {
    check_expressions(Target::Unreal);
}

#[test]
fn plain_statements_mean_the_same_in_a_lambda() {
    check_expressions(Target::Plain);
}

#[test]
fn unreal_effects_are_the_same_in_a_lambda() {
    check_effects(Target::Unreal);
}

#[test]
fn plain_effects_are_the_same_in_a_lambda() {
    check_effects(Target::Plain);
}
