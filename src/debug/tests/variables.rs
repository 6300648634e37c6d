use super::Run;
use crate::debug::action::Action;
use crate::debug::messages::{Question, Variable};
use crate::project::wire::{Frame, kind};

const BOX: &str = "UAslBox_AGate_Arm_Step_1_9t4yqgf9wkh7";
const CLOSURE: &str = "UAsl_9t4yqgf9wkh7";

/// The engine's values: a path under a scope, a type and a value.
const VALUES: &[(&str, &str, &str)] = &[
    ("%local%.Step", "int", "0"),
    ("%local%.AslShared0_Step", BOX, "{}"),
    ("%local%.AslShared0_Step.Value", "int", "1"),
    ("%local%.AslValue0_Step", "int", "1"),
    ("%local%.Items", BOX, "{}"),
    ("%local%.Items.Value", "TArray<int>", "Num = 2"),
    ("%local%.Items.Value[0]", "int", "10"),
    ("%local%.Items.Value[1]", "int", "11"),
    ("%local%.Asl_Speed", "float", "2.5"),
    ("%local%.Asl3_Factor", "int", "3"),
    ("%local%.AslNew_9t4yqgf9wkh7", CLOSURE, "{}"),
    ("%local%.AslArg0", "int", "4"),
    ("%local%.Asleep", "bool", "true"),
    ("%local%.Twice", "int", "0"),
    ("%local%.Zero", "int", "0"),
    ("%local%.Count", CLOSURE, "{}"),
    ("%local%.Count.Name", "FName", "n\"UAsl_0\""),
    ("%local%.Count.AslOwner", "AGate", "{ Gate }"),
    ("%local%.Count.AslCapture_Name", BOX, "{}"),
    ("%local%.Count.AslCapture_Name.Value", "FString", "\"Ann\""),
    ("%local%.Pair", "FAsl_map_entry_9t4yqgf9wkh7", "FAsl_map_entry_9t4yqgf9wkh7 {}"),
    ("%local%.Unmade", BOX, "nullptr"),
    ("%local%.Zero", BOX, "{}"),
    ("%this%.Aslan", "int", "5"),
    ("%this%.AslKept_9t4yqgf9wkh7", "TArray<UObject>", "Num = 0"),
];

/// The members of a path, each with its own path.
fn members_of(parent: &str) -> Vec<(&'static str, Variable)> {
    let mut members = Vec::new();
    for &(path, ty, value) in VALUES {
        let Some(name) = path.strip_prefix(parent).filter(|rest| rest.rfind(['.', '[']) == Some(0)) else { continue };
        let has_members = value.starts_with('{') || ty.starts_with("TArray");
        let name = name.trim_start_matches('.').to_owned();
        members.push((path, Variable { name, value: value.to_owned(), ty: ty.to_owned(), has_members, memory: None }));
    }
    members
}

fn answer(question: &Question) -> Frame {
    let found: Vec<_> = match question {
        Question::Members { path } => members_of(path.strip_prefix("1:").unwrap()),
        Question::Value { path, .. } => {
            let path = path.strip_prefix("1:").unwrap();
            let path = if path.starts_with('%') { path.to_owned() } else { format!("%this%.{path}") };
            let siblings = members_of(&path[..path.rfind(['.', '[']).unwrap()]);
            siblings.into_iter().filter(|(own, _)| *own == path).collect()
        }
    };
    question.answer(&found.into_iter().map(|(_, variable)| variable).collect::<Vec<_>>())
}

/// What the client is told, with `Arm` as the second frame.
fn ask(request: Question) -> Vec<Variable> {
    let mut run = Run::new();
    run.stop("breakpoint", &[("Only", 18), ("Arm", 14)]);
    let mut actions = run.client(request.frame());
    loop {
        if let [Action::ToClient(_, frame)] = &actions[..] {
            return request.read_answer(frame).unwrap();
        }
        actions = answer_all(&mut run, actions);
    }
}

/// One round trip to the engine.
fn answer_all(run: &mut Run, questions: Vec<Action>) -> Vec<Action> {
    assert!(!questions.is_empty());
    let mut actions = Vec::new();
    for question in questions {
        let Action::ToEngine(_, frame) = question else { panic!("{question:?}") };
        actions.extend(run.engine(answer(&Question::read(&frame).unwrap())));
    }
    actions
}

fn listed(path: &str) -> Vec<String> {
    let variables = ask(Question::Members { path: path.to_owned() });
    variables.iter().map(|Variable { name, value, ty, .. }| format!("{ty} {name} = {value}")).collect()
}

#[test]
fn the_locals_and_members_are_those_of_the_source() {
    let locals = [
        "int Step = 1",
        "TArray<int> Items = Num = 2",
        "float Speed = 2.5",
        "bool Asleep = true",
        "int Zero = 0",
        "lambda Count = <lambda>",
        "map entry Pair = map entry {}",
        " Zero = <not readable, as an outer variable has this name>",
    ];
    assert_eq!(listed("1:%local%"), locals);
    assert_eq!(listed("1:%this%"), ["int Aslan = 5"]);
}

#[test]
fn a_shared_value_and_a_closure_can_be_expanded() {
    for path in ["1:%local%.Items", "1:Items"] {
        assert_eq!(listed(path), ["int [0] = 10", "int [1] = 11"]);
    }
    assert_eq!(listed("1:%local%.Count"), ["AGate this = { Gate }", "FString Name = \"Ann\""]);
}

#[test]
fn a_watch_uses_the_names_of_the_source() {
    let cases = [
        ("Step", "1"),
        ("Items[Step]", "11"),
        ("Speed", "2.5"),
        ("Count.Name", "\"Ann\""),
        ("Twice", "<lambda>"),
        ("Aslan", "5"),
        ("Missing", ""),
    ];
    for (path, value) in cases {
        assert_eq!(ask(Question::Value { path: path.to_owned(), frame: 1 })[0].value, value, "{path}");
    }
}

#[test]
fn a_later_request_waits_for_the_values() {
    let mut run = Run::new();
    let request = Question::Members { path: "1:%this%".to_owned() };
    run.client(request.frame());
    assert_eq!(run.client(Frame::empty(kind::CONTINUE)), []);
    let actions = run.engine(request.answer(&[]));
    assert_eq!(actions, [Action::ToClient(0, request.answer(&[])), Action::ToEngine(0, Frame::empty(kind::CONTINUE))]);
}

#[test]
fn all_shared_locals_take_one_further_round_trip() {
    let mut run = Run::new();
    let first = run.client(Question::Members { path: "1:%local%".to_owned() }.frame());
    let second = answer_all(&mut run, first);
    assert_eq!(second.len(), 2);
    assert!(matches!(answer_all(&mut run, second)[..], [Action::ToClient(..)]));
}
