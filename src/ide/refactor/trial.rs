//! Trying a refactoring before it is offered. Moved code may meet a local of the same name, or a place that has no
//! room for it, and the analysis knows.

use super::obstacle::Obstacle;
use crate::analysis::Extent;
use crate::diagnostic::{Code, Severity, TextEdit};
use crate::ide::document::Document;
use crate::rewrite::{self, Job, Product};
use crate::symbols::Project;
use crate::text::apply_edits;

/// What is so of a document before any edit.
pub(super) struct Trial<'a> {
    document: &'a Document,
    project: &'a Project,
    codes: Vec<Code>,
    closure_count: usize,
}

impl<'a> Trial<'a> {
    pub fn new(document: &'a Document, project: &'a Project) -> Self {
        let mut trial = Self { document, project, codes: Vec::new(), closure_count: 0 };
        let before = trial.analyze(document.text().as_bytes());
        trial.codes = before.diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
        trial.closure_count = count_closures(&before);
        trial
    }

    pub fn has_errors(&self) -> bool {
        self.codes.iter().any(|code| code.severity() == Severity::Error)
    }

    /// The edits are sorted. They must add no diagnostic and no closure.
    pub fn check(&self, edits: &[TextEdit]) -> Result<(), Obstacle> {
        let overlap = |_| Obstacle::NewDiagnostic("edits that overlap".to_owned());
        let edited = apply_edits(self.document.text().as_bytes(), edits).map_err(overlap)?;
        let mut after = self.analyze(&edited);
        for &known in &self.codes {
            if let Some(place) = after.diagnostics.iter().position(|new| new.code == known) {
                after.diagnostics.remove(place);
            }
        }
        if let Some(new) = after.diagnostics.first() {
            return Err(Obstacle::NewDiagnostic(format!("{}: {}", new.code, new.message)));
        }
        // A lambda with no captures makes a closure only for a timer in a loop.
        if count_closures(&after) > self.closure_count { Err(Obstacle::NewTimers) } else { Ok(()) }
    }

    fn analyze<'t>(&self, text: &'t [u8]) -> rewrite::Rewrite<'t> {
        let Document { path, options, .. } = self.document;
        rewrite::try_out(Job { path, options, project: self.project, product: Product::Costs }, text).0
    }
}

fn count_closures(result: &rewrite::Rewrite<'_>) -> usize {
    result.costs.iter().filter(|(_, cost)| cost.extent != Extent::None).count()
}
