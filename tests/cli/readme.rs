//! The first command that the README gives.

use crate::sandbox::Sandbox;

#[test]
fn the_first_command_prints_lines_that_a_person_can_read() {
    let readme = include_str!("../../README.md");
    let line = readme.lines().find_map(|line| line.strip_prefix("cargo run -- ")).unwrap();
    let (call, _comment) = line.split_once('#').unwrap();
    let source = include_str!("../../examples/Door.as");

    let run = Sandbox::with(&[("examples/Door.as", source)]).run(0, call);
    assert_eq!(run.stderr, "");
    assert_ne!(run.stdout, source);
    assert!(run.stdout.lines().all(|line| line.len() <= 160), "{}", run.stdout);
}
