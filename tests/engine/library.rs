//! The C library, built as a user builds it.

use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use crate::native::{build, repository};
use crate::tools::{WARNINGS, cache, run, shown};

/// The folder that build.sh fills.
pub static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let (folder, _lock) = cache("c-library");
    let mut script = Command::new(repository("bindings/c/build.sh"));
    run(script.arg("--debug").arg(folder.join("out")).env("CARGO_TARGET_DIR", folder.join("target")));
    folder.join("out")
});

pub fn static_library() -> Vec<String> {
    vec![shown(LIBRARY.join("libasl.a")), "-lpthread".into(), "-ldl".into(), "-lm".into()]
}

pub fn shared_library() -> Vec<String> {
    vec![shown(LIBRARY.join("libasl.so")), format!("-Wl,-rpath,{}", shown(&*LIBRARY))]
}

/// Builds the `.cpp` ones of `files` against the shared library. The others are the headers that they include.
pub fn build_client(name: &str, files: &[&str], more_arguments: &[&str]) -> PathBuf {
    let inputs: Vec<_> = files.iter().chain(&["bindings/c/asl.h"]).map(|file| repository(file)).collect();
    let sources = files.iter().filter(|file| file.ends_with(".cpp")).map(|file| shown(repository(file)));
    let flags = ["-g", "-pthread"].iter().chain(&WARNINGS).chain(more_arguments).map(|&flag| flag.to_owned());
    let include = format!("-I{}", shown(&*LIBRARY));
    build(name, &inputs, &sources.chain(flags).chain([include]).chain(shared_library()).collect::<Vec<_>>())
}
