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
    pub help: String,
}

impl From<WorkspaceError> for Problem {
    fn from(error: WorkspaceError) -> Self {
        Self::Failure(error)
    }
}

impl Problem {
    pub(super) fn conflict(action: &str, file: &Path, reason: &str, help: &str) -> Self {
        let message = format!("will not {action} `{}`, because {reason}", paths::shown(file));
        Self::Conflict(Remark::new(Code::OutputInTheWay, file, message, help))
    }
}

impl Remark {
    fn new(code: Code, file: &Path, message: String, help: &str) -> Self {
        Self { path: paths::from_working_folder(file).display().to_string(), code, message, help: help.to_owned() }
    }

    pub(super) fn moved(file: &Path, kept: &Path) -> Self {
        let (path, kept) = (paths::shown(file), paths::shown(kept));
        let message = format!("`{path}` may have been the only copy of its text, so asl moved it to `{kept}`");
        Self::new(Code::OutputKept, file, message, "restore the file if you need it, or delete it")
    }

    pub(super) fn left(file: &Path, source: &Path) -> Self {
        let (path, source) = (paths::shown(file), paths::shown(source));
        let message = format!("`{path}` is the same file that `{source}` points to, so it is not removed");
        Self::new(Code::OutputKept, file, message, "delete the file if the engine should not load it")
    }

    pub(super) fn stranger(file: &Path, source_folder: &Path) -> Self {
        let message = format!("`{}` is in the output folder, but has no source script", paths::shown(file));
        let help = format!("move the script to `{}`, or delete it", paths::shown(source_folder));
        Self::new(Code::StrangerInOutput, file, message, &help)
    }

    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic::new(self.code, Span::empty(0), &self.message, &self.help)
    }
}
