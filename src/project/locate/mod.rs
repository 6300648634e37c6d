//! From positions that an engine without the line hook reports, back to the source.

mod compiled;
mod expansions;
mod locator;
mod log;

pub(crate) use compiled::MARKER;
pub(crate) use locator::Locator;
pub(crate) use log::LogFilter;
