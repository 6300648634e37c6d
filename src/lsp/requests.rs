//! What the client asks the server.

use std::io;
use std::ops::Range;

use gen_lsp_types::{self as lsp, CodeActionKind, Uri};

use super::extensions::{ExpandParams, Expansion, OPEN_EXPANSION};
use super::failure::{Answer, Failure};
use super::positions::Positions;
use super::server::Server;
use super::{capabilities, from_proto, to_proto};
use crate::diagnostic::Code;
use crate::ide::{CompletionKind, Document, Unit};
use crate::symbols::Project;

/// The open document that a request is about.
struct Subject<'a> {
    uri: &'a Uri,
    document: &'a Document,
    project: &'a Project,
    unit: Unit,
    positions: Positions<'a>,
}

impl<'a> Subject<'a> {
    fn of(server: &'a Server, uri: &'a Uri) -> Answer<Self> {
        let Some(open) = server.open.get(uri) else {
            return Err(Failure::invalid_params(format!("{uri} is not open")));
        };
        let (document, unit) = (&open.document, server.client.unit());
        Ok(Self {
            uri,
            document,
            project: server.project_of(open),
            unit,
            positions: Positions::new(document.text(), unit),
        })
    }

    /// With the offset of the cursor.
    fn at(server: &'a Server, cursor: &'a lsp::TextDocumentPositionParams) -> Answer<(Self, usize)> {
        let subject = Self::of(server, &cursor.text_document.uri)?;
        let offset = from_proto::offset(subject.document, cursor.position, subject.unit);
        Ok((subject, offset))
    }

    fn range(&self, range: lsp::Range) -> Range<usize> {
        from_proto::range(self.document, range, self.unit)
    }
}

pub(super) fn initialize(server: &mut Server, params: lsp::InitializeParams) -> Answer<lsp::InitializeResult> {
    let options = from_proto::options(&params);
    server.target = from_proto::target(&options)?.or(server.target);
    server.folders = from_proto::folders(&params);
    server.client = from_proto::client(params.capabilities);
    server.is_initialized = true;
    Ok(lsp::InitializeResult {
        capabilities: capabilities::of_server(&options, server.client.unit()),
        server_info: Some(lsp::ServerInfo {
            name: "asl".to_owned(),
            version: Some(env!("CARGO_PKG_VERSION").to_owned()),
        }),
    })
}

pub(super) fn shutdown(server: &mut Server, (): ()) -> Answer<()> {
    server.is_shut_down = true;
    Ok(())
}

pub(super) fn hover(server: &mut Server, params: lsp::HoverParams) -> Answer<Option<lsp::Hover>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let hover = subject.document.hover(offset, subject.project);
    Ok(hover.map(|hover| to_proto::hover(&subject.positions, hover)))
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
    let mut completions = subject.document.completions(offset, subject.project);
    // A list of locals after every `(` and `,` of a body would be in the way.
    let trigger = params.context.and_then(|context| context.trigger_character);
    if trigger.is_some_and(|character| character != "[") {
        completions.retain(|completion| completion.kind == CompletionKind::Lambda);
    }
    let items = completions.iter().enumerate().map(|(rank, completion)| {
        to_proto::completion(&subject.positions, rank, completion, server.client.takes_snippets)
    });
    Ok(Some(lsp::CompletionResponse::CompletionItemList(items.collect())))
}

pub(super) fn definition(
    server: &mut Server,
    params: lsp::DefinitionParams,
) -> Answer<Option<lsp::DefinitionResponse>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let Some(range) = subject.document.definition(offset, subject.project) else { return Ok(None) };
    let location = to_proto::location(&subject.positions, subject.uri, &range);
    Ok(Some(lsp::Definition::Location(location).into()))
}

pub(super) fn references(server: &mut Server, params: lsp::ReferenceParams) -> Answer<Option<Vec<lsp::Location>>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let mut ranges = subject.document.references(offset, subject.project);
    if !params.context.include_declaration
        && let Some(declaration) = subject.document.definition(offset, subject.project)
    {
        ranges.retain(|range| *range != declaration);
    }
    Ok(Some(ranges.iter().map(|range| to_proto::location(&subject.positions, subject.uri, range)).collect()))
}

pub(super) fn prepare_rename(
    server: &mut Server,
    params: lsp::PrepareRenameParams,
) -> Answer<Option<lsp::PrepareRenameResult>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let ranges = subject.document.references(offset, subject.project);
    let at_cursor = ranges.iter().find(|range| range.start <= offset && offset <= range.end);
    Ok(at_cursor.map(|range| subject.positions.range(range).into()))
}

pub(super) fn rename(server: &mut Server, params: lsp::RenameParams) -> Answer<Option<lsp::WorkspaceEdit>> {
    let (subject, offset) = Subject::at(server, &params.text_document_position_params)?;
    let edits = subject.document.rename(offset, &params.new_name, subject.project).map_err(Failure::request_failed)?;
    Ok(Some(to_proto::workspace_edit(&subject.positions, subject.uri, &edits)))
}

pub(super) fn symbols(
    server: &mut Server,
    params: lsp::DocumentSymbolParams,
) -> Answer<Option<lsp::DocumentSymbolResponse>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    Ok(Some(to_proto::symbols(&subject.positions, &subject.document.symbols()).into()))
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

pub(super) fn code_actions(
    server: &mut Server,
    params: lsp::CodeActionParams,
) -> Answer<Option<Vec<lsp::CodeActionResponse>>> {
    let subject = Subject::of(server, &params.text_document.uri)?;
    let selection = subject.range(params.range);
    let Subject { uri, document, project, positions, .. } = &subject;
    let mut diagnostics = document.diagnostics(project);
    diagnostics.retain(|diagnostic| diagnostic.range.start <= selection.end && selection.start <= diagnostic.range.end);

    let mut actions = Vec::new();
    for diagnostic in &diagnostics {
        if let Some(fix) = &diagnostic.fix {
            actions.push(to_proto::quick_fix(positions, uri, diagnostic, fix));
        }
    }
    let unknown_type = diagnostics.iter().find(|diagnostic| diagnostic.code == Code::UnknownCaptureType);
    let offset = unknown_type.map_or(selection.start, |diagnostic| diagnostic.range.start);
    let wanted_kinds = params.context.only;
    let is_wanted = |kind: &CodeActionKind| {
        wanted_kinds.as_ref().is_none_or(|all| all.iter().any(|wanted| is_within(kind, wanted)))
    };
    for offer in document.offers(offset, project, |kind| is_wanted(&to_proto::action_kind(kind, unknown_type))) {
        match offer {
            Ok(action) => actions.push(to_proto::refactoring(positions, uri, &action, unknown_type)),
            Err(refusal) if server.client.shows_disabled_actions => actions.push(to_proto::refusal(refusal)),
            Err(_) => {}
        }
    }
    // Unless it is asked for by kind, the expansion is offered only on a lambda.
    if server.client.shows_documents && (wanted_kinds.is_some() || document.hover(selection.start, project).is_some()) {
        actions.push(to_proto::show_expansion(uri));
    }
    actions.retain(|action| action.kind.as_ref().is_some_and(is_wanted));
    Ok(Some(actions.into_iter().map(Into::into).collect()))
}

/// Kinds nest: a `refactor.inline` is a `refactor`.
fn is_within(kind: &CodeActionKind, wanted: &CodeActionKind) -> bool {
    format!("{kind}.").starts_with(&format!("{wanted}."))
}

pub(super) fn expand(server: &mut Server, params: ExpandParams) -> Answer<Expansion> {
    Ok(Expansion { text: expansion(&Subject::of(server, &params.text_document.uri)?)? })
}

pub(super) fn execute_command(server: &mut Server, params: lsp::ExecuteCommandParams) -> Answer<Option<lsp::LspAny>> {
    if params.command != OPEN_EXPANSION {
        return Err(Failure::invalid_params(format!("there is no command `{}`", params.command)));
    }
    let original = from_proto::document_argument(&params)?;
    let text = expansion(&Subject::of(server, &original)?)?;
    let uri = write_expansion(server, &original, &text)
        .map_err(|error| Failure::request_failed(format!("cannot write the expansion: {error}")))?;
    let shown = lsp::ShowDocumentParams { uri, take_focus: Some(true), external: None, selection: None };
    server.outbox.request::<lsp::ShowDocumentRequest>(shown);
    Ok(None)
}

fn expansion(subject: &Subject<'_>) -> Answer<String> {
    let expanded = subject.document.expand(subject.project);
    if let Some(output) = expanded.output() {
        return Ok(String::from_utf8_lossy(output).into_owned());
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
