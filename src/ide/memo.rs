//! Answers that depend on the text of one declaration alone, kept so that an edit elsewhere does not parse it again.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// Answers by fingerprint. Their offsets count from the start of the declaration, which may move.
pub(super) struct Memo<T>(Mutex<FxHashMap<u64, Vec<T>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&self, fingerprint: u64, work: impl FnOnce() -> Vec<T>) -> Vec<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(fingerprint).or_insert_with(work).clone()
    }

    /// Each edit leaves an answer that nobody will ask for, so now and then all are dropped.
    pub fn trim(&mut self, declaration_count: usize) {
        const SPARE: usize = 200;
        let answers = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        // The text between declarations has answers too.
        if answers.len() > 2 * declaration_count + SPARE {
            answers.clear();
        }
    }
}
