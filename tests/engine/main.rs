//! asl inside an engine: the C interface, the line hook on the real compiler, the Unreal glue and the embedding example.

#[allow(dead_code, reason = "shared with other test programs")]
#[path = "../support/native.rs"]
mod native;

mod build_rules;
mod c;
mod compiler;
mod library;
mod lines;
mod programs;
mod released;
mod tools;
