//! What the client tells the server.

use std::path::PathBuf;
use std::time::Instant;

use gen_lsp_types as lsp;

use super::roots::set_text;
use super::server::Server;
use super::surrogates::ExactText;
use super::{capabilities, from_proto};
use crate::project::paths;

pub(super) fn initialized(server: &mut Server, _: lsp::InitializedParams) {
    if server.client.watches_files {
        let registrations = vec![capabilities::file_watching()];
        server.outbox.request::<lsp::RegistrationRequest>(lsp::RegistrationParams { registrations });
    }
    server.reload();
}

pub(super) fn did_open(server: &mut Server, params: lsp::DidOpenTextDocumentParams) {
    let item = params.text_document;
    let mut exact_text = ExactText::default();
    let text = exact_text.replace(item.text);
    server.open_document(item.uri, text, exact_text, item.version);
}

pub(super) fn did_change(server: &mut Server, params: lsp::DidChangeTextDocumentParams) {
    let Some(open) = server.open.get_mut(&params.text_document.text_document_identifier.uri) else { return };
    for change in params.content_changes {
        let edit = open.exact_text.follow(&open.document, change, server.client.unit());
        open.document.edit(edit.range, &edit.text).expect("the range comes from the document's own offsets");
    }
    open.version = params.text_document.version;
    open.is_stale = true;
    if let Some((root, path)) = &open.script
        && set_text(&mut server.roots, *root, path, Some(open.document.text()))
    {
        server.outdate_open_documents();
    }
    server.last_change = Some(Instant::now());
}

pub(super) fn did_save(server: &mut Server, params: lsp::DidSaveTextDocumentParams) {
    changed_on_disk(server, from_proto::file(&params.text_document.uri).as_slice());
}

pub(super) fn did_close(server: &mut Server, params: lsp::DidCloseTextDocumentParams) {
    let uri = params.text_document.uri;
    if let Some(open) = server.open.remove(&uri)
        && let Some((root, path)) = open.script
        && set_text(&mut server.roots, root, &path, None)
    {
        server.outdate_open_documents();
    }
    server.outbox.clear_diagnostics(uri);
}

pub(super) fn did_change_watched_files(server: &mut Server, params: lsp::DidChangeWatchedFilesParams) {
    let files: Vec<_> = params.changes.iter().filter_map(|change| from_proto::file(&change.uri)).collect();
    changed_on_disk(server, &files);
}

pub(super) fn did_change_folders(server: &mut Server, params: lsp::DidChangeWorkspaceFoldersParams) {
    let paths = |folders: &[lsp::WorkspaceFolder]| {
        folders.iter().filter_map(|folder| from_proto::file(&folder.uri)).collect::<Vec<_>>()
    };
    let removed = paths(&params.event.removed);
    server.folders.retain(|folder| !removed.contains(folder));
    server.folders.extend(paths(&params.event.added));
    server.reload();
}

fn changed_on_disk(server: &mut Server, files: &[PathBuf]) {
    if files.iter().any(|file| file.ends_with("asl.toml") || paths::is_declarations_name(file)) {
        return server.reload();
    }
    let may_be_plugin =
        |file: &PathBuf| paths::is_unreal_descriptor(file) || !(paths::is_script_name(file) || file.is_file());
    if files.iter().any(may_be_plugin) && server.roots.iter().any(|root| root.game != root.workspace.scripts.game()) {
        return server.reload();
    }
    let mut bears_on_open = false;
    // What is not a file may be, or have been, a folder of scripts.
    for file in files.iter().filter(|file| paths::is_script_name(file) || !file.is_file()) {
        for root in &mut server.roots {
            bears_on_open |= root.changed_on_disk(file);
        }
    }
    if bears_on_open {
        server.outdate_open_documents();
    }
}
