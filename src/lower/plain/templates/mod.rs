//! The text of all that is generated for plain AngelScript.

use std::sync::LazyLock;

use crate::lower::code::Code;
use crate::lower::template::{Templates, Values};

static TEMPLATES: LazyLock<Templates> =
    LazyLock::new(|| Templates::parse(&[include_str!("closure.as"), include_str!("helpers.as")]));

pub(super) fn fill(template: &str, values: &Values) -> Code {
    TEMPLATES.fill(template, values)
}
