//! A question that takes a look inside many scripts. It is answered once for a project, however many lambdas ask it.

use std::any::Any;
use std::borrow::Cow;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::declarations::{Declarations, Origin};
use super::key::{Consulted, Key};
use crate::syntax::Script;

/// The scripts that one reader's surveys have split. A chain of calls through a script asks about it once for each link.
#[derive(Default)]
pub(super) struct OpenScripts(Mutex<FxHashMap<Arc<str>, Arc<OpenScript>>>);

pub(super) struct OpenScript {
    pub script: Script<'static>,
    pub declarations: Declarations,
}

impl OpenScripts {
    pub fn open(&self, path: &Arc<str>, read: impl FnOnce() -> String) -> Arc<OpenScript> {
        let all = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(open) = all().get(path) {
            return open.clone();
        }
        let script = Script::new(Cow::Owned(read()));
        let declarations = Declarations::new(&script.text, &script.outline, Origin::Script);
        let open = Arc::new(OpenScript { script, declarations });
        all().insert(path.clone(), open.clone());
        open
    }
}

/// What a survey has found, each with the script that it was found in.
///
/// A reader leaves out its own script, whose text may be unsaved. So each finding is listed for its first two scripts.
pub(super) struct Findings<T>(pub Vec<(T, Arc<str>)>);

impl<T: Clone + Eq + Hash> FromIterator<(T, Arc<str>)> for Findings<T> {
    fn from_iter<I: IntoIterator<Item = (T, Arc<str>)>>(all: I) -> Self {
        let mut scripts = FxHashMap::<T, Vec<Arc<str>>>::default();
        let mut kept = Vec::new();
        for (finding, path) in all {
            let known = scripts.entry(finding.clone()).or_default();
            if known.len() < 2 && !known.contains(&path) {
                known.push(path.clone());
                kept.push((finding, path));
            }
        }
        Self(kept)
    }
}

/// The [`Findings`], whose type only the analysis knows.
pub(super) type Answer = Arc<OnceLock<Arc<dyn Any + Send + Sync>>>;

#[derive(Default)]
pub(super) struct Survey {
    pub answer: Answer,
    /// What the answer rests on. Its readers depend only on the survey's own key.
    pub consulted: Consulted,
}

/// Forgets the answers that rest on a key in `changed`, and adds their own keys to it.
pub(super) fn forget_changed(surveys: &mut FxHashMap<Key, Survey>, changed: &mut Consulted) {
    for (&key, survey) in surveys {
        if !survey.consulted.is_disjoint(changed) {
            survey.answer = Answer::default();
            changed.insert(key);
        }
    }
}
