//! What analysis has found in each declaration, kept so that an edit elsewhere does not analyse it again.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::analysis::File;
use crate::symbols::Dependencies;
use crate::syntax::DeclarationId;
use crate::text::Span;

pub(super) struct Findings<T>(Mutex<Known<T>>);

struct Known<T> {
    project_revision: u64,
    /// By the declaration's fingerprint and scope. Offsets count from its start, which may move.
    entries: FxHashMap<(u64, String), Entry<T>>,
}

struct Entry<T> {
    found: Vec<(Span, T)>,
    dependencies: Dependencies,
}

impl<T> Default for Findings<T> {
    fn default() -> Self {
        Self(Mutex::new(Known { project_revision: 0, entries: FxHashMap::default() }))
    }
}

impl<T: Clone> Findings<T> {
    pub fn get(
        &self,
        file: File<'_>,
        id: DeclarationId,
        project_revision: u64,
        work: impl FnOnce() -> Vec<(Span, T)>,
    ) -> Vec<(Span, T)> {
        // Each edit leaves an entry that nobody will ask for, so now and then all are dropped.
        const SPARE: usize = 200;
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_crowded = known.entries.len() > file.script.outline.declarations.len() + SPARE;
        if std::mem::replace(&mut known.project_revision, project_revision) != project_revision || is_crowded {
            known.entries.clear();
        }
        let stretch = file.script.stretch(id);
        let key = (stretch.fingerprint(), file.symbols.own.scope_of(id).to_owned());
        let start = stretch.span.start as isize;
        if let Some(entry) = known.entries.get(&key) {
            return moved(&entry.found, start);
        }
        let (found, dependencies) = file.symbols.dependencies_of(work);
        if !dependencies.reads_bodies {
            known.entries.insert(key, Entry { found: moved(&found, -start), dependencies });
        }
        found
    }

    pub fn forget_users_of(&mut self, changed: &Dependencies) {
        let known = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        known.entries.retain(|_, entry| !entry.dependencies.overlap(changed));
    }
}

fn moved<T: Clone>(found: &[(Span, T)], by: isize) -> Vec<(Span, T)> {
    let shift = |span: &Span| Span::new(span.start.wrapping_add_signed(by), span.end.wrapping_add_signed(by));
    found.iter().map(|(span, finding)| (shift(span), finding.clone())).collect()
}
