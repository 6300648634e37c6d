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

/// The declarations that each of the two readers makes of these bytes, for the fuzzer.
#[cfg(fuzzing)]
pub fn read_api(bytes: &[u8]) -> Vec<String> {
    let sheets = [binds::read(bytes), editor::read_answer(bytes, || {}).ok()];
    sheets.iter().flatten().map(Sheet::to_string).collect()
}
