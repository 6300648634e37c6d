use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::{OUTPUT, SOURCE, breakpoint, stopped};
use crate::debug::fuzz::feed_proxy;
use crate::debug::messages::{self, Diagnostic, Diagnostics, Question, StackFrame, Variable};
use crate::project::wire::{Frame, FrameReader, Framing, kind};

fn diagnostics(text: &str) -> Frame {
    let item = Diagnostic { text: text.to_owned(), line: 1004, column: 1, is_error: false, is_info: false };
    Diagnostics { file: OUTPUT.to_owned(), items: vec![item] }.frame()
}

#[test]
fn the_framing_shows_in_a_first_frame_of_any_length() {
    for text in ["", "a", "ab", "abc", "abcd", "é"] {
        let filters = messages::frame(kind::BREAK_FILTERS, |out| {
            out.array(&[text], |text, out| (0..2).for_each(|_| out.string(text)))
        });
        let mut firsts = vec![diagnostics(text), stopped(text), filters, Frame::empty(kind::HAS_CONTINUED)];
        firsts.push(breakpoint(text, 12, 2));
        firsts.push(messages::frame(99, |out| out.i32(2)));
        firsts.push(messages::frame(99, |out| out.array(&["/Game/Door", text], |text, out| out.string(text))));
        for first in firsts {
            for framing in [Framing::Body, Framing::TypeAndBody] {
                let second = Frame { kind: 99, body: vec![1, 2] };
                let bytes = [first.to_bytes(framing), second.to_bytes(framing)].concat();
                let mut reader = FrameReader::of_engine(&bytes[..]);
                assert_eq!([reader.read().unwrap(), reader.read().unwrap()], [first.clone(), second]);
            }
        }
    }
}

/// The records of a debugging run, as `feed_proxy` takes them.
fn records() -> Vec<Vec<u8>> {
    let client = |frame: Frame| [vec![0, frame.body.len() as u8 + 1, frame.kind], frame.body].concat();
    let engine = |frame: Frame| [vec![2], client(frame)[1..].to_vec()].concat();
    let name = "Asl_AGate_Arm_OnHit_1_9t4yqgf9wkh7".to_owned();
    let stack = messages::call_stack(&[StackFrame { name, file: OUTPUT.to_owned(), line: 1004, module: None }]);
    let locals = Question::Members { path: "0:%local%".to_owned() };
    let watch = Question::Value { path: "Step[Step].X".to_owned(), frame: 0 };
    let name = "AslShared0_Step".to_owned();
    let shared = Variable { name, ty: "UAslBox_1".to_owned(), has_members: true, ..Variable::default() };
    vec![
        engine(Frame::empty(kind::BREAK_FILTERS)),
        client(Frame::empty(kind::START_DEBUGGING)),
        client(breakpoint(SOURCE, 4, 1)),
        engine(breakpoint(OUTPUT, 1005, 1004)),
        engine(stopped("step")),
        engine(stack),
        client(Frame::empty(kind::STEP_IN)),
        engine(Frame::empty(kind::HAS_CONTINUED)),
        engine(diagnostics("AslCapture_Step")),
        engine(Frame::empty(kind::BREAK_FILTERS)),
        client(watch.frame()),
        engine(locals.answer(&[shared])),
        engine(locals.answer(&[])),
        engine(watch.answer(&[])),
        vec![10, 0],
    ]
}

/// `ASL_WIRE_SAMPLES` names a folder to keep it in, for the fuzzer.
#[test]
fn a_run_may_be_cut_off_anywhere() {
    let bytes = records().concat();
    if let Some(folder) = std::env::var_os("ASL_WIRE_SAMPLES") {
        std::fs::write(std::path::Path::new(&folder).join("sample"), &bytes).unwrap();
    }
    (0..=bytes.len()).for_each(|length| feed_proxy(&bytes[..length]));
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_order_of_messages_and_no_damage_breaks_the_proxy(
        later in prop::collection::vec(prop::sample::select(records()), 0..30),
        damage in prop::collection::vec((any::<Index>(), any::<u8>()), 0..4),
    ) {
        let mut bytes = [records().concat(), later.concat()].concat();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        feed_proxy(&bytes);
    }
}
