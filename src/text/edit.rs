//! Replacing ranges of a file.

use std::fmt;
use std::ops::Range;

use super::encoding::Source;
use super::span::Span;

/// A replacement of one range of text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
pub struct TextEdit {
    /// The bytes to replace. An empty range inserts.
    pub range: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl TextEdit {
    pub(crate) fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { range: span.into(), text: text.into() }
    }

    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(Span::empty(at), text)
    }
}

/// A range that is backwards, reaches past the text, or splits a character.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidRange;

impl fmt::Display for InvalidRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the range is not one of the text")
    }
}

impl std::error::Error for InvalidRange {}

/// Applies sorted, disjoint edits, such as those of a [`Fix`](crate::Fix), to a file's bytes and keeps its encoding.
///
/// It is an error if a range is out of order or is not one of the text. Broken UTF-16 is no text, and has none.
///
/// ```
/// let source = b"// caf\xE9\nvoid F(int Count) { OnReady.AddLambda([]() { Use(Count); }); }";
/// let diagnostics = asl::check("F.as", source, &asl::Options::default(), &asl::Project::default());
/// let mended = asl::apply_edits(source, &diagnostics[0].fix.as_ref().unwrap().edits)?;
///
/// assert_eq!(mended, b"// caf\xE9\nvoid F(int Count) { OnReady.AddLambda([Count]() { Use(Count); }); }");
/// # Ok::<(), asl::ide::InvalidRange>(())
/// ```
pub fn apply_edits(file: &[u8], edits: &[TextEdit]) -> Result<Vec<u8>, InvalidRange> {
    let source = Source::decode(file);
    let (bytes, text) = (source.bytes(), source.text());
    let (mut edited, mut done) = (Vec::with_capacity(bytes.len()), 0);
    if source.damage.is_some() {
        return Err(InvalidRange);
    }
    for edit in edits {
        if edit.range.start < done || text.get(edit.range.clone()).is_none() {
            return Err(InvalidRange);
        }
        edited.extend_from_slice(&bytes[done..edit.range.start]);
        edited.extend_from_slice(edit.text.as_bytes());
        done = edit.range.end;
    }
    edited.extend_from_slice(&bytes[done..]);
    Ok(source.encoding.encode(edited))
}
