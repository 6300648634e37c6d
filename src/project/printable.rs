//! Text that cannot steer a terminal. File names, scripts and settings may all hold escape codes.

/// `text` with U+FFFD for each control character, but for tabs and line ends.
#[cfg(feature = "cli")]
pub(crate) fn text(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        printable.push(if is_code_at(text, offset, character) { char::REPLACEMENT_CHARACTER } else { character });
    }
    printable
}

/// As [`text`], with stand-ins of the same length in bytes, so that offsets into `text` still hold.
#[cfg(feature = "cli")]
pub(crate) fn text_of_same_length(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for (offset, character) in text.char_indices() {
        let stand_in = if character.is_ascii() { '?' } else { '¿' };
        printable.push(if is_code_at(text, offset, character) { stand_in } else { character });
    }
    printable
}

/// A file's name with U+FFFD for each control character, so that it also stays on one line.
pub(crate) fn name(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

#[cfg(feature = "cli")]
fn is_code_at(text: &str, offset: usize, character: char) -> bool {
    match character {
        '\t' | '\n' => false,
        // Alone, it lets what follows overwrite the line.
        '\r' => offset + 1 < text.len() && !text[offset..].starts_with("\r\n"),
        _ => character.is_control(),
    }
}
