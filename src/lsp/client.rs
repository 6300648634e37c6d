//! What the client has declared that it takes.

use gen_lsp_types as lsp;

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
    pub fn new(capabilities: lsp::ClientCapabilities) -> Self {
        let lsp::ClientCapabilities { general, workspace, text_document, window, .. } = capabilities;
        let (workspace, document) = (workspace.unwrap_or_default(), text_document.unwrap_or_default());
        let encodings = general.and_then(|general| general.position_encodings).unwrap_or_default();
        let watching = workspace.did_change_watched_files.unwrap_or_default();
        let diagnostics = document.publish_diagnostics.unwrap_or_default().diagnostics_capabilities;
        let takes_only_commands =
            document.code_action.as_ref().is_some_and(|actions| actions.code_action_literal_support.is_none());
        let actions = document.code_action.unwrap_or_default();
        let formats = document.hover.and_then(|hover| hover.content_format).unwrap_or_default();
        let offsets = document
            .signature_help
            .and_then(|help| help.signature_information?.parameter_information?.label_offset_support);
        let is_on = |flag: Option<bool>| flag == Some(true);
        Self {
            counts_utf8: encodings.contains(&lsp::PositionEncodingKind::UTF8),
            watches_files: is_on(watching.dynamic_registration),
            watches_relative_patterns: is_on(watching.relative_pattern_support),
            refreshes_inlay_hints: is_on(workspace.inlay_hint.and_then(|hints| hints.refresh_support)),
            applies_edits: is_on(workspace.apply_edit),
            shows_documents: window.and_then(|window| window.show_document).is_some_and(|shown| shown.support),
            takes_snippets: is_on(
                document.completion.and_then(|completion| completion.completion_item?.snippet_support),
            ),
            takes_markdown: formats.contains(&lsp::MarkupKind::Markdown),
            takes_nested_symbols: is_on(
                document.document_symbol.and_then(|symbols| symbols.hierarchical_document_symbol_support),
            ),
            takes_parameter_offsets: is_on(offsets),
            takes_related_information: is_on(diagnostics.related_information),
            takes_diagnostic_tags: diagnostics
                .tag_support
                .is_some_and(|tags| tags.value_set.contains(&lsp::DiagnosticTag::Unnecessary)),
            takes_only_commands,
            takes_preferred_actions: is_on(actions.is_preferred_support),
            shows_disabled_actions: is_on(actions.disabled_support),
            resolves_action_edits: is_on(actions.data_support)
                && actions
                    .resolve_support
                    .is_some_and(|lazy| lazy.properties.iter().any(|property| property == "edit")),
        }
    }

    /// What its columns count.
    pub fn unit(self) -> Unit {
        if self.counts_utf8 { Unit::Utf8 } else { Unit::Utf16 }
    }
}
