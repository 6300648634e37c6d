//! Whole debugging runs: a client, the real `asl` as its proxy, and a stand-in for the engine's debug server on the real VM.

#[allow(dead_code, reason = "shared with other test programs")]
#[path = "../support/native.rs"]
mod native;
#[allow(dead_code, reason = "shared with other test programs")]
#[path = "../support/wire.rs"]
mod wire;

mod client;
mod engine;
mod every_line;
mod game;
mod process;
mod runs;
