//! Differential tests, in which the real compiler judges `asl` on generated functions.
//!
//! Each function has a seed of its own. `ASL_SEED` sets the first, and `ASL_PROGRAMS` how many follow it. Those that
//! the compiler rejects count for nothing.

#[path = "../../support/host.rs"]
#[expect(dead_code, reason = "these tests give the host flags of their own")]
mod host;
mod language;
#[path = "../../support/native.rs"]
mod native;
#[path = "../plain/host.rs"]
#[expect(dead_code, reason = "likewise")]
mod plain_host;
#[path = "../../support/random.rs"]
mod random;
mod types;
mod wrapping;

use std::ops::Range;

/// The seeds, in runs of `size` that each make one script.
fn batches(default_count: u64, size: u64) -> impl Iterator<Item = Range<u64>> {
    let seeds = random::seeds(default_count);
    seeds.clone().step_by(size as usize).map(move |first| first..seeds.end.min(first + size))
}

#[derive(Default)]
struct Tally {
    agreed: usize,
    /// Those that `asl` refused for a fair reason, as when it asked for a type.
    refused: usize,
    mismatches: Vec<String>,
}

impl Tally {
    fn mismatch(&mut self, seed: u64, what: String, function: &str) {
        let heading = format!("ASL_SEED={seed} ASL_PROGRAMS=1: {what}");
        println!("{heading}");
        self.mismatches.push(format!("{heading}\n{function}"));
    }

    fn conclude(self) {
        let Self { agreed, refused, mismatches } = self;
        println!("{agreed} agree, {refused} are refused and {} differ", mismatches.len());
        assert!(mismatches.is_empty(), "{}", mismatches[..mismatches.len().min(40)].join("\n"));
        // Asking every time would never be wrong.
        assert!(agreed > 3 * refused, "too few are accepted");
    }
}
