//! What earlier releases promised. README.md in this folder has the rules.

#[allow(dead_code, reason = "shared with other test programs")]
#[path = "../cli/sandbox.rs"]
mod sandbox;

mod stored;
mod v0_1;
mod v0_1_cd66e59;
