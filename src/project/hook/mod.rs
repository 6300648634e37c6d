//! Putting the two hooks and the collector fix into the engine's plugin, and taking them out.

mod collector;
mod insertion;
mod libraries;
mod places;
mod plan;
mod plugin;

pub(crate) use collector::unfixed_plugins;
pub(crate) use libraries::LIBRARIES;
pub(crate) use plan::{HookPlan, Request, plan};
pub(crate) use plugin::Plugin;
