//! Scripts on disk: finding the script root and its settings, mirroring a tree, and setting up an engine.

#[cfg(feature = "cli")]
pub(crate) mod api;
mod binds_cache;
#[cfg(feature = "cli")]
mod changes;
mod config;
#[cfg(feature = "cli")]
mod crash;
pub(crate) mod disk;
#[cfg(feature = "cli")]
pub(crate) mod ejection;
mod error;
pub(crate) mod game;
#[cfg(feature = "cli")]
pub(crate) mod hook;
#[cfg(feature = "cli")]
pub(crate) mod init;
#[cfg(feature = "cli")]
pub(crate) mod locate;
#[cfg(feature = "cli")]
pub(crate) mod mirror;
mod outputs;
pub(crate) mod paths;
mod predefined;
pub(crate) mod printable;
pub(crate) mod retry;
#[cfg(feature = "cli")]
pub(crate) mod save;
mod scripts;
#[cfg(feature = "cli")]
mod seal;
#[cfg(feature = "cli")]
pub(crate) mod source_map;
#[cfg(feature = "cli")]
pub(crate) mod wire;
mod workspace;

#[cfg(feature = "cli")]
pub(crate) use changes::{Change, apply_all};
#[cfg(feature = "cli")]
pub(crate) use crash::contained;
pub use error::WorkspaceError;
#[cfg(feature = "cli")]
pub(crate) use scripts::Scripts;
pub use workspace::Workspace;
