//! What the generator tells the model about a project, and the steps that a project can take.

use crate::draft::Kind;
use crate::freeing::Freeing;

pub const BOARDS: usize = 2;

pub struct Rules {
    pub kind: Kind,
    pub sinks: Vec<Sink>,
    /// The route that `Step::Take` sends a copy along.
    pub copier: Option<Delivery>,
    pub shelf_keeps_only_last: bool,
    pub is_once: bool,
    pub has_named_owner: bool,
    pub is_owned_by_board: bool,
    pub handle: Option<Added>,
    pub freeing: Freeing,
    /// The closure, and any new object that it captures.
    pub objects_per_callback: usize,
    /// How many objects a replaced board may leave behind, because a closure has captured it.
    pub objects_per_lost_board: usize,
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
    Argument(Delivery),
    /// A function with a contract. Each board has a clock of its own, unless that is shared.
    Clock {
        handling: Handling,
        is_shared: bool,
    },
}

/// What a route does with a value.
#[derive(Clone, Copy, PartialEq)]
pub struct Delivery {
    pub end: End,
    /// How many closures it makes on the way, each of which captures the value so far.
    pub wrappers: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Call,
    Store,
    Drop,
}

/// When a clock calls a callback.
#[derive(Clone, Copy, PartialEq)]
pub enum Handling {
    AtOnce,
    NextTick,
    EveryTick,
    /// On every tick, until the next callback is scheduled.
    UntilReplaced,
}

/// How a lambda with a handle is added to its event.
#[derive(Clone, Copy, PartialEq)]
pub enum Added {
    ToMember,
    ThroughReference,
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Make {
        board: usize,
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
    /// Removes the newest callback from a board that it was not added to.
    RemoveStrayHandle {
        board: usize,
    },
    /// The owner of the board's callbacks calls `UnbindObject(this)` on it.
    Unbind {
        board: usize,
    },
    /// The other board does so, which owns none of them.
    UnbindStranger {
        board: usize,
    },
    /// Clears the newest timer.
    ClearTimer,
    /// Lets a second pass.
    Advance,
    TickClock {
        board: usize,
    },
    CancelClock {
        board: usize,
    },
}

impl Rules {
    /// The index of a board's clock.
    pub fn clock_of(&self, board: usize) -> usize {
        let is_shared = self.sinks.iter().any(|sink| matches!(sink, Sink::Clock { is_shared: true, .. }));
        if is_shared { BOARDS } else { board }
    }
}
