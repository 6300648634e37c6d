//! Compiles on the VM what a fix has made of a case.

#[path = "host.rs"]
#[expect(dead_code, reason = "these programs need a prelude of their own")]
mod host;
#[path = "native.rs"]
mod native;
#[path = "../vm/plain/host.rs"]
mod plain_host;

use std::fs;
use std::process::Command;

use asl::{Options, Project, Target};
use native::{repository, text_of};

/// The head of the prelude's actor, with the members that a case may use and does not declare.
fn actor_for(source: &str) -> String {
    let mut head = "class AActor\n{ AActor Owner; void Later(UObject Object, FName Function) {}".to_owned();
    for event in ["E", "OnHit", "OnReady", "OnPushed", "OnTakeRadialDamage"] {
        if !source.contains(&format!(" {event};")) {
            head += &format!(" FAnyEvent {event};");
        }
    }
    head + "\n"
}

#[track_caller]
pub fn assert_compiles(source: &str, options: &Options) {
    let result = asl::rewrite("Test.as", source.as_bytes(), options, &Project::default());
    let output = result.output().unwrap_or_else(|| panic!("{source}\n{:#?}", result.diagnostics()));
    let output = String::from_utf8_lossy(output);
    let scratch = tempfile::tempdir().unwrap();
    let script = scratch.path().join("Test.as");

    let run = if options.target == Target::Plain {
        fs::write(&script, format!("{output}\n{}", include_str!("undeclared/plain.as"))).unwrap();
        plain_host::run(&[&script], &[])
    } else {
        // Upstream's compiler has no local that is a reference, so a copy stands in for one.
        fs::write(&script, output.replace("int& Alias =", "int Alias =")).unwrap();
        let prelude = fs::read_to_string(repository("tests/vm/host/prelude.as")).unwrap();
        let prelude_file = scratch.path().join("prelude.as");
        fs::write(&prelude_file, prelude.replace("class AActor\n{\n", &actor_for(source))).unwrap();
        let undeclared = repository("tests/support/undeclared/unreal.as");
        Command::new(&*host::OWN_HOST).arg("--prelude").args([prelude_file, undeclared, script]).output().unwrap()
    };
    assert!(run.status.success(), "{source}\n{}", text_of(&run));
}
