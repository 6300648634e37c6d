//! Generates projects of several script roots, and checks that every callback that is still reachable runs, and that no
//! more objects stay alive than the manual allows.
//!
//! A project has one `lambda` under test, which is evaluated many times. `site` hands it to a timer, to a function of
//! `contracts`, to the member of a `board`, or to a `route`, which forwards a delegate until it is called, dropped or
//! put on a `shelf`. `driver` takes random steps, and collects garbage after each. `model` says which callbacks each
//! step runs. `freeing` and `census` say how many objects it may leave.
//!
//! Each project has a seed of its own. `ASL_SEED` sets the first, and `ASL_PROGRAMS` how many follow it. Projects are
//! written to the system's temporary folder, so a long run is faster with `TMPDIR=/dev/shm`.

mod bindings;
mod board;
mod census;
mod contracts;
mod draft;
mod driver;
mod freeing;
mod hops;
#[path = "../../support/host.rs"]
mod host;
mod lambda;
mod model;
#[path = "../../support/native.rs"]
mod native;
mod project;
#[path = "../../support/random.rs"]
mod random;
mod route;
mod rules;
mod run;
mod shelf;
mod site;

use std::collections::BTreeMap;

use freeing::Freeing;
use project::Project;
use rayon::prelude::*;
use run::Trace;

const PROJECTS: u64 = 500;
/// Projects to one run of the host. Its compiler is slower for each project in a larger batch.
const BATCH: usize = 10;

/// The first step that does not do what the model says.
fn difference(project: &Project, trace: &Trace) -> Option<String> {
    for (index, expected) in project.steps.iter().enumerate() {
        let Some(actual) = trace.get(index) else {
            return Some(format!("the test ends before step {index}"));
        };
        let step = expected.step;
        if actual.ran != expected.ran {
            let what =
                if actual.ran.len() < expected.ran.len() { "a callback is lost" } else { "a wrong callback runs" };
            return Some(format!("{what}: step {index}, {step:?}, runs {:?}, not {:?}", actual.ran, expected.ran));
        }
        if !expected.objects.contains(&actual.objects) {
            let what = if actual.objects > *expected.objects.end() { "objects leak" } else { "objects are lost" };
            return Some(format!(
                "{what}: step {index}, {step:?}, leaves {}, not {:?}",
                actual.objects, expected.objects
            ));
        }
    }
    None
}

/// Prints each project of a batch that differs from the model, and returns their seeds.
fn check(batch: &[u64]) -> Vec<u64> {
    let projects: Vec<_> = batch.iter().map(|&seed| project::generate(seed)).collect();
    let mut mismatches = Vec::new();
    for (project, outcome) in projects.iter().zip(run::run(&projects)) {
        let problem = match outcome {
            Ok(trace) => difference(project, &trace),
            Err(problem) => Some(problem),
        };
        if let Some(problem) = problem {
            let Project { seed, freeing, features, .. } = project;
            println!("ASL_SEED={seed} ASL_PROGRAMS=1 [{}] [freed {freeing:?}] {problem}", features.join(", "));
            mismatches.push(*seed);
        }
    }
    mismatches
}

#[test]
fn every_reachable_callback_runs_and_live_objects_stay_bounded() {
    let seeds: Vec<_> = random::seeds(PROJECTS).collect();
    let mismatches: Vec<_> = seeds.par_chunks(BATCH).flat_map_iter(check).collect();
    println!("{} of {} projects differ", mismatches.len(), seeds.len());
    if let Some(&seed) = mismatches.first() {
        panic!("{} projects differ. The first has the seed {seed}:\n{}", mismatches.len(), project::generate(seed));
    }
}

/// A limit proves nothing if it allows every closure to stay.
#[test]
fn the_default_projects_would_show_a_leak_of_every_kind() {
    const FEWEST: usize = 8;
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for project in (1..=PROJECTS).map(project::generate).filter(|project| project.would_show_leak) {
        *counts.entry(project.freeing).or_default() += 1;
    }
    for freeing in [
        Freeing::WithItsOwner,
        Freeing::AfterTheCall,
        Freeing::AfterItRuns,
        Freeing::WhenLetGo,
        Freeing::WithTheLastCopy,
    ] {
        let count = counts.get(&freeing).copied().unwrap_or_default();
        assert!(count >= FEWEST, "{count} projects would show a leak of closures that are freed {freeing:?}");
    }
    assert!(3 * counts.values().sum::<usize>() as u64 > PROJECTS, "too few projects would show a leak");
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
    let mut features = vec![draft::OTHER_ROOT, draft::EXCLUDED, draft::ODD_GAPS, draft::OWNING, lambda::COLLECTS];
    features.extend([contracts::NAMED_OWNER, contracts::GETTER]);
    features.extend(hops::ALL.iter().map(|hop| hop.name));
    features.extend(board::READS.iter().map(|read| read.name));
    features.extend(shelf::ALL.iter().map(|shelf| shelf.name));
    features.extend(bindings::ALL.iter().map(|binding| binding.name));
    features.extend(bindings::REMOVALS.iter().chain(bindings::UNBINDINGS).map(|unbinding| unbinding.name));
    features.extend(contracts::ALL.iter().map(|contract| contract.name));
    features.extend(contracts::RECEIVERS.map(|(name, _)| name));
    for feature in features {
        let count = counts.get(feature).copied().unwrap_or_default();
        assert!(count >= FEWEST, "`{feature}` occurs in {count} projects");
    }
}
