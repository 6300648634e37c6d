//! Generates projects of several script roots, and checks that every callback that is still reachable runs.
//!
//! A project has one lambda under test, which is evaluated many times. `site` writes it and binds it. `board` holds the
//! member that it may be bound to, and `route` forwards a delegate until it is called, dropped or put on a `shelf`.
//! `driver` takes random steps, and collects garbage after each. `model` says which callbacks each step runs.
//!
//! Each project has a seed of its own. `ASL_SEED` sets the first, and `ASL_PROGRAMS` how many follow it. Projects are
//! written to the system's temporary folder, so a long run is faster with `TMPDIR=/dev/shm`.

mod board;
mod draft;
mod driver;
mod hops;
#[path = "../../support/host.rs"]
mod host;
mod model;
#[path = "../../support/native.rs"]
mod native;
mod project;
#[path = "../../support/random.rs"]
mod random;
mod route;
mod run;
mod shelf;
mod site;

use std::collections::BTreeMap;

use project::Project;
use run::Trace;

const PROJECTS: u64 = 400;
/// Projects to one run of the host. Its compiler is slower for each project in a larger batch.
const BATCH: usize = 10;

/// The first step at which other callbacks ran than the model says.
fn difference(project: &Project, trace: &Trace) -> Option<String> {
    for (index, (step, expected)) in project.steps.iter().enumerate() {
        let Some(actual) = trace.ran.get(index) else {
            return Some(format!("the test ends before step {index}"));
        };
        if actual != expected {
            let what = if actual.len() < expected.len() { "a callback is lost" } else { "a wrong callback runs" };
            return Some(format!("{what}: step {index}, {step:?}, runs {actual:?}, not {expected:?}"));
        }
    }
    None
}

#[test]
fn every_reachable_callback_runs() {
    let seeds: Vec<_> = random::seeds(PROJECTS).collect();
    let mut mismatches = Vec::new();
    let (mut could_free, mut did_free) = (0, 0);
    for batch in seeds.chunks(BATCH) {
        let projects: Vec<_> = batch.iter().map(|&seed| project::generate(seed)).collect();
        for (project, outcome) in projects.iter().zip(run::run(&projects)) {
            let problem = match &outcome {
                Ok(trace) => difference(project, trace),
                Err(problem) => Some(problem.clone()),
            };
            if let Some(problem) = problem {
                println!("ASL_SEED={} ASL_PROGRAMS=1 [{}] {problem}", project.seed, project.features.join(", "));
                mismatches.push(project.seed);
            } else if let Ok(trace) = outcome
                && project.needs_sweep()
            {
                could_free += 1;
                did_free += usize::from(trace.new_objects < project.census.made);
            }
        }
    }

    println!("{} of {} projects differ", mismatches.len(), seeds.len());
    println!("{did_free} free closures, of the {could_free} that drop many and copy none");
    if let Some(&seed) = mismatches.first() {
        panic!("{} projects differ. The first has the seed {seed}:\n{}", mismatches.len(), project::generate(seed));
    }
    // Keeping every closure would never lose a callback. A few projects are too few to tell.
    assert!(seeds.len() < 100 || 3 * did_free > could_free, "too few projects free closures");
}

#[test]
fn the_default_projects_have_every_feature() {
    const FEWEST: usize = 3;
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for seed in 1..=PROJECTS {
        for feature in project::generate(seed).features {
            *counts.entry(feature).or_default() += 1;
        }
    }
    let hops = hops::ALL.iter().map(|hop| hop.name);
    let reads = board::READS.iter().map(|read| read.name);
    let bindings = site::BINDINGS.iter().map(|binding| binding.name);
    for feature in hops.chain(reads).chain(bindings).chain([draft::OTHER_ROOT, draft::EXCLUDED, draft::ODD_GAPS]) {
        let count = counts.get(feature).copied().unwrap_or_default();
        assert!(count >= FEWEST, "`{feature}` occurs in {count} projects");
    }
}
