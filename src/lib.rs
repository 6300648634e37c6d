//! Lambdas for UE-Angelscript and plain AngelScript, as a source rewrite.
//!
//! - [`rewrite`] turns a script with lambdas into one without, keeping its line numbers.
//! - [`ide`] answers an editor's questions about a script that is being typed.
//! - [`grammar`] is the tree-sitter grammar, with its queries.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | none | [`grammar`] |
//! | `library` | the rewriter and [`ide`], which do no I/O |
//! | `project` | reading a script tree and its `asl.toml` from disk |
//! | `capi` | the functions of `bindings/c/asl.h` |
//! | `cli`, the default | the `asl` command |

// Each module uses only those above it.
#[path = "../bindings/rust/grammar.rs"]
pub mod grammar;

#[cfg(feature = "library")]
mod text;

#[cfg(feature = "library")]
mod options;

#[cfg(feature = "library")]
mod diagnostic;

#[cfg(feature = "library")]
mod syntax;

#[cfg(feature = "library")]
mod symbols;

#[cfg(feature = "library")]
mod analysis;

#[cfg(feature = "library")]
mod lower;

#[cfg(feature = "library")]
mod rewrite;

#[cfg(feature = "library")]
pub mod ide;

#[cfg(feature = "project")]
mod project;

#[cfg(feature = "capi")]
mod capi;

#[cfg(feature = "cli")]
mod lsp;

#[cfg(feature = "cli")]
mod debug;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "project")]
pub use project::{Workspace, WorkspaceError};
#[cfg(all(fuzzing, feature = "cli"))]
#[doc(hidden)]
pub use {debug::fuzz::feed_proxy, project::api::read_api};
#[cfg(feature = "library")]
pub use {
    diagnostic::{Code, Diagnostic, Fix, Related, Severity},
    options::{ClosureOptions, Layout, Options, Target},
    rewrite::{Rewrite, check, expand, rewrite},
    symbols::{Files, Project},
    text::{Position, TextEdit, apply_edits},
};
