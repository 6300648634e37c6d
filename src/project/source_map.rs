//! Version 3 source maps. Their columns count UTF-16 units, as the standard says.

use sourcemap::{SourceMap, SourceMapBuilder};

use crate::rewrite::Rewrite;
use crate::text::{Lines, Source, Unit};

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

    // A consumer takes the nearest mapping before a position, so each word and each sign gets its own.
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
    let bytes = output.as_bytes();
    for offset in output_lines.start(0)..bytes.len() {
        let segment = result.map.segment_at(offset);
        let before = offset.checked_sub(1).map_or(b'\n', |before| bytes[before]);
        let continues_word = is_word(bytes[offset]) && is_word(before);
        let starts_token = !continues_word && !bytes[offset].is_ascii_whitespace();
        if before == b'\n' || offset == segment.output || (segment.is_copy && starts_token) {
            let to = output_lines.point(&output, offset, Unit::Utf16);
            let from = source_lines.point(&source, result.map.source_offset(offset), Unit::Utf16);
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
    }
    builder.into_sourcemap()
}

pub(crate) fn encode(map: &SourceMap) -> Vec<u8> {
    let mut json = Vec::new();
    map.to_writer(&mut json).expect("writing to memory cannot fail");
    json
}
