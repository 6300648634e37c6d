//! The C programs of earlier releases. tests/released/README.md has the rules.

use std::fs;
use std::process::Command;

use crate::library::{LIBRARY, shared_library, static_library};
use crate::native::repository;
use crate::tools::{WARNINGS, c_compiler, run, run_checks};

const RELEASES: &[&str] = &["v0_1", "v0_1_cd66e59"];

#[test]
fn old_programs_run_on_todays_libraries() {
    for release in RELEASES {
        let scratch = tempfile::tempdir().unwrap();
        let (folder, program) = (repository(&format!("tests/released/{release}/c")), scratch.path().join("calls"));
        // An include finds the header beside its source first. The old one stands for a program that is already
        // compiled, and today's for one that is compiled again.
        for header in [folder.join("asl.h"), LIBRARY.join("asl.h")] {
            fs::copy(header, scratch.path().join("asl.h")).unwrap();
            fs::copy(folder.join("calls.c"), scratch.path().join("calls.c")).unwrap();
            for library in [static_library(), shared_library()] {
                let mut compiler = c_compiler();
                compiler.arg("-std=c99").args(WARNINGS).arg(scratch.path().join("calls.c"));
                run(compiler.args(library).arg("-o").arg(&program));
                run_checks(&mut Command::new(&program));
            }
        }
    }
}
