//! What the server tells the client that it can do, and what it asks the client to watch.

use std::path::{Path, PathBuf};

use gen_lsp_types::{self as lsp, CodeActionKind, Notification, Uri, WatchKind};

use super::client::Client;
use super::extensions::{APPLY_EDIT, InitializationOptions, OPEN_EXPANSION};
use super::to_proto;
use crate::ide::{ActionKind, Unit};
use crate::project::paths;

pub(super) fn of_server(options: &InitializationOptions, unit: Unit) -> lsp::ServerCapabilities {
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion = lsp::CompletionOptions {
        trigger_characters: Some(["[", "(", ",", "."].map(String::from).into()),
        ..Default::default()
    };
    let action_kinds = vec![
        CodeActionKind::QuickFix,
        CodeActionKind::RefactorRewrite,
        CodeActionKind::RefactorInline,
        CodeActionKind::RefactorExtract,
        CodeActionKind::Source,
        to_proto::action_kind(ActionKind::AddCapturesToFile, None),
        to_proto::action_kind(ActionKind::RemoveCapturesFromFile, None),
    ];
    let actions = lsp::CodeActionOptions {
        code_action_kinds: Some(action_kinds),
        resolve_provider: Some(true),
        ..Default::default()
    };
    let commands = lsp::ExecuteCommandOptions {
        commands: vec![OPEN_EXPANSION.to_owned(), APPLY_EDIT.to_owned()],
        ..Default::default()
    };
    let signatures = lsp::SignatureHelpOptions {
        trigger_characters: Some(["(", ","].map(String::from).into()),
        ..Default::default()
    };
    let folders = lsp::WorkspaceFoldersServerCapabilities {
        supported: Some(true),
        change_notifications: Some(lsp::ChangeNotifications::Bool(true)),
    };
    let mut capabilities = lsp::ServerCapabilities {
        position_encoding: Some(to_proto::position_encoding(unit)),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(true.into()),
        completion_provider: Some(completion),
        signature_help_provider: Some(signatures),
        workspace: Some(lsp::WorkspaceOptions { workspace_folders: Some(folders), ..Default::default() }),
        definition_provider: Some(true.into()),
        references_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        code_action_provider: Some(actions.into()),
        execute_command_provider: Some(commands),
        ..Default::default()
    };
    if options.semantic_tokens != Some(false) {
        let tokens = lsp::SemanticTokensOptions {
            legend: to_proto::token_legend(),
            full: Some(true.into()),
            range: Some(true.into()),
            ..Default::default()
        };
        capabilities.semantic_tokens_provider = Some(tokens.into());
    }
    if options.rename != Some(false) {
        let rename = lsp::RenameOptions { prepare_provider: Some(true), ..Default::default() };
        capabilities.rename_provider = Some(rename.into());
    }
    capabilities
}

pub(super) fn file_watching() -> lsp::Registration {
    let watcher = |pattern: &str, kind| lsp::FileSystemWatcher {
        glob_pattern: lsp::GlobPattern::Pattern(pattern.to_owned()),
        kind,
    };
    let watchers = vec![
        watcher("**/*.{as,AS}", None),
        watcher("**/asl.toml", None),
        watcher("**/*.uproject", None),
        watcher("**/*.predefined", None),
        // A folder that is moved or removed has one event, under its own name.
        watcher("**/*", Some(WatchKind::Create | WatchKind::Delete)),
    ];
    registration("scripts".to_owned(), watchers)
}

/// Clients watch only inside their folders, unless they are given a folder to watch. A path may end in `**/*.as`.
pub(super) fn watching_of_files(id: String, files: &[PathBuf], client: Client) -> lsp::Registration {
    let pattern = |file: &Path| {
        if !client.watches_relative_patterns {
            return Some(lsp::GlobPattern::Pattern(file.to_str()?.replace('\\', "/")));
        }
        let base = file.ancestors().skip(1).find(|folder| !folder.ends_with("**"))?;
        let base_uri = lsp::BaseUri::Uri(Uri::from_file_path(base).ok()?);
        Some(lsp::GlobPattern::RelativePattern(lsp::RelativePattern {
            base_uri,
            pattern: paths::relative(base, file)?,
        }))
    };
    let watchers =
        files.iter().filter_map(|file| Some(lsp::FileSystemWatcher { glob_pattern: pattern(file)?, kind: None }));
    registration(id, watchers.collect())
}

fn registration(id: String, watchers: Vec<lsp::FileSystemWatcher>) -> lsp::Registration {
    lsp::Registration {
        id,
        method: lsp::DidChangeWatchedFilesNotification::METHOD.into(),
        register_options: serde_json::to_value(lsp::DidChangeWatchedFilesRegistrationOptions { watchers }).ok(),
    }
}
