//! `asl debug`: a proxy on the engine's debug socket. The engine speaks of outputs, and its clients of sources.
//!
//! ```text
//! debug adapter                        proxy                                   engine
//! break at ScriptSource/Gate.as:6  ->         ->  break at Script/Gate.as:1006
//! Arm::<lambda OnHit>, line 6      <-         <-  Asl_AGate_Arm_OnHit_1_9t4yqgf9wkh7, line 1006
//! Count = 1                        <-         <-  Count = { UAslBox_... }, and Count.Value = 1
//! ```
//!
//! Each client gets a connection of its own to the engine. So a reply reaches the client that asked, even if its type
//! is unknown here.
//!
//! `translator` is the state machine: events go in, and frames come out. It learns of scripts through the trait
//! `Files`. Only `sockets`, `outbox`, `disk` and `spelling` do I/O.

mod action;
mod breakpoints;
mod diagnostics;
mod disk;
mod files;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
#[cfg(any(test, fuzzing))]
mod memory;
mod messages;
mod outbox;
mod script;
mod session;
mod snapshots;
mod sockets;
mod spelling;
mod stack;
mod steps;
#[cfg(test)]
mod tests;
mod translator;
mod value_path;
mod variables;

pub(crate) use disk::Folders;
pub(crate) use sockets::{PROXY_PORT, Proxy};
