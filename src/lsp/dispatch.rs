//! Which function handles each message, and when in a session it may come.

use gen_lsp_types::{self as lsp, Notification as _, Request as _};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value};

use super::extensions::{CorrectRenameRequest, ExpandRequest, NamesRequest, RelativesRequest, SetUpRequest};
use super::failure::{Answer, Failure};
use super::server::Server;
use super::{actions, hazelight, notifications, references, rename, requests};
use crate::project::contained;

pub(super) fn message(server: &mut Server, message: Message) {
    match message {
        Message::Request(Request { id, method, params }) => {
            let answer = match contained(&method, || request(server, &method, params)) {
                Ok(answer) => answer,
                Err(crash) => Err(Failure::new(ErrorCode::InternalError, crash)),
            };
            server.outbox.respond(id, answer);
        }
        Message::Notification(Notification { method, params }) if server.is_initialized && !server.is_shut_down => {
            match contained(&method, || notification(server, &method, params)) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => server.outbox.log_error(format!("cannot read {method}: {error}")),
                Err(crash) => server.outbox.log_error(crash),
            }
        }
        Message::Notification(_) | Message::Response(_) => {}
    }
}

fn request(server: &mut Server, method: &str, params: Value) -> Answer<String> {
    check_is_in_turn(server, method)?;
    let call = Call { server, method, params };
    match method.into() {
        lsp::InitializeRequest::METHOD => call.answer(requests::initialize),
        lsp::ShutdownRequest::METHOD => call.answer(requests::shutdown),
        lsp::HoverRequest::METHOD => call.answer(requests::hover),
        lsp::InlayHintRequest::METHOD => call.answer(requests::inlay_hints),
        lsp::CompletionRequest::METHOD => call.answer(requests::completions),
        lsp::DefinitionRequest::METHOD => call.answer(requests::definition),
        lsp::ReferencesRequest::METHOD => call.answer(references::list),
        lsp::PrepareRenameRequest::METHOD => call.answer(rename::prepare),
        lsp::RenameRequest::METHOD => call.answer(rename::edits),
        lsp::DocumentSymbolRequest::METHOD => call.answer(requests::symbols),
        lsp::SemanticTokensRequest::METHOD => call.answer(requests::all_tokens),
        lsp::SemanticTokensRangeRequest::METHOD => call.answer(requests::tokens_in_range),
        lsp::CodeActionRequest::METHOD => call.answer(actions::list),
        lsp::CodeActionResolveRequest::METHOD => call.answer(actions::resolve),
        lsp::SignatureHelpRequest::METHOD => call.answer(requests::signature_help),
        lsp::ExecuteCommandRequest::METHOD => call.answer(requests::execute_command),
        ExpandRequest::METHOD => call.answer(requests::expand),
        NamesRequest::METHOD => call.answer(hazelight::names),
        RelativesRequest::METHOD => call.answer(hazelight::relatives),
        CorrectRenameRequest::METHOD => call.answer(hazelight::correct_rename),
        SetUpRequest::METHOD => call.answer(requests::set_up),
        _ => Err(Failure::new(ErrorCode::MethodNotFound, format!("there is no request `{method}`"))),
    }
}

fn check_is_in_turn(server: &Server, method: &str) -> Answer<()> {
    if server.is_shut_down {
        return Err(Failure::new(ErrorCode::InvalidRequest, "the server is shutting down"));
    }
    let is_initialize = method == lsp::InitializeRequest::METHOD.as_str();
    match (server.is_initialized, is_initialize) {
        (true, true) => Err(Failure::new(ErrorCode::InvalidRequest, "the server is initialized already")),
        (false, false) => Err(Failure::new(ErrorCode::ServerNotInitialized, "send `initialize` first")),
        _ => Ok(()),
    }
}

fn notification(server: &mut Server, method: &str, params: Value) -> serde_json::Result<()> {
    match method.into() {
        lsp::InitializedNotification::METHOD => notifications::initialized(server, lsp::InitializedParams {}),
        lsp::DidOpenTextDocumentNotification::METHOD => notifications::did_open(server, from_value(params)?),
        lsp::DidChangeTextDocumentNotification::METHOD => notifications::did_change(server, from_value(params)?),
        lsp::DidSaveTextDocumentNotification::METHOD => notifications::did_save(server, from_value(params)?),
        lsp::DidCloseTextDocumentNotification::METHOD => notifications::did_close(server, from_value(params)?),
        lsp::DidChangeWatchedFilesNotification::METHOD => {
            notifications::did_change_watched_files(server, from_value(params)?)
        }
        lsp::DidChangeWorkspaceFoldersNotification::METHOD => {
            notifications::did_change_folders(server, from_value(params)?)
        }
        _ => {}
    }
    Ok(())
}

/// A request whose type is not yet known.
struct Call<'a> {
    server: &'a mut Server,
    method: &'a str,
    params: Value,
}

impl Call<'_> {
    /// The result, as JSON.
    fn answer<P: DeserializeOwned, R: Serialize>(self, handler: fn(&mut Server, P) -> Answer<R>) -> Answer<String> {
        let params = from_value(self.params)
            .map_err(|error| Failure::invalid_params(format!("cannot read {}: {error}", self.method)))?;
        let result = handler(self.server, params)?;
        serde_json::to_string(&result).map_err(|error| Failure::new(ErrorCode::InternalError, error))
    }
}
