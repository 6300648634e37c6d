//! Whole lines between two marks, so that taking them out gives back every byte.

use crate::text::Source;

const BEGIN: &str = "// asl hook: begin";
const END: &str = "// asl hook: end";

pub(super) struct Insertion {
    pub text: &'static str,
    pub indent: &'static str,
    pub place: fn(&[&str]) -> Option<usize>,
    /// For the message, if the place is not found.
    pub place_name: &'static str,
    /// What shows that someone has made this edit by hand.
    pub sign: &'static str,
}

/// A file with these insertions in place of any that it has. An error says what is wrong with the file.
pub(super) fn redo(file: &[u8], insertions: &[Insertion], is_wanted: bool) -> Result<Vec<u8>, String> {
    let source = Source::decode(file);
    if source.damage.is_some() {
        return Err("is not whole UTF-16".to_owned());
    }
    let text = source.text();
    let (lines, bytes): (Vec<_>, Vec<_>) = own_lines(&text, source.bytes(), insertions)?.into_iter().unzip();

    let mut added = vec![String::new(); lines.len() + 1];
    for Insertion { text, indent, place, place_name, .. } in insertions.iter().filter(|_| is_wanted) {
        let index = place(&lines).filter(|&index| lines[index - 1].ends_with('\n'));
        let index = index.ok_or_else(|| format!("lacks {place_name}; make that edit by hand, as the manual says"))?;
        let line_end = if lines[index - 1].ends_with("\r\n") { "\r\n" } else { "\n" };
        for line in [BEGIN].into_iter().chain(text.lines()).chain([END]) {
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

/// The lines that are not ours, each as text and as its bytes.
fn own_lines<'a>(text: &'a str, bytes: &'a [u8], insertions: &[Insertion]) -> Result<Vec<(&'a str, &'a [u8])>, String> {
    let (mut lines, mut begun) = (Vec::new(), None);
    let numbered = (1..).zip(text.split_inclusive('\n').zip(bytes.split_inclusive(|&byte| byte == b'\n')));
    for (number, (line, bytes)) in numbered {
        match (line.trim(), begun) {
            (BEGIN, None) => begun = Some(number),
            (BEGIN, Some(_)) => break,
            (END, None) => return Err(format!("has no `{BEGIN}` before line {number}")),
            (END, Some(_)) => begun = None,
            (_, Some(_)) => {}
            _ if insertions.iter().any(|insertion| line.contains(insertion.sign)) => {
                return Err(format!("was hooked by hand, on line {number}; take those lines out first"));
            }
            _ => lines.push((line, bytes)),
        }
    }
    match begun {
        Some(number) => Err(format!("has no `{END}` after line {number}")),
        None => Ok(lines),
    }
}
