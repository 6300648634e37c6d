//! The compiler's messages, moved from an output to its source.

use rustc_hash::FxHashMap;

use super::files::{Files, Pair};
use super::messages::{Diagnostic, Diagnostics};
use super::script::{Content, GENERATED, Script};
use crate::lower::Generated;
use crate::project::wire::Frame;

/// `script` is the text that was compiled, which may not be the one that runs.
pub(super) fn move_to_source(items: &mut [Diagnostic], pair: &Pair, script: &Script, files: &mut dyn Files) {
    let mut unplaced = Vec::new();
    for item in items {
        let is_generated = script.content(item.line) == Some(Content::Generated);
        item.text = without_generated_names(&item.text, script, is_generated);
        if script.is_joined(item.line) || is_generated {
            unplaced.push(item);
        } else {
            item.line = script.source_line(item.line);
        }
    }
    if unplaced.is_empty() {
        return;
    }
    let positions: Vec<_> = unplaced.iter().map(|item| (item.line, item.column)).collect();
    for (item, found) in unplaced.into_iter().zip(files.locate(pair, &positions)) {
        if found.is_none() {
            item.text += &format!(" (at line {} of {})", item.line, pair.output);
        }
        (item.line, item.column) = found.unwrap_or((1, 1));
    }
}

fn without_generated_names(text: &str, script: &Script, is_in_generated_code: bool) -> String {
    let ends_word = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    let mut shown = String::new();
    for piece in text.split_inclusive(ends_word) {
        let word = piece.strip_suffix(ends_word).unwrap_or(piece);
        match Generated::of(word) {
            None if is_in_generated_code && has_generated_prefix(word) => shown += GENERATED,
            None => shown += word,
            Some(Generated::Lifted(_)) => shown.extend(script.frame_name(word)),
            Some(
                Generated::Shared(name)
                | Generated::RenamedCapture(name)
                | Generated::BoxReference(name)
                | Generated::HiddenCopy(name)
                | Generated::CaptureField(name),
            ) => shown += name,
            Some(Generated::OwnerField) => shown += "this",
            Some(Generated::BoxClass) => shown += "<shared variable>",
            Some(Generated::ClosureClass) => shown += "<lambda>",
            Some(Generated::Other) => shown += GENERATED,
        }
        shown += &piece[word.len()..];
    }
    shown
}

/// The locals and members of generated code have plain names, such as `AslItems`. Elsewhere that could be the user's.
fn has_generated_prefix(word: &str) -> bool {
    let rest = word.strip_prefix('b').unwrap_or(word).strip_prefix("Asl");
    rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
}

/// The files for which a client shows messages: for each path that the engine named, the path that the client was given.
#[derive(Default)]
pub(super) struct Published(FxHashMap<String, String>);

impl Published {
    /// A source that has been deleted no longer has a pair, but its messages must still be cleared.
    pub fn publish(&mut self, engine_path: String, message: &Diagnostics) -> Vec<Frame> {
        let earlier = if message.items.is_empty() {
            self.0.remove(&engine_path)
        } else {
            self.0.insert(engine_path, message.file.clone())
        };
        let elsewhere = earlier.filter(|file| *file != message.file);
        elsewhere.map(cleared).into_iter().chain([message.frame()]).collect()
    }

    pub fn clear_all(&mut self) -> Vec<Frame> {
        self.0.drain().map(|(_, file)| cleared(file)).collect()
    }
}

fn cleared(file: String) -> Frame {
    Diagnostics { file, items: Vec::new() }.frame()
}
