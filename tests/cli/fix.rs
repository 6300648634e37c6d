//! Living with warnings: `--fix`, `--diff`, `--deny-warnings`, `allow` and `asl explain`.

use std::fs;

use crate::sandbox::Sandbox;

/// Its two fixes touch the same text. The last lambda's fix is not safe.
const BROKEN: &str =
    "void F(int A, int B)\r\n{\r\n\tE.AddLambda([]() { Use(A, B); });\r\n\tint C = 0;\r\n\t[C] { C += 1; }();\r\n}";

fn mended() -> String {
    BROKEN.replace("[]()", "[A, B]()")
}

#[test]
fn fix_settles_in_one_run_and_keeps_the_encoding() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let legacy = |text: &str| [b"// caf\xE9\n", text.as_bytes()].concat();
    let sandbox = Sandbox::with(&[("Script/Plain.as", BROKEN)]);
    sandbox.write("Script/Wide.as", utf16(BROKEN));
    sandbox.write("Script/Old.as", legacy(BROKEN));

    let run = sandbox.run(0, "check Script --fix");
    assert!(run.stderr.ends_with("3 warnings. Fixed 6.\n"), "{}", run.stderr);
    let expected = [("Old.as", legacy(&mended())), ("Plain.as", mended().into_bytes()), ("Wide.as", utf16(&mended()))];
    assert_eq!(sandbox.tree("Script"), expected.map(|(name, bytes)| (name.to_owned(), bytes)).into());
    assert!(sandbox.run(0, "check Script --fix").stderr.ends_with("Fixed 0.\n"));
}

#[test]
fn a_read_only_file_is_left_alone() {
    let sandbox = Sandbox::with(&[("A.as", BROKEN)]);
    let mut permissions = fs::metadata(sandbox.path("A.as")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("A.as"), permissions).unwrap();
    assert!(sandbox.run(1, "check A.as --fix").stderr.contains("`A.as` is not fixed, because it is read-only."));
    assert_eq!(sandbox.read("A.as"), BROKEN);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let sandbox = Sandbox::with(&[("Real.as", BROKEN)]);
    std::os::unix::fs::symlink("Real.as", sandbox.path("A.as")).unwrap();
    sandbox.run(0, "check A.as --fix");
    assert!(sandbox.path("A.as").is_symlink());
    assert_eq!(sandbox.read("Real.as"), mended());
}

#[test]
fn diff_changes_nothing() {
    let sandbox = Sandbox::with(&[("A.as", BROKEN)]);
    let diff = sandbox.run(1, "check A.as --diff").stdout;
    assert!(diff.starts_with("--- A.as\n+++ A.as\n@@ "), "{diff}");
    assert!(diff.contains("-\tE.AddLambda([]() { Use(A, B); });\r\n+\tE.AddLambda([A, B]() { Use(A, B); });\r\n"));
    assert_eq!(sandbox.read("A.as"), BROKEN);
    assert!(sandbox.pipe(2, "check - --fix", BROKEN).stderr.contains("use --diff"));
}

#[test]
fn warnings_are_denied_unless_they_are_allowed() {
    let sandbox = Sandbox::with(&[("A.as", &mended())]);
    sandbox.run(0, "check A.as");
    sandbox.run(1, "check A.as --deny-warnings");
    sandbox.write("asl.toml", "allow = [\"ASL110\"]");
    assert_eq!(sandbox.run(0, "check A.as --deny-warnings").stdout, "");
    for (code, reason) in [("ASL003", "an error"), ("ASL999", "not a diagnostic code")] {
        sandbox.write("asl.toml", format!("allow = [\"{code}\"]"));
        assert!(sandbox.run(2, "check A.as").stderr.contains(reason));
    }
}

#[test]
fn every_code_is_explained() {
    let sandbox = Sandbox::with(&[]);
    for code in asl::Code::ALL {
        let page = sandbox.run(0, &format!("explain {code}")).stdout;
        assert!(page.starts_with(code.as_str()) && page.lines().count() > 2, "{page}");
        assert!(!page.contains("```") && !page.contains(".md#") && !page.contains("\n#"), "{page}");
    }
    assert_eq!(sandbox.run(0, "explain asl102").stdout, sandbox.run(0, "explain 102").stdout);
    sandbox.run(2, "explain E0499");
}

/// Wine has no Git.
#[cfg(unix)]
#[test]
fn git_applies_the_diff_and_gets_what_fix_writes() {
    let scripts = [
        ("Plain.as", BROKEN.as_bytes().to_vec()),
        ("Legacy.as", [b"// caf\xE9\n", BROKEN.replace("Use(A, B);", "Use(A, B); /* \r */").as_bytes()].concat()),
        ("Wide.as", format!("\u{feff}{BROKEN}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("Marked.as", format!("\u{feff}{BROKEN}").into_bytes()),
        ("Two words, Tür.as", BROKEN.as_bytes().to_vec()),
        ("Odd\x1b\t\"\\.as", BROKEN.as_bytes().to_vec()),
    ];
    for (folder, argument) in [("", "."), ("Script/Doors/", "Script"), ("Script/", "./Script")] {
        let [patched, fixed] = [(); 2].map(|()| Sandbox::with(&[]));
        for (name, contents) in &scripts {
            patched.write(&format!("{folder}{name}"), contents);
            fixed.write(&format!("{folder}{name}"), contents);
        }
        fixed.run(0, "check --fix");
        patched.write("fixes.patch", patched.run(1, &format!("check {argument} --diff")).bytes);
        let mut git = std::process::Command::new("git");
        git.args(["-c", "core.autocrlf=false", "apply", "fixes.patch"]).current_dir(patched.path(""));
        let applied = git.output().expect("this test needs git");
        assert!(applied.status.success(), "{}", String::from_utf8_lossy(&applied.stderr));
        fs::remove_file(patched.path("fixes.patch")).unwrap();
        assert_eq!(patched.tree(""), fixed.tree(""));
    }
}
