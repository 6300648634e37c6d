//! What the client says, in our terms.

use std::ops::Range;
use std::path::PathBuf;

use gen_lsp_types as lsp;
use serde::de::DeserializeOwned;

use super::extensions::InitializationOptions;
use super::failure::{Answer, Failure};
use super::params::InitializeParams;
use crate::ide::{Document, Point, Unit};
use crate::options::Target;

pub(super) fn target(options: &InitializationOptions) -> Answer<Option<Target>> {
    match options.target.as_deref() {
        Some("unreal") => Ok(Some(Target::Unreal)),
        Some("plain") => Ok(Some(Target::Plain)),
        None | Some("") => Ok(None),
        Some(other) => Err(Failure::invalid_params(format!("`{other}` is not a target; use `unreal` or `plain`"))),
    }
}

/// The folders that are open in the editor.
pub(super) fn folders(params: &InitializeParams) -> Vec<PathBuf> {
    let listed = params.workspace_folders.iter().flatten().map(|folder| &folder.uri);
    listed.chain(&params.root_uri).filter_map(file).collect()
}

/// An unsaved buffer has none.
pub(super) fn file(uri: &lsp::Uri) -> Option<PathBuf> {
    uri.to_file_path().ok()
}

pub(super) fn offset(document: &Document, position: lsp::Position, unit: Unit) -> usize {
    document.offset(point(position), unit)
}

pub(super) fn point(position: lsp::Position) -> Point {
    Point { line: position.line as usize, column: position.character as usize }
}

pub(super) fn range(document: &Document, range: lsp::Range, unit: Unit) -> Range<usize> {
    let (start, end) = (offset(document, range.start, unit), offset(document, range.end, unit));
    start.min(end)..start.max(end)
}

/// An argument of a command.
pub(super) fn argument<T: DeserializeOwned>(params: &lsp::ExecuteCommandParams, index: usize, what: &str) -> Answer<T> {
    let argument = params.arguments.iter().flatten().nth(index).cloned().unwrap_or_default();
    serde_json::from_value(argument)
        .map_err(|error| Failure::invalid_params(format!("the argument must be {what}: {error}")))
}
