//! Every message to the client.

use std::collections::HashMap;
use std::io::{self, Write};

use gen_lsp_types::{self as lsp, Uri};
use lsp_server::{ErrorCode, Notification, Request, RequestId, Response, ResponseError};
use serde::Serialize;
use serde_json::json;

use super::failure::Answer;

#[derive(Default)]
pub(super) struct Outbox {
    /// The bodies of the messages that are not yet written.
    waiting: Vec<String>,
    requests_sent: u32,
    /// What the client is showing for each file, where that is anything.
    published: HashMap<Uri, lsp::PublishDiagnosticsParams>,
}

#[derive(Serialize)]
struct Envelope<T> {
    jsonrpc: &'static str,
    #[serde(flatten)]
    message: T,
}

/// JSON-RPC answers a message whose id cannot be read with a null id, which `lsp_server` has no type for.
#[derive(Serialize)]
struct ResponseToUnreadable {
    id: (),
    error: ResponseError,
}

impl Outbox {
    pub fn flush(&mut self, output: &mut impl Write) -> io::Result<()> {
        for body in self.waiting.drain(..) {
            write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        }
        output.flush()
    }

    fn push(&mut self, message: impl Serialize) {
        let body = serde_json::to_string(&Envelope { jsonrpc: "2.0", message });
        self.waiting.push(body.expect("every message is a JSON object"));
    }

    /// A result is JSON already. It may be large, so it is not turned into a tree of values.
    pub fn respond(&mut self, id: RequestId, answer: Answer<String>) {
        match answer {
            Ok(result) => self.waiting.push(format!(r#"{{"jsonrpc":"2.0","id":{},"result":{result}}}"#, json!(id))),
            Err(failure) => self.push(Response::new_err(id, failure.code as i32, without_links(&failure.message))),
        }
    }

    pub fn respond_to_unreadable(&mut self, reason: &str) {
        // The reason quotes the message, which may be of any size.
        let message = reason.chars().take(200).collect();
        let error = ResponseError { code: ErrorCode::ParseError as i32, message, data: None };
        self.push(ResponseToUnreadable { id: (), error });
    }

    /// Nothing waits for the client's response.
    pub fn request<R: lsp::Request>(&mut self, params: R::Params) {
        self.requests_sent += 1;
        self.push(Request::new(format!("asl-{}", self.requests_sent).into(), R::METHOD.into(), params));
    }

    fn notify<N: lsp::Notification>(&mut self, params: &N::Params) {
        self.push(Notification::new(N::METHOD.into(), params));
    }

    pub fn log_error(&mut self, message: impl ToString) {
        let params = lsp::LogMessageParams { kind: lsp::MessageType::Error, message: message.to_string() };
        self.notify::<lsp::LogMessageNotification>(&params);
    }

    pub fn show_error(&mut self, message: String) {
        let message = without_links(&message);
        self.notify::<lsp::ShowMessageNotification>(&lsp::ShowMessageParams { kind: lsp::MessageType::Error, message });
    }

    /// Each version of an open file is answered. A closed one has no version, and is mentioned only when there is news.
    pub fn publish(&mut self, uri: Uri, version: Option<i32>, diagnostics: Vec<lsp::Diagnostic>) {
        let is_blank = version.is_none() && diagnostics.is_empty();
        let params = lsp::PublishDiagnosticsParams { uri, version, diagnostics };
        let is_news = match self.published.get(&params.uri) {
            Some(shown) => *shown != params,
            None => !is_blank,
        };
        if !is_news {
            return;
        }
        self.notify::<lsp::PublishDiagnosticsNotification>(&params);
        if is_blank {
            self.published.remove(&params.uri);
        } else {
            self.published.insert(params.uri.clone(), params);
        }
    }

    pub fn clear_diagnostics(&mut self, uri: Uri) {
        self.publish(uri, None, Vec::new());
    }

    pub fn published_files(&self) -> Vec<Uri> {
        self.published.keys().cloned().collect()
    }
}

/// A message may quote a script, and VS Code would show `[text](command:...)` in it as a link that runs the command.
fn without_links(message: &str) -> String {
    let mut parts = message.split("](");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let has_scheme = part.trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with(':');
        text += if has_scheme { "] (" } else { "](" };
        text += part;
    }
    text
}
