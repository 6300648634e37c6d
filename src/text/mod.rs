//! Source text: its encoding, its lines, and spans of it.

mod edit;
mod encoding;
mod lines;
#[cfg(feature = "cli")]
mod lossless;
mod span;

pub use edit::{InvalidRange, TextEdit, apply_edits};
pub(crate) use encoding::Source;
pub(crate) use lines::Lines;
pub use lines::{Point, Position, Unit};
#[cfg(feature = "cli")]
pub(crate) use lossless::{from_lossless_text, to_lossless_text};
pub(crate) use span::Span;
