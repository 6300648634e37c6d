//! What the output promises, as properties of random scripts. The seed is fixed; the fuzzer does the exploring.

#[path = "support/promises.rs"]
mod promises;
#[path = "support/scripts.rs"]
mod scripts;

use std::collections::BTreeSet;

use asl::{Code, Project, Target};
use promises::{PATH, hold_for, holds_lambda, is_lambda, narrow, nodes, options, parse, text_of};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use scripts::{ACCENTED_STRING, Encoding, Script};
use tree_sitter::Node;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

fn any_target() -> impl Strategy<Value = Target> {
    select(&[Target::Unreal, Target::Plain])
}

fn rewritten(path: &str, source: &[u8], target: Target) -> Vec<u8> {
    let result = asl::rewrite(path, source, &options(target), &Project::default());
    result.output().unwrap_or_else(|| panic!("{:?} in:\n{}", result.diagnostics(), text_of(source))).to_vec()
}

/// What may happen to a line of the source, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Allowed {
    Nothing,
    /// A range-for's body may be given braces.
    Braces,
    /// Generated code may be added.
    Additions,
    Anything,
}

/// Works from the source's tree alone, so that it shares no mistake with the rewriter.
fn allowed_changes(text: &str) -> Vec<Allowed> {
    let tree = parse(text);
    let nodes = nodes(&tree);
    let rows = |node: &Node<'_>| node.start_position().row..=node.end_position().row;
    let mut allowed = vec![Allowed::Nothing; text.lines().count()];
    let mut allow = |row: usize, change| allowed[row] = allowed[row].max(change);

    let mut has_code = vec![false; text.lines().count()];
    let is_code = |node: &&Node<'_>| !matches!(node.kind(), "{" | "}" | "(" | ")" | ";" | "," | "comment");
    nodes
        .iter()
        .filter(|node| node.child_count() == 0)
        .filter(is_code)
        .flat_map(rows)
        .for_each(|row| has_code[row] = true);

    for node in &nodes {
        let lambdas = nodes.iter().filter(|inner| is_lambda(inner) && node.byte_range().contains(&inner.start_byte()));
        let lambda_rows: BTreeSet<_> = lambdas.flat_map(rows).collect();
        let Some(&first_row) = lambda_rows.first() else { continue };
        let (start, end) = rows(node).into_inner();
        match node.kind() {
            "lambda_expression" => (start..=end).for_each(|row| allow(row, Allowed::Anything)),
            // `AddLambda` is renamed, even where its lambda is on the next line.
            "call_expression" if text[node.child(0).unwrap().byte_range()].ends_with("Lambda") => {
                allow(start, Allowed::Anything);
            }
            "class_body" => allow(start, Allowed::Additions),
            "range_for_statement" => (start..=end).for_each(|row| allow(row, Allowed::Braces)),
            "function_definition" => {
                allow(end, Allowed::Additions);
                if (first_row..=end).all(|row| lambda_rows.contains(&row) || !has_code[row]) {
                    (first_row..=end).for_each(|row| allow(row, Allowed::Anything));
                }
            }
            _ => {}
        }
    }
    allowed
}

/// Each line's bytes and its line end.
fn lines(bytes: &[u8]) -> Vec<(&[u8], &[u8])> {
    let end_length = |line: &[u8]| usize::from(line.ends_with(b"\n")) + usize::from(line.ends_with(b"\r\n"));
    bytes.split_inclusive(|&byte| byte == b'\n').map(|line| line.split_at(line.len() - end_length(line))).collect()
}

/// Whether `new` is `old` with some bytes put in, all of which `may_add` accepts.
fn only_adds(old: &[u8], new: &[u8], may_add: impl Fn(&u8) -> bool) -> bool {
    let mut old = old.iter().peekable();
    new.iter().all(|byte| old.next_if_eq(&byte).is_some() || may_add(byte)) && old.next().is_none()
}

/// The classes and functions that the output declares and the source does not, in lower case.
fn generated_names(path: &str, script: &Script) -> BTreeSet<String> {
    let declared = |bytes: &[u8]| -> BTreeSet<String> {
        let text = text_of(bytes);
        let tree = parse(&text);
        // Methods of a closure have their class to keep them apart.
        let is_closure_method = |node: &Node<'_>| {
            let class = node.parent().and_then(|body| body.parent()).filter(|outer| outer.kind() == "class_definition");
            class.is_some_and(|class| class.start_position().row >= script.text.lines().count())
        };
        let declarations = nodes(&tree).into_iter().filter(|node| match node.kind() {
            "function_definition" => !is_closure_method(node),
            kind => matches!(kind, "class_definition" | "funcdef_declaration"),
        });
        declarations.map(|node| text[node.child_by_field_name("name").unwrap().byte_range()].to_lowercase()).collect()
    };
    let source = script.bytes();
    let names = &declared(&rewritten(path, &source, script.target)) - &declared(&source);
    assert!(!names.is_empty(), "nothing was generated for:\n{}", script.text);
    names
}

proptest! {
    #![proptest_config(config(128))]

    #[test]
    fn output_parses_holds_no_lambda_and_is_a_fixed_point(script in scripts::with_lambdas()) {
        let source = script.bytes();
        prop_assert!(!parse(&script.text).root_node().has_error());
        prop_assert!(hold_for(&source, script.target).is_some_and(|output| output != source), "{}", script.text);
    }

    #[test]
    fn lines_keep_their_number_bytes_and_end(script in scripts::with_lambdas()) {
        let source = script.bytes();
        let (before, after) = (narrow(&source), narrow(&rewritten(PATH, &source, script.target)));
        let (old_lines, new_lines) = (lines(&before), lines(&after));
        prop_assert!(new_lines.len() >= old_lines.len());

        for (row, allowed) in allowed_changes(&text_of(&source)).into_iter().enumerate() {
            let ((old, old_end), (new, new_end)) = (old_lines[row], new_lines[row]);
            let is_kept = match allowed {
                Allowed::Nothing => old == new,
                Allowed::Braces => only_adds(old, new, |byte| b"{} ".contains(byte)),
                Allowed::Additions => only_adds(old, new, |_| true),
                Allowed::Anything => true,
            };
            // A last line with no end gets one if generated code follows.
            let keeps_end = old_end == new_end || old_end.is_empty();
            prop_assert!(is_kept && keeps_end, "line {} ({allowed:?}):\n{}\n{}", row + 1, script.text, text_of(&after));
        }
    }

    #[test]
    fn the_encoding_changes_nothing_but_itself(script in scripts::with_lambdas()) {
        let output = rewritten(PATH, &script.bytes(), script.target);
        if script.encoding == Encoding::Latin1 {
            // Comments become as many spaces as they had bytes, so only the strings can be compared.
            let string = script.encoding.encode(ACCENTED_STRING);
            let count = output.windows(string.len()).filter(|window| *window == string).count();
            prop_assert_eq!(count, script.text.matches(ACCENTED_STRING).count());
        } else {
            let as_utf8 = String::from_utf8(rewritten(PATH, script.text.as_bytes(), script.target)).unwrap();
            prop_assert!(output == script.encoding.encode(&as_utf8), "{}\n{as_utf8}", text_of(&output));
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_path_separator_changes_nothing(script in scripts::with_lambdas()) {
        let output = |path| rewritten(path, &script.bytes(), script.target);
        prop_assert!(output("a\\b.as") == output("a/b.as"));
    }

    #[test]
    fn names_differ_between_files_even_ignoring_case(script in scripts::with_lambdas()) {
        let names = generated_names("a/b_c.as", &script);
        for other in ["a_b/c.as", "d/b_c.as"] {
            prop_assert_eq!(&names & &generated_names(other, &script), BTreeSet::new());
        }
    }

    #[test]
    fn names_survive_edits_above(script in scripts::with_lambdas(), blank_lines in 1..4_usize) {
        let spaced = script.text.replace("(int Count)", &format!("(int Count){}", "\n".repeat(blank_lines)));
        let with_function = |function: &str| Script { text: format!("{function}\n{spaced}"), ..script.clone() };
        let names = generated_names(PATH, &script);
        prop_assert_eq!(&generated_names(PATH, &with_function("void Unrelated() {}")), &names);
        let with_lambda = with_function("void Unrelated(int N) { Later([N]() { Use(N); }); }");
        prop_assert!(generated_names(PATH, &with_lambda).is_superset(&names));
    }
}

/// Pieces that may stand between two tokens, some of which hide or fake the start of a lambda's next part.
fn trivia() -> impl Strategy<Value = String> {
    let pieces = select(&[
        " ",
        "\t",
        "\n",
        "\r",
        "\r\n",
        "\x0b",
        "\x0c",
        "\u{feff}",
        "\0",
        "/**/",
        "/* ] ; */",
        "/*\n*/",
        "//\n",
        "// ; ]\n",
        "// a\r;\n",
        "// a\r\r\n",
        "// * \\\n",
        "#if A\n",
        "#if A\r",
        "#if A/**/",
        "#if A//;\n",
        "#else\n",
        "#endif\r\n",
        "#pragma ;\n",
        "#pragma\r",
        "# a\r",
    ]);
    vec(pieces, 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(config(512))]

    #[test]
    fn lookalikes_come_back_as_they_are(script in scripts::without_lambdas(), target in any_target()) {
        let source = script.bytes();
        prop_assert!(rewritten(PATH, &source, target) == source);
    }

    #[test]
    fn any_bytes_with_no_lambda_come_back_as_they_are(
        start in select(vec![&b""[..], b"\xFF\xFE", b"\xFE\xFF", b"void F() { A[0](1); "]),
        bytes in vec(prop_oneof![any::<u8>(), select(b"[](){};\"/*#\n a")], 0..48),
        target in any_target(),
    ) {
        let source = [start, &bytes].concat();
        let text = text_of(&source);
        let tree = parse(&text);
        let result = asl::rewrite(PATH, &source, &options(target), &Project::default());
        // A half-typed lambda, such as `([](`, counts as one.
        let is_half_typed = tree.root_node().has_error() && result.diagnostics().iter().any(|diagnostic| {
            diagnostic.code == Code::MalformedLambda && text[diagnostic.range.clone()].starts_with('[')
        });
        prop_assume!(!holds_lambda(&tree) && !is_half_typed);
        prop_assert!(result.output() == Some(&source), "{:?} for {}", result.diagnostics(), source.escape_ascii());
    }

    #[test]
    fn the_byte_scan_never_skips_a_lambda(
        gap in trivia(),
        rest in select(&["() {}", "{}", "once {}", "mutable {}", "-> void {}"]),
        target in any_target(),
    ) {
        // The callee's name does not end in `Lambda`, which would give the scan a second clue.
        let source = format!("void F() {{ Later([]{gap}{rest}); }}");
        prop_assume!(holds_lambda(&parse(&source)));
        let result = asl::rewrite(PATH, source.as_bytes(), &options(target), &Project::default());
        prop_assert!(result.output() != Some(source.as_bytes()), "{source:?}");
    }
}
