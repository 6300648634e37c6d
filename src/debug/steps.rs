//! Steps that do not stop in generated code.
//!
//! The engine hides the frame of a `__generated` function, but still stops in it. The stack then looks as if the step
//! had gone nowhere, or had only returned to a caller's line. So each stop is held back until its stack is known, and
//! such a stop is answered with another step.
//!
//! ```text
//! Step Into at    Arm:7
//!   stop          Arm:7                          in the hidden `opCall`; step again
//!   stop          Asl_Arm_Twice:1005, Arm:7      on the lambda's head; step again
//!   stop          Asl_Arm_Twice:1006, Arm:7      the client is told
//! ```
//!
//! A loop on one line looks just like hidden code, so the number of further steps has a limit.

use super::stack::Place;
use crate::project::wire::{Frame, kind};

/// The limit for a Step Over that stays on its line. It enters no hidden code, so this is mostly the user's own loop.
pub(super) const MOST_STEPS_ON_A_LINE: usize = 100;
/// The limit for a Step Into that stays on its line. It may be passing through a sweep.
const MOST_STEPS_INTO_A_LINE: usize = 1000;
/// The limit where generated code is known to run, such as the rest of a sort.
const MOST_STEPS_IN_GENERATED_CODE: usize = 10_000;

#[derive(Default)]
pub(super) struct Stepper {
    /// That of the last stop.
    pub stack: Vec<Place>,
    step: Option<Step>,
    held: Option<Stop>,
    /// Whether the engine is leaving a stop that no client was told of.
    is_leaving_hidden_stop: bool,
    is_shown_as_stopped: bool,
}

struct Stop {
    message: Frame,
    is_step: bool,
}

/// A step that the user has asked for, and that has not ended.
struct Step {
    kind: u8,
    /// Where it started, without the frames that have returned since.
    origin: Vec<Place>,
    repeats: usize,
    limit: usize,
}

pub(super) enum Verdict {
    /// The message for the clients.
    Show(Frame),
    /// The message for the engine.
    StepAgain(Frame),
}

impl Stepper {
    /// A client has sent a step, Pause or Continue.
    pub fn on_command(&mut self, kind: u8) {
        self.step = match kind {
            kind::PAUSE | kind::CONTINUE => None,
            _ => Some(Step { kind, origin: self.stack.clone(), repeats: 0, limit: 0 }),
        };
    }

    /// The caller must ask the engine for the stack.
    pub fn on_stop(&mut self, message: Frame, is_step: bool) {
        self.held = Some(Stop { message, is_step });
    }

    pub fn on_stack(&mut self, stack: Vec<Place>) -> Option<Verdict> {
        self.stack = stack;
        let stop = self.held.take()?;
        if stop.is_step
            && let Some(step) = &mut self.step
            && let Some(kind) = step.next(&self.stack)
        {
            self.is_leaving_hidden_stop = true;
            return Some(Verdict::StepAgain(Frame::empty(kind)));
        }
        self.step = None;
        self.is_shown_as_stopped = true;
        Some(Verdict::Show(stop.message))
    }

    /// Returns the messages for the clients.
    pub fn on_continue(&mut self) -> Vec<Frame> {
        let continued = Frame::empty(kind::HAS_CONTINUED);
        let was_hidden = std::mem::take(&mut self.is_leaving_hidden_stop);
        self.is_shown_as_stopped = false;
        match self.held.take() {
            // The engine was sent on before it gave the stack.
            Some(stop) if stop.is_step => Vec::new(),
            Some(stop) => vec![stop.message, continued],
            None if was_hidden => Vec::new(),
            None => vec![continued],
        }
    }

    /// The engine is gone. Returns the message that ends the clients' pause, if they are in one.
    pub fn on_engine_gone(&mut self) -> Option<Frame> {
        std::mem::take(self).is_shown_as_stopped.then(|| Frame::empty(kind::HAS_CONTINUED))
    }

    /// No stack will come for a stop that is held. Returns that stop.
    pub fn give_up(&mut self) -> Option<Frame> {
        Some(std::mem::take(self).held?.message)
    }
}

impl Step {
    /// The step to take from a stop, unless the user should see that stop.
    fn next(&mut self, stack: &[Place]) -> Option<u8> {
        let is_called_by_engine = stack.first().is_none_or(|top| top.is_native);
        let mut is_in_generated_code = is_called_by_engine || stack[0].is_generated;
        if let Some(returned) = self.origin.strip_suffix(stack) {
            is_in_generated_code |= returned.iter().any(|place| place.is_lambda);
            // An algorithm's next call of the same lambda is a new place.
            self.origin = stack.to_vec();
        } else if !is_in_generated_code {
            return None;
        }

        self.limit = self.limit.max(match self.kind {
            _ if is_in_generated_code => MOST_STEPS_IN_GENERATED_CODE,
            kind::STEP_IN => MOST_STEPS_INTO_A_LINE,
            _ => MOST_STEPS_ON_A_LINE,
        });
        self.repeats += 1;
        match self.kind {
            _ if self.repeats > self.limit => None,
            // The frame to leave has been left. Another Step Out could leave the user's caller too.
            kind::STEP_OUT => Some(kind::STEP_OVER),
            // Past the end of a handler the engine stops in the next one. A Step Over would skip it if it is a lambda.
            kind::STEP_OVER if is_called_by_engine => Some(kind::STEP_IN),
            same => Some(same),
        }
    }
}
