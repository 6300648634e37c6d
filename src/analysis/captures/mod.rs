//! What each lambda copies or shares, as what type, and what is wrong with its capture list.

mod checker;
mod errors;
pub(crate) mod fixes;
pub(super) mod mistakes;
mod sharing;
mod spelling;
mod unset;

pub(super) use checker::Checker;
pub(crate) use checker::{Capture, CaptureMode, CaptureType};
pub(super) use errors::too_early;
pub(crate) use sharing::{Boxed, Boxes};
pub(super) use sharing::{Sharer, is_reference_variable};
pub(super) use unset::first_values;
