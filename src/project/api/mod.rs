//! Making `as.predefined` from what an engine tells of its API.

mod binds;
mod declarations;
mod dump;
mod editor;
mod file;
mod function;

pub(crate) use binds::read as read_binds_cache;
pub(crate) use declarations::ApiDeclarations;
pub(crate) use editor::{DEFAULT_PORT, ask as ask_editor};
pub(crate) use file::{file_text, reason_to_keep};

/// The declarations that each of the two readers makes of these bytes, for the fuzzer.
#[cfg(fuzzing)]
pub fn read_api(bytes: &[u8]) -> Vec<String> {
    let results = [binds::read(bytes), editor::read_answer(bytes, || {}).ok()];
    results.iter().flatten().map(ApiDeclarations::to_string).collect()
}
