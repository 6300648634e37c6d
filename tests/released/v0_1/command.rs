//! Commands, flags, exit statuses, and the formats that programs read.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{SOUND, SOUND_PLAIN, native, uncaptured, unused};
use crate::sandbox::{Sandbox, finish};

fn scripts() -> Sandbox {
    Sandbox::with(&[
        ("Game/Doors/Gate.as", SOUND),
        ("Plain/adder.as", SOUND_PLAIN),
        ("Wrong/Uncaptured.as", &uncaptured()),
        ("Odd/Unused.as", &unused()),
        ("Typo/Typo.as", "void F()\n{\n\tint Count = 1\n}\n"),
    ])
}

/// Later releases may add fields.
#[track_caller]
fn assert_has(object: &Value, fields: Value) {
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(object.get(name), Some(value), "`{name}` of {object:#}");
    }
}

#[test]
fn help_and_version() {
    let sandbox = scripts();
    for flag in ["--version", "-V"] {
        assert_eq!(sandbox.run(0, flag).stdout, concat!("asl ", env!("CARGO_PKG_VERSION"), "\n"));
    }
    for command in ["", "rewrite", "check", "expand", "parse", "highlight", "locate", "lsp", "completions"] {
        for call in [format!("{command} --help"), format!("{command} -h"), format!("help {command}")] {
            assert!(sandbox.run(0, &call).stdout.contains(&format!("asl {command}")), "{call}");
        }
    }
}

#[test]
fn exit_statuses() {
    let sandbox = scripts();
    for command in ["rewrite", "check", "expand"] {
        sandbox.run(0, &format!("{command} Game/Doors/Gate.as"));
        sandbox.run(0, &format!("{command} Odd/Unused.as"));
        sandbox.run(0, &format!("{command} Typo/Typo.as"));
        sandbox.run(1, &format!("{command} Wrong/Uncaptured.as"));
    }
    for command in ["rewrite", "check", "expand", "parse", "highlight"] {
        sandbox.run(2, &format!("{command} Missing.as"));
        sandbox.run(2, &format!("{command} Game/Doors/Gate.as --no-such-flag"));
    }
    sandbox.run(1, "rewrite Wrong --out-dir Out");
    sandbox.run(1, "check Game Wrong");
    sandbox.run(2, "locate Missing.as:1");
    sandbox.run(2, "no-such-command");
}

#[test]
fn a_result_goes_to_standard_output_and_the_rest_to_standard_error() {
    let sandbox = scripts();
    for command in ["rewrite", "expand"] {
        let run = sandbox.run(0, &format!("{command} Odd/Unused.as"));
        assert!(run.stdout.starts_with("event void FOnHit") && !run.stdout.contains("[Weight]"), "{run:?}");
        assert!(run.stderr.contains("ASL101"), "{run:?}");
        assert_eq!(sandbox.run(1, &format!("{command} Wrong/Uncaptured.as")).stdout, "");
    }
    assert!(sandbox.run(1, "check Wrong").stdout.contains("ASL003"));
    assert_eq!(sandbox.run(0, "rewrite Typo/Typo.as").stdout, sandbox.read("Typo/Typo.as"));
}

#[test]
fn target() {
    let sandbox = scripts();
    for command in ["rewrite", "check", "expand"] {
        sandbox.run(0, &format!("{command} Plain/adder.as --target plain"));
        sandbox.run(1, &format!("{command} Plain/adder.as --target unreal"));
        sandbox.run(1, &format!("{command} Plain/adder.as"));
    }
}

#[test]
fn root_and_standard_input() {
    let sandbox = scripts();
    for command in ["rewrite", "expand"] {
        let from_file = sandbox.run(0, &format!("{command} Game/Doors/Gate.as --root Game")).stdout;
        let piped = sandbox.pipe(0, &format!("{command} - --stdin-path Game/Doors/Gate.as --root Game"), SOUND);
        assert_eq!(piped.stdout, from_file);
        // Generated names depend on the path under the root.
        assert_ne!(sandbox.run(0, &format!("{command} Game/Doors/Gate.as --root Game/Doors")).stdout, from_file);
    }
    let run = sandbox.pipe(1, "check - --stdin-path New.as --root . --format short", &uncaptured());
    assert!(run.stdout.starts_with("New.as:9:22: "), "{run:?}");
}

#[test]
fn out_dir_and_force() {
    let sandbox = scripts();
    let expected = sandbox.run(0, "rewrite Game/Doors/Gate.as --root Game").stdout;
    for (flag, folder) in [("--out-dir", "Long"), ("-o", "Short")] {
        let (call, output) = (format!("rewrite Game {flag} {folder}"), format!("{folder}/Doors/Gate.as"));
        sandbox.write(&output, "// mine");
        sandbox.run(1, &call);
        assert_eq!(sandbox.read(&output), "// mine");
        sandbox.run(0, &format!("{call} --force"));
        assert_eq!(sandbox.read(&output), expected);
    }
}

#[test]
fn watch() {
    struct Running(Child);
    impl Drop for Running {
        fn drop(&mut self) {
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
    for flag in ["--watch", "-w"] {
        let sandbox = scripts();
        let mut command = sandbox.command(&format!("rewrite Game --out-dir Out {flag}"));
        let _running = Running(command.stderr(Stdio::null()).spawn().unwrap());
        for text in ["// first", "// and second"] {
            sandbox.write("Game/Saved.as", text);
            let start = Instant::now();
            while sandbox.read("Out/Saved.as") != text {
                assert!(start.elapsed() < Duration::from_secs(60), "{flag} did not mirror `{text}`");
                std::thread::sleep(Duration::from_millis(20));
            }
        }
    }
}

#[test]
fn quiet() {
    let sandbox = scripts();
    for call in ["rewrite Game --out-dir Out", "check Game", "parse Game Odd"] {
        assert_ne!(sandbox.run(0, call).stderr, "");
        for flag in ["--quiet", "-q"] {
            assert_eq!(sandbox.run(0, &format!("{call} {flag}")).stderr, "");
        }
    }
}

#[test]
fn source_map() {
    let sandbox = scripts();
    sandbox.run(0, "rewrite Game --out-dir Out --source-map");
    sandbox.run(0, "rewrite Game/Doors/Gate.as --source-map=Gate.map");
    for (file, source) in [("Out/Doors/Gate.as.map", "../../Game/Doors/Gate.as"), ("Gate.map", "Game/Doors/Gate.as")] {
        let map: Value = serde_json::from_str(&sandbox.read(file)).unwrap();
        assert_has(&map, json!({ "version": 3, "sources": [source] }));
        assert!(map["mappings"].is_string());
    }
    let inline = sandbox.run(0, "rewrite --source-map Game/Doors/Gate.as").stdout;
    assert!(inline.lines().last().unwrap().starts_with("//# sourceMappingURL=data:application/json;"), "{inline}");
}

#[test]
fn the_marker_names_the_source_line_that_follows() {
    let output = scripts().run(0, "rewrite Game/Doors/Gate.as").stdout;
    let (_, after) = output.split_once("/*@asl 9*/").expect(&output);
    assert!(after.trim_start().starts_with("Total += Damage"), "{output}");
}

#[test]
fn color() {
    let sandbox = scripts();
    for (call, has_colours) in [
        ("check Wrong --color always", true),
        ("--color always check Wrong", true),
        ("check Wrong --color never", false),
        ("check Wrong --color auto", false),
    ] {
        assert_eq!(sandbox.run(1, call).stdout.contains('\x1b'), has_colours, "{call}");
    }
}

#[test]
fn the_human_and_short_formats() {
    let sandbox = scripts();
    assert_eq!(sandbox.run(1, "check Wrong --format human").stdout, sandbox.run(1, "check Wrong").stdout);
    assert!(sandbox.run(1, "rewrite Wrong/Uncaptured.as --format human").stderr.contains("ASL003"));
    for (status, file, rest) in
        [(1, "Wrong/Uncaptured.as", ":9:22: error[ASL003]: "), (0, "Odd/Unused.as", ":8:20: warning[ASL101]: ")]
    {
        let file = native(file);
        let line = sandbox.run(status, &format!("check {file} --format short")).stdout;
        assert!(line.starts_with(&format!("{file}{rest}")) && line.lines().count() == 1, "{line}");
        assert_eq!(sandbox.run(status, &format!("rewrite {file} --format short")).stderr, line);
    }
}

#[test]
fn the_json_format() {
    // The mark and the accent tell bytes from characters.
    let source = format!("\u{feff}{}", uncaptured().replace("Total +=", "/*é*/Total +="));
    let sandbox = Sandbox::with(&[("Gate.as", &source)]);
    let printed = sandbox.run(1, "check Gate.as --format json").stdout;
    assert_eq!(sandbox.run(1, "rewrite Gate.as --format json").stderr, printed);
    let all: Vec<Value> = serde_json::from_str(&printed).unwrap();
    let [found] = &all[..] else { panic!("{printed}") };

    assert_has(found, json!({ "path": "Gate.as", "code": "ASL003", "severity": "error" }));
    assert_has(found, json!({ "line": 9, "column": 27, "end_line": 9, "end_column": 33, "start": 173, "end": 179 }));
    let declared = &found["related"][0];
    assert_has(declared, json!({ "line": 6, "column": 17, "end_line": 6, "end_column": 23, "start": 100, "end": 106 }));
    assert_has(&found["fix"], json!({ "safe": true }));
    for text in [&found["message"], &found["help"], &declared["message"], &found["fix"]["title"]] {
        assert!(text.as_str().is_some_and(|text| !text.is_empty()), "{printed}");
    }

    // How a fix is cut into edits is free. What they add up to is not.
    let mut mended = source.clone();
    for edit in found["fix"]["edits"].as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|name| edit[name].as_u64().unwrap() as usize);
        let column = |offset: usize| offset - source[..offset].rfind('\n').unwrap();
        assert_has(edit, json!({ "line": 8, "column": column(start), "end_line": 8, "end_column": column(end) }));
        mended.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    assert_eq!(mended, source.replace("[]", "[Weight]"));
}

#[test]
fn json_for_a_warning_for_no_fix_and_for_nothing() {
    let sandbox = scripts();
    let check = |status, path: &str| -> Value {
        serde_json::from_str(&sandbox.run(status, &format!("check {path} --format json")).stdout).unwrap()
    };
    assert_has(&check(0, "Odd")[0], json!({ "code": "ASL101", "severity": "warning", "related": [] }));
    assert_has(&check(1, "Plain")[0], json!({ "code": "ASL019", "fix": null }));
    assert_eq!(check(0, "Game"), json!([]));
}

#[test]
fn parse() {
    let sandbox = scripts();
    assert_eq!(sandbox.run(0, "parse Game Plain/adder.as Wrong").stdout, "");
    assert!(sandbox.run(1, "parse Typo").stdout.starts_with(&native("Typo/Typo.as:3:15: error[ASL001]: ")));
    let tree = sandbox.pipe(0, "parse - --tree", SOUND).stdout;
    assert!(tree.starts_with('(') && tree.contains("[7, 18] - [7, 26]"), "{tree}");
}

#[test]
fn highlight() {
    let sandbox = scripts();
    assert!(sandbox.run(0, "highlight Game/Doors/Gate.as").stdout.contains('\x1b'));
    assert_eq!(sandbox.pipe(0, "highlight - --color never", SOUND).stdout, SOUND);
    assert_eq!(finish(sandbox.command("highlight -").env("NO_COLOR", "1"), SOUND).stdout, SOUND);
    let page = sandbox.run(0, "highlight Game/Doors/Gate.as --html").stdout;
    assert!(page.contains("<title>") && page.contains(">Weight</span>"), "{page}");
}

#[test]
fn locate() {
    let sandbox = scripts();
    let output = sandbox.run(0, "rewrite Game/Doors/Gate.as --root Game").stdout;
    let (row, line) = output.lines().enumerate().find(|(_, line)| line.contains("Total +=")).unwrap();
    let compiled = format!("{}:{}", row + 1, line.find("Total +=").unwrap() + 1);

    let call = format!("locate Game/Doors/Gate.as:{compiled} Game/Doors/Gate.as:5 --root Game --target unreal");
    assert_eq!(sandbox.run(0, &call).stdout, native("Game/Doors/Gate.as:9:4\nGame/Doors/Gate.as:5:2\n"));

    let file = sandbox.path(&native("Game/Doors/Gate.as"));
    let log = |at: &str| format!("Other\nAngelscript: {}:\nAngelscript: Error:  ({at}): Wrong\n", file.display());
    assert_eq!(sandbox.pipe(0, "locate --root Game", &log(&compiled)).stdout, log("9:4"));
}

#[test]
fn completions() {
    let sandbox = scripts();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(sandbox.run(0, &format!("completions {shell}")).stdout.contains("out-dir"), "{shell}");
    }
}
