//! Whole-project speed, as ratios to `grep`, `cp` and `asl parse` within one run. docs/performance.md has the method.
//!
//! `cargo bench --bench project` makes its own project. `-- PLAIN LAMBDAS` measures two real trees: one with no
//! lambdas, and one with. Neither is changed.

#[path = "support/generated.rs"]
mod generated;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const ROUNDS: usize = 7;

/// The pause that `--watch` makes after a save. It wakes in steps of a quarter of this, which is counted as work.
const DEBOUNCE: Duration = Duration::from_millis(50);

fn command(program: &str, arguments: &[&dyn AsRef<std::ffi::OsStr>]) -> Command {
    let mut command = Command::new(if program == "asl" { env!("CARGO_BIN_EXE_asl") } else { program });
    command.args(arguments.iter().map(|argument| argument.as_ref()));
    command
}

/// Output is read, not discarded: `grep` stops early when it writes to the null device.
fn time(mut command: Command) -> Duration {
    let start = Instant::now();
    let output = command.output().expect("the benchmark needs grep, cp and GNU time");
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    start.elapsed()
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn report(name: &str, ours: Duration, baseline: Duration, goal: f64) {
    let ratio = ours.as_secs_f64() / baseline.as_secs_f64();
    println!(
        "{name:<52} {ours:>9.1?} / {baseline:>9.1?} = {ratio:>6.3}  (at most {goal}){}",
        if ratio > goal { "  MISSED" } else { "" }
    );
}

/// The two take turns, so that a busy moment slows both. The first round only warms the cache.
fn compare(name: &str, goal: f64, ours: impl Fn(usize) -> Command, baseline: impl Fn(usize) -> Command) -> Duration {
    let (ours, baseline): (Vec<_>, Vec<_>) =
        (0..=ROUNDS).map(|round| (time(ours(round)), time(baseline(round)))).collect::<Vec<_>>()[1..]
            .iter()
            .copied()
            .unzip();
    let ours = median(ours);
    report(name, ours, median(baseline), goal);
    ours
}

fn scripts(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            scripts(&path, found);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("as")) {
            found.push(path);
        }
    }
}

/// The paths, under `tree`, of the scripts that `mirror` changes.
fn with_lambdas(tree: &Path, mirror: &Path) -> Vec<PathBuf> {
    let mut all = Vec::new();
    scripts(tree, &mut all);
    all.sort();
    let paths = all.iter().map(|path| path.strip_prefix(tree).unwrap().to_owned());
    paths.filter(|path| fs::read(tree.join(path)).ok() != fs::read(mirror.join(path)).ok()).collect()
}

/// From a save to the summary line that follows its output.
fn time_saves(tree: &Path, out: &Path, saved: &[PathBuf]) -> Duration {
    let mut child = command("asl", &[&"rewrite", &tree, &"--out-dir", &out, &"--watch", &"--format=short"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.starts_with("Watching")).unwrap();
    let save = |path: &PathBuf| {
        let text = [b"// saved\n", &fs::read(tree.join(path)).unwrap()[..]].concat();
        std::thread::sleep(DEBOUNCE * 4);
        fs::write(tree.join(path), text).unwrap();
        let start = Instant::now();
        lines.find(|line| line.contains(" written, ")).unwrap();
        start.elapsed().saturating_sub(DEBOUNCE)
    };
    let times = saved.iter().step_by(saved.len().div_ceil(21)).map(save).collect();
    child.kill().unwrap();
    child.wait().unwrap();
    median(times)
}

fn peak_megabytes(tree: &Path, out: &Path) -> f64 {
    let output = command("time", &[&"-f%M", &env!("CARGO_BIN_EXE_asl"), &"rewrite", &tree, &"--out-dir", &out])
        .output()
        .expect("the benchmark needs GNU time");
    String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

fn main() {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let at = |name: &str| scratch.path().join(name);
    let given: Vec<PathBuf> =
        std::env::args_os().skip(1).filter(|argument| argument != "--bench").map(PathBuf::from).collect();
    let (plain, lambdas) = match &given[..] {
        [plain, lambdas] => (plain.clone(), lambdas.clone()),
        [] => (generated::project(&at("plain"), 16_000, false), generated::project(&at("lambdas"), 16_000, true)),
        _ => panic!("pass two trees or none"),
    };
    let grep = |tree: &Path| command("grep", &[&"-rl", &"AddLambda", &tree]);
    let check = |path: &Path| command("asl", &[&"check", &path, &"--format=short"]);
    let mirror =
        |tree: &Path, out: &str| command("asl", &[&"rewrite", &tree, &"--out-dir", &at(out), &"--format=short"]);

    compare("check, no lambdas / grep -rl", 1.25, |_| check(&plain), |_| grep(&plain));
    let copy = |round| command("cp", &[&"-r", &plain, &at(&format!("copy{round}"))]);
    compare(
        "rewrite into an empty folder, no lambdas / cp -r",
        1.5,
        |round| mirror(&plain, &format!("plain{round}")),
        copy,
    );
    compare("rewrite again, no lambdas / grep -rl", 1.5, |_| mirror(&plain, "plain0"), |_| grep(&plain));
    let full_run = median((0..3).map(|round| time(mirror(&lambdas, &format!("lambdas{round}")))).collect());
    compare("rewrite again, with lambdas / grep -rl", 1.5, |_| mirror(&lambdas, "lambdas0"), |_| grep(&lambdas));

    let changed = with_lambdas(&lambdas, &at("lambdas0"));
    for path in &changed {
        fs::create_dir_all(at("changed").join(path).parent().unwrap()).unwrap();
        fs::copy(lambdas.join(path), at("changed").join(path)).unwrap();
    }
    compare(
        "check, with lambdas / parse of the files with them",
        2.0,
        |_| check(&lambdas),
        |_| command("asl", &[&"parse", &at("changed")]),
    );

    time(command("cp", &[&"-r", &lambdas, &at("watched")]));
    report(
        "one save under --watch / the full run",
        time_saves(&at("watched"), &at("watched-out"), &changed),
        full_run,
        0.05,
    );

    let (few, many) = (generated::project(&at("few"), 1_600, true), generated::project(&at("many"), 16_000, true));
    compare(
        "ten times the files",
        12.0,
        |round| mirror(&many, &format!("many{round}")),
        |round| mirror(&few, &format!("few{round}")),
    );
    for count in [500, 5_000] {
        fs::create_dir(at(&count.to_string())).unwrap();
        fs::write(at(&format!("{count}/One.as")), generated::script(0, count, count)).unwrap();
    }
    let rewrite = |count: usize| command("asl", &[&"rewrite", &at(&format!("{count}/One.as"))]);
    compare("ten times the lambdas in one file", 12.0, |_| rewrite(5_000), |_| rewrite(500));

    let (without, with) = (peak_megabytes(&plain, &at("memory0")), peak_megabytes(&lambdas, &at("memory1")));
    println!("peak memory: {without:.0} MB with no lambdas, {with:.0} MB with them  (at most 150)");
}
