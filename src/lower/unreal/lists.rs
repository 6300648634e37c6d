//! Lists of parameters and of arguments, some of which exist only under an `#if`.

use std::sync::Arc;

use crate::lower::code::{Code, code, comma_separated, inline_under};
use crate::syntax::Branch;

/// The items that may be compiled out come last, so that each can start with a comma. If there is no other item, a
/// filler comes before them.
#[derive(Default)]
pub(super) struct CommaList {
    certain: Vec<Code>,
    conditional: Code,
}

impl CommaList {
    /// An item that may be compiled out has the branches that it exists under.
    pub fn push(&mut self, branches: Option<&[Arc<Branch>]>, item: Code) {
        match branches {
            Some(branches) => self.conditional.extend(inline_under(branches, code![", ", item])),
            None => self.certain.push(item),
        }
    }

    pub fn into_parameters(self) -> Code {
        self.into_code("int AslUnused")
    }

    pub fn into_arguments(self) -> Code {
        self.into_code("0")
    }

    fn into_code(self, filler: &str) -> Code {
        if self.certain.is_empty() && !self.conditional.is_empty() {
            return code![filler, self.conditional];
        }
        code![comma_separated(self.certain), self.conditional]
    }
}
