//! What a script's lambdas mean, and what is wrong with them.
//!
//! The core is neutral: scopes, types, captures, uses and escape. `unreal` and `plain` each decide, once for each use
//! of a lambda, what is made there and who keeps it. Only `target` chooses between the two.

mod algorithms;
mod allowed;
pub(crate) mod captures;
mod conclusion;
mod context;
mod cost;
mod cpp_functions;
pub(crate) mod directives;
mod escape;
mod function;
mod language;
mod mending;
mod missing_method;
#[cfg(feature = "cli")]
mod named_binding;
mod parameters;
mod place;
pub(crate) mod plain;
mod report;
mod results;
mod routing;
mod rules;
pub(crate) mod scopes;
mod target;
mod typing;
pub(crate) mod unreal;
mod uses;
mod vocabulary;

pub(crate) use conclusion::conclude;
pub(crate) use context::{Context, File};
#[cfg(feature = "cli")]
pub(crate) use cost::{Cost, Extent};
pub(crate) use escape::Escape;
pub(crate) use function::{Draft, Function};
#[cfg(feature = "cli")]
pub(crate) use named_binding::{NameUse, name_use};
pub(crate) use place::{Place, members_of};
pub(crate) use report::{Report, analyze, inspect, owning_delegates, scopes_of, wanted_declarations};
pub(crate) use target::{Analysis, Decisions, Model, language_of};
#[cfg(feature = "cli")]
pub(crate) use typing::Change;
pub(crate) use typing::{Candidate, Constant, Overload, Slot, Types};
pub(crate) use uses::{Position, Use, UseId};
pub(crate) use vocabulary::Word;
