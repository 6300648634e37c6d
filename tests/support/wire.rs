//! One end of a debug socket, written apart from the code that it tests.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;
use std::time::Duration;

/// The type byte of each message.
pub mod kinds {
    pub const DIAGNOSTICS: u8 = 0;
    pub const REQUEST_DATABASE: u8 = 1;
    pub const DATABASE: u8 = 2;
    pub const START_DEBUGGING: u8 = 3;
    pub const STOP_DEBUGGING: u8 = 4;
    pub const REQUEST_CALL_STACK: u8 = 7;
    pub const CALL_STACK: u8 = 8;
    pub const CLEAR_BREAKPOINTS: u8 = 9;
    pub const SET_BREAKPOINT: u8 = 10;
    pub const HAS_STOPPED: u8 = 11;
    pub const HAS_CONTINUED: u8 = 12;
    pub const STEP_IN: u8 = 14;
    pub const REQUEST_VARIABLES: u8 = 17;
    pub const VARIABLES: u8 = 18;
    pub const REQUEST_EVALUATE: u8 = 19;
    pub const EVALUATE: u8 = 20;
    pub const OPTIONS: u8 = 22;
    pub const REQUEST_BREAK_FILTERS: u8 = 23;
    pub const BREAK_FILTERS: u8 = 24;
    pub const DISCONNECT: u8 = 25;
    pub const DATABASE_FINISHED: u8 = 26;
    pub const SERVER_VERSION: u8 = 33;
    pub const UNKNOWN: u8 = 99;
}

pub fn int(value: i32) -> Vec<u8> {
    value.to_le_bytes().to_vec()
}

/// As the engine writes it.
pub fn string(text: &str) -> Vec<u8> {
    if text.is_empty() {
        return int(0);
    }
    if text.is_ascii() {
        return [int(text.len() as i32 + 1), text.into(), vec![0]].concat();
    }
    let units: Vec<u16> = text.encode_utf16().chain([0]).collect();
    [int(-(units.len() as i32)), units.into_iter().flat_map(u16::to_le_bytes).collect()].concat()
}

pub fn array(items: &[Vec<u8>]) -> Vec<u8> {
    [int(items.len() as i32), items.concat()].concat()
}

pub fn stack_frame(name: &str, file: &str, line: i32) -> Vec<u8> {
    [string(name), string(file), int(line), string("Gate")].concat()
}

/// Its address tells it from the others.
pub fn variable(name: &str, value: &str, ty: &str, has_members: bool, address: u64) -> Vec<u8> {
    [string(name), string(value), string(ty), int(has_members.into()), address.to_le_bytes().into(), vec![4]].concat()
}

/// The port that a new `asl debug` announces.
pub fn announced_port(child: &mut Child) -> u16 {
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line.strip_prefix("listening on 127.0.0.1:").unwrap_or_else(|| panic!("{line:?}")).trim_end().parse().unwrap()
}

pub struct Peer {
    pub stream: TcpStream,
    /// Whether the length of a frame counts its type, in those that it sends and in those that it reads.
    counts_type: [bool; 2],
}

impl Peer {
    pub fn client(port: u16) -> Self {
        Self::new(TcpStream::connect(("127.0.0.1", port)).unwrap(), [true, false])
    }

    /// The community's port counts the type, and Hazelight's engine does not.
    pub fn engine(listener: &TcpListener, counts_type: bool) -> Self {
        Self::new(listener.accept().unwrap().0, [counts_type, true])
    }

    fn new(stream: TcpStream, counts_type: [bool; 2]) -> Self {
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
        Self { stream, counts_type }
    }

    pub fn send(&mut self, kind: u8, body: &[u8]) {
        let length = int(body.len() as i32 + i32::from(self.counts_type[0]));
        self.stream.write_all(&[&length[..], &[kind], body].concat()).unwrap();
    }

    pub fn receive(&mut self) -> std::io::Result<(u8, Vec<u8>)> {
        let mut head = [0; 5];
        self.stream.read_exact(&mut head)?;
        let [length @ .., kind] = head;
        let mut body = vec![0; u32::from_le_bytes(length) as usize - usize::from(self.counts_type[1])];
        self.stream.read_exact(&mut body)?;
        Ok((kind, body))
    }
}
