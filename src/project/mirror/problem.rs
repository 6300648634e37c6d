//! What a run has to tell about the output folder.

use std::path::Path;

use crate::diagnostic::{Code, Diagnostic};
use crate::project::{WorkspaceError, paths};
use crate::text::Span;

/// Why a file was left as it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Problem {
    /// Someone's work is in the way.
    Conflict(Remark),
    Failure(WorkspaceError),
}

/// A diagnostic about a whole file of the output folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Remark {
    pub path: String,
    pub code: Code,
    pub message: String,
    pub help: &'static str,
}

impl From<WorkspaceError> for Problem {
    fn from(error: WorkspaceError) -> Self {
        Self::Failure(error)
    }
}

impl Problem {
    pub(super) fn conflict(action: &str, file: &Path, reason: &str, help: &'static str) -> Self {
        let path = paths::shown(file);
        let message = format!("will not {action} `{path}`, as {reason}");
        Self::Conflict(Remark { path, code: Code::OutputInTheWay, message, help })
    }
}

impl Remark {
    pub(super) fn moved(file: &Path, kept: &Path) -> Self {
        let (path, kept) = (paths::shown(file), paths::shown(kept));
        let message = format!("`{path}` may have been the only copy of its text, so it has been moved to `{kept}`");
        Self { path, code: Code::OutputKept, message, help: "take it back, or delete it" }
    }

    pub(super) fn left(file: &Path, source: &Path) -> Self {
        let (path, source) = (paths::shown(file), paths::shown(source));
        let message = format!("`{path}` is the very file that `{source}` leads to, so it stays");
        Self { path, code: Code::OutputKept, message, help: "delete it if the engine should not load it" }
    }

    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic::new(self.code, Span::empty(0), &self.message, self.help)
    }
}
