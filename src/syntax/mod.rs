//! From text to trees: splitting a script into declarations, parsing those that are asked for, and judging broken ones.

pub(crate) mod ast;
mod braces;
mod conditions;
mod damage;
mod errors;
mod fragment;
mod head;
mod id;
mod kind;
mod lambda;
mod lexer;
mod limit;
mod mentions;
mod outline;
mod parser;
pub(crate) mod scan;
mod script;
mod selection;
mod split;
mod tree;

pub(crate) use conditions::{Branch, Conditions};
pub(crate) use damage::{Parsed, Stretch};
pub(crate) use errors::syntax_errors;
pub(crate) use fragment::Fragment;
pub(crate) use id::id;
pub(crate) use kind::{Field, Kind};
pub(crate) use lambda::LambdaSyntax;
pub(crate) use lexer::words;
pub(crate) use limit::Limit;
pub(crate) use mentions::{HARMLESS_METHODS, Mention, mentions};
pub(crate) use outline::{Container, Declaration, DeclarationId, Outline, Shape};
pub(crate) use parser::language;
pub(crate) use script::Script;
pub(crate) use split::{split, split_outside_classes};
pub(crate) use tree::{Node, NodeId, Tree};
