//! Some cases of tests/vm, with a breakpoint on every statement and a step into every call.

use std::collections::BTreeSet;
use std::fs;
use std::ops::RangeInclusive;

use tree_sitter::{Node, Parser};

use crate::client::{Client, Frame, Go};
use crate::engine::Engine;
use crate::game::{Game, Host};
use crate::native::repository;

/// These are called before and after the tests of a case.
const BOOKENDS: &str = "\nvoid First()\n{\n    Log(\"first\");\n}\n\nvoid Last()\n{\n    Log(\"last\");\n}\n";

/// These loop hundreds of times, which would take minutes of steps.
const LONG_TESTS: [&str; 3] =
    ["Test_SortsEveryLengthInFewSteps", "Test_EveryHolderKeepsItsClosure", "Test_AFreeFunction"];

/// What the source says of its own lines.
#[derive(Default)]
struct Outline {
    /// The first line of each statement that does something.
    statements: BTreeSet<i32>,
    /// Every line that has a token.
    code: BTreeSet<i32>,
    lambdas: Vec<RangeInclusive<i32>>,
    tests: Vec<String>,
}

impl Outline {
    fn of(source: &str) -> Self {
        let mut parser = Parser::new();
        parser.set_language(&asl::grammar::LANGUAGE.into()).unwrap();
        let tree = parser.parse(source, None).unwrap();
        let mut outline = Self::default();
        let mut pending = vec![tree.root_node()];
        while let Some(node) = pending.pop() {
            let lines = node.start_position().row as i32 + 1..=node.end_position().row as i32 + 1;
            if node.child_count() == 0 && node.kind() != "comment" {
                outline.code.extend(lines.clone());
            }
            if does_something(node) {
                outline.statements.insert(*lines.start());
            }
            if node.kind() == "lambda_expression" {
                outline.lambdas.push(lines);
            }
            pending.extend(node.children(&mut node.walk()));
        }
        let names = source.lines().filter_map(|line| line.strip_prefix("void ")?.split_once('(')).map(|(name, _)| name);
        outline.tests =
            names.filter(|name| name.starts_with("Test_") && !LONG_TESTS.contains(name)).map(str::to_owned).collect();
        outline
    }

    fn is_inside_lambda(&self, line: i32) -> bool {
        self.lambdas.iter().any(|lambda| *lambda.start() < line && line < *lambda.end())
    }

    fn is_users(&self, frame: &Frame, source: &str) -> bool {
        let fits_name = if frame.name.contains("<lambda") {
            self.lambdas.iter().any(|lambda| lambda.contains(&frame.line))
        } else {
            !self.is_inside_lambda(frame.line)
        };
        frame.file == source && self.code.contains(&frame.line) && !frame.name.contains("Asl") && fits_name
    }
}

/// A declaration with no value has no code. Neither has that of a lambda which is only called.
fn does_something(node: Node<'_>) -> bool {
    if node.kind() != "variable_declaration" {
        return node.kind().ends_with("_statement") && !["default_statement", "empty_statement"].contains(&node.kind());
    }
    let is_local = node.parent().is_some_and(|parent| parent.kind() == "block");
    let mut cursor = node.walk();
    let mut values = node.named_children(&mut cursor).filter_map(|part| part.child_by_field_name("value"));
    is_local && values.any(|value| value.kind() != "lambda_expression")
}

/// Runs every test, goes on from each stop in one way, and returns the lines of the stops.
fn lines_visited(game: &Game, outline: &Outline, engine: &mut Engine, client: &mut Client, how: Go) -> BTreeSet<i32> {
    let functions: Vec<_> = [&["First".to_owned()], &outline.tests[..], &["Last".to_owned()]].concat();
    for function in &functions {
        engine.run(function);
    }
    let source = game.source();
    let mut visited = BTreeSet::new();
    loop {
        let reason = client.wait_for_stop();
        let stack = client.stack();
        // An exception may be thrown by native code, which is then the innermost frame.
        for (depth, frame) in stack.iter().enumerate().filter(|(_, frame)| !frame.file.starts_with("::")) {
            // The engine hides no implicit constructor, and a generated one may call a constructor of the user's.
            let is_generated_caller = depth > 0 && frame.name == "<generated>" && frame.file == source;
            assert!(outline.is_users(frame, &source) || is_generated_caller, "{reason}: {stack:#?}");
        }
        if reason != "exception" {
            assert!(stack.first().is_some_and(|frame| frame.file == source), "{reason} after {visited:?}: {stack:#?}");
            visited.insert(stack[0].line);
            if stack[0].name == "Last" {
                break;
            }
        }
        client.go(how);
    }
    client.go(Go::Continue);
    functions.iter().for_each(|_| engine.finish());
    visited
}

fn check(case: &str, framing: &'static str) {
    let source = fs::read_to_string(repository("tests/vm/cases").join(case)).unwrap() + BOOKENDS;
    let outline = Outline::of(&source);
    let game = Game::new(&source);
    let mut engine = Engine::load(&game.mirror(), framing);
    engine.listen();
    let proxy = game.proxy(Host::Alone, engine.port);
    let mut client = Client::connect(proxy.port);
    client.start_debugging();
    client.wait_for_engine();

    let wanted: Vec<_> = outline.statements.iter().copied().collect();
    client.set_breakpoints(&game.source(), &wanted);
    let moved: Vec<_> = wanted.iter().zip(client.settle()).filter(|(wanted, bound)| *wanted != bound).collect();
    assert!(moved.is_empty(), "these breakpoints moved: {moved:?}");
    let hit = lines_visited(&game, &outline, &mut engine, &mut client, Go::Continue);
    assert!(hit.is_subset(&outline.statements), "{:?}", hit.difference(&outline.statements));
    assert!(hit.len() * 4 >= wanted.len() * 3, "only {} of {} breakpoints were hit", hit.len(), wanted.len());
    assert!(hit.iter().any(|&line| outline.is_inside_lambda(line)));

    client.set_breakpoints(&game.source(), &[game.line("Log(\"first\")")]);
    client.settle();
    let stepped = lines_visited(&game, &outline, &mut engine, &mut client, Go::Into);
    assert!(hit.is_subset(&stepped), "no step stopped on {:?}", hit.difference(&stepped));
    println!("{case}: {} breakpoints, {} hit, {} lines stepped on", wanted.len(), hit.len(), stepped.len());
}

#[test]
fn shared_variables() {
    check("sharing.as", "hazelight");
}

#[test]
fn algorithms() {
    check("algorithms.as", "port");
}

#[test]
fn bound_lambdas() {
    check("bind.as", "hazelight");
}

#[test]
fn captures() {
    check("captures.as", "port");
}

#[test]
fn latest_lambdas() {
    check("latest.as", "hazelight");
}

#[test]
fn owning_delegates() {
    check("owning.as", "port");
}

/// The engine moves a breakpoint off each line that has no code, and rejects a second one on a line.
#[test]
fn breakpoints_on_lines_without_code_disturb_no_others() {
    let source = include_str!("Crowded.as").to_owned() + BOOKENDS;
    let outline = Outline::of(&source);
    let game = Game::new(&source);
    let mut engine = Engine::load(&game.mirror(), "hazelight");
    engine.listen();
    let proxy = game.proxy(Host::Alone, engine.port);
    let mut client = Client::connect(proxy.port);
    client.start_debugging();
    client.wait_for_engine();

    let all: Vec<_> = (1..=game.line("Log(\"last\")")).collect();
    client.set_breakpoints(&game.source(), &all);
    let bound = client.settle();
    let hit = lines_visited(&game, &outline, &mut engine, &mut client, Go::Continue);
    for text in ["Total += 2", "Total += Pair.Value", "return Y > 2", "Log(\"counted\")"] {
        let line = game.line(text);
        assert_eq!(bound[line as usize - 1], line, "{text}");
        assert!(hit.contains(&line), "{text}");
    }
}
