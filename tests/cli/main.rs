//! The `asl` command, run as a process.

mod api;
mod client;
mod convert;
mod debug;
mod destinations;
mod editing;
mod eject;
mod escapes;
mod expand;
mod fix;
#[cfg(feature = "vm-tests")]
#[path = "../support/fixed.rs"]
mod fixed;
mod hazelight;
mod hook;
mod init;
mod list;
mod locate;
mod lsp;
mod messages;
mod mirror;
mod operations;
mod paths;
#[path = "../support/random.rs"]
mod random;
mod readme;
mod report;
mod roots;
mod safety;
mod sandbox;
mod scripts;
mod strangers;
mod watch;
#[cfg(windows)]
mod windows;
#[allow(dead_code, reason = "shared with other test programs")]
#[path = "../support/wire.rs"]
mod wire;
