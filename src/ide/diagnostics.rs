//! Diagnostics that cost no more analysis than the edits since the last ones call for.

use std::sync::PoisonError;

use super::Document;
use super::cache::{Cache, Edits};
use crate::analysis::symbols::{Declarations, Dependencies, Project, Symbols};
use crate::analysis::{self, File, Landmarks};
use crate::diagnostic::{self, Code, Diagnostic};
use crate::syntax::{Conditions, Limit, Part, scan};
use crate::text::Span;

impl Document {
    /// What [`check`](crate::check) says of the text, fixes included. Only `check` tries the output of a text with
    /// syntax errors, so on rare occasions it reports one that is not reported here.
    pub fn diagnostics(&self, project: &Project) -> Vec<Diagnostic> {
        let mut cache = self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        let project_revision = project.revision_for(&self.path);
        let known = cache.take().filter(|known| known.project_revision == project_revision);
        if !scan::may_hold_lambda(self.code().as_bytes()) {
            return Vec::new();
        }
        let mut known = known.unwrap_or_else(|| Cache { project_revision, ..Cache::default() });
        if known.edits != Edits::None
            && let Err(limit) = self.update(&mut known, project)
        {
            return diagnostic::finish(vec![limit.diagnostic()], self.code(), &self.lines);
        }
        let diagnostics = known.diagnostics.clone();
        *cache = Some(known).filter(is_reusable);
        diagnostics
    }

    fn update(&self, cache: &mut Cache, project: &Project) -> Result<(), Limit> {
        let (text, landmarks) = (self.code(), Landmarks::new(self.code()));
        let parsed = self.parsed.as_ref().map_err(|&limit| limit)?;
        let directives: Vec<_> = memchr::memchr_iter(b'#', text.as_bytes()).collect();
        let has_directive = |span: Span| {
            directives.get(directives.partition_point(|&at| at < span.start)).is_some_and(|&at| at < span.end)
        };
        // The bodies that have a report are left out of the tree, so it is made again if a report proves outdated.
        loop {
            let is_needed = |part, span: Span| match cache.edits {
                Edits::InFunction(edited) => span.covers(edited) || edited.covers(span) || has_directive(span),
                _ => part == Part::Declaration || !cache.units.covers(span),
            };
            let wants = |part, span| landmarks.wants(part, span) && is_needed(part, span);
            let tree = analysis::repair::tree(parsed, text, &self.lines, wants)?;
            let changed = (cache.edits == Edits::Anywhere).then(|| {
                let old = std::mem::replace(&mut cache.declarations, Declarations::of(&tree));
                Dependencies::changed_between(&old, &cache.declarations)
            });
            let conditions = Conditions::new(&tree)?;
            let symbols = Symbols::new(&self.path, &cache.declarations, project);
            let file =
                File { text, lines: &self.lines, conditions: &conditions, symbols: &symbols, options: &self.options };
            if changed.is_some_and(|changed| cache.units.drop_outdated(file, &tree, &changed)) {
                continue;
            }
            cache.units.complete(file, analysis::units(&tree).filter(|unit| landmarks.any_in(unit.span())));
            cache.diagnostics = analysis::conclude(file, &tree, cache.units.reports()).diagnostics;
            cache.edits = Edits::None;
            return Ok(());
        }
    }
}

/// What shows the wrong target may be anywhere, so it has to be looked for anew.
fn is_reusable(cache: &Cache) -> bool {
    cache.units.reports().any(|report| report.has_lambdas)
        && cache.diagnostics.iter().all(|diagnostic| diagnostic.code != Code::WrongTarget)
}
