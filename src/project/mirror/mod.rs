//! Keeping an output folder in step with a folder of scripts.

mod answers;
mod build;
mod fingerprint;
mod manifest;
mod mirrored_file;
mod names;
mod output;
mod placement;
mod polled;
mod problem;
mod run;
mod staleness;
mod strangers;

pub(crate) use build::SLOW_SAVE;
pub(crate) use manifest::origin_of;
pub(crate) use mirrored_file::MirroredFile;
pub(crate) use problem::{Problem, Remark};
pub(crate) use run::{Mirror, Outcome, Progress, Settings};
