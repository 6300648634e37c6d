//! One thread reads, and one does everything else. Diagnostics wait until no message does, so a burst of keystrokes
//! is analysed once. A request whose cancellation has come already is not worked on.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use gen_lsp_types::{CancelNotification, ExitNotification, Notification};
use lsp_server::{ErrorCode, Message, RequestId};
use serde::Deserialize;

use super::failure::Failure;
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
        } else if diagnostics::are_stale(&server) {
            incoming.try_recv()
        } else {
            incoming.recv().map_err(|_| TryRecvError::Disconnected)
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
            Err(TryRecvError::Empty) => diagnostics::refresh_some(&mut server),
            Err(TryRecvError::Disconnected) => break,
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

/// Each message, or why it could not be read.
fn read_in_background(mut input: impl BufRead + Send + 'static) -> Receiver<Result<Message, String>> {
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
    incoming
}
