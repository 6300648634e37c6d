//! The language server. It is the only module that knows the protocol.
//!
//! `main_loop` reads a message, and `dispatch` hands it to its function in `requests` or `notifications`. Those work
//! with the protocol's types: `from_proto` turns them into ours, and `to_proto` turns ours into them.

mod actions;
mod capabilities;
mod client;
mod diagnostics;
mod dispatch;
mod extensions;
mod failure;
mod from_proto;
mod hazelight;
mod main_loop;
mod notifications;
mod outbox;
mod params;
mod positions;
mod reader;
mod references;
mod rename;
mod requests;
mod roots;
mod server;
mod subject;
mod surrogates;
mod to_proto;

pub(crate) use main_loop::serve;
