//! The whole text of every diagnostic, as a user sees it. Each code has one snapshot.
//!
//! The scripts are in `messages/CODE.as`, each under a line `//// Title`. A title that starts with `[plain]` is checked
//! for that target, and one that starts with `[create]` under a `[closure]` table with no `release`. One that
//! starts with `[declarations]` has an `as.predefined` with a syntax error.

use std::fmt::Write;
use std::path::Path;

use asl::Code;
use serde_json::Value;

use crate::sandbox::Sandbox;

struct Case {
    title: String,
    script: Vec<u8>,
}

impl Case {
    fn new(title: &str, script: impl Into<Vec<u8>>) -> Self {
        Self { title: title.to_owned(), script: script.into() }
    }

    fn mirrored_over_a_file(&self, code: Code) -> String {
        let sandbox = Sandbox::with(&[("Source/Test.as", "// A script"), ("Script/Test.as", "// A script")]);
        sandbox.run(0, "rewrite Source --out-dir Script");
        std::fs::remove_file(sandbox.path("Source/Test.as")).unwrap();
        sandbox.write("Script/Test.as", &self.script);
        sandbox
            .run(i32::from(code == Code::OutputInTheWay), "rewrite Source --out-dir Script")
            .stderr
            .replace('\\', "/")
    }

    /// What the command prints, and then each fix's title and safety, which only JSON shows.
    fn transcript(&self, code: Code) -> String {
        let settings = match self.title.split(' ').next() {
            Some("[plain]") => "target = 'plain'",
            Some("[create]") => "closure.create = '{owner}.AddPart({class})'",
            _ => "",
        };
        let sandbox = Sandbox::with(&[("asl.toml", settings)]);
        if self.title.starts_with("[declarations]") {
            sandbox.write("as.predefined", "class UStudioLoader { void Fetch(FDone Done,, int Priority); }");
        }
        sandbox.write("Test.as", &self.script);
        if code == Code::SyntaxError {
            return sandbox.run(1, "parse Test.as").stdout + "\n";
        }

        if matches!(code, Code::OutputInTheWay | Code::OutputKept) {
            return self.mirrored_over_a_file(code);
        }

        if code == Code::StrangerInOutput {
            let sandbox = Sandbox::with(&[("Source/Gate.as", "// A script")]);
            sandbox.write("Script/Test.as", &self.script);
            return sandbox.run(0, "rewrite Source --out-dir Script").stderr.replace('\\', "/");
        }

        let status = i32::from(code.severity() == asl::Severity::Error);
        let mut text = sandbox.run(status, "check Test.as").stdout;
        let found: Vec<Value> =
            serde_json::from_str(&sandbox.run(status, "check Test.as --format json").stdout).unwrap();
        for fix in found.iter().map(|diagnostic| &diagnostic["fix"]).filter(|fix| !fix.is_null()) {
            let safety = if fix["safe"] == true { "safe" } else { "not safe" };
            writeln!(text, "fix, {safety}: {}\n", fix["title"].as_str().unwrap()).unwrap();
        }
        #[cfg(feature = "vm-tests")]
        self.assert_fix_compiles();
        text
    }

    #[cfg(feature = "vm-tests")]
    fn assert_fix_compiles(&self) {
        let mut options = asl::Options::default();
        if self.title.starts_with("[plain]") {
            options.target = asl::Target::Plain;
        }
        let diagnostics = asl::check("Test.as", &self.script, &options, &asl::Project::default());
        if let Some(fix) = diagnostics.iter().find_map(|diagnostic| diagnostic.fix.as_ref()) {
            let fixed = String::from_utf8(asl::apply_edits(&self.script, &fix.edits).unwrap()).unwrap();
            crate::fixed::assert_compiles(&fixed, &options);
        }
    }
}

fn cases_of(code: Code) -> Vec<Case> {
    match code {
        Code::LimitExceeded => beyond_the_limits(),
        Code::OutputInTheWay => vec![Case::new("An edited output whose source is gone", "// Edited")],
        Code::OutputKept => vec![Case::new("A file that was there before its source", "// A script")],
        Code::StrangerInOutput => vec![Case::new("A script that was created in the output folder", "// New")],
        Code::InvalidEncoding => vec![damaged_utf16()],
        _ => {
            let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/messages/{code}.as"));
            let text = std::fs::read_to_string(file).unwrap_or_else(|error| panic!("{code} needs scripts: {error}"));
            let case = |section: &str| {
                let (title, script) = section.split_once('\n').unwrap();
                Case::new(title, format!("{}\n", script.trim_end()))
            };
            text.split("//// ").skip(1).map(case).collect()
        }
    }
}

fn beyond_the_limits() -> Vec<Case> {
    const LAMBDA: &str = "Later([]() {});\n";
    let function = |statements: String| format!("void Wait()\n{{\n{statements}}}\n");
    let nested =
        |opening: &str, closing: &str, count| function(opening.repeat(count) + LAMBDA + &closing.repeat(count));
    vec![
        Case::new("The file's size", function(LAMBDA.to_owned()) + &format!("{:1023}\n", "").repeat(8 << 10)),
        Case::new("The depth of the tree", nested("{\n", "}\n", 10_000)),
        Case::new("Lambdas in lambdas", nested("Later([]() {\n", "});\n", 64)),
        Case::new("Namespaces", "namespace Deep {\n".repeat(65) + &function(LAMBDA.to_owned()) + &"}\n".repeat(65)),
        Case::new(
            "A type that takes too many steps",
            function(format!(
                "int V0 = 0;\n{}Later(this, [V120] {{ Show(V120); }});\n",
                (1..=120).map(|step| format!("auto V{step} = V{};\n", step - 1)).collect::<String>()
            )),
        ),
        Case::new("Conditions", nested("#if EDITOR\n", "#endif\n", 257)),
    ]
}

fn damaged_utf16() -> Case {
    let units = "\u{feff}void Wait() { Later([]() {}); } // ".encode_utf16().chain([0xD800]);
    Case::new("Half of a surrogate pair", units.flat_map(u16::to_le_bytes).collect::<Vec<_>>())
}

#[test]
fn every_code_has_its_whole_text() {
    for &code in Code::ALL {
        let cases = cases_of(code);
        assert!(!cases.is_empty(), "{code} needs scripts");
        let mut snapshot = String::new();
        for case in cases {
            let transcript = case.transcript(code);
            assert!(transcript.contains(&format!("[{code}]")), "`{}` does not give {code}:\n{transcript}", case.title);
            write!(snapshot, "//// {}\n\n{transcript}", case.title).unwrap();
        }
        insta::with_settings!({ snapshot_path => "messages", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(code.as_str(), snapshot);
        });
    }
}
