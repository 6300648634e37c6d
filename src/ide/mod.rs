//! Answers for an editor about a script that is being typed. There is no I/O here, and nothing of any protocol.
//!
//! Every offset and range is in bytes of [`Document::text`]. [`Document::offset`] and [`Document::point`] convert them
//! to and from what an editor counts in. Half-typed code gets the best answers that its tree allows.
//!
//! ```
//! use asl::ide::Document;
//!
//! let project = asl::Project::default();
//! let text = "void Greet(FString Who) { OnReady.AddLambda([]() { Log(Who); }); }";
//! let mut document = Document::new("Greet.as", text, asl::Options::default());
//!
//! let fix = document.diagnostics(&project).remove(0).fix.unwrap();
//! for edit in fix.edits.iter().rev() {
//!     document.edit(edit.range.clone(), &edit.text)?;
//! }
//! assert!(document.diagnostics(&project).is_empty());
//!
//! let capture = &document.lambdas(&project)[0].captures[0];
//! assert_eq!((capture.name.as_str(), capture.ty.as_deref()), ("Who", Some("FString")));
//! # Ok::<(), asl::ide::InvalidRange>(())
//! ```

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks for some of the answers"))]

mod cache;
mod completion;
mod contracts;
#[cfg(feature = "cli")]
mod corrections;
mod descriptions;
mod diagnostics;
mod document;
mod expansion;
mod findings;
mod highlight;
mod hover;
mod lambdas;
mod markup;
mod meanings;
mod members;
mod memo;
#[cfg(feature = "cli")]
mod names;
mod navigation;
mod outline;
mod positions;
#[cfg(feature = "cli")]
mod refactor;
#[cfg(feature = "cli")]
mod references;
#[cfg(feature = "cli")]
mod relatives;
#[cfg(feature = "cli")]
mod renaming;
mod results;
mod signatures;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;
mod trial;

pub use completion::{Completion, CompletionKind};
pub use document::Document;
pub use hover::Hover;
pub use lambdas::{Lambda, Lifetime, Variable};
pub use navigation::RenameError;

pub use crate::text::{InvalidRange, Point, Unit};

// The rest is for the language server and `asl highlight`.
#[cfg(feature = "cli")]
pub(crate) use {
    corrections::Renaming,
    hover::InlayHint,
    members::Declaration,
    refactor::{Action, ActionKind, Converter, Mentions, Refusal, Skip, Skipped, bound_names},
    references::{Entity, MentionRole},
    relatives::relatives,
    renaming::Rename,
    results::{Highlight, NameKind, Symbol, SymbolKind},
    signatures::{Signature, SignatureHelp},
};
