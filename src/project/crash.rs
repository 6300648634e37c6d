//! Keeping a bug from spreading past one script.

use super::error::WorkspaceError;

/// Turns a panic while working on one script into an error, so that the others are still done.
pub(crate) fn contained<T>(path: &str, work: impl FnOnce() -> T) -> Result<T, WorkspaceError> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|_| {
        WorkspaceError::new(format!("asl crashed on `{path}`; this is a bug, so please report it with that file"))
    })
}
