//! Parsing, and the facts that need nothing but the tree.

mod conditions;
mod errors;
mod kind;
mod lambda;
mod outline;
mod parser;
pub(crate) mod scan;
mod tree;

pub(crate) use conditions::{Branch, Conditions};
pub(crate) use errors::{SyntaxError, syntax_errors};
pub(crate) use kind::{Field, Kind};
pub(crate) use lambda::LambdaSyntax;
pub(crate) use outline::{NameKey, Outline};
pub(crate) use parser::{Limit, language, parse};
pub(crate) use tree::{Node, NodeId, Part, Tree};
