//! How diagnostics are printed.

use serde_json::{Value, json};

use crate::sandbox::{BROKEN, Sandbox};

/// One line with this many lambdas, each using a local that it does not capture. Some characters are wide.
pub fn long_line(lambda_count: usize) -> String {
    format!("void F(int Count) {{ {}}}", "/*é🚪*/ E.AddLambda([]() { G(Count); }); ".repeat(lambda_count))
}

/// The column of each of those uses.
fn columns(lambda_count: usize) -> impl Iterator<Item = usize> {
    (0..lambda_count).map(|index| 49 + 40 * index)
}

#[test]
fn what_is_printed_for_a_diagnostic_does_not_grow_with_its_line() {
    const COUNT: usize = 500;
    let sandbox = Sandbox::with(&[("Long.as", &long_line(COUNT))]);
    for (format, most_for_each) in [("human", 1000), ("short", 100), ("json", 1500)] {
        let size = sandbox.run(1, &format!("check --format {format} Long.as")).stdout.len();
        assert!(size <= COUNT * most_for_each, "the {format} format took {size} bytes");
    }
}

#[test]
fn every_format_has_the_true_column_on_a_long_line() {
    const COUNT: usize = 100;
    let sandbox = Sandbox::with(&[("Long.as", &format!("\u{feff}{}\r\n", long_line(COUNT)))]);
    let places: Vec<_> = columns(COUNT).map(|column| format!("Long.as:1:{column}")).collect();

    let human = sandbox.run(1, "check Long.as").stdout;
    assert_eq!(human.lines().filter_map(|line| line.strip_prefix(" --> ")).collect::<Vec<_>>(), places);

    let short = sandbox.run(1, "check --format short Long.as").stdout;
    assert_eq!(short.lines().map(|line| line.split_once(": ").unwrap().0).collect::<Vec<_>>(), places);

    let objects: Vec<Value> = serde_json::from_str(&sandbox.run(1, "check --format json Long.as").stdout).unwrap();
    let found: Vec<_> = objects.iter().map(|object| json!([object["column"], object["end_column"]])).collect();
    assert_eq!(found, columns(COUNT).map(|column| json!([column, column + 5])).collect::<Vec<_>>());
}

#[test]
fn a_long_line_is_cut_to_what_is_near_the_marks() {
    let padding = format!("/*{}*/", "é".repeat(1000));
    let script = format!("void F(int Count) {{ {padding} E.AddLambda([]() {{ G(Count); }}); {padding} }}");
    insta::assert_snapshot!(Sandbox::with(&[("Long.as", &script)]).run(1, "check Long.as").stdout);
}

#[test]
fn a_long_line_between_the_marks_is_left_out() {
    let script = BROKEN.replace("{\n", &format!("{{ /*{}*/\n", "-".repeat(2000)));
    let printed = Sandbox::with(&[("Long.as", &script)]).run(1, "check Long.as").stdout;
    for line in [" --> Long.as:3:23\n", "\n2 | ...\n", "\n3 |     E.AddLambda([]() { G(Count); });\n"] {
        assert!(printed.contains(line), "{printed}");
    }
}

#[test]
fn the_json_of_a_diagnostic_and_of_none() {
    let sandbox = Sandbox::with(&[("Broken.as", BROKEN), ("Sound.as", "")]);
    assert_eq!(sandbox.run(0, "check --format json Sound.as").stdout, "[]\n");
    let objects: Value = serde_json::from_str(&sandbox.run(1, "check --format json Broken.as").stdout).unwrap();
    let edit =
        json!({ "text": "[Count", "line": 3, "column": 14, "end_line": 3, "end_column": 15, "start": 33, "end": 34 });
    assert_eq!(objects[0]["fix"], json!({ "title": "Capture `Count`", "safe": true, "edits": [edit] }));
    assert_eq!(
        objects[0]["related"][0],
        json!({ "message": "declared here", "line": 1, "column": 12, "end_line": 1, "end_column": 17, "start": 11, "end": 16 })
    );
}
