//! What the client has declared that it takes.

use gen_lsp_types::DiagnosticTag;
use serde_json::{Value, json};

use crate::ide::Unit;

/// The capabilities of the client that make a difference.
#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    counts_utf8: bool,
    pub watches_files: bool,
    pub watches_relative_patterns: bool,
    pub refreshes_inlay_hints: bool,
    pub applies_edits: bool,
    pub shows_documents: bool,
    pub takes_snippets: bool,
    pub takes_markdown: bool,
    pub takes_nested_symbols: bool,
    pub takes_parameter_offsets: bool,
    pub takes_related_information: bool,
    pub takes_diagnostic_tags: bool,
    /// It says what it takes of code actions, and that is commands alone.
    pub takes_only_commands: bool,
    pub takes_preferred_actions: bool,
    pub shows_disabled_actions: bool,
    pub resolves_action_edits: bool,
}

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        let workspace = &capabilities["workspace"];
        let watching = &workspace["didChangeWatchedFiles"];
        let document = &capabilities["textDocument"];
        let diagnostics = &document["publishDiagnostics"];
        let actions = &document["codeAction"];
        let parameters = &document["signatureHelp"]["signatureInformation"]["parameterInformation"];
        Self {
            counts_utf8: lists(&capabilities["general"]["positionEncodings"], json!("utf-8")),
            watches_files: watching["dynamicRegistration"] == true,
            watches_relative_patterns: watching["relativePatternSupport"] == true,
            refreshes_inlay_hints: workspace["inlayHint"]["refreshSupport"] == true,
            applies_edits: workspace["applyEdit"] == true,
            shows_documents: capabilities["window"]["showDocument"]["support"] == true,
            takes_snippets: document["completion"]["completionItem"]["snippetSupport"] == true,
            takes_markdown: lists(&document["hover"]["contentFormat"], json!("markdown")),
            takes_nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_parameter_offsets: parameters["labelOffsetSupport"] == true,
            takes_related_information: diagnostics["relatedInformation"] == true,
            takes_diagnostic_tags: lists(&diagnostics["tagSupport"]["valueSet"], json!(DiagnosticTag::Unnecessary)),
            takes_only_commands: actions.is_object() && actions["codeActionLiteralSupport"].is_null(),
            takes_preferred_actions: actions["isPreferredSupport"] == true,
            shows_disabled_actions: actions["disabledSupport"] == true,
            resolves_action_edits: actions["dataSupport"] == true
                && lists(&actions["resolveSupport"]["properties"], json!("edit")),
        }
    }

    /// What its columns count.
    pub fn unit(self) -> Unit {
        if self.counts_utf8 { Unit::Utf8 } else { Unit::Utf16 }
    }
}

fn lists(list: &Value, item: Value) -> bool {
    list.as_array().is_some_and(|items| items.contains(&item))
}
