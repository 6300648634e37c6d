//! Version 3 source maps. Their columns count UTF-16 units, as the standard says.

use sourcemap::{SourceMap, SourceMapBuilder};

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
    let mut builder = SourceMapBuilder::new(output_path.rsplit('/').next());
    let source_id = builder.add_source(way_to_source);

    let bytes = output.as_bytes();
    let first = output_lines.start(0);
    for (segment, span) in result.map.segments(bytes.len()) {
        let start = span.start.max(first);
        if start >= span.end {
            continue;
        }
        let mut to = output_lines.point(&output, start, Unit::Utf16);
        let mut from = source_lines.point(&source, result.map.source_offset(start), Unit::Utf16);
        let mut before = b'\n';
        for &byte in &bytes[start..span.end] {
            // A consumer takes the nearest mapping before a position, so each copied word and sign gets its own.
            if before == b'\n' || (segment.is_copy && starts_token(before, byte)) {
                builder.add_raw(
                    to.line as u32,
                    to.column as u32,
                    from.line as u32,
                    from.column as u32,
                    Some(source_id),
                    None,
                    false,
                );
            }
            step(&mut to, byte);
            if segment.is_copy {
                step(&mut from, byte);
            }
            before = byte;
        }
    }
    builder.into_sourcemap()
}

fn starts_token(before: u8, byte: u8) -> bool {
    let is_in_word = |byte: u8| is_word_byte(byte) || !byte.is_ascii();
    !byte.is_ascii_whitespace() && !(is_in_word(before) && is_in_word(byte))
}

/// Moves a position past one byte of UTF-8.
fn step(point: &mut Point, byte: u8) {
    match byte {
        b'\n' => {
            point.line += 1;
            point.column = 0;
        }
        // The first byte of a character counts for all of it.
        0x80..=0xBF => {}
        0xF0.. => point.column += 2,
        _ => point.column += 1,
    }
}

pub(crate) fn encode(map: &SourceMap) -> Vec<u8> {
    let mut json = Vec::new();
    map.to_writer(&mut json).expect("writing to memory cannot fail");
    json
}
