//! What the client tells the server.

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidChangeWatchedFilesParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DidSaveTextDocumentParams, TextDocumentContentChangeEvent as Change, Uri,
};
use lsp_server::Notification;
use serde_json::{from_value, json};

use super::convert::span_of;
use super::server::Server;
use crate::project::paths;

impl Server {
    pub fn take_note(&mut self, Notification { method, params }: Notification) -> serde_json::Result<()> {
        match method.as_str() {
            "initialized" => {
                if self.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
                    // A folder that is moved or removed has one event, under its own name.
                    let watchers = json!([{ "globPattern": "**/*.{as,AS}" }, { "globPattern": "**/asl.toml" }, { "globPattern": "**/*", "kind": 5 }]);
                    let registration = json!({ "id": "scripts", "method": "workspace/didChangeWatchedFiles", "registerOptions": { "watchers": watchers } });
                    self.ask_client("client/registerCapability", json!({ "registrations": [registration] }));
                }
                self.reload();
            }
            "textDocument/didOpen" => {
                let item = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                self.open_document(item.uri, item.text, item.version);
            }
            "textDocument/didChange" => self.change(from_value(params)?),
            "textDocument/didSave" => {
                self.changed_on_disk(&[from_value::<DidSaveTextDocumentParams>(params)?.text_document.uri])
            }
            "textDocument/didClose" => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                if let Some((root, path)) = self.open.remove(&uri).and_then(|open| open.script) {
                    self.roots[root].set_text(&path, None);
                }
                self.publish(uri, None, Vec::new());
                self.are_open_diagnostics_stale = true;
            }
            "workspace/didChangeWatchedFiles" => {
                let changes = from_value::<DidChangeWatchedFilesParams>(params)?.changes;
                self.changed_on_disk(&changes.into_iter().map(|change| change.uri).collect::<Vec<_>>());
            }
            _ => {}
        }
        Ok(())
    }

    fn change(&mut self, params: DidChangeTextDocumentParams) {
        let unit = self.unit();
        let Some(open) = self.open.get_mut(&params.text_document.text_document_identifier.uri) else { return };
        for change in params.content_changes {
            let (range, text) = match change {
                Change::TextDocumentContentChangePartial(part) => {
                    (span_of(&open.document, part.range, unit), part.text)
                }
                Change::TextDocumentContentChangeWholeDocument(whole) => (0..open.document.text().len(), whole.text),
            };
            open.document.edit(range, &text).expect("the range comes from the document's own offsets");
        }
        open.version = params.text_document.version;
        if let Some((root, path)) = &open.script {
            self.roots[*root].set_text(path, Some(open.document.text()));
        }
        self.are_open_diagnostics_stale = true;
    }

    fn changed_on_disk(&mut self, uris: &[Uri]) {
        let files: Vec<_> = uris.iter().filter_map(|uri| uri.to_file_path().ok()).collect();
        if files.iter().any(|file| file.ends_with("asl.toml")) {
            return self.reload();
        }
        for file in files.iter().filter(|file| paths::is_script_name(file) || !file.is_file()) {
            for root in &mut self.roots {
                let path = paths::relative(root.workspace.root(), file);
                path.into_iter().for_each(|path| root.changed_on_disk(&path));
            }
        }
        self.are_open_diagnostics_stale = true;
    }
}
