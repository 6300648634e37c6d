//! One thread reads, and one does everything else. Diagnostics wait until no message does, so a burst of keystrokes
//! is analysed once. A request whose cancellation has come already is not worked on.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use gen_lsp_types::{CancelNotification, ExitNotification, Notification};
use lsp_server::{ErrorCode, Message, RequestId};
use serde::Deserialize;

use super::failure::Failure;
use super::reader::read_in_background;
use super::server::Server;
use super::{diagnostics, dispatch};
use crate::options::Target;

/// A request often follows a keystroke at once, and should not have to wait for that keystroke's diagnostics.
const PAUSE_AFTER_KEYSTROKE: Duration = Duration::from_millis(5);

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
            let since_keystroke = server.last_change.map_or(Duration::MAX, |time| time.elapsed());
            incoming.recv_timeout(PAUSE_AFTER_KEYSTROKE.saturating_sub(since_keystroke))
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
