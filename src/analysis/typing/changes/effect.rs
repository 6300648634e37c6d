//! How much code does to a value.

/// What code does to a variable. Changing the object behind a handle does not change the handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    /// It is proved only to be read.
    No,
    /// It is used as a const value could be, by code that may change it all the same.
    Hidden,
    /// It goes to code that the sources do not show.
    Unknown,
    /// It goes to code that has asked to be able to change it.
    Likely,
    Yes,
}

/// What one expression does to a value that is directly inside it.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub change: Change,
    /// Whether the expression stands for the value or a part of it, so that what happens to it counts too.
    pub gives_part: bool,
}

impl Effect {
    pub const PART: Self = Self { change: Change::No, gives_part: true };

    pub fn max(self, other: Self) -> Self {
        Self { change: self.change.max(other.change), gives_part: self.gives_part || other.gives_part }
    }
}

impl From<Change> for Effect {
    fn from(change: Change) -> Self {
        Self { change, gives_part: false }
    }
}
