//! The rows about whole trees of scripts.

use std::cell::Cell;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::folders::scripts_under;
use crate::inputs::Inputs;
use crate::measure::{Figure, command, compare, median, peak_megabytes, run, time};
use crate::{generated, pathological};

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

fn parse(tree: &Path) -> Command {
    command("asl", &[&"parse", &tree])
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

/// A new tree with only those scripts.
fn only_lambdas(inputs: &Inputs) -> PathBuf {
    let (copy, changed) = (inputs.copy(), inputs.new_path());
    for path in with_lambdas(inputs) {
        fs::create_dir_all(changed.join(&path).parent().unwrap()).unwrap();
        fs::copy(copy.join(&path), changed.join(&path)).unwrap();
    }
    changed
}

pub fn check_copy(inputs: &Inputs) -> Figure {
    let (copy, changed) = (inputs.copy(), only_lambdas(inputs));
    compare(1.0, || time(check(copy)), || time(parse(&changed)))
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

/// The copy in a memory file system. On a disk, the cost of making files hides that of rewriting them.
struct InMemory {
    source: PathBuf,
    out: PathBuf,
    _folder: TempDir,
}

impl InMemory {
    fn new(inputs: &Inputs) -> Self {
        let folder = tempfile::tempdir_in("/dev/shm").expect("this row needs a memory file system at /dev/shm");
        let source = folder.path().join("source");
        run(cp(inputs.copy(), &source));
        Self { source, out: folder.path().join("out"), _folder: folder }
    }

    /// Times a command that fills an empty folder.
    fn time(&self, command: impl Fn(&Path, &Path) -> Command) -> Duration {
        let elapsed = time(command(&self.source, &self.out));
        fs::remove_dir_all(&self.out).unwrap();
        elapsed
    }
}

pub fn first_rewrite_in_memory(inputs: &Inputs) -> Figure {
    let memory = InMemory::new(inputs);
    compare(2.0, || memory.time(mirror), || memory.time(cp))
}

pub fn first_rewrite_against_parse(inputs: &Inputs) -> Figure {
    let memory = InMemory::new(inputs);
    let changed = only_lambdas(inputs);
    compare(1.5, || memory.time(mirror), || time(parse(&changed)))
}

pub fn with_flag(inputs: &Inputs, flag: &str) -> Figure {
    let memory = InMemory::new(inputs);
    let flagged = |tree: &Path, out: &Path| {
        let mut command = mirror(tree, out);
        command.arg(flag);
        command
    };
    compare(1.15, || memory.time(flagged), || memory.time(mirror))
}

/// Each round converts a new copy of the game in `folder`. The baseline checks what the round before it has left.
pub fn convert(inputs: &Inputs, folder: &Path) -> Figure {
    let scratch = tempfile::tempdir_in(folder).unwrap();
    let tree = scratch.path().join("game");
    let convert_anew = || {
        _ = fs::remove_dir_all(&tree);
        run(cp(inputs.game(), &tree));
        // The disk must not be busy with the copy.
        run(command("sync", &[]));
        time(command("asl", &[&"convert", &tree]))
    };
    compare(3.0, convert_anew, || time(check(&tree)))
}

/// How many bytes a rewrite adds to the scripts.
pub fn generated_bytes(inputs: &Inputs) -> Figure {
    const BUDGET: f64 = 11.0;
    let (copy, out) = (inputs.copy(), inputs.new_path());
    run(mirror(copy, &out));
    let megabytes = |tree: &Path| {
        let sizes = scripts_under(tree).into_iter().map(|path| fs::metadata(tree.join(path)).unwrap().len());
        sizes.sum::<u64>() as f64 / 1e6
    };
    Figure::of_megabytes(megabytes(&out) - megabytes(copy), BUDGET, 1.0)
}

/// Counts the files that are opened with a flag. The few over one each are the manifest and the bodies of callees.
pub fn files_opened(inputs: &Inputs, flag: &str) -> Figure {
    let (copy, log) = (inputs.copy(), inputs.new_path());
    let rewrite = mirror(copy, &inputs.new_path());
    let mut traced = command("strace", &[&"-f", &"-e", &"trace=openat", &"-o", &log, &rewrite.get_program()]);
    traced.args(rewrite.get_args());
    run(traced);
    let log = fs::read_to_string(log).unwrap();
    let opened = log.lines().filter(|line| line.contains(flag) && !line.contains("O_DIRECTORY"));
    Figure::of_counts(opened.count(), scripts_under(copy).len(), 1.02)
}

/// Each round adds a comment to another script with no lambda.
pub fn new_comment(inputs: &Inputs) -> Figure {
    let (tree, out) = (inputs.new_path(), inputs.new_path());
    run(cp(inputs.copy(), &tree));
    let with_lambdas = with_lambdas(inputs);
    let mut plain = scripts_under(&tree);
    plain.retain(|path| !with_lambdas.contains(path));
    run(mirror(&tree, &out));
    let round = Cell::new(0);
    let after_comment = || {
        round.update(|round| round + 1);
        let file = tree.join(&plain[round.get() * 997 % plain.len()]);
        fs::write(&file, [&fs::read(&file).unwrap()[..], b"\n// A comment.\n"].concat()).unwrap();
        // The metadata of a file that has only just been saved is not trusted, so the next run would read it too.
        std::thread::sleep(DEBOUNCE);
        time(mirror(&tree, &out))
    };
    compare(1.5, after_comment, || time(mirror(&tree, &out)))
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

pub fn more_namesakes(inputs: &Inputs) -> Figure {
    let [few, many] = [500, 5_000].map(|count| {
        let tree = inputs.new_path();
        fs::create_dir(&tree).unwrap();
        fs::write(tree.join("Part.as"), pathological::BASE_OF_NAMESAKES).unwrap();
        for index in 0..count {
            fs::write(tree.join(format!("Part{index}.as")), pathological::namesake(index)).unwrap();
        }
        // A refusal would be quick, and would measure nothing.
        assert!(run(check(&tree)).status.success());
        tree
    });
    compare(12.0, || time(mirror(&many, &inputs.new_path())), || time(mirror(&few, &inputs.new_path())))
}

pub fn memory(inputs: &Inputs, tree: &Path) -> Figure {
    const BUDGET: f64 = 100.0;
    Figure::of_megabytes(peak_megabytes(mirror(tree, &inputs.new_path())), BUDGET, 1.0)
}
