//! The one treatment of a declaration that has syntax errors.
//!
//! An error that touches no lambda is the engine's to report, so the declaration is rewritten all the same. That is
//! safe only once every bracket that could open a lambda is accounted for: as a sound lambda in a sound statement, or
//! as something else. Otherwise the declaration is broken, and one diagnostic says why.

mod accounting;
mod blanking;
mod habits;
mod wording;

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::fragment::Fragment;
use super::limit::Limit;
use super::outline::Container;
use super::tree::Tree;
use crate::diagnostic::Diagnostic;
use crate::text::{Lines, Span};

pub(crate) struct Parsed<'s> {
    pub tree: Tree<'s>,
    /// What keeps its lambdas from being rewritten. An editor may still get answers from the tree.
    pub error: Option<Diagnostic>,
}

/// The text of one declaration, and what it takes to parse that alone.
pub(crate) struct Stretch<'s> {
    pub text: &'s str,
    pub lines: &'s Lines,
    pub span: Span,
    pub holder: Option<Container>,
    /// How many `}` it lacks at its end.
    pub unclosed: usize,
}

impl<'s> Stretch<'s> {
    pub fn parse(&self) -> Result<Fragment<'s>, Limit> {
        self.parse_as(Cow::Borrowed(&self.text[self.span]))
    }

    /// It is the same for two stretches that parse alike.
    pub fn fingerprint(&self) -> u64 {
        let frame = (self.unclosed as u64) << 8 | self.holder.map_or(0, |holder| holder as u64 + 1);
        xxh3_64_with_seed(self.text[self.span].as_bytes(), frame)
    }

    fn parse_as(&self, code: Cow<'s, str>) -> Result<Fragment<'s>, Limit> {
        Fragment::with_code(self.text, self.span, code, self.holder, &"\n}".repeat(self.unclosed))
    }
}

pub(super) fn examine<'s>(stretch: &Stretch<'s>) -> Result<Parsed<'s>, Limit> {
    let tree = stretch.parse()?.tree()?;
    if accounting::is_sound(&tree) {
        return Ok(Parsed { tree, error: None });
    }
    if let Some(error) = habits::arrow_function(stretch.text, stretch.span) {
        return Ok(Parsed { tree, error: Some(error) });
    }
    let Some(trouble) = accounting::first_trouble(&tree, stretch.lines) else {
        return Ok(Parsed { tree, error: None });
    };
    if let Some(blanked) = blanking::without_broken_neighbours(&tree, stretch.lines) {
        let mended = stretch.parse_as(Cow::Owned(blanked))?.tree()?;
        if accounting::first_trouble(&mended, stretch.lines).is_none() {
            return Ok(Parsed { tree: mended, error: None });
        }
    }
    let error =
        habits::cpp_pointers(stretch.text, stretch.span).unwrap_or_else(|| wording::describe(trouble, stretch.lines));
    Ok(Parsed { tree, error: Some(error) })
}
