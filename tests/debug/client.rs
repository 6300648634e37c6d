//! A client that speaks as Hazelight's debug adapter and language server do. It shares no code with the proxy.

use std::collections::{BTreeMap, VecDeque};
use std::io::{Read, Write};
use std::net::TcpStream;

use crate::process::PATIENCE;
use crate::wire::kinds::*;
use crate::wire::{int, string};

/// What the adapter makes of the script's path, when the workspace is the project's folder.
const MODULE: &str = "ScriptSource.Doors.Gate";

#[derive(Clone, Copy, Debug)]
pub enum Go {
    Pause = 5,
    Continue = 6,
    Over = 13,
    Into = 14,
    Out = 15,
}

#[derive(Debug, PartialEq)]
pub struct Frame {
    pub name: String,
    pub file: String,
    pub line: i32,
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub value: String,
    pub kind: String,
    pub has_members: bool,
    pub address: u64,
    pub size: u8,
}

#[derive(Debug)]
pub struct Diagnostic {
    pub text: String,
    pub line: i32,
    pub is_error: bool,
}

pub struct Client {
    socket: TcpStream,
    /// Messages that came while another kind was awaited.
    unread: VecDeque<(u8, Body)>,
    /// The line of each breakpoint by its id, or -1 for one that was rejected.
    breakpoints: BTreeMap<i32, i32>,
    breakpoint_file: String,
    is_stopped: bool,
}

impl Client {
    pub fn connect(port: u16) -> Self {
        let socket = TcpStream::connect(("127.0.0.1", port)).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.set_nodelay(true).unwrap();
        let (unread, breakpoints, breakpoint_file) = Default::default();
        Self { socket, unread, breakpoints, breakpoint_file, is_stopped: false }
    }

    pub fn request_database(&mut self) {
        self.send(REQUEST_DATABASE, &[]);
    }

    pub fn wait_for_database(&mut self) {
        self.receive(DATABASE_FINISHED);
    }

    pub fn start_debugging(&mut self) {
        self.send(START_DEBUGGING, &[int(2)]);
    }

    pub fn wait_for_engine(&mut self) {
        assert_eq!(self.receive(SERVER_VERSION).number(), 2);
    }

    pub fn set_breakpoints(&mut self, file: &str, lines: &[i32]) {
        self.breakpoint_file = file.to_owned();
        let first_id = self.breakpoints.keys().last().map_or(1, |last| last + 1);
        self.breakpoints = (first_id..).zip(lines.iter().copied()).collect();
        self.send(CLEAR_BREAKPOINTS, &[string(file), string(MODULE)]);
        for (id, line) in self.breakpoints.clone() {
            self.send(SET_BREAKPOINT, &[string(file), int(line), int(id), string(MODULE)]);
        }
    }

    /// Waits until the engine has every breakpoint, and returns the lines on which the editor then shows them.
    pub fn settle(&mut self) -> Vec<i32> {
        // The engine answers in order. Each of its answers may make the proxy set a file's breakpoints once more.
        for _ in 0..4 {
            self.send(REQUEST_BREAK_FILTERS, &[]);
            self.receive(BREAK_FILTERS);
        }
        self.breakpoints.values().copied().collect()
    }

    pub fn go(&mut self, how: Go) {
        self.send(how as u8, &[]);
    }

    /// Returns the reason.
    pub fn wait_for_stop(&mut self) -> String {
        self.receive(HAS_STOPPED).text()
    }

    pub fn has_unread_stop(&mut self) -> bool {
        self.settle();
        self.unread.iter().any(|(kind, _)| *kind == HAS_STOPPED)
    }

    pub fn stack(&mut self) -> Vec<Frame> {
        self.send(REQUEST_CALL_STACK, &[]);
        self.receive(CALL_STACK).list(|body| {
            let frame = Frame { name: body.text(), file: body.text(), line: body.number() };
            let _module = body.text();
            frame
        })
    }

    pub fn variables(&mut self, path: &str) -> Vec<Variable> {
        self.send(REQUEST_VARIABLES, &[string(path)]);
        self.receive(VARIABLES).list(Body::variable)
    }

    pub fn watch(&mut self, path: &str, frame: i32) -> Variable {
        self.send(REQUEST_EVALUATE, &[string(path), int(frame)]);
        self.receive(EVALUATE).variable()
    }

    /// The next list of diagnostics, with its file.
    pub fn diagnostics(&mut self) -> (String, Vec<Diagnostic>) {
        let mut body = self.receive(DIAGNOSTICS);
        let file = body.text();
        let list = body.list(|body| {
            let text = body.text();
            let [line, _column, is_error, _is_note] = [(); 4].map(|()| body.number());
            Diagnostic { text, line, is_error: is_error != 0 }
        });
        (file, list)
    }

    fn send(&mut self, kind: u8, fields: &[Vec<u8>]) {
        let body = fields.concat();
        self.socket.write_all(&[int(body.len() as i32 + 1), vec![kind], body].concat()).unwrap();
    }

    fn receive(&mut self, wanted: u8) -> Body {
        loop {
            if let Some(index) = self.unread.iter().position(|(kind, _)| *kind == wanted) {
                return self.unread.remove(index).unwrap().1;
            }
            let mut head = [0; 5];
            self.socket.read_exact(&mut head).unwrap_or_else(|why| panic!("no message of type {wanted}: {why}"));
            let mut body = vec![0; u32::from_le_bytes(head[..4].try_into().unwrap()) as usize];
            self.socket.read_exact(&mut body).unwrap();
            self.take(head[4], Body(body.into()));
        }
    }

    fn take(&mut self, kind: u8, mut body: Body) {
        match kind {
            SET_BREAKPOINT => {
                assert_eq!(body.text(), self.breakpoint_file);
                let line = body.number();
                // The adapter forgets a breakpoint once it is rejected.
                if let Some(shown) = self.breakpoints.get_mut(&body.number()).filter(|shown| **shown != -1) {
                    *shown = line;
                }
            }
            HAS_CONTINUED => {
                assert!(self.is_stopped, "the engine continued from a stop that was not reported");
                self.is_stopped = false;
            }
            HAS_STOPPED => {
                assert!(!self.is_stopped, "the engine stopped twice");
                self.is_stopped = true;
                self.unread.push_back((kind, body));
            }
            _ => self.unread.push_back((kind, body)),
        }
    }
}

struct Body(VecDeque<u8>);

impl Body {
    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        [(); N].map(|()| self.0.pop_front().expect("the message is too short"))
    }

    fn number(&mut self) -> i32 {
        i32::from_le_bytes(self.bytes())
    }

    fn text(&mut self) -> String {
        let length = self.number();
        let text = if length < 0 {
            String::from_utf16(&(length..0).map(|_| u16::from_le_bytes(self.bytes())).collect::<Vec<_>>()).unwrap()
        } else {
            String::from_utf8(self.0.drain(..length as usize).collect()).unwrap()
        };
        text.trim_end_matches('\0').to_owned()
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> T) -> Vec<T> {
        let items = (0..self.number()).map(|_| item(self)).collect();
        assert!(self.0.is_empty(), "the message is too long");
        items
    }

    fn variable(&mut self) -> Variable {
        Variable {
            name: self.text(),
            value: self.text(),
            kind: self.text(),
            has_members: self.number() != 0,
            address: u64::from_le_bytes(self.bytes()),
            size: u8::from_le_bytes(self.bytes()),
        }
    }
}
