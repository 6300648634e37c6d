//! A file as text that can be turned back into the same bytes, for a tool that moves text around in it.

use super::encoding::{Encoding, Source};

/// Each legacy byte becomes a character of a private use area.
const FIRST_STAND_IN: u32 = 0x10_0000;

/// There is no text for a file that would not come back as it is, such as damaged UTF-16.
pub(crate) fn to_lossless_text(file: &[u8]) -> Option<(String, Encoding)> {
    let source = Source::decode(file);
    let stand_in = |byte: u8| char::from_u32(FIRST_STAND_IN + u32::from(byte));
    let mut text = String::with_capacity(file.len());
    for chunk in source.bytes().utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(|&byte| stand_in(byte)));
    }
    (!text.contains('\0') && from_lossless_text(&text, source.encoding) == file).then_some((text, source.encoding))
}

pub(crate) fn from_lossless_text(text: &str, encoding: Encoding) -> Vec<u8> {
    if text.is_ascii() {
        return encoding.encode(text.into());
    }
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match u32::from(character).checked_sub(FIRST_STAND_IN).and_then(|byte| u8::try_from(byte).ok()) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    encoding.encode(bytes)
}
