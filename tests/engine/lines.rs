//! Compile errors, exceptions and breakpoints report source lines.
//!
//! Each `Step()` of a script in lines/scripts is a probe. It is made an unknown name, a call that throws, and a call
//! that tells where the debugger is. Every probe must be heard from in each of the three ways.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use asl::{Options, Project, Target};

use crate::compiler::HOOKED;
use crate::native::{build, build_folder, repository, text_of};
use crate::tools::{WARNINGS, run, run_checks, shown, valgrind};

const PROBE: &str = "Step()";
const UNMODIFIED: &str = "-l:libangelscript.a";

/// The test host as one object file, so that it is compiled once for both libraries.
static HOST: LazyLock<PathBuf> =
    LazyLock::new(|| build_folder("host-object", "tests/vm/host", &[], &["-O0", "-r", "-nostdlib"]));

/// Links `files` with the hooked compiler or the installed one.
fn link(name: &str, is_hooked: bool, files: &[PathBuf], more_arguments: &[&str]) -> PathBuf {
    let inputs: Vec<_> = files.iter().cloned().chain(is_hooked.then(|| HOOKED.clone())).collect();
    let flags = WARNINGS.iter().chain(more_arguments).chain((!is_hooked).then_some(&UNMODIFIED));
    let arguments: Vec<_> = inputs.iter().map(shown).chain(flags.map(|&flag| flag.to_owned())).collect();
    build(&format!("{name}-{}", if is_hooked { "hooked" } else { "unmodified" }), &inputs, &arguments)
}

fn debugging_host(is_hooked: bool) -> PathBuf {
    let wraps = "-Wl,--wrap=asCreateScriptEngine,--wrap=_ZN11AngelScript10asCContextC1EPNS_15asCScriptEngineEb";
    link("debugger", is_hooked, &[HOST.clone(), repository("tests/engine/lines/debugger.cpp")], &[wraps])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Way {
    CompileError,
    Exception,
    Breakpoint,
}

struct Report {
    probe: usize,
    line: usize,
    column: usize,
}

/// Every probe becomes a text of one length, so that columns are the same in each way.
fn with_probes(source: &str, way: Way) -> String {
    let mut parts = source.split(PROBE);
    let mut text = parts.next().unwrap().to_owned();
    for (id, part) in parts.enumerate() {
        text += &if way == Way::CompileError { format!("Gone_{id:<4}{part}") } else { format!("Step({id:3}){part}") };
    }
    // An exception ends a test, and each probe throws once.
    let runs = if way == Way::Exception { source.matches(PROBE).count() } else { 1 };
    (0..runs).fold(text, |text, run| text + &format!("void Test_{run}(FUnitTest& T) {{ Run(); }}\n"))
}

fn numbers(text: &str) -> Vec<usize> {
    text.split(|character: char| !character.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn reports(output: &str, way: Way) -> Vec<Report> {
    let lines: Vec<_> = output.lines().collect();
    let report = |(index, line): (usize, &&str)| match way {
        Way::CompileError => {
            let (position, name) = line.split_once("'Gone_")?;
            Some(Report { probe: numbers(name)[0], line: numbers(position)[0], column: numbers(position)[1] })
        }
        Way::Exception => {
            let probe = numbers(line.strip_prefix("throw ")?)[0];
            let frame = numbers(lines[index..].iter().find_map(|line| line.split_once("| Line "))?.1);
            Some(Report { probe, line: frame[0], column: frame[1] })
        }
        Way::Breakpoint => {
            let found = numbers(line.strip_prefix("step ")?);
            // A breakpoint that would be set on another line, or on none, is not hit here.
            let can_be_set = line.ends_with(&format!(" {}", found[1]));
            Some(Report { probe: found[0], line: if can_be_set { found[1] } else { 0 }, column: found[2] })
        }
    };
    lines.iter().enumerate().filter_map(report).collect()
}

/// The column that a probe at `offset` in `line` should report, if nothing before it changes width.
fn expected_column(line: &str, offset: usize, way: Way) -> Option<usize> {
    let before = &line[..offset];
    let is_expanded = before.contains("n\"") || before.contains("f\"");
    let shares_line = before.contains(['[', '{', '}']);
    if is_expanded || shares_line {
        return None;
    }
    // At run time the position is that of the statement, which in a `for` header is the clause.
    let statement = before.rfind("for (").map(|at| at + 5).or(before.rfind(';').map(|at| at + 1)).unwrap_or(0);
    Some(1 + if way == Way::CompileError { offset } else { line.len() - line[statement..].trim_start().len() })
}

/// What `host` reports wrongly for a script.
fn faults(host: &Path, name: &str, line_end: &str) -> BTreeSet<(Way, String)> {
    let source = fs::read_to_string(repository("tests/engine/lines/scripts").join(name)).unwrap();
    let probes: Vec<_> = (source.lines().zip(1..))
        .flat_map(|(text, line)| text.match_indices(PROBE).map(move |(offset, _)| (line, text, offset)))
        .collect();
    assert!(probes.len() >= 10);

    let mut faults = BTreeSet::new();
    for way in [Way::CompileError, Way::Exception, Way::Breakpoint] {
        let text = with_probes(&source, way).replace('\n', line_end);
        let result = asl::rewrite(name, text.as_bytes(), &Options::default(), &Project::default());
        let scratch = tempfile::tempdir().unwrap();
        let script = scratch.path().join(name);
        fs::write(&script, result.output().unwrap_or_else(|| panic!("{:#?}", result.diagnostics()))).unwrap();

        let mut command = Command::new(host);
        command.arg("--prelude").arg(repository("tests/vm/host/prelude.as")).arg(script);
        let output =
            text_of(&command.envs((way == Way::Exception).then_some(("THROW_AT_STEPS", "1"))).output().unwrap());
        let reports = reports(&output, way);
        for (id, &(line, text, offset)) in probes.iter().enumerate() {
            assert!(reports.iter().any(|report| report.probe == id), "no {way:?} from {name}:{line}\n{output}");
            let column = expected_column(text, offset, way);
            for report in reports.iter().filter(|report| report.probe == id) {
                if report.line != line || column.is_some_and(|column| column != report.column) {
                    faults.insert((way, format!("{name}:{line}:{column:?} gave {}:{}", report.line, report.column)));
                }
            }
        }
    }
    faults
}

fn assert_exact(is_hooked: bool, name: &str) {
    for line_end in ["\n", "\r\n"] {
        let faults = faults(&debugging_host(is_hooked), name, line_end);
        assert!(faults.is_empty(), "{faults:#?}");
    }
}

#[test]
fn joined_bodies_are_exact_with_the_hook() {
    assert_exact(true, "joined.as");
}

#[test]
fn mixed_layouts_are_exact_with_the_hook() {
    assert_exact(true, "mixed.as");
}

#[test]
fn bodies_in_place_are_exact_with_the_hook() {
    assert_exact(true, "in_place.as");
}

#[test]
fn bodies_in_place_are_exact_without_it() {
    assert_exact(false, "in_place.as");
}

/// Otherwise the tests above would say nothing about the hook.
#[test]
fn joined_bodies_are_wrong_without_it() {
    let faults = faults(&debugging_host(false), "joined.as", "\n");
    for way in [Way::CompileError, Way::Exception, Way::Breakpoint] {
        assert!(faults.iter().filter(|fault| fault.0 == way).count() >= 20, "{faults:#?}");
    }
}

#[test]
fn the_hook_reads_only_true_markers() {
    let inputs = ["tests/engine/lines/markers.cpp", "tests/engine/check.h", "bindings/c/asl_lines.h"].map(repository);
    let flags = ["-g", "-pthread", "-Wshadow", "-Wconversion"].iter().chain(&WARNINGS).map(|&flag| flag.to_owned());
    let arguments: Vec<_> =
        flags.chain([shown(&inputs[0]), format!("-I{}", shown(repository("bindings/c")))]).collect();
    let program = build("markers", &inputs, &arguments);
    run_checks(&mut Command::new(&program));
    run_checks(&mut valgrind(&program));
}

/// The same text is compiled with its markers and with them misspelled, so that only the hook's work differs.
#[test]
fn many_markers_do_not_slow_the_compiler() {
    let body = "        total += step * 3;\n".repeat(100);
    let function = |id| {
        format!(
            "int f{id}(int step) {{\n    auto add = [step]() -> int {{\n        int total = 0;\n{body}        return total;\n    }};\n    return add();\n}}\n"
        )
    };
    let source: String = (0..400).map(function).collect();
    let mut options = Options::default();
    options.target = Target::Plain;
    let result = asl::rewrite("big.as", source.as_bytes(), &options, &Project::default());
    let marked = String::from_utf8(result.output().unwrap().to_vec()).unwrap();
    let markers = marked.matches("/*@asl ").count();
    assert!(markers > 40_000);

    let blanked = marked.replace("/*@asl ", "/*     ");
    let program = link("timing", true, &[repository("tests/engine/lines/timing.cpp")], &[]);
    let milliseconds = |text: &str| {
        let script = tempfile::NamedTempFile::new().unwrap();
        fs::write(&script, text).unwrap();
        numbers(&run(Command::new(&program).stdin(File::open(&script).unwrap())))[0]
    };
    let (with, without) = (milliseconds(&marked), milliseconds(&blanked));
    println!("{} bytes, {markers} markers: {with} ms with them, {without} ms without", marked.len());
    assert!(with < 2 * without, "{with} ms with markers, {without} ms without");
}
