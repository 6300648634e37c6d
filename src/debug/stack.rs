//! Call stacks. No frame is added or dropped, so the engine and a client agree on the number of each.

use super::messages::StackFrame;
use super::script::{Content, GENERATED, Line, Script};
use super::snapshots::Snapshots;
use crate::lower::Generated;

/// A frame in the engine's own terms, with what the proxy knows of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Place {
    pub function: String,
    pub file: String,
    pub line: Line,
    /// C++ or Blueprint.
    pub is_native: bool,
    pub is_lambda: bool,
    pub is_generated: bool,
    /// The locals that only stand for lambdas.
    pub dummies: Vec<String>,
}

/// Moves the frames to the source, and returns where they were.
pub(super) fn move_to_source(frames: &mut [StackFrame], snapshots: &mut Snapshots) -> Vec<Place> {
    let mut places = Vec::new();
    let mut caller = None;
    for frame in frames.iter_mut().rev() {
        let place = move_frame(frame, caller, snapshots);
        if !place.is_native {
            caller = Some(&*frame);
        }
        places.push(place);
    }
    places.reverse();
    places
}

/// `caller` is the nearest frame of a script further out. Generated code has no line of its own, and shows that one's.
fn move_frame(frame: &mut StackFrame, caller: Option<&StackFrame>, snapshots: &mut Snapshots) -> Place {
    let mut place = Place { function: frame.name.clone(), file: frame.file.clone(), ..Place::default() };
    if frame.file.starts_with("::") {
        // The engine leaves the line of such a frame unset.
        return Place { is_native: true, ..place };
    }
    let pair = snapshots.pair_of_output(&frame.file);
    let snapshot = pair.as_ref().and_then(|pair| snapshots.running(pair));
    let unknown = Script::default();
    let script = snapshot.as_ref().map_or(&unknown, |snapshot| &snapshot.script);

    place.line = frame.line;
    let mut has_source = !matches!(Generated::of(&frame.name), Some(Generated::ClosureClass | Generated::BoxClass));
    // A guess still has the length of a page, but its lines may have moved.
    if snapshot.as_ref().is_some_and(|snapshot| !snapshot.is_guess) {
        has_source &= script.content(frame.line) != Some(Content::Generated);
        place.is_generated = script.is_generated_at(&frame.name, frame.line);
        place.dummies = script.dummies_at(frame.line);
    }
    place.is_generated |= !has_source;
    // The constructor of a user's class also sets up its generated members.
    if !has_source && let Some(line) = script.class_line(&frame.name) {
        has_source = true;
        frame.line = line;
    }

    if let Some(name) = script.frame_name(&frame.name) {
        place.is_lambda = true;
        frame.name = name;
    }
    let Some(pair) = pair else { return place };
    if has_source {
        frame.file = pair.source.clone();
        frame.line = script.source_line(frame.line);
    } else if let Some(caller) = caller {
        *frame = StackFrame { name: GENERATED.to_owned(), ..caller.clone() };
    } else {
        // A client opens no file for such a path, as for a frame of C++.
        frame.name = GENERATED.to_owned();
        frame.file = "::asl".to_owned();
    }
    place
}
