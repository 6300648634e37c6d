//! Reading the client's messages on a thread of their own.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, channel};

use lsp_server::Message;

use super::surrogates;

/// Each message, or why it could not be read.
pub(super) fn read_in_background(mut input: impl BufRead + Send + 'static) -> Receiver<Result<Message, String>> {
    let (sender, incoming) = channel();
    std::thread::spawn(move || {
        loop {
            let message = match read(&mut input) {
                Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(error.to_string()),
                Ok(message) => Ok(message),
                Err(_) => return,
            };
            if sender.send(message).is_err() {
                return;
            }
        }
    });
    incoming
}

/// `Message::read` would parse the body before its lone surrogates could be mended.
fn read(input: &mut impl BufRead) -> io::Result<Message> {
    let invalid = |reason: String| io::Error::new(io::ErrorKind::InvalidData, reason);
    let mut length = None;
    loop {
        let mut line = String::new();
        if input.read_line(&mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        match line.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None if line.trim().is_empty() => break,
            None => return Err(invalid(format!("malformed header: {line:?}"))),
        }
    }
    let length = length.ok_or_else(|| invalid("no Content-Length".to_owned()))?;
    let mut body = Vec::new();
    if input.take(length).read_to_end(&mut body)? as u64 != length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    serde_json::from_slice(&surrogates::with_stand_ins(&body)).map_err(|error| invalid(error.to_string()))
}
