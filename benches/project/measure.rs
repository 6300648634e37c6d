//! Timing programs, and printing a row for each ratio.

use std::ffi::OsStr;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

const ROUNDS: usize = 7;

/// `asl` is the one that Cargo built.
pub fn command(program: &str, arguments: &[&dyn AsRef<OsStr>]) -> Command {
    let mut command = Command::new(if program == "asl" { env!("CARGO_BIN_EXE_asl") } else { program });
    command.args(arguments.iter().map(|argument| argument.as_ref()));
    command
}

/// Output is read, not discarded: `grep` stops early when it writes to the null device.
pub fn run(mut command: Command) -> Output {
    let output = command.output().expect("the benchmark needs grep, cp, strace and GNU time");
    assert!(matches!(output.status.code(), Some(0 | 1)), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    output
}

pub fn time(command: Command) -> Duration {
    let start = Instant::now();
    run(command);
    start.elapsed()
}

pub fn peak_megabytes(measured: Command) -> f64 {
    let mut timed = command("time", &[&"-f%M", &measured.get_program()]);
    timed.args(measured.get_args());
    let kibibytes: f64 = String::from_utf8_lossy(&run(timed).stderr).lines().last().unwrap().parse().unwrap();
    kibibytes * 1024.0 / 1e6
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// A value, what it is measured against, and the most that their ratio should be.
pub struct Figure {
    ours: f64,
    baseline: f64,
    unit: &'static str,
    goal: f64,
}

impl Figure {
    pub fn of_times(ours: Duration, baseline: Duration, goal: f64) -> Self {
        Self { ours: ours.as_secs_f64() * 1e3, baseline: baseline.as_secs_f64() * 1e3, unit: "ms", goal }
    }

    pub fn of_megabytes(ours: f64, baseline: f64, goal: f64) -> Self {
        Self { ours, baseline, unit: "MB", goal }
    }

    pub fn of_counts(ours: usize, baseline: usize, goal: f64) -> Self {
        Self { ours: ours as f64, baseline: baseline as f64, unit: "  ", goal }
    }

    pub fn print(&self, name: &str) {
        let Self { ours, baseline, unit, goal } = *self;
        let ratio = ours / baseline;
        let verdict = if ratio > goal { "  MISSED" } else { "" };
        println!("{name:<74} {ours:>8.1} {unit} / {baseline:>7.1} {unit} = {ratio:>7.3}  (at most {goal}){verdict}");
    }
}

/// The two take turns, so that a busy moment slows both.
pub fn compare(goal: f64, ours: impl Fn() -> Duration, baseline: impl Fn() -> Duration) -> Figure {
    // This round only warms the cache.
    ours();
    baseline();
    let (ours, baseline) = (0..ROUNDS).map(|_| (ours(), baseline())).unzip();
    Figure::of_times(median(ours), median(baseline), goal)
}
