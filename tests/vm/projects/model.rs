//! Which callbacks each step runs, by the rules of the manual. It knows nothing of how closures are kept or freed.
//!
//! A callback is one evaluation of the lambda, and is known by its number. A delegate or an event is a list of those.

use std::collections::BTreeSet;

use crate::draft::Kind;

pub const BOARDS: usize = 2;

/// What a route does with its value at last.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Call,
    Store,
    Drop,
}

/// What a new callback is handed to.
#[derive(Clone, Copy, PartialEq)]
pub enum Sink {
    /// The board's delegate or event.
    Member,
    Timer {
        seconds: usize,
        loops: bool,
    },
    /// A route.
    Argument(End),
}

/// All that the model needs to know of a project.
pub struct Rules {
    pub kind: Kind,
    pub sinks: Vec<Sink>,
    /// The end of the route that `Step::Take` sends a copy along.
    pub copier: Option<End>,
    pub shelf_keeps_only_last: bool,
    pub is_once: bool,
    pub has_named_owner: bool,
    pub is_owned_by_board: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Make {
        board: usize,
        callback: usize,
    },
    Take {
        board: usize,
    },
    FireBoard {
        board: usize,
    },
    ClearBoard {
        board: usize,
    },
    ReplaceBoard {
        board: usize,
    },
    FireShelf,
    ClearShelf,
    /// Destroys the named owner.
    ReplacePatron,
    /// Removes the newest callback, which was added to this board.
    RemoveHandle {
        board: usize,
    },
    /// Clears the newest timer.
    ClearTimer,
    /// Lets a second pass.
    Advance,
}

/// How many callbacks there are after the last step.
#[derive(Clone, Copy)]
pub struct Census {
    pub made: usize,
    /// Those that some step could still run.
    pub reachable: usize,
}

struct Callback {
    board: usize,
    /// It never runs again: it was `once` or has been removed, or an owner is gone.
    has_ended: bool,
}

struct Timer {
    callback: usize,
    due: usize,
    period: Option<usize>,
}

pub struct Model<'r> {
    rules: &'r Rules,
    callbacks: Vec<Callback>,
    boards: [Vec<usize>; BOARDS],
    shelf: Vec<usize>,
    timers: Vec<Timer>,
    now: usize,
    ran: Vec<usize>,
}

impl<'r> Model<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let boards = Default::default();
        Self { rules, callbacks: Vec::new(), boards, shelf: Vec::new(), timers: Vec::new(), now: 0, ran: Vec::new() }
    }

    /// Takes a step, and returns the callbacks that it runs, sorted.
    pub fn take(&mut self, step: Step) -> Vec<usize> {
        match step {
            Step::Make { board, callback } => self.make(board, callback),
            Step::Take { board } => self.send(self.boards[board].clone(), self.rules.copier.unwrap()),
            Step::FireBoard { board } => self.call(self.boards[board].clone()),
            Step::ClearBoard { board } => self.boards[board].clear(),
            Step::ReplaceBoard { board } => {
                self.boards[board].clear();
                for callback in &mut self.callbacks {
                    callback.has_ended |= self.rules.is_owned_by_board && callback.board == board;
                }
            }
            Step::FireShelf => self.call(self.shelf.clone()),
            Step::ClearShelf => self.shelf.clear(),
            Step::ReplacePatron => self.callbacks.iter_mut().for_each(|callback| callback.has_ended = true),
            Step::RemoveHandle { .. } => self.callbacks.last_mut().unwrap().has_ended = true,
            Step::ClearTimer => self.timers.retain(|timer| timer.callback + 1 != self.callbacks.len()),
            Step::Advance => self.advance(),
        }
        self.ran.sort_unstable();
        std::mem::take(&mut self.ran)
    }

    pub fn census(&self) -> Census {
        let timed = self.timers.iter().map(|timer| &timer.callback);
        let held: BTreeSet<_> = self.boards.iter().flatten().chain(&self.shelf).chain(timed).collect();
        let reachable = held.into_iter().filter(|&&callback| !self.callbacks[callback].has_ended).count();
        Census { made: self.callbacks.len(), reachable }
    }

    fn make(&mut self, board: usize, callback: usize) {
        assert_eq!(callback, self.callbacks.len());
        self.callbacks.push(Callback { board, has_ended: false });
        for &sink in &self.rules.sinks {
            match sink {
                Sink::Member if self.rules.kind == Kind::Event => self.boards[board].push(callback),
                Sink::Member => self.boards[board] = vec![callback],
                Sink::Timer { seconds, loops } => {
                    self.timers.push(Timer { callback, due: self.now + seconds, period: loops.then_some(seconds) });
                }
                Sink::Argument(end) => self.send(vec![callback], end),
            }
        }
    }

    fn send(&mut self, value: Vec<usize>, end: End) {
        match end {
            End::Call => self.call(value),
            End::Store if self.rules.shelf_keeps_only_last => self.shelf = value,
            End::Store => self.shelf.extend(value),
            End::Drop => {}
        }
    }

    fn call(&mut self, value: Vec<usize>) {
        for callback in value {
            if !self.callbacks[callback].has_ended {
                self.ran.push(callback);
                self.callbacks[callback].has_ended = self.rules.is_once;
            }
        }
    }

    fn advance(&mut self) {
        self.now += 1;
        let mut due = Vec::new();
        for timer in self.timers.iter_mut().filter(|timer| timer.due == self.now) {
            due.push(timer.callback);
            timer.due += timer.period.unwrap_or(0);
        }
        self.timers.retain(|timer| timer.due > self.now);
        self.call(due);
    }
}
