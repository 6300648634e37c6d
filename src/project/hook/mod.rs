//! Putting the two hooks into the engine's plugin, and taking them out.

mod insertion;
mod places;
mod plan;
mod plugin;

pub(crate) use plan::{LIBRARIES, Request, plan};
pub(crate) use plugin::Plugin;
