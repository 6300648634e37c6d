//! The proxy as a state machine: an event goes in, and actions come out. It knows no sockets, threads or clocks.

use std::collections::BTreeMap;

use super::action::{Action, ClientId};
use super::breakpoints::JOINED_ADVICE;
use super::files::Files;
use super::session::{End, Session, Shared};
use super::snapshots::Snapshots;
use super::steps::Stepper;
use crate::project::wire::{Frame, kind};

/// What happens on a client's connection, or on its connection to the engine.
#[derive(Debug)]
pub(super) enum Event {
    ClientCame,
    FromClient(Frame),
    ClientLeft,
    EngineCame,
    FromEngine(Frame),
    EngineLeft,
}

pub(super) struct Translator {
    sessions: BTreeMap<ClientId, Session>,
    shared: Shared,
    has_advised_paging: bool,
}

impl Translator {
    pub fn new(files: Box<dyn Files>) -> Self {
        let snapshots = Snapshots::new(files);
        let shared = Shared { snapshots, stepper: Stepper::default(), debugger: None, actions: Vec::new() };
        Self { sessions: BTreeMap::new(), shared, has_advised_paging: false }
    }

    pub fn handle(&mut self, client: ClientId, event: Event) -> Vec<Action> {
        if let Err(end) = self.dispatch(client, event) {
            self.close(client, &end);
        }
        self.choose_debugger();
        let mut actions = std::mem::take(&mut self.shared.actions);
        actions.retain(|action| match action {
            Action::Tell(note) if note == JOINED_ADVICE => !std::mem::replace(&mut self.has_advised_paging, true),
            _ => true,
        });
        actions
    }

    fn dispatch(&mut self, client: ClientId, event: Event) -> Result<(), End> {
        if let Event::ClientCame = event {
            self.sessions.insert(client, Session::new(client));
        }
        let had_engine = self.sessions.values().any(|session| session.has_engine);
        let shared = &mut self.shared;
        // Events may still arrive for a session that was closed.
        let Some(session) = self.sessions.get_mut(&client) else { return Ok(()) };
        match event {
            Event::ClientCame => Ok(()),
            Event::FromClient(frame) => session.on_client_frame(frame, shared),
            Event::ClientLeft => Err(End::Disconnected),
            Event::EngineCame => {
                if !had_engine {
                    // The engine has restarted, or may have reloaded with nobody listening.
                    shared.snapshots.forget_all();
                }
                session.on_engine_came(shared);
                Ok(())
            }
            Event::FromEngine(frame) => session.on_engine_frame(frame, shared),
            Event::EngineLeft => session.on_engine_left(shared),
        }
    }

    fn close(&mut self, client: ClientId, end: &End) {
        let Some(session) = self.sessions.remove(&client) else { return };
        let actions = &mut self.shared.actions;
        let reason = match end {
            End::Disconnected => None,
            End::MalformedRequest(kind) => Some(format!("it sent a malformed message of type {kind}")),
            End::MalformedReply(kind) => Some(format!("the engine sent it a malformed message of type {kind}")),
            End::TooManyRequests => Some("it sent too many requests that the engine has not answered".to_owned()),
        };
        actions.extend(reason.map(|reason| Action::Tell(closing_note(&reason))));

        // The engine is slow to notice a closed socket, and a paused game would wait until then.
        if session.is_debugging() && !self.sessions.values().any(Session::is_debugging) {
            actions.push(Action::ToEngine(client, Frame::empty(kind::STOP_DEBUGGING)));
        }
        if session.has_engine {
            actions.push(Action::ToEngine(client, Frame::empty(kind::DISCONNECT)));
        }
        actions.push(Action::Close(client));
    }

    /// The debugger stays the same for as long as it can, since a stop could be lost in a change.
    fn choose_debugger(&mut self) {
        let shared = &mut self.shared;
        if shared.debugger.and_then(|client| self.sessions.get(&client)).is_some_and(Session::is_debugging) {
            return;
        }
        shared.actions.extend(shared.stepper.give_up().map(Action::ToAllClients));
        shared.debugger = self.sessions.iter().find(|(_, session)| session.is_debugging()).map(|(&client, _)| client);
    }
}

pub(super) fn closing_note(reason: &str) -> String {
    format!("closed the connection of a client: {reason}")
}
