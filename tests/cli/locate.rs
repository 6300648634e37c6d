//! Source maps, and `asl locate`.

use crate::mirror::MIRROR;
use crate::sandbox::Sandbox;

const GATE: &str = "class AGate : AActor\n{\n\tvoid Watch(int Weight)\n\t{\n\t\tOnPushed.AddLambda([Weight]() {\n\t\t\tFirst(\"é\", Weight);\n\
                    \t\t\tLog(f\"pushed by {Weight} and {Weight + 1}\");\n\t\t\tThird();\n\t\t});\n\t\tAfter();\n\t}\n}\n";
const FREE: &str = "void Listen(int Step)\n{\n\tE.AddLambda([Step]() {\n\t\tInner(Step);\n\t});\n\tDone();\n}\n";

/// Where the compiler would say that a word is: its line, and its column in bytes.
fn place(text: &str, word: &str) -> (usize, usize) {
    text.lines().enumerate().find_map(|(row, line)| Some((row + 1, line.find(word)? + 1))).unwrap()
}

fn native(path: &str) -> String {
    path.replace('/', std::path::MAIN_SEPARATOR_STR)
}

#[test]
fn maps_are_standard_and_come_and_go_with_their_lambdas() {
    let sandbox = Sandbox::with(&[("Script/Doors/Gate.as", GATE), ("Script/Plain.as", "// plain")]);
    sandbox.run(0, &format!("{MIRROR} --source-map"));
    assert_eq!(sandbox.names("Out"), ["Doors/Gate.as", "Doors/Gate.as.map", "Plain.as"]);
    let json = sandbox.read("Out/Doors/Gate.as.map");
    assert!(json.contains("\"version\":3"));
    let map = sourcemap::SourceMap::from_slice(json.as_bytes()).unwrap();
    let (line, column) = place(&sandbox.read("Out/Doors/Gate.as"), "Third");
    // The map counts `é` as one, and from 0.
    let token = map.lookup_token(line as u32 - 1, column as u32 - 2).unwrap();
    assert_eq!(
        (token.get_source(), token.get_src_line(), token.get_src_col()),
        (Some("../../Script/Doors/Gate.as"), 7, 3)
    );

    sandbox.write("Script/Doors/Gate.as", "// no lambda now");
    sandbox.run(0, &format!("{MIRROR} --source-map"));
    assert_eq!(sandbox.names("Out"), ["Doors/Gate.as", "Plain.as"]);
}

#[test]
fn positions_are_found_by_a_map_a_manifest_or_the_source() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", GATE)]);
    sandbox.run(0, MIRROR);
    sandbox.write("Beside.as", sandbox.run(0, "rewrite Script/Gate.as --source-map=Beside.as.map").bytes);
    sandbox.write("Inline.as", sandbox.run(0, "rewrite Script/Gate.as --source-map").bytes);
    let output = sandbox.read("Out/Gate.as");
    for file in ["Out/Gate.as", "Script/Gate.as", "Beside.as", "Inline.as"] {
        let locate = |word: &str| {
            sandbox.run(0, &format!("locate {file}:{}:{}", place(&output, word).0, place(&output, word).1)).stdout
        };
        assert_eq!(locate("First"), native("Script/Gate.as:6:4\n"));
        assert_eq!(locate("Weight);"), native("Script/Gate.as:6:15\n"));
        assert_eq!(locate("After"), native("Script/Gate.as:10:3\n"));
        assert_eq!(sandbox.run(0, &format!("locate {file}:10")).stdout, native("Script/Gate.as:10:3\n"));
        assert_eq!(sandbox.run(0, &format!("locate {file}:11")).stdout, native("Script/Gate.as:11:2 (approximate)\n"));
    }
    assert!(sandbox.run(2, "locate Out/Gate.as:999").stderr.contains("has no line 999"));
    assert!(sandbox.run(2, "locate Out/Gate.as").stderr.contains("is not FILE:LINE"));
}

#[test]
fn a_log_is_rewritten() {
    let sandbox = Sandbox::with(&[("Script/Doors/Gate.as", GATE), ("Script/Free.as", FREE)]);
    sandbox.run(0, MIRROR);
    let (gate, free) = (sandbox.read("Out/Doors/Gate.as"), sandbox.read("Out/Free.as"));
    let ((row, first), (_, third), (free_row, inner)) =
        (place(&gate, "First"), place(&gate, "Third"), place(&free, "Inner"));
    let expanded = r#"(FString().Append("pushed by ").Append(Weight).Append(" and ").Append(Weight + 1))"#;
    let third = third + expanded.len() - r#"f"pushed by {Weight} and {Weight + 1}""#.len();
    let lifted = |text: &str| text[text.find("void Asl_").unwrap() + 5..].split('(').next().unwrap().to_owned();
    let log = |header: &str, positions: [(usize, usize); 4], note: &str| {
        let [first, third, inner, after] = positions;
        format!(
            "LogInit: (11:5): unrelated\r\n[0]Angelscript: {header}:\r\n[0]Angelscript: Error:  ({}:{}): No matching symbol 'First'\r\n\
             [0]Angelscript: Error:  ({}:{}): No matching symbol 'Third'{note}\r\nAngelscript: Error: Null pointer access\nAngelscript: Error: Doors.Gate\n\
             Angelscript: Error:   void AGate::{}(int&) | Line {} | Col {}\nAngelscript: Error:     (Actor: Gate_0 in Map)\n\
             Angelscript: Error:   void {}(int&) | Line {} | Col {}\nAngelscript: Error:   void AGate::Watch(int) | Line {} | Col {}",
            first.0,
            first.1,
            third.0,
            third.1,
            lifted(&gate),
            first.0,
            first.1,
            lifted(&free),
            inner.0,
            inner.1,
            after.0,
            after.1
        )
    };
    let expected = log(
        sandbox.path(&native("Script/Doors/Gate.as")).to_str().unwrap(),
        [(6, 4), (8, 4), (4, 3), (10, 3)],
        " (approximate)",
    );
    for header in [sandbox.path("Out/Doors/Gate.as").to_str().unwrap(), "D:\\Build Agent\\Game\\Script\\Doors\\Gate.as"]
    {
        let engine_log = log(header, [(row, first), (row, third), (free_row, inner), (10, 3)], "");
        assert_eq!(sandbox.pipe(0, "locate", &engine_log).stdout, expected);
        assert_eq!(sandbox.pipe(0, "locate --root Out", &engine_log).stdout, expected);
    }
}

#[test]
fn messages_of_a_plain_host_are_rewritten() {
    let source = "void f(int step)\n{\n\tg([step]() {\n\t\tinner(step);\n\t});\n\tdone();\n}\n";
    let sandbox = Sandbox::with(&[("Script/A.as", source)]);
    sandbox.run(0, &format!("{MIRROR} --target plain"));
    let (row, column) = place(&sandbox.read("Out/A.as"), "inner");
    let log = format!("Out/A.as ({row}, {column}) : ERR  : No 'inner'\nGone.as (1, 2) : ERR  : x\n");
    let shown = sandbox.pipe(0, "locate", &log).stdout;
    assert!(shown.ends_with(&native("Script/A.as (4, 3) : ERR  : No 'inner'\nGone.as (1, 2) : ERR  : x\n")), "{shown}");
}

#[test]
fn a_wrapped_column_gives_the_right_line_or_every_candidate() {
    let lambdas: String = (0..60).map(|n| format!("\tE.AddLambda([Step]() {{\n\t\tCall{n}(Step);\n\t}});\n")).collect();
    let source = format!("void Listen(int Step)\n{{\n{lambdas}\tDone();\n}}\n");
    let sandbox = Sandbox::with(&[("Script/Free.as", &source)]);
    sandbox.run(0, MIRROR);
    let output = sandbox.read("Out/Free.as");
    let ((row, column), (line, _)) = (place(&output, "Call59"), place(&source, "Call59"));
    assert!(column > 4096);
    let wrapped = column % 4096;

    let before = &output[..output.find("Call59").unwrap()];
    let lifted = before[before.rfind("void Asl_").unwrap()..].split('(').next().unwrap();
    let frame = |row, column| format!("Error: Free\nError:   {lifted}(int&) | Line {row} | Col {column}\n");
    assert_eq!(sandbox.pipe(0, "locate", &frame(row, wrapped)).stdout, frame(line, 3));

    let shown = sandbox.run(0, &format!("locate Out/Free.as:{row}:{wrapped}")).stdout;
    assert!(shown.ends_with(&format!(" (or line {line})\n")), "{shown}");
    let exact = sandbox.run(0, &format!("locate Out/Free.as:{row}:{column}")).stdout;
    assert_eq!(exact, native(&format!("Script/Free.as:{line}:3\n")));
}

#[test]
fn the_paged_layout_is_followed_and_changing_it_rebuilds_the_mirror() {
    let sandbox = Sandbox::with(&[("Script/Gate.as", GATE)]);
    for (flags, line) in [("--layout paged", 1006), ("", 11), ("--layout paged --source-map", 1006)] {
        sandbox.run(0, &format!("{MIRROR} {flags}"));
        let (row, column) = place(&sandbox.read("Out/Gate.as"), "First");
        assert_eq!(row, line);
        let shown = sandbox.run(0, &format!("locate Out/Gate.as:{row}:{column}")).stdout;
        assert!(shown.starts_with(&native("Script/Gate.as:6:")), "{shown}");
    }
    assert_eq!(sandbox.run(0, "locate Out/Gate.as:1006").stdout, native("Script/Gate.as:6:4\n"));

    sandbox.write("asl.toml", "layout = 'paged'");
    assert_eq!(place(&sandbox.run(0, "rewrite Script/Gate.as").stdout, "First").0, 1006);
    assert_eq!(place(&sandbox.run(0, "rewrite Script/Gate.as --layout joined").stdout, "First").0, 11);
    assert_eq!(sandbox.run(0, "locate Script/Gate.as:1006").stdout, native("Script/Gate.as:6:4\n"));
}
