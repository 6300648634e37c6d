//! What this server adds to the protocol.

use std::collections::HashMap;
use std::path::PathBuf;

use gen_lsp_types::{self as lsp, LspRequestMethod, MessageDirection};
use serde::{Deserialize, Serialize};

/// A command that shows the expansion of the document whose address is its first argument, in any editor. A second
/// argument is the position whose lambda to show.
pub(super) const OPEN_EXPANSION: &str = "asl.openExpansion";

/// A command that applies the edit that is its one argument, for clients whose code actions can only be commands.
pub(super) const APPLY_EDIT: &str = "asl.applyEdit";

macro_rules! request {
    ($(#[$doc:meta])* $name:ident = $method:literal: $params:ty => $result:ty) => {
        $(#[$doc])*
        pub(super) enum $name {}

        impl lsp::Request for $name {
            type Params = $params;
            type Result = $result;
            const METHOD: LspRequestMethod<'static> = LspRequestMethod::Custom($method);
            const MESSAGE_DIRECTION: MessageDirection = MessageDirection::ClientToServer;
        }
    };
}

request! {
    /// Asks for a document as it is rewritten.
    ExpandRequest = "asl/expand": DocumentParams => Expansion
}

// The `_asl/` requests are between the server and the VS Code extension of the same release.

request! {
    /// Asks what the names mean in the functions that hold lambdas.
    NamesRequest = "_asl/names": NamesParams => Vec<Name>
}

request! {
    /// Asks which methods must be renamed too, with what another server's edits rename.
    RelativesRequest = "_asl/relatives": CorrectRenameParams => Vec<Relative>
}

request! {
    /// Corrects another server's edits for a rename, or fails if that cannot be done safely.
    CorrectRenameRequest = "_asl/correctRename": CorrectRenameParams => lsp::WorkspaceEdit
}

request! {
    /// Asks how a document's project is set up. An unsaved buffer has none.
    SetUpRequest = "_asl/setUp": DocumentParams => Option<SetUp>
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct DocumentParams {
    pub text_document: lsp::TextDocumentIdentifier,
    pub position: Option<lsp::Position>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct NamesParams {
    pub text_document: lsp::TextDocumentIdentifier,
    pub range: Option<lsp::Range>,
    /// The callees that the other server does not know. They may be in any function.
    #[serde(default)]
    pub unknown_callees: Vec<lsp::Range>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Name {
    pub range: lsp::Range,
    pub kind: String,
    pub is_used_unseen: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Relative {
    pub uri: lsp::Uri,
    pub position: lsp::Position,
    pub new_name: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CorrectRenameParams {
    pub changes: HashMap<lsp::Uri, Vec<lsp::TextEdit>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SetUp {
    /// Where to run `asl` for this project.
    pub folder: PathBuf,
    /// It is for Unreal, and has no file of declarations.
    pub lacks_declarations: bool,
    /// Its `asl.toml` names an output.
    pub is_mirrored: bool,
    pub is_for_unreal: bool,
    /// What the document was made from, if it is an output.
    pub source: Option<PathBuf>,
    /// Where the position that was asked about is in that source. There is none while the source has errors.
    pub source_position: Option<lsp::Position>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Expansion {
    pub text: String,
    /// The line of the text, from 0, for the position that was asked about. In a lambda, it is where the body starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

/// The `initializationOptions` of `initialize`.
///
/// In VS Code a second provider of semantic tokens or of renaming replaces the first, so the extension turns them off
/// and has providers of its own.
#[derive(Default, Deserialize)]
// Neovim sends an empty table as `[]`, which `default` accepts.
#[serde(default, rename_all = "camelCase")]
pub(super) struct InitializationOptions {
    pub target: Option<String>,
    pub semantic_tokens: Option<bool>,
    pub rename: Option<bool>,
}
