//! The C interface, through its header and its two libraries.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::library::{LIBRARY, build_client, shared_library, static_library};
use crate::native::{entries, has_extension, repository};
use crate::tools::{WARNINGS, c_compiler, run, run_checks, shown, valgrind};

#[test]
fn the_header_is_fresh() {
    let config = cbindgen::Config::from_file(repository("bindings/c/cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(repository("src/capi.rs")).generate().unwrap();
    let mut fresh = Vec::new();
    bindings.write(&mut fresh);

    let header = repository("bindings/c/asl.h");
    if std::env::var_os("ASL_UPDATE").is_some_and(|value| value == "1") {
        fs::write(&header, &fresh).unwrap();
    }
    assert!(fs::read(header).unwrap() == fresh, "bindings/c/asl.h is stale; run this test with ASL_UPDATE=1");
}

#[test]
fn calls_behave_and_leak_nothing() {
    let program = build_client("c-calls", &["tests/engine/c/calls.cpp", "tests/engine/check.h"], &[]);
    // Valgrind runs one thread at a time, so the first run is the one that races.
    let output = run_checks(&mut Command::new(&program));
    assert!(output.starts_with(concat!("asl ", env!("CARGO_PKG_VERSION"), "\n")), "{output}");
    run_checks(&mut valgrind(&program));
}

/// Each script of the VM's cases with its root, and variants that are in UTF-16 or have errors.
fn scripts_to_compare(scratch: &Path) -> Vec<(PathBuf, PathBuf)> {
    let cases = repository("tests/vm/cases");
    let scripts = |folder: &Path| entries(folder, |path| has_extension(path, "as"));
    for script in scripts(&cases) {
        let text = String::from_utf8_lossy(&fs::read(&script).unwrap()).into_owned();
        let wide: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for (name, bytes) in [("wide", wide), ("wrong", text.replace("Lambda([", "Lambda([&Gone, ").into_bytes())] {
            fs::create_dir_all(scratch.join(name)).unwrap();
            fs::write(scratch.join(name).join(script.file_name().unwrap()), bytes).unwrap();
        }
    }
    let roots = [entries(&cases, Path::is_dir), entries(scratch, Path::is_dir), vec![cases]].concat();
    roots.iter().flat_map(|root| scripts(root).into_iter().map(|script| (root.clone(), script))).collect()
}

#[test]
fn results_equal_the_commands() {
    let scratch = tempfile::tempdir().unwrap();
    let program = scratch.path().join("rewrite");
    let mut compiler = c_compiler();
    compiler.arg("-std=c99").args(WARNINGS).arg("-I").arg(&*LIBRARY).arg(repository("tests/engine/c/rewrite.c"));
    run(compiler.args(static_library()).arg("-o").arg(&program));

    let (mut rewritten, mut refused) = (0, 0);
    for (root, script) in scripts_to_compare(scratch.path()) {
        let name = script.file_name().unwrap();
        let ours = Command::new(&program).arg(&root).arg(name).stdin(File::open(&script).unwrap()).output().unwrap();
        let command = |arguments: &[&str]| {
            let mut asl = Command::new(env!("CARGO_BIN_EXE_asl"));
            asl.current_dir(&root).args(arguments).arg(name).args(["--root", "."]).output().unwrap()
        };
        let (text, findings) = (command(&["rewrite"]), command(&["check", "--format", "short"]));
        assert_eq!(ours.status.code(), text.status.code(), "{}", script.display());
        assert!(ours.stdout == text.stdout, "{} differs", script.display());
        assert_eq!(String::from_utf8(ours.stderr), String::from_utf8(findings.stdout), "{}", script.display());
        rewritten += usize::from(ours.status.success());
        refused += usize::from(ours.status.code() == Some(1));
    }
    assert!(rewritten >= 10 && refused >= 5, "{rewritten} were rewritten and {refused} refused");
}

/// The folder of the tree-sitter crate, which holds the C runtime.
fn tree_sitter_source() -> PathBuf {
    let host = run(Command::new("rustc").args(["--print", "host-tuple"]));
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--locked", "--format-version=1", "--filter-platform", host.trim()]);
    let metadata: serde_json::Value = serde_json::from_str(&run(cargo.current_dir(repository("")))).unwrap();
    let package = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "tree-sitter");
    Path::new(package.unwrap()["manifest_path"].as_str().unwrap()).with_file_name("")
}

#[test]
fn a_program_keeps_its_own_tree_sitter() {
    let (scratch, runtime) = (tempfile::tempdir().unwrap(), tree_sitter_source());
    let compiler = || {
        let mut compiler = c_compiler();
        for folder in [repository("grammar/src"), runtime.join("include"), runtime.join("src"), LIBRARY.clone()] {
            compiler.arg("-I").arg(folder);
        }
        compiler.current_dir(&scratch).arg("-fPIC");
        compiler
    };
    let sources = ["tests/engine/c/own_tree_sitter.c", "tests/engine/c/own_grammar.c", "grammar/src/scanner.c"];
    run(compiler().arg("-c").args(sources.map(repository)).arg(runtime.join("src/lib.c")));
    let objects = ["own_grammar.o", "scanner.o", "lib.o"];
    run(Command::new("ar").current_dir(&scratch).args(["rcs", "libown.a"]).args(objects));
    run(compiler().args(["-shared", "-o", "libown.so"]).args(objects));

    let own_file = |name| vec![shown(scratch.path().join(name))];
    for own in [own_file("libown.a"), own_file("libown.so"), objects.map(String::from).to_vec()] {
        for asl in [static_library(), shared_library()] {
            for libraries in [[&own[..], &asl].concat(), [&asl[..], &own].concat()] {
                run(compiler().args(["-rdynamic", "-s", "-o", "program", "own_tree_sitter.o"]).args(&libraries));
                assert_eq!(
                    run(&mut Command::new(scratch.path().join("program"))),
                    "asl: rewrote 1, grammar 0, runtime 0\nown: parsed 1, grammar 1, runtime 1\n",
                    "{libraries:?}"
                );
            }
        }
    }
}

#[test]
fn the_libraries_define_no_other_c_names() {
    let reserved = ["asl_", "_ZN", "_R", "__", "anon.", "rust_"];
    for (library, table) in [("libasl.a", "--syms"), ("libasl.so", "--dyn-syms")] {
        let symbols = run(Command::new("readelf").args(["--wide", table]).arg(LIBRARY.join(library)));
        let defined = symbols.lines().filter(|line| line.contains(" GLOBAL ") && !line.contains(" UND "));
        let names: Vec<_> = defined.filter_map(|line| line.split_whitespace().last()).collect();
        assert!(names.contains(&"asl_rewrite"));
        let strays: Vec<_> =
            names.iter().filter(|name| !reserved.iter().any(|start| name.starts_with(start))).collect();
        assert!(strays.is_empty(), "{library} defines {strays:?}");
    }
}
