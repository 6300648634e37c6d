//! Runs both versions of each case, many to a script, and compares what they print.

use std::collections::{BTreeMap, HashMap};

use asl::{Diagnostic, Project};

use super::Case;
use crate::language::Language;
use crate::{Tally, batches};

/// Cases to a script. Each may add classes, and the compiler's time grows faster than their number.
const BATCH: u64 = 100;

/// What a diagnostic of `asl` means for its case.
#[derive(Clone, Copy, PartialEq)]
pub enum Response {
    Harmless,
    /// The manual allows it, and the case is not run.
    Refusal,
    Fault,
}

pub struct Comparison<'a> {
    language: &'a Language,
    project: Project,
    respond: &'a dyn Fn(&Diagnostic) -> Response,
    /// What the direct version of each case in the batch printed, by its seed.
    expected: HashMap<u64, String>,
    tally: Tally,
}

impl<'a> Comparison<'a> {
    pub fn new(language: &'a Language, project: Project, respond: &'a dyn Fn(&Diagnostic) -> Response) -> Self {
        Self { language, project, respond, expected: HashMap::new(), tally: Tally::default() }
    }

    /// The compiler must accept the direct version of at least `sound_percent` of the cases.
    pub fn check(mut self, sound_percent: usize, generate: impl Fn(u64) -> Case) {
        let (mut total, mut unsound) = (0, 0);
        for seeds in batches(1000, BATCH) {
            let cases: Vec<_> = seeds.map(&generate).collect();
            let mut functions: Vec<_> = cases.iter().map(|case| case.direct.clone()).collect();
            self.expected = results(&self.language.keep_sound(&mut functions, &[]));
            assert_eq!(self.expected.len(), functions.iter().filter(|function| !function.is_empty()).count());

            let sound: Vec<_> = cases.iter().filter(|case| self.expected.contains_key(&case.seed)).collect();
            total += cases.len();
            unsound += cases.len() - sound.len();
            self.compare(sound);
        }
        println!("{unsound} do not compile even without a lambda");
        self.tally.conclude();
        assert!(total < 100 || 100 * (total - unsound) >= sound_percent * total, "too few cases compile");
    }

    fn compare(&mut self, mut cases: Vec<&Case>) {
        let Some(output) = self.rewrite(&mut cases) else { return };
        let report = self.language.run(&output, &[]).unwrap_or_else(|| "the host crashes".to_owned());
        let actual = results(&report);
        if actual.len() == cases.len() {
            for case in cases {
                let (actual, expected) = (&actual[&case.seed], &self.expected[&case.seed]);
                if actual == expected {
                    self.tally.agreed += 1;
                } else {
                    self.mismatch(case, &format!("`{actual}`, not `{expected}`"));
                }
            }
            return;
        }
        if let [only] = cases[..] {
            let messages: Vec<_> = report.lines().filter(|line| !line.contains("Compiling ")).take(3).collect();
            return self.mismatch(only, &format!("the compiler objects: {}", messages.join(" ")));
        }

        // Each case that the compiler names is run alone. Generated classes come after all cases, and name none.
        let lines = self.language.lines_at_fault(&report);
        let (named, others): (Vec<_>, Vec<_>) = (0..cases.len()).partition(|line| lines.contains(line));
        if named.is_empty() {
            return cases.chunks(cases.len().div_ceil(2)).for_each(|half| self.compare(half.to_vec()));
        }
        named.into_iter().for_each(|line| self.compare(vec![cases[line]]));
        self.compare(others.into_iter().map(|line| cases[line]).collect());
    }

    /// Takes out the cases that `asl` objects to, and rewrites the rest, if there are any.
    fn rewrite(&mut self, cases: &mut Vec<&Case>) -> Option<String> {
        while !cases.is_empty() {
            let functions: Vec<_> = cases.iter().map(|case| case.wrapped.clone()).collect();
            let source = self.language.script(&functions);
            let result = asl::rewrite("Wrapped.as", source.as_bytes(), &self.language.options(), &self.project);

            let first_line = self.language.declarations.lines().count() + 1;
            let mut objections = BTreeMap::new();
            for diagnostic in result.diagnostics() {
                if (self.respond)(diagnostic) != Response::Harmless {
                    objections.entry(diagnostic.position.line - first_line).or_insert(diagnostic);
                }
            }
            if objections.is_empty() {
                return Some(String::from_utf8(result.output().unwrap().to_vec()).unwrap());
            }
            for (line, diagnostic) in objections.into_iter().rev() {
                let case = cases.remove(line);
                if (self.respond)(diagnostic) == Response::Refusal {
                    self.tally.refused += 1;
                } else {
                    self.mismatch(case, &format!("asl objects: {}: {}", diagnostic.code.as_str(), diagnostic.message));
                }
            }
        }
        None
    }

    fn mismatch(&mut self, case: &Case, what: &str) {
        let versions = format!("  direct:  {}\n  wrapped: {}", case.direct, case.wrapped);
        self.tally.mismatch(case.seed, format!("[{}] {what}", case.about), &versions);
    }
}

/// What each test printed, and whether it passed, by the seed of its function.
fn results(report: &str) -> HashMap<u64, String> {
    let mut results = HashMap::new();
    let mut printed = String::new();
    for line in report.lines() {
        if let Some(text) = line.strip_prefix("log: ") {
            printed += text;
            printed += ", ";
        } else if let Some((verdict @ ("ok" | "FAILED"), rest)) = line.split_once(' ')
            && let Some((_, seed)) = rest.split(':').next().unwrap().split_once("est_f")
        {
            results.insert(seed.parse().unwrap(), std::mem::take(&mut printed) + verdict);
        }
    }
    results
}
