//! Diagnostics that cost one function's analysis for a keystroke inside it.

use std::sync::PoisonError;

use super::Document;
use crate::analysis::symbols::{Declarations, Project, Symbols};
use crate::analysis::{self, File, Landmarks, Report};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::syntax::{Conditions, Limit, scan};
use crate::text::Span;

/// What is known of the file, but for one function that may have been edited since.
pub(super) struct Cache {
    revision: u64,
    declarations: Declarations,
    reports: Vec<Report>,
    edited: Option<Span>,
    diagnostics: Vec<Diagnostic>,
}

impl Cache {
    /// Follows an edit inside the body of `function`.
    pub fn after_edit(mut self, function: Span, growth: isize) -> Option<Self> {
        if self.edited.is_some_and(|edited| edited != function) {
            return None;
        }
        self.reports.retain(|report| !function.covers(report.span));
        self.reports
            .iter_mut()
            .filter(|report| report.span.start >= function.end)
            .for_each(|report| report.shift(growth));
        self.edited = Some(Span::new(function.start, function.end.wrapping_add_signed(growth)));
        Some(self)
    }
}

impl Document {
    /// What [`check`](crate::check) says of the text, fixes included. Only `check` tries the output of a text with
    /// syntax errors, so on rare occasions it reports one that is not reported here.
    pub fn diagnostics(&self, project: &Project) -> Vec<Diagnostic> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cache.take().filter(|known| known.revision == project.revision);
        if !scan::may_hold_lambda(self.code().as_bytes()) {
            return Vec::new();
        }
        match known {
            Some(known @ Cache { edited: None, .. }) => cache.insert(known).diagnostics.clone(),
            known => match self.analyze(project, known) {
                Ok(fresh) => {
                    let diagnostics = fresh.diagnostics.clone();
                    // What shows the wrong target may be anywhere, so it has to be looked for anew.
                    *cache = Some(fresh).filter(is_reusable);
                    diagnostics
                }
                Err(limit) => diagnostic::finish(vec![limit.diagnostic()], self.code(), &self.lines),
            },
        }
    }

    fn analyze(&self, project: &Project, known: Option<Cache>) -> Result<Cache, Limit> {
        let (text, landmarks) = (self.code(), Landmarks::new(self.code()));
        let edited = known.as_ref().and_then(|known| known.edited);
        let directives: Vec<_> = memchr::memchr_iter(b'#', text.as_bytes()).collect();
        let has_directive = |span: Span| {
            directives.get(directives.partition_point(|&at| at < span.start)).is_some_and(|&at| at < span.end)
        };
        let is_needed =
            |span: Span| edited.is_none_or(|edited| span.covers(edited) || edited.covers(span) || has_directive(span));
        let parsed = self.parsed.as_ref().map_err(|&limit| limit)?;
        let tree = analysis::repair::tree(parsed, text, &self.lines, |part, span| {
            landmarks.wants(part, span) && is_needed(span)
        })?;

        let (declarations, mut reports) =
            known.map_or_else(|| (Declarations::of(&tree), Vec::new()), |known| (known.declarations, known.reports));
        let conditions = Conditions::new(&tree)?;
        let symbols = Symbols::new(&self.path, &declarations, project);
        let file =
            File { text, lines: &self.lines, conditions: &conditions, symbols: &symbols, options: &self.options };
        let units = analysis::units(&tree)
            .filter(|unit| landmarks.any_in(unit.span()) && edited.is_none_or(|edited| edited.covers(unit.span())));
        reports.extend(units.map(|unit| analysis::analyze(file, unit).0));
        reports.sort_by_key(|report| report.span);
        let diagnostics = analysis::conclude(file, &tree, &reports).diagnostics;
        Ok(Cache { revision: project.revision, declarations, reports, edited: None, diagnostics })
    }
}

fn is_reusable(cache: &Cache) -> bool {
    cache.reports.iter().any(|report| report.has_lambdas)
        && cache.diagnostics.iter().all(|diagnostic| diagnostic.code != Code::WrongTarget)
}
