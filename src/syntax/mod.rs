//! From text to trees: splitting a script into declarations, parsing those that are asked for, and judging broken ones.

pub(crate) mod ast;
mod braces;
pub(crate) mod callback_names;
mod conditions;
mod damage;
mod errors;
mod facts;
mod fragment;
mod function_type;
mod head;
mod id;
mod kind;
mod lambda;
mod lexer;
mod limit;
#[cfg(feature = "cli")]
mod mentions;
mod outline;
mod parser;
pub(crate) mod scan;
mod script;
mod selection;
mod skeleton;
mod specifier;
mod split;
mod tree;
mod unfinished;

pub(crate) use conditions::{Branch, Conditions};
pub(crate) use damage::{Parsed, Stretch};
pub(crate) use errors::syntax_errors;
pub(crate) use facts::{Fact, scan_facts};
pub(crate) use fragment::Fragment;
pub(crate) use function_type::{FunctionType, function_types};
pub(crate) use id::id;
pub(crate) use kind::{Field, Kind};
pub(crate) use lambda::LambdaSyntax;
pub(crate) use lexer::words;
pub(crate) use limit::{Limit, TypeLimit};
#[cfg(feature = "cli")]
pub(crate) use mentions::{Mention, scan_mentions};
pub(crate) use outline::{Container, Declaration, DeclarationId, Outline, Shape};
pub(crate) use parser::language;
pub(crate) use script::Script;
pub(crate) use skeleton::{in_skeleton, skeleton};
pub(crate) use specifier::Specifier;
pub(crate) use split::split;
pub(crate) use tree::{Node, NodeId, Tree};
pub(crate) use unfinished::{Inside, Unfinished};
