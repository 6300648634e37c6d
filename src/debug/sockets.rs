//! The proxy's sockets and threads.
//!
//! Each socket has a thread that reads it and an [`Outbox`] that writes it. One thread, the hub, runs the translator.
//! It never waits for a socket, so a slow client stalls neither the engine nor another client.

use std::collections::BTreeMap;
use std::io::{self, BufReader, ErrorKind, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Weak, mpsc};
use std::thread;
use std::time::Duration;

use super::action::{Action, ClientId};
use super::disk::{Disk, Folders};
use super::outbox::{MOST_QUEUED_BYTES, Outbox};
use super::translator::{Event, Translator, closing_note};
use crate::project::WorkspaceError;
use crate::project::wire::{Frame, FrameReader, Framing};

pub(crate) const PROXY_PORT: u16 = 27100;

/// How long to wait between two calls to an engine that is away, and for an answer to one.
const REDIAL: Duration = Duration::from_millis(250);

/// How many reports may wait for the hub before the reading threads do.
const MOST_REPORTS: usize = 4096;

pub(crate) struct Proxy {
    pub address: SocketAddr,
    listener: TcpListener,
    engine: SocketAddr,
}

impl Proxy {
    /// Port 0 stands for a free one.
    pub fn bind(port: u16, engine_port: u16) -> Result<Self, WorkspaceError> {
        if engine_port == 0 {
            return Err(WorkspaceError::new("--engine-port cannot be 0; give the port of the engine's `-asdebugport`"));
        }
        if port == engine_port {
            return Err(WorkspaceError::new(format!(
                "--port and --engine-port are both {port}; the proxy needs a port of its own"
            )));
        }
        let failure = |error: io::Error| {
            let advice = if error.kind() == ErrorKind::AddrInUse { "another `asl` may be using it, so " } else { "" };
            WorkspaceError::new(format!("cannot listen on port {port}: {error}; {advice}choose another with --port"))
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failure)?;
        let address = listener.local_addr().map_err(failure)?;
        if address.port() == engine_port {
            // The free port was that of an engine which is away.
            return Self::bind(port, engine_port);
        }
        Ok(Self { address, listener, engine: SocketAddr::from((Ipv4Addr::LOCALHOST, engine_port)) })
    }

    /// Runs for ever. `unlisted` is a mirror that no `asl.toml` names, and `tell` takes a line for the terminal.
    pub fn serve(self, unlisted: Option<Folders>, tell: fn(&str)) {
        let (sender, reports) = mpsc::sync_channel(MOST_REPORTS);
        let mut hub = Hub {
            translator: Translator::new(Box::new(Disk::new(unlisted))),
            clients: BTreeMap::new(),
            engine: self.engine,
            is_engine_there: None,
            tell,
        };
        thread::spawn(move || self.accept_all(&sender));
        for (client, report) in reports {
            hub.take(client, report);
        }
    }

    fn accept_all(&self, sender: &mpsc::SyncSender<(ClientId, Report)>) {
        for (client, stream) in self.listener.incoming().enumerate() {
            match stream.and_then(without_delay) {
                Ok(stream) => {
                    let reporter = Reporter { client, sender: sender.clone() };
                    let engine = self.engine;
                    thread::spawn(move || reporter.serve_client(stream, engine));
                }
                // The client has given up, or the process has too many sockets for now.
                Err(_) => thread::sleep(REDIAL),
            }
        }
    }
}

/// What a reading thread tells the hub.
enum Report {
    ClientCame(Client),
    EngineCame(Outbox),
    EngineIsAway,
    /// The reason to close both sockets of a client.
    Broken(String),
    Event(Event),
}

struct Client {
    outbox: Outbox,
    engine: Option<Outbox>,
    /// The thread that dials the engine for this client ends once this is dropped.
    _presence: Arc<()>,
}

#[derive(Clone)]
struct Reporter {
    client: ClientId,
    sender: mpsc::SyncSender<(ClientId, Report)>,
}

impl Reporter {
    fn report(&self, report: Report) {
        // The hub runs for as long as the process does.
        _ = self.sender.send((self.client, report));
    }

    fn serve_client(self, stream: Arc<TcpStream>, engine: SocketAddr) {
        let presence = Arc::new(());
        let client = Arc::downgrade(&presence);
        let outbox = Outbox::new(stream.clone(), Framing::Body);
        self.report(Report::ClientCame(Client { outbox, engine: None, _presence: presence }));

        // The first call comes before the first request, which would otherwise be taken for one with no engine.
        let first = self.dial(engine);
        if first.is_none() {
            self.report(Report::EngineIsAway);
        }
        let reporter = self.clone();
        thread::spawn(move || reporter.follow_engine(first, engine, &client));

        self.read_all(FrameReader::of_client(BufReader::new(&*stream)), Event::FromClient, "");
        self.report(Report::Event(Event::ClientLeft));
    }

    fn follow_engine(&self, mut connection: Option<Arc<TcpStream>>, engine: SocketAddr, client: &Weak<()>) {
        loop {
            if let Some(stream) = connection {
                self.read_all(FrameReader::of_engine(BufReader::new(&*stream)), Event::FromEngine, "from the engine, ");
                self.report(Report::Event(Event::EngineLeft));
            }
            thread::sleep(REDIAL);
            if client.strong_count() == 0 {
                return;
            }
            connection = self.dial(engine);
        }
    }

    fn dial(&self, engine: SocketAddr) -> Option<Arc<TcpStream>> {
        let stream = TcpStream::connect_timeout(&engine, REDIAL).and_then(without_delay).ok()?;
        // A call to a port that nobody listens on may be given that port as its own, and reach itself.
        if stream.local_addr().ok()? == engine {
            return None;
        }
        self.report(Report::EngineCame(Outbox::new(stream.clone(), Framing::TypeAndBody)));
        Some(stream)
    }

    /// `origin` starts the reason that is given for a malformed frame.
    fn read_all(&self, mut frames: FrameReader<impl Read>, event: fn(Frame) -> Event, origin: &str) {
        loop {
            match frames.read() {
                Ok(frame) => self.report(Report::Event(event(frame))),
                Err(error) if error.kind() == ErrorKind::InvalidData => {
                    return self.report(Report::Broken(format!("{origin}{error}")));
                }
                Err(_) => return,
            }
        }
    }
}

fn without_delay(stream: TcpStream) -> io::Result<Arc<TcpStream>> {
    stream.set_nodelay(true)?;
    Ok(Arc::new(stream))
}

struct Hub {
    translator: Translator,
    clients: BTreeMap<ClientId, Client>,
    engine: SocketAddr,
    /// What the terminal was last told.
    is_engine_there: Option<bool>,
    tell: fn(&str),
}

impl Hub {
    fn take(&mut self, id: ClientId, report: Report) {
        let event = match report {
            Report::ClientCame(client) => {
                self.clients.insert(id, client);
                Event::ClientCame
            }
            _ if !self.clients.contains_key(&id) => return,
            Report::EngineIsAway => return self.tell_of_engine(),
            Report::Broken(reason) => return self.drop_client(id, &reason),
            Report::EngineCame(outbox) => {
                self.set_engine(id, Some(outbox));
                Event::EngineCame
            }
            Report::Event(Event::EngineLeft) => {
                self.set_engine(id, None);
                Event::EngineLeft
            }
            Report::Event(event) => event,
        };
        self.translate(id, event);
    }

    fn translate(&mut self, id: ClientId, event: Event) {
        for action in self.translator.handle(id, event) {
            match action {
                Action::ToClient(id, frame) => self.send_to_client(id, &frame),
                Action::ToAllClients(frame) => {
                    for id in self.clients.keys().copied().collect::<Vec<_>>() {
                        self.send_to_client(id, &frame);
                    }
                }
                Action::ToEngine(id, frame) => self.send_to_engine(id, &frame),
                Action::Close(id) => {
                    if let Some(client) = self.clients.remove(&id) {
                        client.outbox.abort();
                    }
                }
                Action::Tell(note) => (self.tell)(&note),
            }
        }
    }

    fn send_to_client(&mut self, id: ClientId, frame: &Frame) {
        if self.clients.get(&id).is_some_and(|client| client.outbox.send(frame).is_err()) {
            self.drop_client(id, &format!("it is too slow, and has left {} MiB unread", MOST_QUEUED_BYTES >> 20));
        }
    }

    fn send_to_engine(&mut self, id: ClientId, frame: &Frame) {
        let Some(client) = self.clients.get_mut(&id) else { return };
        if let Some(full) = client.engine.take_if(|engine| engine.send(frame).is_err()) {
            full.abort();
            self.drop_client(id, "the engine does not read what it sends");
        }
    }

    fn drop_client(&mut self, id: ClientId, reason: &str) {
        (self.tell)(&closing_note(reason));
        self.translate(id, Event::ClientLeft);
    }

    fn set_engine(&mut self, id: ClientId, outbox: Option<Outbox>) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.engine = outbox;
        }
        self.tell_of_engine();
    }

    fn tell_of_engine(&mut self) {
        let is_there = self.clients.values().any(|client| client.engine.is_some());
        let engine = self.engine;
        match (self.is_engine_there.replace(is_there), is_there) {
            (None | Some(false), true) => (self.tell)(&format!("engine connected on {engine}")),
            (Some(true), false) => (self.tell)(&format!("engine gone; waiting for it on {engine}")),
            (None, false) => (self.tell)(&format!("waiting for the engine on {engine}")),
            _ => {}
        }
    }
}
