//! Scripts on disk: finding the script root and its settings, and mirroring a tree.

mod config;
mod error;
#[cfg(feature = "cli")]
pub(crate) mod locate;
#[cfg(feature = "cli")]
pub(crate) mod mirror;
pub(crate) mod paths;
mod scripts;
#[cfg(feature = "cli")]
pub(crate) mod source_map;
mod workspace;

pub use error::WorkspaceError;
pub(crate) use scripts::Scripts;
pub use workspace::Workspace;

/// Turns a panic while working on one script into an error, so that the others are still done.
#[cfg(feature = "cli")]
pub(crate) fn contained<T>(path: &str, work: impl FnOnce() -> T) -> Result<T, WorkspaceError> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).map_err(|_| {
        WorkspaceError::new(format!("asl crashed on `{path}`; this is a bug, so please report it with that file"))
    })
}
