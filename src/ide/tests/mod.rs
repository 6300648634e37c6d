//! Tests of the editor API, including the answers that only the language server gives out.

mod answers;
mod edits;
mod members;
mod typing;
