//! Diagnostics that cost no more analysis than the edits since the last ones call for.

use std::sync::PoisonError;

use super::document::Document;
use crate::analysis;
use crate::diagnostic::{self, Diagnostic};
use crate::symbols::Project;
use crate::syntax::scan;

impl Document {
    /// What [`check`](crate::check) says of the text, fixes included.
    pub fn diagnostics(&self, project: &Project) -> Vec<Diagnostic> {
        if !scan::may_need_analysis(self.code().as_bytes()) {
            return Vec::new();
        }
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        cache.follow_project(project.revision_for(&self.path));
        if let Some(diagnostics) = &cache.diagnostics {
            return diagnostics.clone();
        }
        self.with_file(project, |file| {
            let reports = match self.script.limit {
                Some(limit) => Err(limit),
                None => cache.reports(file),
            };
            let diagnostics = match reports {
                Ok(reports) => analysis::conclude(file, &reports).diagnostics,
                Err(_) if !scan::may_be_rewritten(file.text.as_bytes()) => Vec::new(),
                Err(limit) => diagnostic::finish(vec![limit.diagnostic()], file.text, file.lines),
            };
            project.add_consulted(&self.path, file.symbols.take_consulted());
            cache.diagnostics = Some(diagnostics.clone());
            diagnostics
        })
    }
}
