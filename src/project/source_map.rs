//! Version 3 source maps. Their columns count UTF-16 units, as the standard says.

use sourcemap::{RawToken, SourceMap};

use crate::rewrite::Rewrite;
use crate::syntax::scan::is_word_byte;
use crate::text::{Lines, Point, Source, Unit};

/// What is added to an output's name to give that of its map.
pub(super) const MAP_SUFFIX: &str = ".map";

/// The script that a file of this name is the map of, if it is one.
pub(super) fn script_of(path: &str) -> Option<&str> {
    path.strip_suffix(MAP_SUFFIX).filter(|script| super::paths::is_script_name(script.as_ref()))
}

/// Whether a file's contents are a source map, from `asl` or any other tool.
pub(crate) fn is_source_map(contents: &[u8]) -> bool {
    let json = serde_json::from_slice::<serde_json::Value>(contents);
    json.is_ok_and(|json| json["version"] == 3 && json["mappings"].is_string())
}

/// The map of a successful rewrite. `way_to_source` is relative to where the map will be.
pub(crate) fn of(result: &Rewrite<'_>, source: &[u8], output_path: &str, way_to_source: &str) -> SourceMap {
    let (source, output) = (Source::decode(source), Source::decode(result.output().unwrap_or_default()));
    let (source, output) = (source.text(), output.text());
    let source_lines = Lines::new(&source);
    let output_lines = Lines::new(&output);

    let bytes = output.as_bytes();
    let mut mappings = Vec::with_capacity(bytes.len() / 6);
    for (segment, span) in result.map.segments(bytes.len()) {
        let start = span.start.max(output_lines.start(0));
        if start >= span.end {
            continue;
        }
        let to = output_lines.point(&output, start, Unit::Utf16);
        let from = source_lines.point(&source, result.map.source_offset(start), Unit::Utf16);
        if segment.is_copy {
            map_copied(&bytes[start..span.end], to, from, &mut mappings);
        } else {
            map_generated(&bytes[start..span.end], to, from, &mut mappings);
        }
    }
    let file = output_path.rsplit('/').next().map(Into::into);
    SourceMap::new(file, mappings, Vec::new(), vec![way_to_source.into()], None)
}

/// Each line of generated text stands for the same place.
fn map_generated(text: &[u8], mut to: Point, from: Point, mappings: &mut Vec<RawToken>) {
    mappings.push(mapping(to, from));
    for line_break in memchr::memchr_iter(b'\n', &text[..text.len() - 1]) {
        to = Point { line: to.line + 1, column: 0 };
        // Most lines of a page are empty.
        if !matches!(text[line_break + 1], b'\r' | b'\n') {
            mappings.push(mapping(to, from));
        }
    }
}

/// A consumer takes the nearest mapping before a position, so each line, word and sign gets its own.
fn map_copied(mut text: &[u8], mut to: Point, mut from: Point, mappings: &mut Vec<RawToken>) {
    while let Some(&first) = text.first() {
        mappings.push(mapping(to, from));
        // The token, and the spaces after it.
        let mut length = 0;
        let mut columns = 0;
        if is_in_word(first) {
            while let Some(&byte) = text.get(length).filter(|&&byte| is_in_word(byte)) {
                length += 1;
                columns += utf16_width(byte);
            }
        } else if first != b'\n' {
            length = 1;
            columns = 1;
        }
        let spaces = text[length..].iter().take_while(|&&byte| byte != b'\n' && byte.is_ascii_whitespace()).count();
        text = &text[length + spaces..];
        if let [b'\n', next_line @ ..] = text {
            text = next_line;
            to = Point { line: to.line + 1, column: 0 };
            from = Point { line: from.line + 1, column: 0 };
        } else {
            to.column += columns + spaces;
            from.column += columns + spaces;
        }
    }
}

fn is_in_word(byte: u8) -> bool {
    is_word_byte(byte) | !byte.is_ascii()
}

/// The first byte of a character counts for all of it.
fn utf16_width(byte: u8) -> usize {
    usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)
}

fn mapping(to: Point, from: Point) -> RawToken {
    const NO_NAME: u32 = u32::MAX;
    RawToken {
        dst_line: to.line as u32,
        dst_col: to.column as u32,
        src_line: from.line as u32,
        src_col: from.column as u32,
        src_id: 0,
        name_id: NO_NAME,
        is_range: false,
    }
}

pub(crate) fn encode(map: &SourceMap) -> Vec<u8> {
    let mut json = Vec::new();
    map.to_writer(&mut json).expect("writing to memory cannot fail");
    json
}
