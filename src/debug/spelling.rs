//! Finds the file that a path from the wire means.
//!
//! A path may have either slash and any case, and it may have lost letters. Hazelight's debug adapter sends only the
//! low byte of each UTF-16 unit, and the engine's call stack has `?` for each letter beyond ASCII. The names on disk
//! tell which letters those were.

use std::path::{Path, PathBuf};

pub(super) struct Found {
    pub file: PathBuf,
    /// With the sender's own slashes and case.
    pub spelling: String,
}

/// A path that several files would fit means none.
pub(super) fn find(path: &str) -> Option<Found> {
    let file = PathBuf::from(path.replace('\\', "/"));
    if !file.is_absolute() {
        return None;
    }
    if file.is_file() {
        return Some(Found { file, spelling: path.to_owned() });
    }
    // A low byte may look like a slash, so even a folder that exists may be the wrong one.
    file.ancestors().filter(|folder| folder.is_dir()).find_map(|folder| find_in(folder, path))
}

/// `folder` is how `path` starts.
fn find_in(folder: &Path, path: &str) -> Option<Found> {
    let folder_text = folder.to_str()?;
    let start_length = folder_text.len() + usize::from(!folder_text.ends_with('/'));
    let (start, rest) = path.split_at_checked(start_length)?;
    let mut found = Vec::new();
    search(folder, start, &rest.encode_utf16().collect::<Vec<_>>(), &mut found);
    if found.is_empty() && !rest.is_ascii() {
        // The low bytes may have been valid UTF-8 by chance.
        search(folder, start, &rest.bytes().map(u16::from).collect::<Vec<_>>(), &mut found);
    }
    if found.len() == 1 { found.pop() } else { None }
}

fn search(folder: &Path, folder_spelling: &str, rest: &[u16], found: &mut Vec<Found>) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name: Vec<u16> = entry.file_name().to_string_lossy().encode_utf16().collect();
        let Some((sent, after)) = rest.split_at_checked(name.len()) else { continue };
        let meant: Option<Vec<u16>> = name.iter().zip(sent).map(|(&real, &sent)| meant(real, sent)).collect();
        let Some(meant) = meant else { continue };
        let spelling = folder_spelling.to_owned() + &String::from_utf16_lossy(&meant);
        match after.split_first() {
            None if entry.path().is_file() => found.push(Found { file: entry.path(), spelling }),
            Some((&next, inside)) => {
                if let Some(slash @ ('/' | '\\')) = char::from_u32(next.into()) {
                    search(&entry.path(), &format!("{spelling}{slash}"), inside, found);
                }
            }
            None => {}
        }
    }
}

/// The unit that the sender wrote, if `sent` can stand for `real`.
fn meant(real: u16, sent: u16) -> Option<u16> {
    match u8::try_from(real) {
        Ok(letter) if letter.is_ascii() => letter.eq_ignore_ascii_case(&u8::try_from(sent).ok()?).then_some(sent),
        _ if is_same_letter(real, sent) => Some(sent),
        _ => [real, real & 0xFF, u16::from(b'?')].contains(&sent).then_some(real),
    }
}

fn is_same_letter(one: u16, other: u16) -> bool {
    let letters = char::from_u32(one.into()).zip(char::from_u32(other.into()));
    letters.is_some_and(|(one, other)| one.to_lowercase().eq(other.to_lowercase()))
}
