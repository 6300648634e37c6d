//! What a name means outside any function.
//!
//! Symbols come from sources: the script itself, the other scripts of its project, and an engine's declarations.

mod contract;
mod declarations;
mod dependencies;
mod files;
mod hints;
mod index;
mod item;
mod key;
mod lookup;
mod members;
#[cfg(feature = "cli")]
pub(crate) mod names_in_use;
mod offered;
mod places;
mod postings;
mod project;
mod resolution;
mod summary;
mod survey;
mod types;
mod written;

pub(crate) use contract::{ALIVE_WHILE, CallbackLifetime, Contract, ContractMistake, IS_TIMER, LIFETIME, REPEATS_IF};
#[cfg(feature = "project")]
pub(crate) use declarations::FROM_EDITOR;
pub(crate) use declarations::{Declarations, Origin, Symbol};
pub(crate) use dependencies::Dependencies;
pub use files::Files;
#[cfg(feature = "project")]
pub(crate) use files::is_declarations_name;
pub(crate) use hints::ClassHints;
pub(crate) use item::{DelegateKind, Item, ItemKind, Parameter, Signature, accepts, qualify};
pub(crate) use key::Consulted;
#[cfg(feature = "cli")]
pub(crate) use key::{Key, scope_inside};
pub(crate) use lookup::{Lookup, Symbols};
pub(crate) use members::{Ancestors, Member};
pub(crate) use places::DeclaringFile;
pub use project::Project;
pub(crate) use project::script_path;
#[cfg(feature = "cli")]
pub(crate) use summary::Role;
pub(crate) use types::{Primitive, Type, TypeKind};
pub(crate) use written::{Reference, Suffix, WrittenType};
