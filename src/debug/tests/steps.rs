use super::{OUTPUT, Run, SOURCE, line_in, name_in, stopped};
use crate::debug::action::Action;
use crate::debug::messages::{StackFrame, call_stack};
use crate::debug::steps::MOST_STEPS_ON_A_LINE;
use crate::project::wire::Frame;
use crate::project::wire::kind::{HAS_CONTINUED, PAUSE, STEP_IN, STEP_OUT, STEP_OVER};

const ON_HIT: &str = "Asl_AGate_Arm_OnHit";
const TWICE: &str = "Asl_AGate_Arm_Twice";

type Stack<'a> = &'a [(&'a str, i32)];

impl Run {
    fn stepping(kind: u8, from: Stack<'_>) -> Self {
        let mut run = Self::new();
        run.shows("breakpoint", from);
        run.step(kind);
        run
    }

    fn step(&mut self, kind: u8) {
        assert_eq!(self.client(Frame::empty(kind)), [Action::ToEngine(0, Frame::empty(kind))]);
        assert_eq!(self.engine(Frame::empty(HAS_CONTINUED)), [Action::ToAllClients(Frame::empty(HAS_CONTINUED))]);
    }

    #[track_caller]
    fn skips(&mut self, stack: Stack<'_>, kind: u8) {
        assert_eq!(self.stop("step", stack), [Action::ToEngine(0, Frame::empty(kind))]);
        assert_eq!(self.engine(Frame::empty(HAS_CONTINUED)), []);
    }

    #[track_caller]
    fn shows(&mut self, reason: &str, stack: Stack<'_>) {
        assert_eq!(self.stop(reason, stack), [Action::ToAllClients(stopped(reason))]);
    }
}

#[test]
fn step_into_passes_hidden_frames_constructors_and_heads() {
    let mut run = Run::stepping(STEP_IN, &[("Arm", 14)]);
    let constructor = line_in(&run.output, "class UAsl_");
    run.skips(&[("Arm", 14)], STEP_IN);
    run.skips(&[("UAsl_", constructor), ("Arm", 14)], STEP_IN);
    run.skips(&[("(C++) Broadcast", 77), ("Arm", 14)], STEP_IN);
    run.skips(&[(ON_HIT, 1006), ("Arm", 14)], STEP_IN);
    run.shows("step", &[(ON_HIT, 1007), ("Arm", 14)]);
}

#[test]
fn a_step_from_the_end_of_a_body_reaches_the_callers_next_line() {
    for kind in [STEP_OVER, STEP_OUT] {
        let mut run = Run::stepping(kind, &[(TWICE, 1012), ("Arm", 14)]);
        (0..2 * MOST_STEPS_ON_A_LINE).for_each(|_| run.skips(&[("Arm", 14)], STEP_OVER));
        run.shows("step", &[("Arm", 15)]);
    }
}

#[test]
fn step_into_stops_in_each_call_of_a_lambda_on_one_line() {
    let mut run = Run::stepping(STEP_IN, &[(TWICE, 1012), ("Arm", 14)]);
    run.skips(&[("Arm", 14)], STEP_IN);
    run.shows("step", &[(TWICE, 1012), ("Arm", 14)]);
}

#[test]
fn step_over_from_the_end_of_a_handler_stops_in_the_next_one() {
    let mut run = Run::stepping(STEP_OVER, &[(ON_HIT, 1010)]);
    run.skips(&[], STEP_IN);
    run.shows("step", &[(ON_HIT, 1007)]);
}

#[test]
fn a_loop_on_one_line_does_not_run_away() {
    let mut run = Run::stepping(STEP_OVER, &[("Arm", 14)]);
    (0..MOST_STEPS_ON_A_LINE).for_each(|_| run.skips(&[("Arm", 14)], STEP_OVER));
    run.shows("step", &[("Arm", 14)]);
}

#[test]
fn a_pause_a_breakpoint_and_an_exception_always_come_through() {
    for reason in ["breakpoint", "exception"] {
        Run::stepping(STEP_IN, &[("Arm", 14)]).shows(reason, &[]);
    }
    let mut run = Run::stepping(STEP_IN, &[("Arm", 14)]);
    run.skips(&[], STEP_IN);
    run.client(Frame::empty(PAUSE));
    run.shows("step", &[]);

    // Another debugger sends the engine on before it has given the stack.
    run.step(STEP_IN);
    run.engine(stopped("exception"));
    let both = [stopped("exception"), Frame::empty(HAS_CONTINUED)];
    assert_eq!(run.engine(Frame::empty(HAS_CONTINUED)), both.map(Action::ToAllClients));
}

#[test]
fn a_generated_frame_shows_its_callers_line_and_never_the_mirror() {
    let mut run = Run::new();
    let class = name_in(&run.output, "UAslBox_").to_owned();
    let frame = |name: &str, file: &str, line| StackFrame { name: name.into(), file: file.into(), line, module: None };
    let constructor = frame(&class, OUTPUT, line_in(&run.output, "class UAslBox_"));
    let native = frame("(C++) NewObject", "::", 0);
    let stack = [constructor.clone(), native.clone(), frame("Arm", OUTPUT, 5), constructor.clone()];
    let shown = [
        frame("<generated>", SOURCE, 5),
        native,
        frame("Arm", SOURCE, 5),
        frame("<generated>", "::asl", constructor.line),
    ];
    assert_eq!(run.engine(call_stack(&stack)), [Action::ToClient(0, call_stack(&shown))]);
}
