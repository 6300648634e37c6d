//! The rows about one script.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::inputs::Inputs;
use crate::measure::{Figure, command, compare, peak_megabytes, run, time};
use crate::{generated, pathological};

/// The most that ten times the input may cost.
const GROWTH: f64 = 12.0;

/// In a folder of its own, so that no other script is part of its project.
fn saved(inputs: &Inputs, text: &str) -> PathBuf {
    let folder = inputs.new_path();
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("One.as"), text).unwrap();
    folder.join("One.as")
}

fn rewrite(file: &Path) -> Command {
    command("asl", &[&"rewrite", &file])
}

fn compare_rewrites(inputs: &Inputs, goal: f64, ours: &str, baseline: &str) -> Figure {
    let (ours, baseline) = (saved(inputs, ours), saved(inputs, baseline));
    // A refusal would be quick, and would measure nothing.
    for file in [&ours, &baseline] {
        let output = run(rewrite(file));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    compare(goal, || time(rewrite(&ours)), || time(rewrite(&baseline)))
}

pub fn typo(inputs: &Inputs) -> Figure {
    let sound = generated::script(0, 2_000, 500);
    // Only the first 500 methods have lambdas.
    let (at, _) = sound.match_indices("Total, 0.0").nth(1_000).unwrap();
    let mut mistyped = sound.clone();
    mistyped.remove(at + "Total".len());
    compare_rewrites(inputs, 1.3, &mistyped, &sound)
}

pub fn more_lambdas(inputs: &Inputs) -> Figure {
    compare_rewrites(inputs, GROWTH, &generated::script(0, 5_000, 5_000), &generated::script(0, 500, 500))
}

/// Both sizes have too many conditions to try every setting of, so this may time the way to a refusal.
pub fn more_branches(inputs: &Inputs) -> Figure {
    let many = saved(inputs, &pathological::branches(120, 200));
    let few = saved(inputs, &pathological::branches(12, 20));
    let check_briefly = |file: &Path| time(command("asl", &[&"check", &file, &"--format=short"]));
    compare(GROWTH, || check_briefly(&many), || check_briefly(&few))
}

pub fn more_overloads(inputs: &Inputs) -> Figure {
    compare_rewrites(inputs, GROWTH, &pathological::overloads(5_000), &pathological::overloads(500))
}

fn check(file: &Path) -> Command {
    command("asl", &[&"check", &file, &"--format=human"])
}

fn many_errors_and_few(inputs: &Inputs) -> [PathBuf; 2] {
    [5_000, 500].map(|count| {
        let file = saved(inputs, &pathological::errors_on_one_line(count));
        let found = run(command("asl", &[&"check", &file, &"--format=short"])).stdout;
        assert_eq!(String::from_utf8_lossy(&found).lines().count(), count);
        file
    })
}

pub fn more_diagnostics(inputs: &Inputs) -> Figure {
    let [many, few] = many_errors_and_few(inputs);
    compare(GROWTH, || time(check(&many)), || time(check(&few)))
}

pub fn memory_of_more_diagnostics(inputs: &Inputs) -> Figure {
    let [many, few] = many_errors_and_few(inputs);
    Figure::of_megabytes(peak_megabytes(check(&many)), peak_megabytes(check(&few)), GROWTH)
}
