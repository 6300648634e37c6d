//! How a function and the declarations that are generated for it refer to each other.

use crate::analysis::Function;
use crate::analysis::plain::Decisions;
use crate::lower::template::Values;

#[derive(Clone, Copy)]
pub(super) struct Linkage<'a> {
    /// The namespace that the function must write before a generated name, if any.
    qualifier: &'a str,
    is_shared: bool,
}

impl<'a> Linkage<'a> {
    pub fn new(function: &'a Function<'_>, decisions: &Decisions) -> Self {
        let qualifier = if decisions.is_in_mixin { function.place.namespace } else { "" };
        Self { qualifier, is_shared: decisions.is_shared }
    }

    /// A generated name as the function writes it. It has no leading `::`, which 2.35 cannot read in a parameter's type.
    pub fn qualified(self, name: String) -> String {
        if self.qualifier.is_empty() { name } else { format!("{}::{name}", self.qualifier) }
    }

    /// What goes before each generated declaration.
    pub fn modifier(self) -> &'static str {
        if self.is_shared { "shared " } else { "" }
    }

    /// The values that every template has.
    pub fn values(self) -> Values {
        Values::default().with("shared", self.modifier())
    }
}
