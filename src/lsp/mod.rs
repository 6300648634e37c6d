//! The language server. It is the only module that knows the protocol.
//!
//! One thread reads, and one does everything else. Diagnostics wait until no message does, so a burst of keystrokes
//! is analysed once.

mod convert;
mod notifications;
mod requests;
mod roots;
mod server;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{TryRecvError, channel};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

use self::server::Server;
use crate::options::Target;

/// Serves until the client says `exit` or goes away. Returns whether it had asked for a shutdown first.
pub(crate) fn serve(
    mut input: impl BufRead + Send + 'static,
    mut output: impl Write,
    target: Option<Target>,
) -> io::Result<bool> {
    let (sender, incoming) = channel();
    std::thread::spawn(move || {
        loop {
            let message = match Message::read(&mut input) {
                Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
                Ok(Some(message)) => Ok(message),
                Ok(None) | Err(_) => return,
            };
            if sender.send(message).is_err() {
                return;
            }
        }
    });

    let mut server = Server::new(target);
    loop {
        let next = if server.has_idle_work() {
            incoming.try_recv()
        } else {
            incoming.recv().map_err(|_| TryRecvError::Disconnected)
        };
        match next {
            Ok(Ok(Message::Notification(notification))) if notification.method == "exit" => break,
            Ok(Ok(message)) => server.handle(message),
            Ok(Err(reason)) => server.outbox.push(unreadable(&reason)),
            Err(TryRecvError::Empty) => server.do_idle_work(),
            Err(TryRecvError::Disconnected) => break,
        }
        for mut message in server.outbox.drain(..) {
            message["jsonrpc"] = "2.0".into();
            let body = message.to_string();
            write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        }
        output.flush()?;
    }
    Ok(server.is_shut_down)
}

/// JSON-RPC answers a message whose id cannot be read with a null id, which `lsp_server` has no type for.
fn unreadable(reason: &str) -> Value {
    let reason: String = reason.chars().take(200).collect();
    json!({ "id": null, "error": { "code": ErrorCode::ParseError as i32, "message": reason } })
}
