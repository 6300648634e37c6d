//! Whole lines between two marks, so that taking them out gives back every byte.

use xxhash_rust::xxh3::xxh3_64;

use super::places;
use crate::text::Source;

const BEGIN: &str = "// asl hook: begin";
/// A hash of the lines before it follows.
const END: &str = "// asl hook: end";

pub(super) struct Insertion {
    pub text: &'static str,
    pub indent: &'static str,
    pub place: fn(&[&str]) -> Option<usize>,
    /// For the message, if the place is not found.
    pub place_name: &'static str,
    /// What shows that someone has made this edit by hand, if that would be in the way.
    pub sign: Option<&'static str>,
}

/// A file with these insertions in place of any that it has. An error says what is wrong with the file.
pub(super) fn redo(file: &[u8], insertions: &[Insertion], is_wanted: bool, force: bool) -> Result<Vec<u8>, String> {
    let source = Source::decode(file);
    if source.damage.is_some() {
        return Err("is not valid UTF-16".to_owned());
    }
    let text = source.text();
    let (lines, bytes): (Vec<_>, Vec<_>) = own_lines(&text, source.bytes(), insertions, force)?.into_iter().unzip();
    let compiled = places::always_compiled(&lines);

    let mut added = vec![String::new(); lines.len() + 1];
    for Insertion { text, indent, place, place_name, .. } in insertions.iter().filter(|_| is_wanted) {
        let index = place(&compiled).filter(|&index| lines[index - 1].ends_with('\n'));
        let index = index.ok_or_else(|| format!("lacks {place_name}; see \"The same by hand\" in docs/unreal.md"))?;
        let line_end = if lines[index - 1].ends_with("\r\n") { "\r\n" } else { "\n" };
        let end = end_mark(text.lines());
        for line in [BEGIN].into_iter().chain(text.lines()).chain([end.as_str()]) {
            added[index] += &format!("{indent}{line}{line_end}");
        }
    }
    let mut edited = Vec::new();
    for (index, new) in added.iter().enumerate() {
        edited.extend(new.as_bytes());
        edited.extend(bytes.get(index).copied().unwrap_or_default());
    }
    Ok(source.encoding.encode(edited))
}

/// White space does not count, as a formatter may change it.
fn end_mark<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let words: String = lines.flat_map(str::split_whitespace).collect();
    format!("{END} {:016x}", xxh3_64(words.as_bytes()))
}

/// The lines that are not ours, each as text and as its bytes.
fn own_lines<'a>(
    text: &'a str,
    bytes: &'a [u8],
    insertions: &[Insertion],
    force: bool,
) -> Result<Vec<(&'a str, &'a [u8])>, String> {
    let (mut lines, mut begun, mut marked) = (Vec::new(), None, Vec::new());
    let numbered = (1..).zip(text.split_inclusive('\n').zip(bytes.split_inclusive(|&byte| byte == b'\n')));
    for (number, (line, bytes)) in numbered {
        let is_end = line.trim().starts_with(END);
        match (line.trim(), begun) {
            (BEGIN, None) => begun = Some(number),
            (BEGIN, Some(_)) => break,
            (_, None) if is_end => return Err(format!("has no `{BEGIN}` before line {number}")),
            (mark, Some(first)) if is_end => {
                if mark != end_mark(marked.drain(..)) && !force {
                    return Err(format!(
                        "has been edited in lines {first} to {number}; pass --force to discard that edit"
                    ));
                }
                begun = None;
            }
            (_, Some(_)) => marked.push(line),
            _ if insertions.iter().filter_map(|insertion| insertion.sign).any(|sign| line.contains(sign)) => {
                return Err(format!("was hooked by hand, on line {number}; remove those lines first"));
            }
            _ => lines.push((line, bytes)),
        }
    }
    match begun {
        Some(number) => Err(format!("has no `{END}` after line {number}")),
        None => Ok(lines),
    }
}
