//! Source text: its encoding, its lines, and spans of it.

mod edit;
mod encoding;
mod lines;
mod span;

pub use edit::{InvalidRange, TextEdit, apply_edits};
pub(crate) use encoding::Source;
pub(crate) use lines::Lines;
pub use lines::{Point, Position, Unit};
pub(crate) use span::Span;
