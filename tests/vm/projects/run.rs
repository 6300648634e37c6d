//! Writes projects to the disk, rewrites each root by itself as the engine does, and runs them all on the host.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use asl::Workspace;

use crate::project::Project;
use crate::{host, native};

/// What each step of a project did on the host.
pub type Trace = Vec<Observed>;

pub struct Observed {
    /// The callbacks that ran, sorted.
    pub ran: Vec<usize>,
    /// How many more objects are alive after it than before the first step.
    pub objects: usize,
}

/// The trace of each project, or why it has none.
pub fn run(projects: &[Project]) -> Vec<Result<Trace, String>> {
    let folder = tempfile::tempdir().unwrap();
    let mut outcomes = HashMap::new();
    let mut programs = Vec::new();
    for project in projects {
        match rewrite(project, folder.path()) {
            Ok(scripts) => programs.push(Program { seed: project.seed, scripts }),
            Err(problem) => _ = outcomes.insert(project.seed, Err(problem)),
        }
    }
    run_together(&programs, &mut outcomes);
    projects.iter().map(|project| outcomes.remove(&project.seed).unwrap()).collect()
}

/// The scripts that the engine would compile for one project.
struct Program {
    seed: u64,
    scripts: Vec<PathBuf>,
}

fn write(file: &Path, bytes: &[u8]) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, bytes).unwrap();
}

/// Returns the scripts to compile. The outputs are outside the project, where no root can see them.
fn rewrite(project: &Project, folder: &Path) -> Result<Vec<PathBuf>, String> {
    let game = folder.join(project.seed.to_string());
    for (path, text) in project.files() {
        write(&game.join(path), text.as_bytes());
    }

    let mut compiled = Vec::new();
    let roots: BTreeSet<_> = project.scripts.values().map(|script| &script.root).collect();
    for root in roots {
        let workspace = Workspace::open(&game.join(root), Some(&game.join(root))).unwrap();
        let symbols = workspace.project();
        for (path, script) in project.scripts.iter().filter(|(_, script)| script.root == *root) {
            let file = game.join(path);
            if script.is_excluded {
                compiled.push(file);
                continue;
            }
            let script_path = workspace.script_path(&file).unwrap();
            let result = asl::rewrite(&script_path, script.text.as_bytes(), workspace.options(), &symbols);
            let Some(output) = result.output() else {
                let error = result.diagnostics().iter().find(|diagnostic| diagnostic.is_error()).unwrap();
                return Err(format!("asl refuses it: {path}:{}: {}", error.position.line, error.message));
            };
            let rewritten = folder.join("rewritten").join(file.file_name().unwrap());
            write(&rewritten, output);
            compiled.push(rewritten);
        }
    }
    Ok(compiled)
}

/// One program that does not compile stops all the others, so those without an outcome are run again in halves.
fn run_together(programs: &[Program], outcomes: &mut HashMap<u64, Result<Trace, String>>) {
    if programs.is_empty() {
        return;
    }
    let scripts: Vec<_> = programs.iter().flat_map(|program| program.scripts.clone()).collect();
    let output = host::run(&host::host(), &scripts, &[]);
    let report = native::text_of(&output);
    outcomes.extend(read_traces(&report));
    if programs.iter().all(|program| outcomes.contains_key(&program.seed)) {
        return;
    }
    if let [only] = programs {
        let messages: Vec<_> = report.lines().filter(|line| !line.starts_with("log: ")).take(6).collect();
        outcomes.insert(only.seed, Err(format!("it does not compile ({}): {}", output.status, messages.join(" "))));
    } else {
        programs.chunks(programs.len().div_ceil(2)).for_each(|half| run_together(half, outcomes));
    }
}

/// The outcome of each test that ran, by its seed.
fn read_traces(report: &str) -> Vec<(u64, Result<Trace, String>)> {
    let mut outcomes = Vec::new();
    let mut trace = Trace::default();
    let mut ran = Vec::new();
    for line in report.lines() {
        if let Some(callback) = line.strip_prefix("log: ran ") {
            ran.push(callback.parse().unwrap());
        } else if let Some(objects) = line.strip_prefix("log: step ") {
            ran.sort_unstable();
            trace.push(Observed { ran: std::mem::take(&mut ran), objects: objects.parse().unwrap() });
        } else if let Some((verdict, rest)) = line.split_once(" Test_Project_") {
            let (seed, failure) = rest.split_once(": ").unwrap_or((rest, ""));
            let finished = std::mem::take(&mut trace);
            let outcome = if verdict == "ok" { Ok(finished) } else { Err(format!("it throws: {failure}")) };
            outcomes.push((seed.parse().unwrap(), outcome));
            ran.clear();
        }
    }
    outcomes
}
