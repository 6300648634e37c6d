//! What evaluating a lambda allocates, and how long that lives.

use super::captures::{Capture, CaptureMode};

#[derive(Clone, Debug)]
pub(crate) struct Cost {
    /// Such as "a closure and a box".
    pub allocates: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `asl list` reads it"))]
    pub extent: Extent,
    /// One sentence.
    pub reason: String,
}

/// From the shortest to the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Extent {
    /// There is no closure.
    None,
    /// The closure can be freed before its owner ends.
    Bounded,
    Owner,
}

impl Cost {
    pub(super) fn new(captures: &[Capture], (extent, reason): (Extent, String)) -> Self {
        let boxes = captures.iter().filter(|capture| capture.mode == CaptureMode::Box).count();
        let boxes = match boxes {
            0 => None,
            1 => Some("a box".to_owned()),
            count => Some(format!("{count} boxes")),
        };
        let allocates = match (extent, boxes) {
            (Extent::None, None) => "no object".to_owned(),
            (Extent::None, Some(boxes)) => boxes,
            (_, None) => "a closure".to_owned(),
            (_, Some(boxes)) => format!("a closure and {boxes}"),
        };
        Self { allocates, extent, reason }
    }
}
