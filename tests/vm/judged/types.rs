//! The type that `asl` gives an `auto` is the compiler's, or it asks.

use std::collections::HashMap;

use asl::ide::Document;
use asl::{Project, Target};

use crate::language::Language;
use crate::{Tally, batches};

/// Where the lambda that captures the local goes, once the compiler has seen the function.
const HOLE: &str = "/*hole*/";

fn function(language: &Language, seed: u64) -> String {
    let mut draft = language.draft(seed);
    let (auto, value) = (draft.auto(), draft.expression("A", 3));
    let declaration = match draft.random.below(8) {
        0 => format!("{auto} first = {value}, probe = {};", draft.expression("A", 0)),
        1 => format!("{auto} first = {value}; auto probe = first;"),
        _ => format!("{auto} probe = {value};"),
    };
    draft.finish(&format!("{declaration} {HOLE}"))
}

/// One spelling, with no namespace and only the `const` that a copy keeps.
fn normal(ty: &str, target: Target) -> String {
    let ty = ty.replace("@const", "@").replace("@ const", "@").replace('&', "").replace("store::", "");
    let (is_const, ty) = ty.strip_prefix("const ").map_or((false, ty.as_str()), |rest| (true, rest));
    let is_handle = if target == Target::Plain { ty.ends_with('@') } else { ty.starts_with(['A', 'U']) };
    let ty = match ty.split_once("[]") {
        Some((element, rest)) => format!("array<{element}>{rest}"),
        None if ty == "real" => "float".to_owned(),
        None if target == Target::Unreal => ty.replace("float64", "float"),
        None => ty.to_owned(),
    };
    if is_const && is_handle { format!("const {ty}") } else { ty }
}

fn check(target: Target) {
    let (language, mut tally) = (Language::new(target, "types"), Tally::default());
    for seeds in batches(2000, 250) {
        let mut functions: Vec<_> = seeds.clone().map(|seed| function(&language, seed)).collect();
        let report = language.keep_sound(&mut functions, &["--locals"]);
        let judged: HashMap<_, _> = report.lines().filter_map(|line| line.split_once("\tprobe\t")).collect();
        let script = language.script(&functions).replace(HOLE, "[probe] {}();");
        let lambdas = Document::new("Types.as", script, language.options()).lambdas(&Project::default());
        let sound: Vec<_> = seeds.zip(&functions).filter(|(_, function)| !function.is_empty()).collect();
        assert_eq!(lambdas.len(), sound.len());
        for ((seed, function), lambda) in sound.into_iter().zip(lambdas) {
            let name = format!("f{seed}");
            let (_, expected) =
                judged.iter().find(|(path, _)| path.rsplit([':', '.']).next() == Some(&name)).expect(&report);
            match &lambda.captures[0].ty {
                None => tally.refused += 1,
                Some(inferred) if normal(inferred, target) == normal(expected, target) => tally.agreed += 1,
                Some(inferred) => tally.mismatch(seed, format!("`{inferred}`, not `{expected}`"), function),
            }
        }
    }
    tally.conclude();
}

#[test]
fn unreal_types_are_the_compilers() {
    check(Target::Unreal);
}

#[test]
fn plain_types_are_the_compilers() {
    check(Target::Plain);
}
