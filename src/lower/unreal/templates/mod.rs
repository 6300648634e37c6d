//! The text of all that is generated for Unreal.

use std::sync::LazyLock;

use crate::lower::code::Code;
use crate::lower::template::{Templates, Values};

static TEMPLATES: LazyLock<Templates> = LazyLock::new(|| {
    Templates::parse(&[
        include_str!("algorithms.as"),
        include_str!("closure.as"),
        include_str!("events.as"),
        include_str!("handler.as"),
        include_str!("helpers.as"),
        include_str!("keeping.as"),
        include_str!("owning.as"),
    ])
});

pub(super) fn fill(template: &str, values: &Values) -> Code {
    TEMPLATES.fill(template, values)
}
