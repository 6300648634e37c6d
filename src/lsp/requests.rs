//! What the client asks the server.

use std::io;
use std::path::Path;

use gen_lsp_types::{self as lsp, Uri};
use serde::de::IgnoredAny;

use super::client::Client;
use super::extensions::{APPLY_EDIT, DocumentParams, Expansion, OPEN_EXPANSION, SetUp};
use super::failure::{Answer, Failure};
use super::params::InitializeParams;
use super::positions::Positions;
use super::server::Server;
use super::subject::Subject;
use super::{capabilities, from_proto, to_proto};
use crate::ide::{CompletionKind, Declaration};
use crate::options::Target;
use crate::project::locate::Locator;
use crate::project::mirror::origin_of;
use crate::text::{Lines, Source, Unit};

pub(super) fn initialize(server: &mut Server, params: InitializeParams) -> Answer<lsp::InitializeResult> {
    let folders = from_proto::folders(&params);
    let options = params.initialization_options.unwrap_or_default();
    server.target = from_proto::target(&options)?.or(server.target);
    server.folders = folders;
    server.client = Client::new(&params.capabilities);
    server.is_rename_off = options.rename == Some(false);
    server.is_initialized = true;
    Ok(lsp::InitializeResult {
        capabilities: capabilities::of_server(&options, server.client.unit()),
        server_info: Some(lsp::ServerInfo {
            name: "asl".to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        }),
    })
}

pub(super) fn shutdown(server: &mut Server, _: IgnoredAny) -> Answer<()> {
    server.is_shut_down = true;
    Ok(())
}

pub(super) fn hover(server: &mut Server, params: lsp::HoverParams) -> Answer<Option<lsp::Hover>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let hover = subject.document.hover(offset, subject.project);
    Ok(hover.map(|hover| to_proto::hover(&subject.positions, hover, subject.client)))
}

pub(super) fn inlay_hints(server: &mut Server, params: lsp::InlayHintParams) -> Answer<Option<Vec<lsp::InlayHint>>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    let hints = subject.document.inlay_hints(subject.range(params.range), subject.project);
    Ok(Some(hints.iter().map(|hint| to_proto::inlay_hint(&subject.positions, hint)).collect()))
}

pub(super) fn completions(
    server: &mut Server,
    params: lsp::CompletionParams,
) -> Answer<Option<lsp::CompletionResponse>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let mut list = subject.document.completion_list(offset, subject.project);
    // A list of locals after every `(` and `,` of a body would be in the way.
    let trigger = params.context.and_then(|context| context.trigger_character);
    if trigger.is_some_and(|character| character != "[" && character != ".") {
        list.items.retain(|completion| completion.kind == CompletionKind::Lambda);
    }
    let items = list.items.iter().enumerate().map(|(rank, completion)| {
        to_proto::completion(&subject.positions, rank, completion, server.client.takes_snippets)
    });
    let list = lsp::CompletionList { is_incomplete: list.is_incomplete, items: items.collect(), ..Default::default() };
    Ok(Some(list.into()))
}

pub(super) fn definition(
    server: &mut Server,
    params: lsp::DefinitionParams,
) -> Answer<Option<lsp::DefinitionResponse>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    if let Some(range) = subject.document.definition(offset, subject.project) {
        return Ok(Some(lsp::Definition::Location(to_proto::location(&subject.positions, subject.uri, &range)).into()));
    }
    let locate = |Declaration { file, range }| {
        let Some(file) = file else { return Some(to_proto::location(&subject.positions, subject.uri, &range)) };
        let (root, _) = server.open[subject.uri].script.as_ref()?;
        let (path, bytes) = server.roots[*root].read(&file)?;
        let source = Source::decode(&bytes);
        let text = source.text();
        Some(to_proto::location(
            &Positions::of_file(&text, subject.client.unit()),
            &Uri::from_file_path(path).ok()?,
            &range,
        ))
    };
    let locations: Vec<_> =
        subject.document.declarations(offset, subject.project).into_iter().filter_map(locate).collect();
    Ok(if locations.is_empty() { None } else { Some(lsp::Definition::LocationList(locations).into()) })
}

pub(super) fn signature_help(
    server: &mut Server,
    cursor: lsp::TextDocumentPositionParams,
) -> Answer<Option<lsp::SignatureHelp>> {
    let (subject, offset) = Subject::at(server, &cursor)?;
    Ok(subject
        .document
        .signature_help(offset, subject.project)
        .map(|help| to_proto::signature_help(help, subject.client)))
}

pub(super) fn symbols(
    server: &mut Server,
    params: lsp::DocumentSymbolParams,
) -> Answer<Option<lsp::DocumentSymbolResponse>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    let symbols = to_proto::symbols(&subject.positions, &subject.document.symbols());
    Ok(Some(if subject.client.takes_nested_symbols {
        symbols.into()
    } else {
        to_proto::flattened(subject.uri, symbols, None).into()
    }))
}

pub(super) fn all_tokens(
    server: &mut Server,
    params: lsp::SemanticTokensParams,
) -> Answer<Option<lsp::SemanticTokens>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    Ok(Some(to_proto::semantic_tokens(&subject.positions, &subject.document.highlights(0..usize::MAX))))
}

pub(super) fn tokens_in_range(
    server: &mut Server,
    params: lsp::SemanticTokensRangeParams,
) -> Answer<Option<lsp::SemanticTokens>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    let highlights = subject.document.highlights(subject.range(params.range));
    Ok(Some(to_proto::semantic_tokens(&subject.positions, &highlights)))
}

pub(super) fn expand(server: &mut Server, params: DocumentParams) -> Answer<Expansion> {
    expansion(&Subject::of(server, &params.text_document.uri)?, params.position)
}

pub(super) fn set_up(server: &mut Server, params: DocumentParams) -> Answer<Option<SetUp>> {
    let Some(file) = from_proto::file(&params.text_document.uri) else { return Ok(None) };
    let source = origin_of(&file).map(|(source, _)| source).filter(|source| source.is_file());
    // An output belongs to the project of its source.
    let Ok(script) = Uri::from_file_path(source.as_ref().unwrap_or(&file)) else { return Ok(None) };
    let Some((root, _)) = server.script_at(&script) else { return Ok(None) };
    let source_position = params.position.filter(|_| source.is_some()).and_then(|at| in_source(server, &file, at));
    let workspace = &server.roots[root].workspace;
    let has_declarations = !workspace.scripts.predefined.files().is_empty();
    Ok(Some(SetUp {
        folder: workspace.config.folder.as_deref().unwrap_or(workspace.root()).to_owned(),
        lacks_declarations: workspace.options.target == Target::Unreal && !has_declarations,
        is_mirrored: workspace.config.output.is_some(),
        is_for_unreal: workspace.options.target == Target::Unreal,
        source,
        source_position,
    }))
}

/// Where a position in an output came from.
fn in_source(server: &Server, output: &Path, position: lsp::Position) -> Option<lsp::Position> {
    let unit = server.client.unit();
    let compiled = Locator::new(None, server.target, None).open(output).ok()?;
    let point = compiled.source_point(from_proto::point(position), unit)?;
    let bytes = std::fs::read(&compiled.source).ok()?;
    let source = Source::decode(&bytes);
    let text = source.text();
    Some(Positions::of_file(&text, unit).position(Lines::new(&text).offset(&text, point, Unit::Utf16)))
}

pub(super) fn execute_command(server: &mut Server, params: lsp::ExecuteCommandParams) -> Answer<Option<lsp::LspAny>> {
    if params.command == APPLY_EDIT {
        let edit = from_proto::argument(&params, 0, "an edit")?;
        server
            .outbox
            .request::<lsp::ApplyWorkspaceEditRequest>(lsp::ApplyWorkspaceEditParams { edit, ..Default::default() });
        return Ok(None);
    } else if params.command != OPEN_EXPANSION {
        return Err(Failure::invalid_params(format!("there is no command `{}`", params.command)));
    }
    let original: Uri = from_proto::argument(&params, 0, "a document's address")?;
    let position = from_proto::argument(&params, 1, "a position")?;
    let Expansion { text, line } = expansion(&Subject::of(server, &original)?, position)?;
    let uri = write_expansion(server, &original, &text)
        .map_err(|error| Failure::request_failed(format!("cannot write the expansion: {error}")))?;
    let selection = line.map(|line| lsp::Position { line, character: 0 }).map(|start| lsp::Range { start, end: start });
    let shown = lsp::ShowDocumentParams { uri, take_focus: Some(true), external: None, selection };
    server.outbox.request::<lsp::ShowDocumentRequest>(shown);
    Ok(None)
}

fn expansion(subject: &Subject<'_>, position: Option<lsp::Position>) -> Answer<Expansion> {
    let expanded = subject.document.expand(subject.project);
    if let Some(output) = expanded.output() {
        let text = String::from_utf8_lossy(output).into_owned();
        let line = position.map(|position| {
            let offset = from_proto::offset(subject.document, position, subject.client.unit());
            let shown = expanded.output_offset(subject.document.lambda_body_at(offset).unwrap_or(offset));
            Lines::of_editor(&text).row(shown) as u32
        });
        return Ok(Expansion { text, line });
    }
    let mut message = "there is no expansion while a lambda has errors".to_owned();
    if let Some(error) = expanded.diagnostics().iter().find(|diagnostic| diagnostic.is_error()) {
        message += &format!(": line {}: {}", error.position.line, error.message);
    }
    Err(Failure::request_failed(message))
}

/// Returns the address of the file.
fn write_expansion(server: &mut Server, original: &Uri, text: &str) -> io::Result<Uri> {
    let folder = match &server.expansions {
        Some(folder) => folder,
        None => server.expansions.insert(tempfile::Builder::new().prefix("asl-").tempdir()?),
    };
    let original = from_proto::file(original).unwrap_or_default();
    let name = original.file_stem().unwrap_or("untitled".as_ref());
    let file = folder.path().join(format!("{}.expanded.as", name.display()));
    std::fs::write(&file, text)?;
    Uri::from_file_path(file).map_err(|()| io::Error::other("its path is not absolute"))
}
