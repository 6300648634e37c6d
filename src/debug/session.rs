//! One client, and its connection to the engine.
//!
//! The protocol has no ids for requests: replies of one type come in the order of their requests. So the session notes
//! who asked for each, and it works on one request for values at a time while the later requests wait.

use std::collections::VecDeque;

use super::action::{Action, ClientId};
use super::breakpoints::{Breakpoints, Context};
use super::diagnostics::{self, Published};
use super::messages::{self, ClearBreakpoints, Diagnostics, Question, SetBreakpoint};
use super::snapshots::{Reload, Snapshots};
use super::stack;
use super::steps::{Stepper, Verdict};
use super::variables::{Lookup, Progress};
use crate::project::wire::{Frame, kind};

/// How many requests of a client may wait for the engine.
const MOST_WAITING: usize = 4096;

/// What all sessions have in common.
pub(super) struct Shared {
    pub snapshots: Snapshots,
    pub stepper: Stepper,
    /// The engine tells every connection of a stop. While a client is debugging, only its connection is believed, and
    /// all clients are told what the stepper makes of that.
    pub debugger: Option<ClientId>,
    pub actions: Vec<Action>,
}

/// Why a session must end.
#[derive(Debug)]
pub(super) enum End {
    Disconnected,
    MalformedRequest(u8),
    MalformedReply(u8),
    TooManyRequests,
}

#[derive(Clone, Copy, PartialEq)]
enum Asker {
    Client,
    Proxy,
    /// The proxy, to learn when a reload is over. The engine reads no request until then.
    Reload,
}

#[derive(Default)]
pub(super) struct Session {
    id: ClientId,
    pub has_engine: bool,
    waiting: VecDeque<Frame>,
    lookup: Option<Lookup>,
    reload: Option<Reload>,
    filter_askers: VecDeque<Asker>,
    stack_askers: VecDeque<Asker>,
    published: Published,
    has_data_breakpoints: bool,

    // What a new engine must be told.
    wants_database: bool,
    start: Option<Frame>,
    break_options: Option<Frame>,
    breakpoints: Breakpoints,
}

impl Session {
    pub fn new(id: ClientId) -> Self {
        Self { id, ..Self::default() }
    }

    pub fn is_debugging(&self) -> bool {
        self.has_engine && self.start.is_some()
    }

    pub fn on_engine_came(&mut self, shared: &mut Shared) {
        self.has_engine = true;
        // The reply is of a type that shows the engine's framing, which the reply to a client's request may not be.
        self.filter_askers.push_front(Asker::Proxy);
        for _ in &self.filter_askers {
            self.send_to_engine(Frame::empty(kind::REQUEST_BREAK_FILTERS), shared);
        }
        // A new engine does not clear the errors of the last one.
        for frame in self.published.clear_all() {
            self.send_to_client(frame, shared);
        }
        for frame in [&self.start, &self.break_options].into_iter().flatten() {
            self.send_to_engine(frame.clone(), shared);
        }
        let mut context = self.context(shared);
        self.breakpoints.on_new_engine(&mut context);
        if self.wants_database {
            self.send_to_engine(Frame::empty(kind::REQUEST_DATABASE), shared);
        }
    }

    /// Answers what the engine has left unanswered. Only a request for break filters waits for the next engine.
    pub fn on_engine_left(&mut self, shared: &mut Shared) -> Result<(), End> {
        self.has_engine = false;
        self.reload = None;
        self.filter_askers.retain(|&asker| asker == Asker::Client);
        for asker in std::mem::take(&mut self.stack_askers) {
            if asker == Asker::Client {
                self.send_to_client(messages::call_stack(&[]), shared);
            }
        }
        if let Some(lookup) = self.lookup.take() {
            self.send_to_client(lookup.failure(), shared);
        }
        // Their addresses mean nothing in another process.
        if std::mem::take(&mut self.has_data_breakpoints) {
            self.send_to_client(messages::all_data_breakpoints_cleared(), shared);
        }
        if shared.debugger == Some(self.id) {
            shared.actions.extend(shared.stepper.on_engine_gone().map(Action::ToAllClients));
        }
        self.serve_waiting(shared)
    }

    pub fn on_client_frame(&mut self, frame: Frame, shared: &mut Shared) -> Result<(), End> {
        if self.waiting.len() >= MOST_WAITING || self.filter_askers.len() + self.stack_askers.len() >= MOST_WAITING {
            return Err(End::TooManyRequests);
        }
        self.waiting.push_back(frame);
        self.serve_waiting(shared)
    }

    pub fn on_engine_frame(&mut self, frame: Frame, shared: &mut Shared) -> Result<(), End> {
        let kind = frame.kind;
        self.take_reply(frame, shared).ok_or(End::MalformedReply(kind))?;
        self.serve_waiting(shared)
    }

    fn serve_waiting(&mut self, shared: &mut Shared) -> Result<(), End> {
        while self.lookup.is_none()
            && self.reload.is_none()
            && let Some(frame) = self.waiting.pop_front()
        {
            let kind = frame.kind;
            if kind == kind::DISCONNECT {
                return Err(End::Disconnected);
            }
            self.take_request(frame, shared).ok_or(End::MalformedRequest(kind))?;
        }
        Ok(())
    }

    /// Gives `None` for a malformed frame.
    fn take_request(&mut self, frame: Frame, shared: &mut Shared) -> Option<()> {
        let mut context = self.context(shared);
        match frame.kind {
            kind::SET_BREAKPOINT => self.breakpoints.set(SetBreakpoint::read(&frame.body)?, &mut context),
            kind::CLEAR_BREAKPOINTS => self.breakpoints.clear(ClearBreakpoints::read(&frame.body)?, &mut context),
            kind::REQUEST_VARIABLES | kind::REQUEST_EVALUATE => {
                self.advance(Lookup::new(Question::read(&frame)?), shared);
            }
            kind::REQUEST_CALL_STACK if !self.has_engine => self.send_to_client(messages::call_stack(&[]), shared),
            _ => {
                self.remember(&frame, shared);
                self.send_to_engine(frame, shared);
            }
        }
        Some(())
    }

    /// Takes note of a request that passes unchanged.
    fn remember(&mut self, frame: &Frame, shared: &mut Shared) {
        match frame.kind {
            kind::REQUEST_DATABASE => self.wants_database = true,
            kind::START_DEBUGGING | kind::STOP_DEBUGGING => {
                self.start = (frame.kind == kind::START_DEBUGGING).then(|| frame.clone());
                self.break_options = None;
                self.breakpoints = Breakpoints::default();
                self.has_data_breakpoints = false;
            }
            kind::BREAK_OPTIONS => self.break_options = Some(frame.clone()),
            kind::SET_DATA_BREAKPOINTS => self.has_data_breakpoints = true,
            kind::REQUEST_BREAK_FILTERS => self.filter_askers.push_back(Asker::Client),
            kind::REQUEST_CALL_STACK => self.stack_askers.push_back(Asker::Client),
            kind::PAUSE | kind::CONTINUE | kind::STEP_OVER | kind::STEP_IN | kind::STEP_OUT if self.has_engine => {
                shared.stepper.on_command(frame.kind);
            }
            _ => {}
        }
    }

    /// Gives `None` for a malformed frame.
    fn take_reply(&mut self, frame: Frame, shared: &mut Shared) -> Option<()> {
        let is_debugger = shared.debugger == Some(self.id);
        match frame.kind {
            kind::DIAGNOSTICS => self.take_diagnostics(Diagnostics::read(&frame.body)?, shared),
            kind::CALL_STACK => self.take_call_stack(messages::read_call_stack(&frame.body)?, shared),
            kind::SET_BREAKPOINT => {
                let mut context = self.context(shared);
                self.breakpoints.on_moved(&SetBreakpoint::read(&frame.body)?, &mut context);
            }
            kind::VARIABLES | kind::EVALUATE => {
                // A client would take a reply that nobody asked for as the answer to its next question.
                let Some(mut lookup) = self.lookup.take() else { return Some(()) };
                lookup.take_answer(&frame)?;
                self.advance(lookup, shared);
            }
            kind::BREAK_FILTERS => match self.filter_askers.pop_front() {
                Some(Asker::Proxy) => {}
                Some(Asker::Reload) => self.finish_reload(shared),
                Some(Asker::Client) | None => self.send_to_client(frame, shared),
            },
            kind::HAS_STOPPED if is_debugger => {
                let is_step = messages::read_is_step(&frame.body)?;
                shared.stepper.on_stop(frame, is_step);
                self.stack_askers.push_back(Asker::Proxy);
                self.send_to_engine(Frame::empty(kind::REQUEST_CALL_STACK), shared);
            }
            kind::HAS_CONTINUED if is_debugger => {
                shared.actions.extend(shared.stepper.on_continue().into_iter().map(Action::ToAllClients));
            }
            kind::HAS_STOPPED | kind::HAS_CONTINUED if shared.debugger.is_some() => {}
            _ => self.send_to_client(frame, shared),
        }
        Some(())
    }

    fn take_diagnostics(&mut self, mut message: Diagnostics, shared: &mut Shared) {
        // An engine that has not answered the first such request may never answer, so nothing waits for it.
        let can_wait = !self.filter_askers.contains(&Asker::Proxy);
        if self.reload.is_none() && can_wait {
            self.filter_askers.push_back(Asker::Reload);
            self.send_to_engine(Frame::empty(kind::REQUEST_BREAK_FILTERS), shared);
        }
        let reload = self.reload.get_or_insert_default();
        let snapshots = &mut shared.snapshots;
        let path = message.file.clone();
        // The engine goes on repeating the errors of a file that was deleted.
        if message.items.iter().any(|item| item.is_error) && snapshots.files.spelling(&path).is_some() {
            reload.broken.insert(path.clone());
        } else {
            reload.broken.remove(&path);
        }
        if let Some(pair) = snapshots.find_pair_again(&path)
            && let Some(compiled) = snapshots.read(&pair)
        {
            diagnostics::move_to_source(&mut message.items, &pair, &compiled.script, snapshots.files.as_mut());
            message.file = pair.source.clone();
            reload.compiled.insert(pair.output.clone(), compiled);
        }
        for frame in self.published.publish(path, &message) {
            self.send_to_client(frame, shared);
        }
        if !can_wait {
            self.finish_reload(shared);
        }
    }

    fn finish_reload(&mut self, shared: &mut Shared) {
        let Some(reload) = self.reload.take() else { return };
        for output in shared.snapshots.finish(reload) {
            let mut context = self.context(shared);
            self.breakpoints.on_reloaded(&output, &mut context);
        }
    }

    fn take_call_stack(&mut self, mut frames: Vec<messages::StackFrame>, shared: &mut Shared) {
        let places = stack::move_to_source(&mut frames, &mut shared.snapshots);
        if self.stack_askers.pop_front() != Some(Asker::Proxy) {
            self.send_to_client(messages::call_stack(&frames), shared);
        }
        if shared.debugger == Some(self.id) {
            match shared.stepper.on_stack(places) {
                Some(Verdict::Show(stop)) => shared.actions.push(Action::ToAllClients(stop)),
                Some(Verdict::StepAgain(step)) => self.send_to_engine(step, shared),
                None => {}
            }
        }
    }

    fn advance(&mut self, mut lookup: Lookup, shared: &mut Shared) {
        if !self.has_engine {
            return self.send_to_client(lookup.failure(), shared);
        }
        match lookup.advance(&shared.stepper.stack) {
            Progress::Reply(reply) => self.send_to_client(reply, shared),
            Progress::Ask(questions) => {
                for question in questions {
                    self.send_to_engine(question, shared);
                }
                self.lookup = Some(lookup);
            }
        }
    }

    fn context<'a>(&self, shared: &'a mut Shared) -> Context<'a> {
        let Shared { snapshots, actions, .. } = shared;
        Context { client: self.id, has_engine: self.has_engine, snapshots, actions }
    }

    fn send_to_client(&self, frame: Frame, shared: &mut Shared) {
        shared.actions.push(Action::ToClient(self.id, frame));
    }

    /// With no engine the frame is dropped. A step or a "go to definition" would be a surprise minutes later.
    fn send_to_engine(&self, frame: Frame, shared: &mut Shared) {
        if self.has_engine {
            shared.actions.push(Action::ToEngine(self.id, frame));
        }
    }
}
