//! Each editor's queries and capture names.

mod helix;
mod neovim;
mod zed;

use crate::derive::Derived;

pub struct Editor {
    /// Where its queries are committed.
    pub folder: &'static str,
    pub queries: &'static [Derived],
}

pub const EDITORS: [Editor; 3] = [neovim::EDITOR, helix::EDITOR, zed::EDITOR];
