//! Generates programs, runs them rewritten on the VM, and compares what they trace with an interpreter's answer.
//!
//! Each program has a seed of its own. `ASL_SEED` sets the first, and `ASL_PROGRAMS` how many follow it.

mod ast;
#[path = "../../support/ejected.rs"]
mod ejected;
mod feature;
mod generator;
#[path = "../../support/host.rs"]
mod host;
mod interpreter;
#[path = "../../support/native.rs"]
mod native;
#[path = "../../support/pages.rs"]
mod pages;
#[path = "../plain/host.rs"]
mod plain_host;
mod printer;
#[path = "../../support/random.rs"]
mod random;
mod renaming;
mod scopes;

use std::fs;
use std::path::{Path, PathBuf};

use asl::{Code, Layout, Options, Project, Target};
use ast::Program;
use feature::Feature;

const PROGRAMS: u64 = 300;
/// Programs to a script, which is one run of the host.
const BATCH: usize = 20;

fn rewrite(source: &str, target: Target, layout: Layout) -> Result<String, String> {
    let mut options = Options::default();
    options.target = target;
    let lower = if layout == Layout::Paged { pages::rewrite } else { asl::rewrite };
    let result = lower("generated.as", source.as_bytes(), &options, &Project::default());
    // An initializer may be there only for its effect, and a change for nothing.
    match result
        .diagnostics()
        .iter()
        .find(|diagnostic| !matches!(diagnostic.code, Code::UnusedCapture | Code::LostChange))
    {
        Some(diagnostic) => Err(format!("{diagnostic:#?}")),
        None => Ok(String::from_utf8(result.output().unwrap().to_vec()).unwrap()),
    }
}

/// Leaves the script in `folder`, as it was written and as it was rewritten.
fn run(programs: &[Program], target: Target, folder: &Path) -> Result<(), String> {
    run_source(&printer::script(programs, target), programs, target, folder)
}

fn run_source(source: &str, programs: &[Program], target: Target, folder: &Path) -> Result<(), String> {
    run_in_layout(source, programs, target, Layout::Joined, folder)?;
    run_in_layout(source, programs, target, Layout::Paged, folder)
}

fn run_in_layout(
    source: &str,
    programs: &[Program],
    target: Target,
    layout: Layout,
    folder: &Path,
) -> Result<(), String> {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("source.as"), source).unwrap();
    let script = folder.join("rewritten.as");
    fs::write(&script, rewrite(source, target, layout)?).unwrap();
    compare_trace(script, programs, target)
}

fn compare_trace(script: PathBuf, programs: &[Program], target: Target) -> Result<(), String> {
    let output = match target {
        Target::Unreal => host::run(&host::host(), &[script], &[]),
        _ => plain_host::run(&[&script], &[]),
    };
    let report = native::text_of(&output);
    if !output.status.success() {
        let problems: Vec<_> = report.lines().filter(|line| !line.starts_with("log: ")).collect();
        return Err(format!("{}\n{}", output.status, problems.join("\n")));
    }

    let actual: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("log: ")).collect();
    let trace = |program: &Program| [vec![format!("seed {}", program.seed)], interpreter::trace(program)].concat();
    let expected: Vec<_> = programs.iter().flat_map(trace).collect();
    let entries = (0..actual.len().max(expected.len())).map(|at| (at, expected.get(at), actual.get(at).copied()));
    match entries.into_iter().find(|&(_, expected, actual)| expected.map(String::as_str) != actual) {
        Some((at, expected, actual)) => Err(format!("entry {at} of the trace is {actual:?}, not {expected:?}")),
        None => Ok(()),
    }
}

fn check_programs(target: Target) {
    let programs: Vec<_> =
        random::seeds(PROGRAMS).map(|seed| generator::program(seed, target, &mut Vec::new())).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm_generated").join(format!("{target:?}"));
    let source = folder.join("source.as");
    for batch in programs.chunks(BATCH) {
        if run(batch, target, &folder).is_ok() {
            continue;
        }
        // Blame one program if it fails alone, and else the batch.
        for suspects in batch.chunks(1).chain([batch]) {
            if let Err(problem) = run(suspects, target, &folder) {
                panic!(
                    "ASL_SEED={} ASL_PROGRAMS={}\n{}\n{problem}",
                    suspects[0].seed,
                    suspects.len(),
                    source.display()
                );
            }
        }
        panic!(
            "ASL_SEED={} ASL_PROGRAMS={} failed once and then passed\n{}",
            batch[0].seed,
            batch.len(),
            source.display()
        );
    }
}

#[test]
fn unreal_programs_trace_what_the_interpreter_does() {
    check_programs(Target::Unreal);
}

#[test]
fn plain_programs_trace_what_the_interpreter_does() {
    check_programs(Target::Plain);
}

#[test]
fn ejected_programs_trace_what_the_interpreter_does() {
    for (target, name) in [(Target::Unreal, "unreal"), (Target::Plain, "plain")] {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm_generated").join(format!("ejected-{name}"));
        fs::create_dir_all(&folder).unwrap();
        let programs: Vec<_> =
            random::seeds(PROGRAMS).map(|seed| generator::program(seed, target, &mut Vec::new())).collect();
        for (batch, (_, prepare)) in programs.chunks(BATCH).zip(ejected::VARIANTS.into_iter().cycle()) {
            let (source, out) = (folder.join("source.as"), folder.join("out"));
            fs::write(&source, printer::script(batch, target)).unwrap();
            ejected::eject(&source, prepare, &out, &["--target", name]);
            if let Err(problem) = compare_trace(out.join("source.as"), batch, target) {
                panic!("ASL_SEED={} ASL_PROGRAMS={}\n{}\n{problem}", batch[0].seed, batch.len(), source.display());
            }
        }
    }
}

/// The layout of each lambda of several lines, told by whether its first statement is still on its line.
fn layouts(source: &str, output: &str) -> Vec<Feature> {
    let lines: Vec<_> = source.lines().zip(output.lines()).collect();
    let opens_lambda = |line: &str| line.contains("](int ") && line.ends_with('{');
    let first_statements = lines.windows(2).filter(|pair| opens_lambda(pair[0].0)).map(|pair| pair[1]);
    first_statements
        .map(|(written, rewritten)| if written == rewritten { Feature::InPlaceLayout } else { Feature::JoinedLayout })
        .collect()
}

#[test]
fn the_default_programs_have_every_feature() {
    const FEWEST: usize = 10;
    for target in [Target::Unreal, Target::Plain] {
        let mut features = Vec::new();
        for seed in 1..=PROGRAMS {
            let program = generator::program(seed, target, &mut features);
            assert!(!interpreter::trace(&program).is_empty(), "seed {seed} traces nothing");
            let source = printer::script(&[program], target);
            features.extend(layouts(&source, &rewrite(&source, target, Layout::Joined).unwrap()));
        }
        for feature in
            feature::ALL.iter().filter(|feature| target == Target::Unreal || !feature::UNREAL_ONLY.contains(feature))
        {
            let count = features.iter().filter(|&found| found == feature).count();
            assert!(count >= FEWEST, "{feature:?} occurs {count} times for {target:?}");
        }
    }
}
