//! Halves of surrogate pairs, which an editor's text can hold and a Rust string cannot.
//!
//! An input method may send `🚪` as `\ud83d` and then `\udeaa`. JSON parsers refuse each half, so it is first turned into a
//! stand-in from the last private plane. While a text has a half, its UTF-16 units are kept beside the document, which has
//! U+FFFD in that place. Both are one unit wide, so every position still agrees with the editor's.

use std::borrow::Cow;

use gen_lsp_types::{self as lsp, TextDocumentContentChangeEvent as Change};

use super::from_proto;
use crate::diagnostic::TextEdit;
use crate::ide::{Document, Unit};

const STAND_IN_PLANE: u32 = 0x10_0000;
const ESCAPE_LENGTH: usize = "\\ud83d".len();

/// A message with a stand-in for each escape of a lone half.
pub(super) fn with_stand_ins(json: &[u8]) -> Cow<'_, [u8]> {
    let unit_at = |offset: usize| {
        let digits = json.get(offset..offset + ESCAPE_LENGTH)?.strip_prefix(b"\\u")?;
        u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut mended = Vec::new();
    let (mut copied, mut offset) = (0, 0);
    while let Some(distance) = json.get(offset..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        offset += distance;
        match (unit_at(offset), unit_at(offset + ESCAPE_LENGTH)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => offset += 2 * ESCAPE_LENGTH,
            (Some(half @ 0xD800..0xE000), _) => {
                mended.extend(&json[copied..offset]);
                mended.extend(String::from_iter(char::from_u32(STAND_IN_PLANE + half)).bytes());
                offset += ESCAPE_LENGTH;
                copied = offset;
            }
            _ => offset += 2,
        }
    }
    if copied == 0 { Cow::Borrowed(json) } else { Cow::Owned([&mended, &json[copied..]].concat()) }
}

fn half_for(character: char) -> Option<u16> {
    let unit = u32::from(character).checked_sub(STAND_IN_PLANE)?;
    (0xD800..0xE000).contains(&unit).then_some(unit as u16)
}

fn has_stand_in(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|character| half_for(character).is_some())
}

fn units_of(text: &str) -> Vec<u16> {
    let mut units = Vec::new();
    for character in text.chars() {
        match half_for(character) {
            Some(half) => units.push(half),
            None => units.extend(&*character.encode_utf16(&mut [0; 2])),
        }
    }
    units
}

/// The editor's own text, for as long as it has a lone half.
#[derive(Default)]
pub(super) struct ExactText(Option<Vec<u16>>);

impl ExactText {
    /// Takes a whole text from the client, and returns it for the document.
    pub fn replace(&mut self, text: String) -> String {
        self.0 = None;
        if has_stand_in(&text) { self.keep(units_of(&text)) } else { text }
    }

    /// Takes a change from the client, and returns the edit for the document.
    pub fn follow(&mut self, document: &Document, change: Change, unit: Unit) -> TextEdit {
        let whole = 0..document.text().len();
        let part = match change {
            Change::TextDocumentContentChangePartial(part) => part,
            Change::TextDocumentContentChangeWholeDocument(change) => {
                return TextEdit { range: whole, text: self.replace(change.text) };
            }
        };
        let ends = [part.range.start, part.range.end];
        if self.0.is_none() && !has_stand_in(&part.text) && !ends.iter().any(|&end| splits_pair(document, end, unit)) {
            return TextEdit { range: from_proto::range(document, part.range, unit), text: part.text };
        }
        let [start, end] = ends.map(|end| {
            let before = &document.text()[..from_proto::offset(document, end, unit)];
            before.encode_utf16().count() + usize::from(splits_pair(document, end, unit))
        });
        let mut units = self.0.take().unwrap_or_else(|| document.text().encode_utf16().collect());
        units.splice(start.min(end)..start.max(end), units_of(&part.text));
        TextEdit { range: whole, text: self.keep(units) }
    }

    fn keep(&mut self, units: Vec<u16>) -> String {
        String::from_utf16(&units).unwrap_or_else(|_| String::from_utf16_lossy(self.0.insert(units)))
    }
}

fn splits_pair(document: &Document, position: lsp::Position, unit: Unit) -> bool {
    let offset = from_proto::offset(document, position, unit);
    unit == Unit::Utf16
        && document.text()[offset..].starts_with(|next: char| next.len_utf16() == 2)
        && document.point(offset, unit).column < position.character as usize
}
