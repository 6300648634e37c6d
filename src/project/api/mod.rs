//! Making `as.predefined` from what an engine tells of its API.

mod archive;
mod binds;
mod dump;
mod editor;
mod file;
mod function;
mod sheet;

pub(crate) use binds::read as read_binds_cache;
pub(crate) use editor::{DEFAULT_PORT, ask as ask_editor};
pub(crate) use file::{reason_to_keep, save};
pub(crate) use sheet::Sheet;
