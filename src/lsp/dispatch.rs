//! Which function handles each message, and when in a session it may come.

use gen_lsp_types::{self as lsp, Notification as _, Request as _};
use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::Value;

use super::extensions::{CorrectRenameRequest, ExpandRequest, NamesRequest, RelativesRequest, SetUpRequest};
use super::failure::{Answer, Failure};
use super::params::{self, Params};
use super::server::Server;
use super::{actions, hazelight, notifications, requests};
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

fn request(server: &mut Server, method: &str, params: Value) -> Answer<Value> {
    check_is_in_turn(server, method)?;
    let call = Call { server, params };
    match method.into() {
        lsp::InitializeRequest::METHOD => call.answer::<lsp::InitializeRequest>(requests::initialize),
        lsp::ShutdownRequest::METHOD => call.answer::<lsp::ShutdownRequest>(requests::shutdown),
        lsp::HoverRequest::METHOD => call.answer::<lsp::HoverRequest>(requests::hover),
        lsp::InlayHintRequest::METHOD => call.answer::<lsp::InlayHintRequest>(requests::inlay_hints),
        lsp::CompletionRequest::METHOD => call.answer::<lsp::CompletionRequest>(requests::completions),
        lsp::DefinitionRequest::METHOD => call.answer::<lsp::DefinitionRequest>(requests::definition),
        lsp::ReferencesRequest::METHOD => call.answer::<lsp::ReferencesRequest>(requests::references),
        lsp::PrepareRenameRequest::METHOD => call.answer::<lsp::PrepareRenameRequest>(requests::prepare_rename),
        lsp::RenameRequest::METHOD => call.answer::<lsp::RenameRequest>(requests::rename),
        lsp::DocumentSymbolRequest::METHOD => call.answer::<lsp::DocumentSymbolRequest>(requests::symbols),
        lsp::SemanticTokensRequest::METHOD => call.answer::<lsp::SemanticTokensRequest>(requests::all_tokens),
        lsp::SemanticTokensRangeRequest::METHOD => {
            call.answer::<lsp::SemanticTokensRangeRequest>(requests::tokens_in_range)
        }
        lsp::CodeActionRequest::METHOD => call.answer::<lsp::CodeActionRequest>(actions::list),
        lsp::CodeActionResolveRequest::METHOD => call.answer::<lsp::CodeActionResolveRequest>(actions::resolve),
        lsp::SignatureHelpRequest::METHOD => call.answer::<lsp::SignatureHelpRequest>(requests::signature_help),
        lsp::ExecuteCommandRequest::METHOD => call.answer::<lsp::ExecuteCommandRequest>(requests::execute_command),
        ExpandRequest::METHOD => call.answer::<ExpandRequest>(requests::expand),
        NamesRequest::METHOD => call.answer::<NamesRequest>(hazelight::names),
        RelativesRequest::METHOD => call.answer::<RelativesRequest>(hazelight::relatives),
        CorrectRenameRequest::METHOD => call.answer::<CorrectRenameRequest>(hazelight::correct_rename),
        SetUpRequest::METHOD => call.answer::<SetUpRequest>(requests::set_up),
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
        lsp::InitializedNotification::METHOD => notifications::initialized(server, params::read(params)?),
        lsp::DidOpenTextDocumentNotification::METHOD => notifications::did_open(server, params::read(params)?),
        lsp::DidChangeTextDocumentNotification::METHOD => notifications::did_change(server, params::read(params)?),
        lsp::DidSaveTextDocumentNotification::METHOD => notifications::did_save(server, params::read(params)?),
        lsp::DidCloseTextDocumentNotification::METHOD => notifications::did_close(server, params::read(params)?),
        lsp::DidChangeWatchedFilesNotification::METHOD => {
            notifications::did_change_watched_files(server, params::read(params)?)
        }
        lsp::DidChangeWorkspaceFoldersNotification::METHOD => {
            notifications::did_change_folders(server, params::read(params)?)
        }
        _ => {}
    }
    Ok(())
}

/// A request whose type is not yet known.
struct Call<'a> {
    server: &'a mut Server,
    params: Value,
}

impl Call<'_> {
    /// Naming `R` has the compiler check that the handler takes and returns what the protocol says.
    fn answer<R: lsp::Request<Params: Params>>(
        self,
        handler: fn(&mut Server, R::Params) -> Answer<R::Result>,
    ) -> Answer<Value> {
        let params = params::read(self.params)
            .map_err(|error| Failure::invalid_params(format!("cannot read {}: {error}", R::METHOD)))?;
        let result = handler(self.server, params)?;
        serde_json::to_value(result).map_err(|error| Failure::new(ErrorCode::InternalError, error))
    }
}
