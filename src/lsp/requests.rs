//! What the client asks about a document.

use std::ops::Range;

use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{ErrorCode, Request};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::convert::{Text, offset_of, span_of};
use super::server::{Answer, Server};
use crate::analysis::symbols::Project;
use crate::diagnostic::Code;
use crate::ide::{ActionKind, Document};

/// Shows the expansion of the document whose address is its one argument, in any editor.
pub(super) const OPEN_EXPANSION: &str = "asl.openExpansion";

type Failure = (ErrorCode, String);

fn field<T: DeserializeOwned>(params: &Value, pointer: &str) -> Result<T, Failure> {
    let value = params.pointer(pointer).cloned().unwrap_or_default();
    serde_json::from_value(value)
        .map_err(|error| (ErrorCode::InvalidParams, format!("`{pointer}` is missing or wrong: {error}")))
}

/// A request, with the document that it is about.
struct Query<'a> {
    server: &'a Server,
    params: &'a Value,
    uri: Uri,
    document: &'a Document,
    project: &'a Project,
    text: Text<'a>,
}

impl Server {
    pub fn answer_about_document(&mut self, Request { method, params, .. }: Request) -> Answer {
        let answer: fn(&Query<'_>) -> Answer = match method.as_str() {
            "textDocument/hover" => hover,
            "textDocument/inlayHint" => inlay_hints,
            "textDocument/completion" => completions,
            "textDocument/definition" => definition,
            "textDocument/references" => references,
            "textDocument/prepareRename" => prepare_rename,
            "textDocument/rename" => rename,
            "textDocument/documentSymbol" => {
                |query| Ok(query.document.symbols().iter().map(|symbol| query.text.symbol(symbol)).collect())
            }
            "textDocument/semanticTokens/full" => |query| Ok(semantic_tokens(query, 0..usize::MAX)),
            "textDocument/semanticTokens/range" => |query| Ok(semantic_tokens(query, query.span()?)),
            "textDocument/codeAction" => code_actions,
            "asl/expand" => |query| Ok(json!({ "text": expansion(query)? })),
            "workspace/executeCommand" => return self.execute(&params),
            _ => return Err((ErrorCode::MethodNotFound, format!("there is no request `{method}`"))),
        };
        answer(&self.query(&params, "/textDocument/uri")?)
    }

    fn query<'a>(&'a self, params: &'a Value, pointer: &str) -> Result<Query<'a>, Failure> {
        let uri: Uri = field(params, pointer)?;
        let open = self.open.get(&uri).ok_or_else(|| (ErrorCode::InvalidParams, format!("{uri} is not open")))?;
        Ok(Query {
            server: self,
            params,
            uri,
            document: &open.document,
            project: self.project_of(open),
            text: Text::of(&open.document, self.unit()),
        })
    }

    fn execute(&mut self, params: &Value) -> Answer {
        let command: String = field(params, "/command")?;
        if command != OPEN_EXPANSION {
            return Err((ErrorCode::InvalidParams, format!("there is no command `{command}`")));
        }
        let query = self.query(params, "/arguments/0")?;
        let name =
            query.uri.to_file_path().ok().and_then(|file| Some(file.file_stem()?.to_string_lossy().into_owned()));
        let text = expansion(&query)?;
        let mut write = || {
            let folder = match &self.expansions {
                Some(folder) => folder,
                None => self.expansions.insert(tempfile::Builder::new().prefix("asl-").tempdir()?),
            };
            let file = folder.path().join(format!("{}.expanded.as", name.as_deref().unwrap_or("untitled")));
            std::fs::write(&file, &text).map(|()| Uri::from_file_path(file).ok())
        };
        let uri = write().map_err(|error: std::io::Error| {
            (ErrorCode::RequestFailed, format!("cannot write the expansion: {error}"))
        })?;
        self.ask_client("window/showDocument", json!({ "uri": uri, "takeFocus": true }));
        Ok(Value::Null)
    }
}

impl Query<'_> {
    fn offset(&self) -> Result<usize, Failure> {
        Ok(offset_of(self.document, field(self.params, "/position")?, self.text.unit))
    }

    fn span(&self) -> Result<Range<usize>, Failure> {
        Ok(span_of(self.document, field(self.params, "/range")?, self.text.unit))
    }

    fn location(&self, range: &Range<usize>) -> lsp::Location {
        lsp::Location { uri: self.uri.clone(), range: self.text.range(range) }
    }
}

fn hover(query: &Query<'_>) -> Answer {
    let hover = query.document.hover(query.offset()?, query.project);
    Ok(hover.map(|hover| json!({ "contents": { "kind": "markdown", "value": hover.text }, "range": query.text.range(&hover.range) })).into())
}

fn inlay_hints(query: &Query<'_>) -> Answer {
    let hints = query.document.inlay_hints(query.span()?, query.project);
    let hint = |hint: &crate::ide::InlayHint| {
        let (position, label) = (query.text.position(hint.offset), hint.text.trim());
        let (left, right) = (hint.text.starts_with(' '), hint.text.ends_with(' '));
        json!({ "position": position, "label": label, "kind": lsp::InlayHintKind::Type, "paddingLeft": left, "paddingRight": right })
    };
    Ok(hints.iter().map(hint).collect())
}

fn completions(query: &Query<'_>) -> Answer {
    let offset = query.offset()?;
    let mut completions = query.document.completions(offset, query.project);
    // A list of locals after every `(` and `,` of a body would be in the way.
    let is_triggered = query.params.pointer("/context/triggerCharacter").is_some_and(|character| character != "[");
    completions.retain(|completion| !is_triggered || completion.kind == crate::ide::CompletionKind::Lambda);
    let takes_snippets = query.server.can("/textDocument/completion/completionItem/snippetSupport");
    Ok(completions
        .iter()
        .enumerate()
        .map(|(index, completion)| query.text.completion(index, completion, takes_snippets))
        .collect())
}

fn definition(query: &Query<'_>) -> Answer {
    Ok(json!(query.document.definition(query.offset()?, query.project).map(|range| query.location(&range))))
}

fn references(query: &Query<'_>) -> Answer {
    let offset = query.offset()?;
    let left_out = query
        .document
        .definition(offset, query.project)
        .filter(|_| query.params["context"]["includeDeclaration"] == false);
    let ranges = query.document.references(offset, query.project);
    Ok(json!(
        ranges
            .iter()
            .filter(|&range| Some(range) != left_out.as_ref())
            .map(|range| query.location(range))
            .collect::<Vec<_>>()
    ))
}

fn prepare_rename(query: &Query<'_>) -> Answer {
    let offset = query.offset()?;
    let ranges = query.document.references(offset, query.project);
    Ok(json!(
        ranges.iter().find(|range| range.start <= offset && offset <= range.end).map(|range| query.text.range(range))
    ))
}

fn rename(query: &Query<'_>) -> Answer {
    let edits = query.document.rename(query.offset()?, &field::<String>(query.params, "/newName")?, query.project);
    edits
        .map(|edits| query.text.workspace_edit(&query.uri, &edits))
        .map_err(|error| (ErrorCode::RequestFailed, error.to_string()))
}

fn semantic_tokens(query: &Query<'_>, range: Range<usize>) -> Value {
    json!({ "data": query.text.semantic_tokens(&query.document.highlights(range)) })
}

fn code_actions(query: &Query<'_>) -> Answer {
    let (span, Query { text, uri, document, project, .. }) = (query.span()?, query);
    let only: Option<Vec<String>> = field(query.params, "/context/only")?;
    let is_wanted = |kind: &str| {
        only.as_ref().is_none_or(|only| only.iter().any(|prefix| format!("{kind}.").starts_with(&format!("{prefix}."))))
    };
    let mut diagnostics = document.diagnostics(project);
    diagnostics.retain(|diagnostic| diagnostic.range.start <= span.end && span.start <= diagnostic.range.end);

    let mut actions = Vec::new();
    for (diagnostic, fix) in diagnostics.iter().filter_map(|diagnostic| Some((diagnostic, diagnostic.fix.as_ref()?))) {
        let (mended, edit) = ([text.diagnostic(uri, diagnostic)], text.workspace_edit(uri, &fix.edits));
        actions.push(json!({ "title": fix.title, "kind": "quickfix", "isPreferred": fix.is_safe, "diagnostics": mended, "edit": edit }));
    }
    let unknown_type = diagnostics.iter().find(|diagnostic| diagnostic.code == Code::UnknownCaptureType);
    for action in document.actions(unknown_type.map_or(span.start, |diagnostic| diagnostic.range.start), project) {
        let (kind, mended) = match action.kind {
            ActionKind::StateType if unknown_type.is_some() => ("quickfix", unknown_type),
            ActionKind::StateType => ("refactor.rewrite", None),
            ActionKind::InlineHandler => ("refactor.inline", None),
            ActionKind::ExtractHandler => ("refactor.extract", None),
        };
        let mended = Vec::from_iter(mended.map(|diagnostic| text.diagnostic(uri, diagnostic)));
        actions.push(json!({ "title": action.title, "kind": kind, "diagnostics": mended, "edit": text.workspace_edit(uri, &action.edits) }));
    }
    let is_on_lambda = || document.hover(span.start, project).is_some();
    if query.server.can("/window/showDocument/support") && is_wanted("source") && (only.is_some() || is_on_lambda()) {
        const TITLE: &str = "Show the expansion of this file";
        actions.push(json!({ "title": TITLE, "kind": "source", "command": { "title": TITLE, "command": OPEN_EXPANSION, "arguments": [uri] } }));
    }
    actions.retain(|action| action["kind"].as_str().is_some_and(is_wanted));
    Ok(actions.into())
}

fn expansion(query: &Query<'_>) -> Result<String, Failure> {
    let expanded = query.document.expand(query.project);
    expanded.output().map(|output| String::from_utf8_lossy(output).into_owned()).ok_or_else(|| {
        let errors = expanded.diagnostics().iter().filter(|diagnostic| diagnostic.is_error());
        let first = errors.map(|error| format!(": line {}: {}", error.position.line, error.message)).next();
        (
            ErrorCode::RequestFailed,
            format!("there is no expansion while a lambda has errors{}", first.unwrap_or_default()),
        )
    })
}
