//! What the client says, in our terms.

use std::ops::Range;
use std::path::PathBuf;

use gen_lsp_types::{self as lsp, TextDocumentContentChangeEvent as Change};

use super::extensions::InitializationOptions;
use super::failure::{Answer, Failure};
use super::params::salvage;
use crate::diagnostic::TextEdit;
use crate::ide::{Document, Point, Unit};
use crate::options::Target;

/// The capabilities of the client that make a difference.
#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    counts_utf8: bool,
    pub watches_files: bool,
    pub takes_snippets: bool,
    pub shows_documents: bool,
    pub shows_disabled_actions: bool,
}

impl Client {
    /// What its columns count.
    pub fn unit(self) -> Unit {
        if self.counts_utf8 { Unit::Utf8 } else { Unit::Utf16 }
    }
}

pub(super) fn client(capabilities: lsp::ClientCapabilities) -> Client {
    let lsp::ClientCapabilities { general, workspace, text_document, window, .. } = capabilities;
    let encodings = general.and_then(|general| general.position_encodings).unwrap_or_default();
    let watches_files = workspace.and_then(|workspace| workspace.did_change_watched_files?.dynamic_registration);
    let shows_disabled = text_document.as_ref().and_then(|document| document.code_action.as_ref()?.disabled_support);
    let takes_snippets = text_document.and_then(|document| document.completion?.completion_item?.snippet_support);
    let show_document = window.and_then(|window| window.show_document);
    Client {
        counts_utf8: encodings.contains(&lsp::PositionEncodingKind::UTF8),
        watches_files: watches_files == Some(true),
        shows_disabled_actions: shows_disabled == Some(true),
        takes_snippets: takes_snippets == Some(true),
        shows_documents: show_document.is_some_and(|show_document| show_document.support),
    }
}

pub(super) fn options(params: &lsp::InitializeParams) -> InitializationOptions {
    let Some(sent) = &params.initialization_options else { return InitializationOptions::default() };
    salvage(sent, InitializationOptions::default()).unwrap_or_default()
}

pub(super) fn target(options: &InitializationOptions) -> Answer<Option<Target>> {
    match options.target.as_deref() {
        Some("unreal") => Ok(Some(Target::Unreal)),
        Some("plain") => Ok(Some(Target::Plain)),
        None | Some("") => Ok(None),
        Some(other) => Err(Failure::invalid_params(format!("`{other}` is not a target; use `unreal` or `plain`"))),
    }
}

/// The folders that are open in the editor.
pub(super) fn folders(params: &lsp::InitializeParams) -> Vec<PathBuf> {
    let mut uris = Vec::new();
    if let Some(lsp::WorkspaceFolders::WorkspaceFolderList(folders)) =
        &params.workspace_folders_initialize_params.workspace_folders
    {
        uris.extend(folders.iter().map(|folder| &folder.uri));
    }
    #[expect(deprecated, reason = "some clients send nothing else")]
    uris.extend(&params.root_uri);
    uris.into_iter().filter_map(file).collect()
}

/// An unsaved buffer has none.
pub(super) fn file(uri: &lsp::Uri) -> Option<PathBuf> {
    uri.to_file_path().ok()
}

pub(super) fn offset(document: &Document, position: lsp::Position, unit: Unit) -> usize {
    document.offset(Point { line: position.line as usize, column: position.character as usize }, unit)
}

pub(super) fn range(document: &Document, range: lsp::Range, unit: Unit) -> Range<usize> {
    let (start, end) = (offset(document, range.start, unit), offset(document, range.end, unit));
    start.min(end)..start.max(end)
}

pub(super) fn edit(document: &Document, change: Change, unit: Unit) -> TextEdit {
    match change {
        Change::TextDocumentContentChangePartial(part) => {
            TextEdit { range: range(document, part.range, unit), text: part.text }
        }
        Change::TextDocumentContentChangeWholeDocument(whole) => {
            TextEdit { range: 0..document.text().len(), text: whole.text }
        }
    }
}

/// The one argument of a command that is about a document.
pub(super) fn document_argument(params: &lsp::ExecuteCommandParams) -> Answer<lsp::Uri> {
    let argument = params.arguments.iter().flatten().next().cloned().unwrap_or_default();
    serde_json::from_value(argument)
        .map_err(|error| Failure::invalid_params(format!("the argument must be a document's address: {error}")))
}
