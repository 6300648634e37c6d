//! Which callbacks each step runs, by the rules of the manual. It knows nothing of how closures are kept or freed.
//!
//! A callback is one evaluation of the lambda, and is known by its number. A delegate or an event is a list of those.

use std::collections::BTreeSet;

use crate::draft::Kind;
use crate::rules::{Added, BOARDS, Delivery, End, Handling, Rules, Sink, Step};

/// What has happened to a callback.
#[derive(Default)]
pub struct Callback {
    pub board: usize,
    /// How many boards had been replaced when its board was made. It tells the boards of one index apart.
    pub generation: usize,
    pub has_run: bool,
    /// It was `once` and has run, or `RemoveLambda` has freed it.
    pub is_released: bool,
    pub has_lost_board: bool,
    pub has_lost_owner: bool,
    pub has_lost_named_owner: bool,
    /// Its board, or that board's clock, still held it when the board was replaced.
    pub was_left_on_board: bool,
}

impl Callback {
    fn has_ended(&self) -> bool {
        self.is_released || self.has_lost_owner || self.has_lost_named_owner
    }
}

struct Timer {
    callback: usize,
    due: usize,
    period: Option<usize>,
}

/// A copy on the shelf.
struct Stored {
    callbacks: Vec<usize>,
    wrappers: usize,
}

#[derive(Default)]
struct Clock {
    due: Vec<usize>,
    repeating: Vec<usize>,
}

pub struct Model<'r> {
    pub callbacks: Vec<Callback>,
    pub wrappers_made: usize,
    pub boards_replaced: usize,
    rules: &'r Rules,
    boards: [Vec<usize>; BOARDS],
    generations: [usize; BOARDS],
    /// The last is the shared one.
    clocks: [Clock; BOARDS + 1],
    shelf: Vec<Stored>,
    timers: Vec<Timer>,
    now: usize,
    ran: Vec<usize>,
}

impl<'r> Model<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self {
            callbacks: Vec::new(),
            wrappers_made: 0,
            boards_replaced: 0,
            rules,
            boards: Default::default(),
            generations: [0; BOARDS],
            clocks: Default::default(),
            shelf: Vec::new(),
            timers: Vec::new(),
            now: 0,
            ran: Vec::new(),
        }
    }

    /// Takes a step, and returns the callbacks that it runs, sorted.
    pub fn take(&mut self, step: Step) -> Vec<usize> {
        match step {
            Step::Make { board } => self.make(board),
            Step::Take { board } => self.send(self.boards[board].clone(), self.rules.copier.unwrap()),
            Step::FireBoard { board } => self.call(self.boards[board].clone()),
            Step::ClearBoard { board } | Step::Unbind { board } => self.boards[board].clear(),
            Step::ReplaceBoard { board } => self.replace_board(board),
            Step::FireShelf => self.call(self.on_shelf().collect()),
            Step::ClearShelf => self.shelf.clear(),
            Step::ReplacePatron => self.callbacks.iter_mut().for_each(|callback| callback.has_lost_named_owner = true),
            Step::RemoveHandle { board } => self.remove_newest(board),
            Step::RemoveStrayHandle { .. } | Step::UnbindStranger { .. } => {}
            Step::ClearTimer => self.timers.retain(|timer| timer.callback + 1 != self.callbacks.len()),
            Step::Advance => self.advance(),
            Step::TickClock { board } => self.tick(self.rules.clock_of(board)),
            Step::CancelClock { board } => self.clocks[self.rules.clock_of(board)] = Clock::default(),
        }
        self.ran.sort_unstable();
        std::mem::take(&mut self.ran)
    }

    /// The callbacks that a board, a clock, a timer or the shelf holds, even if they have ended.
    pub fn held(&self) -> BTreeSet<usize> {
        let mut held: BTreeSet<_> = self.on_shelf().collect();
        held.extend(self.boards.iter().flatten());
        held.extend(self.timers.iter().map(|timer| timer.callback));
        for clock in &self.clocks {
            held.extend(clock.due.iter().chain(&clock.repeating));
        }
        held
    }

    pub fn wrappers_held(&self) -> usize {
        self.shelf.iter().map(|stored| stored.wrappers).sum()
    }

    fn on_shelf(&self) -> impl Iterator<Item = usize> {
        self.shelf.iter().flat_map(|stored| stored.callbacks.iter().copied())
    }

    fn make(&mut self, board: usize) {
        let callback = self.callbacks.len();
        self.callbacks.push(Callback { board, generation: self.generations[board], ..Callback::default() });
        for &sink in &self.rules.sinks {
            match sink {
                Sink::Member if self.rules.kind == Kind::Event => self.boards[board].push(callback),
                Sink::Member => self.boards[board] = vec![callback],
                Sink::Timer { seconds, loops } => {
                    self.timers.push(Timer { callback, due: self.now + seconds, period: loops.then_some(seconds) });
                }
                Sink::Argument(delivery) => self.send(vec![callback], delivery),
                Sink::Clock { handling, .. } => self.schedule(self.rules.clock_of(board), callback, handling),
            }
        }
    }

    fn send(&mut self, callbacks: Vec<usize>, Delivery { end, wrappers }: Delivery) {
        self.wrappers_made += wrappers;
        match end {
            End::Call => self.call(callbacks),
            End::Store if self.rules.shelf_keeps_only_last => self.shelf = vec![Stored { callbacks, wrappers }],
            End::Store => self.shelf.push(Stored { callbacks, wrappers }),
            End::Drop => {}
        }
    }

    fn schedule(&mut self, clock: usize, callback: usize, handling: Handling) {
        match handling {
            Handling::AtOnce => self.call(vec![callback]),
            Handling::NextTick => self.clocks[clock].due.push(callback),
            Handling::EveryTick => self.clocks[clock].repeating.push(callback),
            Handling::UntilReplaced => self.clocks[clock].repeating = vec![callback],
        }
    }

    fn call(&mut self, callbacks: Vec<usize>) {
        for number in callbacks {
            let callback = &mut self.callbacks[number];
            if !callback.has_ended() {
                self.ran.push(number);
                callback.has_run = true;
                callback.is_released = self.rules.is_once;
            }
        }
    }

    fn replace_board(&mut self, board: usize) {
        self.boards_replaced += 1;
        self.generations[board] = self.boards_replaced;
        let bound = std::mem::take(&mut self.boards[board]);
        let Clock { due, repeating } = std::mem::take(&mut self.clocks[board]);
        for number in [bound, due, repeating].concat() {
            self.callbacks[number].was_left_on_board = true;
        }
        for callback in self.callbacks.iter_mut().filter(|callback| callback.board == board) {
            callback.has_lost_board = true;
            callback.has_lost_owner = self.rules.is_owned_by_board;
        }
    }

    /// A callback that is unbound but not freed still runs through a copy of the event.
    fn remove_newest(&mut self, board: usize) {
        let newest = self.boards[board].pop().unwrap();
        let is_left_empty = self.boards[board].iter().all(|&other| self.callbacks[other].has_ended());
        self.callbacks[newest].is_released |= self.rules.handle == Some(Added::ToMember) || is_left_empty;
    }

    fn tick(&mut self, clock: usize) {
        let due = std::mem::take(&mut self.clocks[clock].due);
        self.call(due);
        self.call(self.clocks[clock].repeating.clone());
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
