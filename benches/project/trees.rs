//! The rows about whole trees of scripts.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::folders::scripts_under;
use crate::generated;
use crate::inputs::Inputs;
use crate::measure::{Figure, command, compare, median, peak_megabytes, run, time};

/// The pause that `--watch` makes after a save. It wakes in steps of a quarter of this, which is counted as work.
const DEBOUNCE: Duration = Duration::from_millis(50);

pub fn grep(tree: &Path) -> Command {
    command("grep", &[&"-rl", &"AddLambda", &tree])
}

fn cp(tree: &Path, out: &Path) -> Command {
    command("cp", &[&"-r", &tree, &out])
}

fn check(tree: &Path) -> Command {
    command("asl", &[&"check", &tree, &"--format=short"])
}

fn mirror(tree: &Path, out: &Path) -> Command {
    command("asl", &[&"rewrite", &tree, &"--out-dir", &out, &"--format=short"])
}

/// The paths, under the copy, of the scripts that a rewrite changes.
fn with_lambdas(inputs: &Inputs) -> Vec<PathBuf> {
    let (tree, out) = (inputs.copy(), inputs.new_path());
    run(mirror(tree, &out));
    let mut paths = scripts_under(tree);
    paths.retain(|path| fs::read(tree.join(path)).ok() != fs::read(out.join(path)).ok());
    paths
}

pub fn check_game(inputs: &Inputs) -> Figure {
    let game = inputs.game();
    compare(1.25, || time(check(game)), || time(grep(game)))
}

pub fn check_copy(inputs: &Inputs) -> Figure {
    let (copy, changed) = (inputs.copy(), inputs.new_path());
    for path in with_lambdas(inputs) {
        fs::create_dir_all(changed.join(&path).parent().unwrap()).unwrap();
        fs::copy(copy.join(&path), changed.join(&path)).unwrap();
    }
    compare(1.2, || time(check(copy)), || time(command("asl", &[&"parse", &changed])))
}

/// The declarations come from the game's own `Binds.Cache`. A game with none gets as many made-up classes.
pub fn check_with_declarations(inputs: &Inputs) -> Figure {
    let [with, without] = [inputs.new_path(), inputs.new_path()];
    for copy in [&with, &without] {
        run(cp(inputs.copy(), copy));
    }
    let (cache, declarations) = (inputs.game().join("Binds.Cache"), with.join("as.predefined"));
    if cache.exists() {
        assert!(run(command("asl", &[&"api", &cache, &"--out", &declarations])).status.success());
    } else {
        let class = |index| format!("class UEngine{index} {{ int Count; float Size; FName Find(int Index) const; }}\n");
        fs::write(declarations, (0..7_000).map(class).collect::<String>()).unwrap();
    }
    compare(1.15, || time(check(&with)), || time(check(&without)))
}

pub fn first_rewrite_of_game(inputs: &Inputs) -> Figure {
    let game = inputs.game();
    compare(1.5, || time(mirror(game, &inputs.new_path())), || time(cp(game, &inputs.new_path())))
}

/// On a disk, the cost of making files hides that of rewriting them.
pub fn first_rewrite_in_memory(inputs: &Inputs) -> Figure {
    let memory = tempfile::tempdir_in("/dev/shm").expect("this row needs a memory file system at /dev/shm");
    let (source, out) = (memory.path().join("source"), memory.path().join("out"));
    run(cp(inputs.copy(), &source));
    let time_and_remove = |command| {
        let elapsed = time(command);
        fs::remove_dir_all(&out).unwrap();
        elapsed
    };
    compare(2.0, || time_and_remove(mirror(&source, &out)), || time_and_remove(cp(&source, &out)))
}

pub fn rewrite_again(inputs: &Inputs, tree: &Path) -> Figure {
    let out = inputs.new_path();
    run(mirror(tree, &out));
    compare(1.5, || time(mirror(tree, &out)), || time(grep(tree)))
}

pub fn one_save(inputs: &Inputs) -> Figure {
    let (copy, watched) = (inputs.copy(), inputs.new_path());
    let saved = with_lambdas(inputs);
    let full_run = median((0..3).map(|_| time(mirror(copy, &inputs.new_path()))).collect());
    run(cp(copy, &watched));
    Figure::of_times(time_saves(&watched, &inputs.new_path(), &saved), full_run, 0.05)
}

/// From a save to the summary line that follows its output.
fn time_saves(tree: &Path, out: &Path, saved: &[PathBuf]) -> Duration {
    let mut child = mirror(tree, out).arg("--watch").stderr(Stdio::piped()).spawn().unwrap();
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

pub fn more_files(inputs: &Inputs) -> Figure {
    let [few, many] = [1_600, 16_000].map(|count| generated::project(&inputs.new_path(), count, true));
    compare(12.0, || time(mirror(&many, &inputs.new_path())), || time(mirror(&few, &inputs.new_path())))
}

pub fn memory(inputs: &Inputs, tree: &Path) -> Figure {
    const BUDGET: f64 = 150.0;
    Figure::of_megabytes(peak_megabytes(mirror(tree, &inputs.new_path())), BUDGET, 1.0)
}
