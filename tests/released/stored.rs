//! Copies of the files that a release stored.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

/// A sandbox that holds a copy of `RELEASE/projects/PROJECT`.
pub fn copy_of(release: &str, project: &str) -> Sandbox {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let sandbox = Sandbox::with(&[]);
    copy(&releases.join(release).join("projects").join(project), &sandbox.path(""));
    sandbox
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name();
        if from.join(&name).is_dir() {
            copy(&from.join(&name), &to.join(&name));
        } else {
            fs::copy(from.join(&name), to.join(&name)).unwrap();
        }
    }
}

#[track_caller]
pub fn edit(sandbox: &Sandbox, path: &str, old: &str, new: &str) {
    let text = sandbox.read(path);
    assert!(text.contains(old), "{path} has no {old}");
    sandbox.write(path, text.replace(old, new));
}
