//! One thread reads, and one does everything else. Diagnostics wait until no message does, so a burst of keystrokes
//! is analysed once.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use gen_lsp_types::{ExitNotification, Notification};
use lsp_server::Message;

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
    loop {
        let next = if diagnostics::are_stale(&server) {
            incoming.try_recv()
        } else {
            incoming.recv().map_err(|_| TryRecvError::Disconnected)
        };
        match next {
            Ok(Ok(Message::Notification(notification))) if notification.method == ExitNotification::METHOD.as_str() => {
                break;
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
