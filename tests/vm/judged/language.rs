//! Random functions over the declarations of `plain.as` or `unreal.as`, of which the compiler keeps the sound ones.
//!
//! After its declarations such a file has sections, each under a line `//// name`. `places` has a frame for a function
//! on each line. A section named by a letter lists the forms of an expression, between bars: its first line has those
//! that end the recursion, and `$N` stands for an expression of section `N`. A form after a `^` needs a class.
//! One after a `?` is typed otherwise by the fork than by its stand-in, and is used only with `ASL_VM_HOST`.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::PathBuf;

use asl::{Options, Target};

use crate::native::text_of;
use crate::random::Random;
use crate::{host, plain_host};

pub struct Language {
    pub target: Target,
    pub declarations: &'static str,
    sections: HashMap<&'static str, Vec<&'static str>>,
    script: PathBuf,
}

impl Language {
    /// `test` names the folder for its scripts.
    pub fn new(target: Target, test: &str) -> Self {
        let text = if target == Target::Plain { include_str!("plain.as") } else { include_str!("unreal.as") };
        Self::with_text(target, test, text)
    }

    /// With other declarations. They need sections only if [`Self::draft`] is called.
    pub fn with_text(target: Target, test: &str, text: &'static str) -> Self {
        let mut parts = text.split("//// ");
        let declarations = parts.next().unwrap();
        let sections = parts.map(|part| (part.lines().next().unwrap(), part.lines().skip(1).collect())).collect();
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("vm_judged").join(test);
        fs::create_dir_all(&folder).unwrap();
        Self { target, declarations, sections, script: folder.join(format!("{target:?}.as")) }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.target = self.target;
        options
    }

    pub fn draft(&self, seed: u64) -> Draft<'_> {
        let mut random = Random(seed);
        Draft { place: random.pick(&self.sections["places"]).unwrap(), sections: &self.sections, seed, random }
    }

    pub fn script(&self, functions: &[String]) -> String {
        format!("{}{}\n", self.declarations, functions.join("\n"))
    }

    /// All that the host prints, unless it crashes, as the compiler does on some odd code.
    pub fn run(&self, script: &str, flags: &[&str]) -> Option<String> {
        fs::write(&self.script, script).unwrap();
        let mut command =
            if self.target == Target::Plain { plain_host::command() } else { host::command(&host::host()) };
        let output = command.args(flags).arg(&self.script).output().unwrap();
        output.status.code().map(|_| text_of(&output))
    }

    /// The lines that the compiler's errors and warnings are on, counted from 0 after the declarations.
    pub fn lines_at_fault(&self, report: &str) -> BTreeSet<usize> {
        let (path, first) = (format!("{}:", self.script.display()), self.declarations.lines().count() + 1);
        let messages = report.lines().filter(|line| !line.contains("Compiling "));
        let places = messages.filter_map(|line| line.strip_prefix(&path).or(line.strip_prefix(" (")));
        let rows = places.filter_map(|place| place.split([':', ')']).next()?.parse::<usize>().ok());
        rows.map(|row| row.checked_sub(first).unwrap_or_else(|| panic!("the declarations are at fault\n{report}")))
            .collect()
    }

    /// Blanks the functions that the compiler has anything against, and returns what the host prints for the rest.
    pub fn keep_sound(&self, functions: &mut [String], flags: &[&str]) -> String {
        loop {
            let Some(report) = self.run(&self.script(functions), flags) else {
                assert!(functions.iter().any(|function| !function.is_empty()), "the host crashes by itself");
                match functions {
                    [only] => only.clear(),
                    _ => {
                        let count: usize = functions.iter().filter(|function| !function.is_empty()).count();
                        functions
                            .chunks_mut(functions.len().div_ceil(2))
                            .for_each(|half| _ = self.keep_sound(half, flags));
                        assert!(functions.iter().filter(|function| !function.is_empty()).count() < count);
                    }
                }
                continue;
            };
            let faults = self.lines_at_fault(&report);
            if faults.is_empty() {
                return report;
            }
            assert!(faults.iter().any(|&line| !functions[line].is_empty()), "{report}");
            faults.iter().for_each(|&line| functions[line].clear());
        }
    }
}

/// One function in the making.
pub struct Draft<'l> {
    sections: &'l HashMap<&'static str, Vec<&'static str>>,
    place: &'static str,
    seed: u64,
    pub random: Random,
}

impl Draft<'_> {
    fn form_in(&mut self, line: &'static str) -> &'static str {
        let (is_in_class, has_real_host) = (self.place.contains("class "), std::env::var_os("ASL_VM_HOST").is_some());
        let forms = line
            .split(" | ")
            .filter(|form| (is_in_class || !form.contains('^')) && (has_real_host || !form.starts_with('?')));
        self.random.pick(&forms.collect::<Vec<_>>()).unwrap().trim_start_matches(['?', '^'])
    }

    pub fn expression(&mut self, kind: &str, depth: usize) -> String {
        let lines = &self.sections[kind];
        let line = if depth == 0 || self.random.one_in(6) { lines[0] } else { self.random.pick(lines).unwrap() };
        let form = self.form_in(line);
        // A form that is only another kind of expression is no deeper.
        let depth = if form.len() == 2 { depth } else { depth.saturating_sub(1) };
        let mut parts = form.split('$');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            text += &(self.expression(&part[..1], depth) + &part[1..]);
        }
        text
    }

    pub fn auto(&mut self) -> &'static str {
        self.form_in(self.sections["types"][0])
    }

    /// On one line, with a test that calls it.
    pub fn finish(self, statements: &str) -> String {
        let only = |section: &str| self.sections[section][0];
        let frame = self.place.replace("NAME", &format!("f{}", self.seed));
        let frame = frame.replace("PARAMETERS", only("parameters")).replace("ARGUMENTS", only("arguments"));
        frame.replace("BODY", &format!("{} {statements}", only("locals")))
    }
}
