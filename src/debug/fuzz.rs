//! What the fuzzer and a property test run: bytes from both sides, through the parser and the translator.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::action::Action;
use super::memory::{Memory, rewritten};
use super::messages::{self, ClearBreakpoints, Diagnostics, Question, SetBreakpoint};
use super::script::Script;
use super::translator::{Event, Translator};
use crate::options::Layout;
use crate::project::wire::{Frame, FrameReader, Framing, kind};

const SOURCE: &str = "class AGate : AActor {
    void Arm(AActor Step) {
        OnHit.AddLambda([&Step]() {
            Step = nullptr;
        });
        Log(\"armed\");
    }
}
";

/// Panics if the proxy does, or if it sends something that it could not read itself.
///
/// The bytes are records of a choice, a length, and that many bytes. The choice names one of two clients, and what
/// happens to it.
pub fn feed_proxy(mut bytes: &[u8]) {
    static OUTPUTS: LazyLock<[String; 2]> =
        LazyLock::new(|| [Layout::Paged, Layout::Joined].map(|layout| rewritten(SOURCE, layout)));
    Script::new(&String::from_utf8_lossy(bytes));

    let files = Memory::default();
    files.write("Gate.as", &OUTPUTS[0]);
    let mut translator = Translator::new(Box::new(files.clone()));
    let mut clients = BTreeSet::new();
    while let [choice, length, rest @ ..] = bytes {
        let (chunk, later) = rest.split_at(rest.len().min(usize::from(*length)));
        bytes = later;
        let client = usize::from(choice % 2);
        let mut events = Vec::new();
        if clients.insert(client) {
            events.extend([Event::ClientCame, Event::EngineCame]);
        }
        let one_frame = chunk.split_first().map(|(&kind, body)| Frame { kind, body: body.to_vec() });
        match choice / 2 % 8 {
            0 => events.extend(one_frame.map(Event::FromClient)),
            1 => events.extend(one_frame.map(Event::FromEngine)),
            2 => events.extend(frames(FrameReader::of_client(chunk)).map(Event::FromClient)),
            3 => events.extend(frames(FrameReader::of_engine(chunk)).map(Event::FromEngine)),
            4 => events.push(Event::EngineLeft),
            5 => events.extend([Event::EngineLeft, Event::EngineCame]),
            6 => events.push(Event::ClientLeft),
            _ => files.write("Gate.as", &OUTPUTS[chunk.len() % 2]),
        }
        for action in events.into_iter().flat_map(|event| translator.handle(client, event)) {
            match action {
                Action::ToEngine(id, frame) => assert!(clients.contains(&id) && is_sound_request(&frame), "{frame:?}"),
                Action::ToClient(id, frame) => assert!(clients.contains(&id) && is_sound_reply(&frame), "{frame:?}"),
                Action::ToAllClients(frame) => assert!(matches!(frame.kind, kind::HAS_STOPPED | kind::HAS_CONTINUED)),
                Action::Close(id) => assert!(clients.remove(&id)),
                Action::Tell(note) => assert!(!note.contains(char::is_control), "{note:?}"),
            }
        }
    }
}

fn frames(mut reader: FrameReader<&[u8]>) -> impl Iterator<Item = Frame> {
    std::iter::from_fn(move || reader.read().ok())
}

fn is_sound_request(frame: &Frame) -> bool {
    let read_again = FrameReader::of_client(&frame.to_bytes(Framing::TypeAndBody)[..]).read().ok();
    let has_sound_body = match frame.kind {
        kind::SET_BREAKPOINT => SetBreakpoint::read(&frame.body).is_some(),
        kind::CLEAR_BREAKPOINTS => ClearBreakpoints::read(&frame.body).is_some(),
        kind::REQUEST_VARIABLES | kind::REQUEST_EVALUATE => Question::read(frame).is_some(),
        _ => true,
    };
    read_again.as_ref() == Some(frame) && has_sound_body
}

fn is_sound_reply(frame: &Frame) -> bool {
    match frame.kind {
        kind::DIAGNOSTICS => Diagnostics::read(&frame.body).is_some(),
        kind::SET_BREAKPOINT => SetBreakpoint::read(&frame.body).is_some(),
        kind::CALL_STACK => messages::read_call_stack(&frame.body).is_some(),
        kind::VARIABLES => Question::Members { path: String::new() }.read_answer(frame).is_some(),
        kind::EVALUATE => Question::Value { path: String::new(), frame: 0 }.read_answer(frame).is_some(),
        _ => true,
    }
}
