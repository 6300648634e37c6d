//! Rewrites each case for plain AngelScript, and runs it on the unmodified VM with default settings.
//!
//! A case may `#include` the scripts in `cases/include`. A line such as `// also with: DEBUG` runs it again with those
//! words defined.

#[path = "../../support/ejected.rs"]
mod ejected;
mod host;
#[path = "../../support/native.rs"]
mod native;
#[path = "../../support/pages.rs"]
mod pages;

use std::fs;
use std::path::{Path, PathBuf};

use asl::{Options, Project, Rewrite, Target, Workspace};
use native::{entries, has_extension, repository, text_of};

type Lowering = for<'a> fn(&str, &'a [u8], &Options, &Project) -> Rewrite<'a>;

fn plain() -> Options {
    let mut options = Options::default();
    options.target = Target::Plain;
    options
}

fn run_cases(variant: &str, lower: Lowering, prepare: fn(String) -> String) {
    let root = repository("tests/vm/plain/cases");
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm_plain").join(variant);
    fs::create_dir_all(scratch.join("include")).unwrap();
    let workspace = Workspace::open(&root, Some(&root)).unwrap();
    let project = workspace.project();
    let lower_script = |script: &Path| -> Result<PathBuf, String> {
        let name = script.strip_prefix(&root).unwrap().to_str().unwrap();
        let source = prepare(fs::read_to_string(script).unwrap());
        let result = lower(name, source.as_bytes(), workspace.options(), &project);
        let output = result.output().filter(|_| result.diagnostics().is_empty()).ok_or_else(|| {
            let describe = |diagnostic: &asl::Diagnostic| format!("{name}: {diagnostic:?}\n");
            result.diagnostics().iter().map(describe).collect::<String>()
        })?;
        fs::write(scratch.join(name), output).unwrap();
        Ok(scratch.join(name))
    };
    run_lowered(&root, lower_script);
}

/// `lower_script` returns where the output of a script is.
fn run_lowered(root: &Path, lower_script: impl Fn(&Path) -> Result<PathBuf, String>) {
    let scripts_in = |folder: &Path| entries(folder, |path| has_extension(path, "as"));
    let run_case = |case: &PathBuf| -> Result<(), String> {
        let (script, text) = (lower_script(case)?, fs::read_to_string(case).unwrap());
        let tests = text.lines().filter(|line| line.starts_with("void test_")).count();
        // A second module reuses what the first declared `shared`. Not every case can have one: 2.35 cannot build the
        // same member funcdef twice.
        let modules = vec![script.as_path(); if text.contains("\nshared ") { 2 } else { 1 }];
        for words in [""].into_iter().chain(text.lines().filter_map(|line| line.strip_prefix("// also with:"))) {
            let output = host::run(&modules, &words.split_whitespace().collect::<Vec<_>>());
            let report = text_of(&output);
            let (passed, problems): (Vec<_>, Vec<_>) = report.lines().partition(|line| line.starts_with("ok "));
            if !output.status.success() || passed.len() != modules.len() * tests {
                return Err(format!("{}{words}: {}\n{}", script.display(), output.status, problems.join("\n")));
            }
        }
        Ok(())
    };

    for included in scripts_in(&root.join("include")) {
        lower_script(&included).unwrap();
    }
    let cases = scripts_in(root);
    assert!(!cases.is_empty());
    let failures: Vec<_> = cases.iter().filter_map(|case| run_case(case).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn cases_pass() {
    run_cases("rewritten", asl::rewrite, |text| text);
}

#[test]
fn cases_pass_when_paged() {
    run_cases("paged", pages::rewrite, |text| text);
}

#[test]
fn cases_pass_as_windows_saves_them() {
    run_cases("windows", asl::rewrite, |text| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")));
}

#[test]
fn cases_pass_when_expanded() {
    run_cases("expanded", asl::expand, |text| text);
}

#[test]
fn cases_pass_when_ejected() {
    let root = repository("tests/vm/plain/cases");
    for (variant, prepare) in ejected::VARIANTS {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm_plain").join(variant);
        ejected::eject(&root, prepare, &scratch, &[]);
        run_lowered(&root, |script| Ok(scratch.join(script.strip_prefix(&root).unwrap())));
    }
}

/// The cases prove something only if the host notices these.
#[test]
fn the_host_fails_what_it_should() {
    let scratch = tempfile::tempdir().unwrap();
    let script = scratch.path().join("faulty.as");
    for (source, complaint) in [
        ("void test_it() { assert(false); }", "assertion failed"),
        ("void test_it() { assert('a', 'b'); }", "expected \"b\" but got \"a\""),
        ("void test_it() { int a = 1; { int a = 2; } }", "warning"),
        ("void change(int& a) {} void test_it() {}", "error"),
        ("class C { C@ next; } C@ kept; void test_it() { @kept = C(); }", "left 1 collectable"),
        ("void test_it() { count_alive(1); }", "and 1 counted"),
        ("void helper() {}", "No tests"),
    ] {
        fs::write(&script, source).unwrap();
        let output = host::run(&[&script], &[]);
        assert!(!output.status.success() && text_of(&output).contains(complaint), "{source}\n{}", text_of(&output));
    }
}

#[test]
fn places_that_cannot_work_are_refused() {
    for (source, reason) in [
        ("funcdef void F(); class C { F@ member = []() {}; }", "a member's initializer"),
        ("class C { ~C() { run([]() {}); } }", "a destructor"),
        ("class D : B { D() { super([]() {}); } }", "`super(...)`"),
        ("void f() { run(function() { run([]() {}); }); }", "an anonymous `function`"),
    ] {
        let result = asl::rewrite("refused.as", source.as_bytes(), &plain(), &Project::default());
        assert!(result.output().is_none(), "{source}");
        assert!(matches!(result.diagnostics(), [only] if only.message.contains(reason)), "{:#?}", result.diagnostics());
    }
}
