//! What a command has listed and read for its own ends, so that the project's index need not read it again.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::index::Roles;
use super::summary::{Role, Summary};

#[derive(Default)]
pub(super) struct Offered {
    pub listing: Option<Roles>,
    summaries: FxHashMap<Box<str>, (Role, Arc<Summary>)>,
}

impl Offered {
    #[cfg(feature = "cli")]
    pub fn insert(&mut self, path: &str, role: Role, summary: Arc<Summary>) {
        self.summaries.insert(path.into(), (role, summary));
    }

    pub fn summary_of(&self, path: &str, role: Role) -> Option<Arc<Summary>> {
        let (offered_as, summary) = self.summaries.get(path)?;
        (*offered_as == role).then(|| summary.clone())
    }
}
