//! Building C++ programs for tests, once for each state of their sources.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The entries of a folder that `wanted` accepts, sorted.
pub fn entries(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot list {}: {error}", folder.display()));
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|path| wanted(path)).collect();
    paths.sort();
    paths
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.is_file() && path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Runs the C++ compiler, unless it has already been run on these arguments and the same `inputs`.
pub fn build(name: &str, inputs: &[PathBuf], arguments: &[String]) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    arguments.hash(&mut hasher);
    inputs.iter().for_each(|input| fs::read(input).unwrap().hash(&mut hasher));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("native").join(name);
    fs::create_dir_all(&folder).unwrap();
    let lock = File::create(folder.join("lock")).unwrap();
    lock.lock().unwrap();

    let program = folder.join(format!("{:016x}", hasher.finish()));
    if !program.exists() {
        let unfinished = folder.join("unfinished");
        let compiler = std::env::var("CXX").unwrap_or_else(|_| "c++".to_owned());
        let output = Command::new(compiler)
            .args(["-std=c++17", "-DAS_USE_NAMESPACE"])
            .args(arguments)
            .arg("-o")
            .arg(&unfinished)
            .output();
        let output = output.expect("no C++ compiler; scripts/test installs what the tests need");
        assert!(
            output.status.success(),
            "cannot build {name}; scripts/test installs what the tests need\n{}",
            text_of(&output)
        );
        fs::rename(unfinished, &program).unwrap();
    }
    program
}

/// Builds every `.cpp` file of a folder, with warnings as errors.
pub fn build_folder(name: &str, folder: &str, more_inputs: &[PathBuf], more_arguments: &[&str]) -> PathBuf {
    let files = entries(&repository(folder), |path| has_extension(path, "cpp") || has_extension(path, "h"));
    let sources = files.iter().filter(|path| has_extension(path, "cpp")).map(|path| path.display().to_string());
    let flags = ["-O1", "-Wall", "-Wextra", "-Werror"].iter().chain(more_arguments).map(|&flag| flag.to_owned());
    let arguments: Vec<_> = sources.chain(flags).collect();
    build(name, &[&files, more_inputs].concat(), &arguments)
}

pub fn text_of(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}
