//! What this server adds to the protocol.

use gen_lsp_types::{self as lsp, LspRequestMethod, MessageDirection};
use serde::{Deserialize, Serialize};

/// A command that shows the expansion of the document whose address is its one argument, in any editor.
pub(super) const OPEN_EXPANSION: &str = "asl.openExpansion";

/// A command that applies the edit that is its one argument, for clients whose code actions can only be commands.
pub(super) const APPLY_EDIT: &str = "asl.applyEdit";

/// Asks for a document as it is rewritten.
pub(super) enum ExpandRequest {}

impl lsp::Request for ExpandRequest {
    type Params = ExpandParams;
    type Result = Expansion;
    const METHOD: LspRequestMethod<'static> = LspRequestMethod::Custom("asl/expand");
    const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ClientToServer;
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ExpandParams {
    pub text_document: lsp::TextDocumentIdentifier,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Expansion {
    pub text: String,
}

/// The `initializationOptions` of `initialize`.
///
/// In VS Code a second provider of semantic tokens or of renaming replaces the first, so the extension turns them off.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct InitializationOptions {
    pub target: Option<String>,
    pub semantic_tokens: Option<bool>,
    pub rename: Option<bool>,
}
