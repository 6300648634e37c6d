//! Applying the safe fixes to one script.

use crate::diagnostic::{Diagnostic, TextEdit};
use crate::rewrite::{self, Job};
use crate::text::apply_edits;

/// Fixes that touch the same text take a round each, and one fix may bring up another.
const MOST_ROUNDS: usize = 500;

pub(super) struct Fixed {
    pub source: Vec<u8>,
    pub count: usize,
    /// What is left.
    pub diagnostics: Vec<Diagnostic>,
}

/// Goes on until no safe fix is left. There is nothing if there was none.
pub(super) fn settle(job: Job<'_>, source: &[u8], diagnostics: &[Diagnostic]) -> Option<Fixed> {
    let mut fixed = Fixed { source: source.to_vec(), count: 0, diagnostics: diagnostics.to_vec() };
    for _ in 0..MOST_ROUNDS {
        let (edits, count) = disjoint_edits(&fixed.diagnostics);
        let Some(source) = apply_edits(&fixed.source, &edits).ok().filter(|edited| *edited != fixed.source) else {
            break;
        };
        fixed = Fixed { diagnostics: rewrite::run(job, &source).diagnostics, source, count: fixed.count + count };
    }
    Some(fixed).filter(|fixed| fixed.count > 0)
}

/// The edits of as many safe fixes as do not touch each other, and how many those are.
fn disjoint_edits(diagnostics: &[Diagnostic]) -> (Vec<TextEdit>, usize) {
    let (mut edits, mut count) = (Vec::<TextEdit>::new(), 0);
    for fix in diagnostics.iter().filter_map(|diagnostic| diagnostic.fix.as_ref()).filter(|fix| fix.is_safe) {
        let touches = |new: &TextEdit| {
            edits.iter().any(|old| new.range.start <= old.range.end && old.range.start <= new.range.end)
        };
        if !fix.edits.iter().any(touches) {
            edits.extend(fix.edits.iter().cloned());
            count += 1;
        }
    }
    edits.sort_by_key(|edit| edit.range.start);
    (edits, count)
}
