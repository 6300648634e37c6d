//! How a command ends.

use crate::project::WorkspaceError;

/// From best to worst. Each is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Success = 0,
    InputErrors = 1,
    Failure = 2,
}

pub(super) type Outcome = Result<Status, WorkspaceError>;
