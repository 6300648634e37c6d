//! Asking the editor that runs on this machine, over the socket that its script debugger listens on.

use std::cell::Cell;
use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use super::declarations::ApiDeclarations;
use super::dump;
use crate::project::WorkspaceError;
use crate::project::wire::{Archive, Frame, FrameReader, Framing, kind};

pub(crate) const DEFAULT_PORT: u16 = 27099;

/// How long the editor may take over the next piece of its API.
const PATIENCE: Duration = Duration::from_secs(8);

pub(crate) fn ask(port: u16) -> Result<ApiDeclarations, WorkspaceError> {
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
    let stream = TcpStream::connect_timeout(&address, PATIENCE).map_err(|error| {
        WorkspaceError::new(format!(
            "no editor answers on port {port} of this machine ({error}); open the project in Unreal, pass the \
             editor's `-asdebugport` with --port, or pass a Binds.Cache"
        ))
    })?;
    let api = converse(&stream).map_err(|error| {
        let reason = match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                format!(
                    "the editor sent nothing for {} seconds; try again when the editor is not busy",
                    PATIENCE.as_secs()
                )
            }
            ErrorKind::InvalidData => format!("{error}, so the program on that port may not be an editor"),
            _ => "the connection was lost before the answer was complete".to_owned(),
        };
        WorkspaceError::new(format!("cannot get the API from port {port}: {reason}"))
    })?;
    // The answer is whole, so a goodbye that fails costs nothing.
    _ = send(&stream, kind::DISCONNECT);
    Ok(api)
}

fn send(mut stream: &TcpStream, kind: u8) -> io::Result<()> {
    stream.write_all(&Frame::empty(kind).to_bytes(Framing::TypeAndBody))
}

fn converse(stream: &TcpStream) -> io::Result<ApiDeclarations> {
    send(stream, kind::REQUEST_DATABASE)?;
    let deadline = Cell::new(Instant::now() + PATIENCE);
    read_answer(BufReader::new(Timed { stream, deadline: &deadline }), || deadline.set(Instant::now() + PATIENCE))
}

pub(super) fn read_answer(reader: impl Read, on_progress: impl Fn()) -> io::Result<ApiDeclarations> {
    let mut frames = FrameReader::of_engine(reader);
    let mut api = ApiDeclarations::default();
    api.is_from_editor = true;
    loop {
        let Frame { kind, body } = frames.read()?;
        match kind {
            kind::DATABASE => {
                let json = Archive(&body).string().ok_or_else(|| foreign("a message is not a string"))?;
                let chunk = serde_json::from_str(&json)
                    .map_err(|error| foreign(&format!("the JSON is not valid ({error})")))?;
                dump::add(&mut api, &chunk);
                on_progress();
            }
            kind::DATABASE_SETTINGS if is_float_narrow(&body) == Some(true) => {
                api.add_global("float", "typedef float32 float;".to_owned());
            }
            kind::DATABASE_FINISHED if api.type_count() == 0 => return Err(foreign("the answer has no types")),
            kind::DATABASE_FINISHED => return Ok(api),
            _ => {}
        }
    }
}

/// The first version of the settings is from before `float` could be `float64`.
fn is_float_narrow(settings: &[u8]) -> Option<bool> {
    let mut archive = Archive(settings);
    let (version, _has_automatic_imports) = (archive.i32()?, archive.bool()?);
    Some(version < 2 || !archive.bool()?)
}

fn foreign(reason: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, reason)
}

/// A time-out for each read alone would wait for ever on a trickle, or on messages of other kinds.
struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: &'a Cell<Instant>,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.get().saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}
