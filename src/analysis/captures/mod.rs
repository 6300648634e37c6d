//! What each lambda copies or shares, as what type, and what is wrong with its capture list.

mod capture;
mod checker;
mod errors;
pub(crate) mod fixes;
mod map_entries;
pub(super) mod mistakes;
mod options;
mod setters;
mod sharing;
mod spelling;
mod uncaptured;
mod unset;

pub(crate) use capture::{Capture, CaptureMode, CaptureType};
pub(super) use checker::Checker;
pub(super) use errors::too_early;
pub(crate) use options::is_reference_variable;
pub(super) use sharing::Sharer;
pub(crate) use sharing::{Boxed, Boxes};
pub(crate) use uncaptured::entry_for;
pub(super) use unset::first_values;
