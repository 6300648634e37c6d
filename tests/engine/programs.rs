//! The Unreal glue under valgrind, and the embedding example under the sanitizers.

use std::fs;
use std::process::Command;

use crate::library::build_client;
use crate::native::{repository, text_of};
use crate::tools::{run, run_checks, shown, valgrind};

#[test]
fn the_unreal_glue_loads_and_reloads_with_either_set_of_names() {
    let files = [
        "bindings/unreal/AslRewrite.cpp",
        "bindings/unreal/AslRewrite.h",
        "tests/engine/check.h",
        "tests/engine/unreal/loads.cpp",
        "tests/engine/unreal/standins/CoreMinimal.h",
        "tests/engine/unreal/standins/HAL/FileManager.h",
        "tests/engine/unreal/standins/Misc/ScopeLock.h",
        "tests/engine/unreal/standins/Preprocessor/AngelscriptPreprocessor.h",
        "tests/engine/unreal/standins/hazelight/AngelscriptManager.h",
        "tests/engine/unreal/standins/port/AngelscriptEngine.h",
    ];
    let [glue, standins] = ["bindings/unreal", "tests/engine/unreal/standins"].map(|path| shown(repository(path)));
    for names in ["hazelight", "port"] {
        let includes = ["-I", &glue, "-I", &standins, "-I", &format!("{standins}/{names}")];
        run_checks(&mut valgrind(&build_client(&format!("unreal-glue-{names}"), &files, &includes)));
    }
}

#[test]
fn the_example_runs_scripts_and_reports_errors() {
    // Not valgrind: AngelScript's own assembly for native calls reads below the stack pointer. And its stack
    // aligns values to four bytes only.
    let flags = [
        "-fsanitize=address,undefined",
        "-fno-sanitize=alignment",
        "-fno-sanitize-recover=all",
        "-langelscript-addon",
        "-langelscript",
    ];
    let program = build_client("embed", &["examples/embed/embed.cpp"], &flags);
    let embed = || {
        let mut command = Command::new(&program);
        command.env("ASAN_OPTIONS", "detect_leaks=1:exitcode=99").env("UBSAN_OPTIONS", "exitcode=99");
        command
    };
    let output = run(embed().arg(repository("examples/embed/scripts")).arg("main.as"));
    assert_eq!(output, "next: 11\nnext: 12\nhello 0\nhello 1\nhello 2\n");

    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    fs::write(folder.path().join("main.as"), "#include \"in/first.as\"\nvoid main() {}\n").unwrap();
    fs::write(folder.path().join("in/first.as"), "#include \"../main.as\"\n#include \"second.as\"\n").unwrap();
    fs::write(folder.path().join("in/second.as"), "void f(int n) {\n  auto g = [n, n]() {};\n}\n").unwrap();
    for (script, message) in [("main.as", "in/second.as:2:16: error: ASL"), ("gone.as", "gone.as:0:0: error: ")] {
        let output = embed().arg(folder.path()).arg(script).output().unwrap();
        assert!(output.status.code() == Some(1) && text_of(&output).contains(message), "{}", text_of(&output));
    }
}
