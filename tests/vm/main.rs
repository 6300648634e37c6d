//! Rewrites each case and runs it on the real AngelScript VM, under a host that stands in for Unreal.
//!
//! A case is a script, or a folder of scripts that form one program and may have an `asl.toml`. A line such as
//! `// also with: EDITOR=0 RELEASE=1` runs it again with those flags. `ASL_VM_CASES` names another folder of cases.

mod conversion;
mod editing;
#[path = "../support/ejected.rs"]
mod ejected;
mod extraction;
mod fixes;
mod guide;
#[path = "../support/host.rs"]
mod host;
#[path = "../support/native.rs"]
mod native;
mod owner;
#[path = "../support/pages.rs"]
mod pages;
#[path = "../support/random.rs"]
mod random;
mod renaming;
mod suggestions;

use std::fs;
use std::path::{Path, PathBuf};

use asl::{Options, Project, Rewrite, Workspace};
use native::{entries, has_extension, repository, text_of};

type Lowering = for<'a> fn(&str, &'a [u8], &Options, &Project) -> Rewrite<'a>;

fn own_cases() -> PathBuf {
    repository("tests/vm/cases")
}

/// Rewrites a case into `scratch`, and returns its scripts there.
fn lower_case(
    case: &Path,
    lower: Lowering,
    prepare: fn(String) -> String,
    scratch: &Path,
) -> Result<Vec<PathBuf>, String> {
    let (scripts, options, project) = if case.is_dir() {
        let workspace = Workspace::open(case, Some(case)).map_err(|error| error.to_string())?;
        (entries(case, |path| has_extension(path, "as")), workspace.options().clone(), workspace.project())
    } else {
        (vec![case.to_owned()], Options::default(), Project::default())
    };
    let lower_one = |script: &PathBuf| {
        let name = script.file_name().unwrap().to_str().unwrap();
        let source = String::from_utf8(fs::read(script).unwrap())
            .map_or_else(|legacy| legacy.into_bytes(), |text| prepare(text).into_bytes());
        let result = lower(name, &source, &options, &project);
        fs::write(
            scratch.join(name),
            result.output().ok_or_else(|| format!("{name} was refused: {:#?}", result.diagnostics()))?,
        )
        .unwrap();
        Ok(scratch.join(name))
    };
    scripts.iter().map(lower_one).collect()
}

fn run_cases(folder: &Path, variant: &str, lower: Lowering, prepare: fn(String) -> String) {
    run_lowered(folder, variant, |case, scratch| lower_case(case, lower, prepare, scratch));
}

/// `lower` writes a case into a folder, and returns its scripts there.
fn run_lowered(folder: &Path, variant: &str, lower: impl Fn(&Path, &Path) -> Result<Vec<PathBuf>, String>) {
    let cases = entries(folder, |path| path.is_dir() || has_extension(path, "as"));
    assert!(!cases.is_empty(), "{} has no cases", folder.display());
    let mut failures = Vec::new();
    for case in &cases {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vm").join(variant).join(case.file_stem().unwrap());
        fs::create_dir_all(&scratch).unwrap();
        let scripts = match lower(case, &scratch) {
            Ok(scripts) => scripts,
            Err(refusal) => {
                failures.push(refusal);
                continue;
            }
        };
        let text = fs::read_to_string(case).unwrap_or_default();
        for flags in [""].into_iter().chain(text.lines().filter_map(|line| line.strip_prefix("// also with:"))) {
            let output = host::run(&host::host(), &scripts, &flags.split_whitespace().collect::<Vec<_>>());
            print!("{}{flags}\n{}", case.display(), text_of(&output));
            if !output.status.success() {
                let problems: Vec<_> =
                    text_of(&output).lines().filter(|line| !line.starts_with("ok ")).map(str::to_owned).collect();
                failures.push(format!("{}{flags}\n{}", scratch.display(), problems.join("\n")));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn cases_pass() {
    let folder = std::env::var_os("ASL_VM_CASES").map_or_else(own_cases, PathBuf::from);
    run_cases(&folder, "rewritten", asl::rewrite, |text| text);
}

#[test]
fn cases_pass_when_paged() {
    let folder = std::env::var_os("ASL_VM_CASES").map_or_else(own_cases, PathBuf::from);
    run_cases(&folder, "paged", pages::rewrite, |text| text);
}

#[test]
fn own_cases_pass_as_windows_saves_them() {
    let as_on_windows = |text: String| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    run_cases(&own_cases(), "windows", asl::rewrite, as_on_windows);
    run_cases(&own_cases(), "windows-paged", pages::rewrite, as_on_windows);
}

#[test]
fn own_cases_pass_when_expanded() {
    run_cases(&own_cases(), "expanded", asl::expand, |text| text);
}

#[test]
fn own_cases_pass_when_ejected() {
    for (variant, prepare) in ejected::VARIANTS {
        run_lowered(&own_cases(), variant, |case, scratch| {
            ejected::eject(case, prepare, scratch, &[]);
            Ok(entries(scratch, |path| has_extension(path, "as")))
        });
    }
}

/// The cases prove something about lifetime only if the host really collects what nothing keeps.
#[test]
fn closures_are_lost_without_their_keep_array() {
    let scratch = tempfile::tempdir().unwrap();
    let scripts = lower_case(&own_cases().join("bind.as"), asl::rewrite, |text| text, scratch.path()).unwrap();
    let kept = fs::read_to_string(&scripts[0]).unwrap();
    let unkept: Vec<_> =
        kept.lines().filter(|line| !(line.contains("AslKept") && line.contains(".Add(this)"))).collect();
    fs::write(&scripts[0], unkept.join("\n")).unwrap();

    let report = text_of(&host::run(&host::host(), &scripts, &[]));
    assert!(
        report.contains("FAILED Test_CapturesAreCopies") && report.contains("FAILED Test_FreeFunction"),
        "{report}"
    );
}

/// Only the editor watches iterators. In other builds the check of the size has to do.
#[test]
fn a_resized_array_throws_without_its_lock() {
    const LOCK: &str = "auto AslLock = AslItems.Iterator();";
    let scratch = tempfile::tempdir().unwrap();
    let case = own_cases().join("resized_containers.as");
    let scripts = lower_case(&case, asl::rewrite, |text| text, scratch.path()).unwrap();
    let locked = fs::read_to_string(&scripts[0]).unwrap();
    assert!(locked.contains(LOCK));
    fs::write(&scripts[0], locked.replace(LOCK, "")).unwrap();

    let output = host::run(&host::host(), &scripts, &[]);
    assert!(output.status.success(), "{}", text_of(&output));
}

/// Each `fail_*` script starts with the text that the host must answer it with.
#[test]
fn the_host_behaves_like_the_engine() {
    let checks = entries(&repository("tests/vm/host/checks"), |path| has_extension(path, "as"));
    assert!(checks.len() > 40);
    for check in checks {
        let output = host::run(&host::OWN_HOST, std::slice::from_ref(&check), &[]);
        let text = fs::read_to_string(&check).unwrap();
        let expected_error = text.lines().next().unwrap().strip_prefix("// error: ");
        assert_eq!(output.status.success(), expected_error.is_none(), "{}\n{}", check.display(), text_of(&output));
        assert!(
            text_of(&output).contains(expected_error.unwrap_or("ok ")),
            "{}\n{}",
            check.display(),
            text_of(&output)
        );
    }
}
