//! What the translator has the sockets do.

use crate::project::wire::Frame;

/// Names a client, and its connection to the engine.
pub(super) type ClientId = usize;

#[derive(Debug, PartialEq)]
pub(super) enum Action {
    ToClient(ClientId, Frame),
    ToAllClients(Frame),
    ToEngine(ClientId, Frame),
    /// Closes a client's connection, and its connection to the engine.
    Close(ClientId),
    /// A line for the terminal.
    Tell(String),
}
