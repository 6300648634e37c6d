//! One thread reads, and one does everything else. Diagnostics wait until no message does, so a burst of keystrokes
//! is analysed once. A request whose cancellation has come already is not worked on.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::mpsc::RecvTimeoutError;

use gen_lsp_types::{CancelNotification, ExitNotification, Notification};
use lsp_server::{ErrorCode, Message, RequestId};
use serde::Deserialize;

use super::failure::Failure;
use super::reader::read_in_background;
use super::server::Server;
use super::{diagnostics, dispatch};
use crate::options::Target;

/// Serves until the client says `exit` or goes away. Returns whether it had asked for a shutdown first.
pub(crate) fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    target: Option<Target>,
) -> io::Result<bool> {
    let incoming = read_in_background(input);
    let mut server = Server::new(target);
    let mut waiting = VecDeque::new();
    loop {
        waiting.extend(incoming.try_iter());
        let next = if let Some(message) = waiting.pop_front() {
            Ok(message)
        } else if let Some(patience) = diagnostics::due_in(&server) {
            incoming.recv_timeout(patience)
        } else {
            incoming.recv().map_err(|_| RecvTimeoutError::Disconnected)
        };
        match next {
            Ok(Ok(Message::Notification(notification))) if notification.method == ExitNotification::METHOD.as_str() => {
                break;
            }
            Ok(Ok(Message::Request(request))) if waiting.iter().flatten().any(|later| cancels(later, &request.id)) => {
                server.outbox.respond(request.id, Err(Failure::new(ErrorCode::RequestCanceled, "it was cancelled")));
            }
            Ok(Ok(message)) => dispatch::message(&mut server, message),
            Ok(Err(reason)) => server.outbox.respond_to_unreadable(&reason),
            Err(RecvTimeoutError::Timeout) => diagnostics::refresh_some(&mut server),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        server.outbox.flush(&mut output)?;
    }
    Ok(server.is_shut_down)
}

fn cancels(message: &Message, id: &RequestId) -> bool {
    let Message::Notification(notification) = message else { return false };
    notification.method == CancelNotification::METHOD.as_str()
        && RequestId::deserialize(&notification.params["id"]).is_ok_and(|cancelled| cancelled == *id)
}
