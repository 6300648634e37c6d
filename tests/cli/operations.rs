//! A model test: after any series of file operations the output is a fresh mirror, and no text of the user's is lost.
//!
//! Each series has a seed of its own. `ASL_SEED` sets the first, and `ASL_PROGRAMS` how many follow it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::random::{Random, seeds};
use crate::sandbox::{LAMBDA, Sandbox};
use crate::watch::Watching;

const SETTINGS: &str = "source = 'Source'\noutput = 'Script'\ncopy = ['*.png']";
const FILES: [&str; 7] = ["x.as", "y.as", "z.png", "a/x.as", "a/b/y.as", "b/x.as", "c/b/z.png"];
const FOLDERS: [&str; 4] = ["a", "b", "c", "a/b"];

struct User<'s> {
    sandbox: &'s Sandbox,
    random: Random,
    /// Texts that were moved into the output folder, and so are nowhere else.
    only_copies: BTreeSet<String>,
    log: Vec<String>,
}

impl User<'_> {
    /// Text that no other file has.
    fn new_text(&mut self) -> String {
        format!("// {}\n{}", self.log.len(), if self.random.one_in(3) { LAMBDA } else { "" })
    }

    /// One that cannot be done is no operation.
    fn rename(&self, from: &str, to: &str) -> bool {
        _ = fs::create_dir_all(self.sandbox.path(to).parent().unwrap());
        fs::rename(self.sandbox.path(from), self.sandbox.path(to)).is_ok()
    }

    /// `is_mirrored` says that the output is up to date, as it must be for a user to tamper with it unrefused.
    fn act(&mut self, is_mirrored: bool) {
        let [name, other] = [(); 2].map(|()| self.random.pick(&FILES).unwrap());
        let [folder, other_folder] = [(); 2].map(|()| format!("Source/{}", self.random.pick(&FOLDERS).unwrap()));
        let (file, output, text) = (format!("Source/{name}"), format!("Script/{name}"), self.new_text());
        let (sandbox, choice) = (self.sandbox, self.random.below(if is_mirrored { 11 } else { 8 }));
        self.log.push(format!("operation {choice} with {name}, {other}, {folder}, {other_folder}"));
        match choice {
            0 | 1 => sandbox.write(&file, text),
            2 => {
                sandbox.write(&format!("{file}~"), text);
                self.rename(&format!("{file}~"), &file);
            }
            3 | 4 => _ = self.rename(&file, &format!("Source/{other}")),
            5 => _ = fs::remove_file(sandbox.path(&file)),
            6 => _ = self.rename(&folder, &other_folder),
            7 => _ = fs::remove_dir_all(sandbox.path(&folder)),
            8 => _ = fs::remove_file(sandbox.path(&output)),
            _ => {
                let moved = sandbox.read(&file);
                if moved == sandbox.read(&output) && self.rename(&file, &output) {
                    self.only_copies.insert(moved);
                }
            }
        }
    }

    fn act_in_a_burst(&mut self) {
        for step in 0..=self.random.below(5) {
            self.act(step == 0);
        }
    }

    fn fresh_mirror(&self) -> BTreeMap<String, Vec<u8>> {
        _ = fs::remove_dir_all(self.sandbox.path("Fresh"));
        self.sandbox.run(0, "rewrite Source --out-dir Fresh");
        self.sandbox.tree("Fresh")
    }

    fn has_output(&self, expected: &BTreeMap<String, Vec<u8>>) -> bool {
        let (kept, loaded): (BTreeMap<_, _>, _) =
            self.sandbox.tree("Script").into_iter().partition(|(path, _)| path.starts_with(".asl-kept/"));
        let kept: BTreeSet<_> = kept.into_values().map(|text| String::from_utf8(text).unwrap()).collect();
        loaded == *expected && kept == self.only_copies
    }
}

fn check_series(seed: u64, watches: bool) {
    let sandbox = &Sandbox::with(&[("asl.toml", SETTINGS), ("Source/x.as", "// x"), ("Source/a/x.as", "// a/x")]);
    let mut user = User { sandbox, random: Random(seed), only_copies: BTreeSet::new(), log: Vec::new() };
    sandbox.run(0, "rewrite");
    let watching = watches.then(|| Watching::start(sandbox, "rewrite"));
    for _ in 0..10 {
        user.act_in_a_burst();
        let expected = user.fresh_mirror();
        let is_right = match &watching {
            Some(watching) => watching.comes_true(|| user.has_output(&expected)),
            None => sandbox.run(0, "rewrite").code == 0 && user.has_output(&expected),
        };
        assert!(is_right, "ASL_SEED={seed}\n{:#?}\n{:#?}\n{}", user.log, sandbox.names(""), sandbox.read("log"));
    }
}

#[test]
fn each_run_gives_a_fresh_mirror_and_loses_nothing() {
    seeds(25).for_each(|seed| check_series(seed, false));
}

#[test]
fn watching_gives_a_fresh_mirror_and_loses_nothing() {
    seeds(4).for_each(|seed| check_series(seed, true));
}
