//! What each lambda copies, as what type, and what is wrong with its capture list.

mod checker;
mod errors;
pub(crate) mod fixes;
mod spelling;

pub(super) use checker::Checker;
pub(crate) use checker::{Capture, CaptureType};
pub(super) use errors::too_early;
