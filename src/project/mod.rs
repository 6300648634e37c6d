//! Scripts on disk: finding the script root and its settings, and mirroring a tree.

#[cfg(feature = "cli")]
pub(crate) mod api;
mod config;
#[cfg(feature = "cli")]
mod crash;
mod error;
#[cfg(feature = "cli")]
pub(crate) mod locate;
#[cfg(feature = "cli")]
pub(crate) mod mirror;
pub(crate) mod paths;
pub(crate) mod predefined;
#[cfg(feature = "cli")]
mod retry;
mod scripts;
#[cfg(feature = "cli")]
pub(crate) mod source_file;
#[cfg(feature = "cli")]
pub(crate) mod source_map;
mod workspace;

#[cfg(feature = "cli")]
pub(crate) use crash::contained;
pub use error::WorkspaceError;
#[cfg(feature = "cli")]
pub(crate) use scripts::Scripts;
pub use workspace::Workspace;
