use super::{GATE, OUTPUT, Run, SOURCE, breakpoint, line_in};
use crate::debug::action::Action;
use crate::debug::memory::rewritten;
use crate::debug::messages::{ClearBreakpoints, Diagnostic, Diagnostics, SetBreakpoint};
use crate::debug::translator::Event;
use crate::options::Layout;
use crate::project::wire::{Frame, kind};

/// What the actions do to breakpoints.
fn told(actions: Vec<Action>) -> String {
    let line = |frame: &Frame| SetBreakpoint::read(&frame.body).unwrap().line;
    let words = actions.iter().filter_map(|action| match action {
        Action::ToEngine(_, frame) if frame.kind == kind::CLEAR_BREAKPOINTS => Some("clear".to_owned()),
        Action::ToEngine(_, frame) if frame.kind == kind::SET_BREAKPOINT => Some(format!("set {}", line(frame))),
        Action::ToClient(_, frame) if frame.kind == kind::SET_BREAKPOINT => Some(format!("show {}", line(frame))),
        _ => None,
    });
    words.collect::<Vec<_>>().join(", ")
}

fn compiled(file: &str, is_error: bool) -> Frame {
    let item = Diagnostic { text: "message".to_owned(), line: 1, column: 1, is_error, is_info: false };
    Diagnostics { file: file.to_owned(), items: vec![item] }.frame()
}

/// Each file comes with whether it has an error.
fn reload(run: &mut Run, files: &[(&str, bool)]) -> String {
    for &(file, is_error) in files {
        assert_eq!(told(run.engine(compiled(file, is_error))), "");
    }
    told(run.engine(Frame::empty(kind::BREAK_FILTERS)))
}

#[test]
fn a_line_that_the_engine_moves_is_dropped_if_another_stays() {
    let mut run = Run::new();
    assert_eq!(told(run.client(breakpoint(SOURCE, 12, 1))), "set 12, set 1012");
    assert_eq!(told(run.engine(breakpoint(OUTPUT, 13, 12))), "clear, set 1012");
    assert_eq!(told(run.engine(breakpoint(OUTPUT, -1, 1012))), "set 13, show 13");
}

#[test]
fn a_breakpoint_that_slides_into_generated_code_is_rejected_and_removed() {
    let mut run = Run::new();
    run.client(breakpoint(SOURCE, 7, 1));
    assert_eq!(told(run.client(breakpoint(SOURCE, 22, 2))), "set 22");
    let constructor = line_in(&run.output, "class UAsl_");
    assert_eq!(told(run.engine(breakpoint(OUTPUT, constructor, 22))), "clear, set 1007, show -1");
}

#[test]
fn clearing_the_source_keeps_the_breakpoints_of_the_mirror() {
    let mut run = Run::new();
    run.client(breakpoint(SOURCE, 7, 1));
    run.client(breakpoint(OUTPUT, 1009, 2));
    let clear = ClearBreakpoints { file: SOURCE.to_owned(), module: String::new() };
    assert_eq!(told(run.client(clear.frame())), "clear, set 1009");
}

#[test]
fn only_a_reload_that_ends_well_replaces_the_old_code() {
    let mut run = Run::new();
    run.files.write("Other.as", "");
    assert_eq!(told(run.client(breakpoint(SOURCE, 14, 1))), "set 14");
    run.files.write("Gate.as", &rewritten(&format!("\n\n\n\n\n{GATE}"), Layout::Paged));

    // An error in the script, one in another script, and a reload that is refused after a clean compile.
    for files in
        [&[(OUTPUT, true)][..], &[(OUTPUT, false), ("/out/Other.as", true)], &[(OUTPUT, false), (OUTPUT, true)]]
    {
        assert_eq!(reload(&mut run, files), "");
    }
    assert_eq!(told(run.client(breakpoint(SOURCE, 8, 2))), "set 1009");
    assert_eq!(reload(&mut run, &[(OUTPUT, false), ("/out/Deleted.as", true)]), "clear, set 10, set 1014, show 10");
}

#[test]
fn a_request_during_a_reload_waits_for_the_new_code() {
    let mut run = Run::new();
    run.client(breakpoint(SOURCE, 14, 1));
    run.files.write("Gate.as", &rewritten(&format!("\n\n\n\n\n{GATE}"), Layout::Paged));
    run.engine(compiled(OUTPUT, false));
    assert_eq!(run.client(breakpoint(SOURCE, 12, 2)), []);
    assert_eq!(reload(&mut run, &[]), "clear, set 1014, set 1012");
}

#[test]
fn a_new_engine_runs_the_mirror_and_has_none_of_the_old_errors() {
    let mut run = Run::new();
    run.client(breakpoint(SOURCE, 14, 1));
    run.client(Frame::empty(kind::SET_DATA_BREAKPOINTS));
    run.files.write("Gate.as", &rewritten(&format!("\n\n\n\n\n{GATE}"), Layout::Paged));
    reload(&mut run, &[(OUTPUT, true)]);
    let cleared = Frame { kind: kind::CLEAR_DATA_BREAKPOINTS, body: vec![0; 4] };
    assert_eq!(run.handle(super::Event::EngineLeft), [Action::ToClient(0, cleared)]);

    let actions = run.handle(super::Event::EngineCame);
    assert!(actions.contains(&Action::ToClient(0, Diagnostics { file: SOURCE.to_owned(), items: Vec::new() }.frame())));
    assert_eq!(told(actions), "clear, set 1014");
}

#[test]
fn a_line_keeps_its_breakpoint_when_an_earlier_one_moves_there() {
    let mut run = Run::new();
    assert_eq!(told(run.client(breakpoint(SOURCE, 7, 1))), "set 1007");
    assert_eq!(told(run.client(breakpoint(SOURCE, 9, 2))), "set 1009");
    assert_eq!(told(run.engine(breakpoint(OUTPUT, 1009, 1007))), "show 9");
    assert_eq!(told(run.engine(breakpoint(OUTPUT, -1, 1009))), "");
    assert_eq!(told(run.client(breakpoint(SOURCE, 14, 3))), "set 14");
}

#[test]
fn a_line_that_was_asked_for_twice_leaves_nothing_in_generated_code() {
    let mut run = Run::new();
    let constructor = line_in(&run.output, "class UAsl_");
    run.client(breakpoint(SOURCE, 22, 1));
    run.client(breakpoint(SOURCE, 9, 2));
    assert_eq!(told(run.engine(breakpoint(OUTPUT, constructor, 22))), "clear, set 1009, show -1");
    assert_eq!(told(run.engine(breakpoint(OUTPUT, -1, 1009))), "show -1");
    assert_eq!(told(run.engine(breakpoint(OUTPUT, constructor, 1009))), "clear");
}

#[test]
fn an_engine_that_gives_no_break_filters_holds_up_nothing() {
    let mut run = Run::new();
    run.handle(Event::EngineLeft);
    run.handle(Event::EngineCame);
    let set = run.client(breakpoint(SOURCE, 14, 1));

    let compiled = Diagnostics { file: OUTPUT.to_owned(), items: Vec::new() }.frame();
    assert!(run.engine(compiled).ends_with(&set));
    assert_eq!(run.client(Frame::empty(kind::PAUSE)), [Action::ToEngine(0, Frame::empty(kind::PAUSE))]);
}
