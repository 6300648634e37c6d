//! The parameters of the requests that the server reads only a part of.
//!
//! The protocol's own types refuse a value that is newer than they are, or that another server has made. Such a value
//! must not fail a request that never uses it, so these types declare only what is used.

use gen_lsp_types as lsp;
use serde::Deserialize;
use serde_json::Value;

use super::extensions::InitializationOptions;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InitializeParams {
    /// Some clients send no folders but this one.
    pub root_uri: Option<lsp::Uri>,
    pub workspace_folders: Option<Vec<lsp::WorkspaceFolder>>,
    pub initialization_options: Option<InitializationOptions>,
    #[serde(default)]
    pub capabilities: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CodeActionParams {
    pub text_document: lsp::TextDocumentIdentifier,
    pub range: lsp::Range,
    #[serde(default)]
    pub context: CodeActionContext,
}

/// The protocol's context also has the diagnostics at the cursor, which may be those of any server.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CodeActionContext {
    pub only: Option<Vec<lsp::CodeActionKind>>,
    pub trigger_kind: Option<lsp::CodeActionTriggerKind>,
}
