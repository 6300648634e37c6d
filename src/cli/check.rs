//! `asl check`.

use super::args::{Check, Format};
use super::diff::{self, Diff};
use super::fix;
use super::inputs::{Input, Inputs, is_stdin, or_configured_source};
use super::report::{self, Findings};
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::diagnostic::Diagnostic;
use crate::project::save::{SaveError, save};
use crate::project::{WorkspaceError, printable};
use crate::rewrite::{self, Product};

#[derive(Default)]
struct Checked {
    lambda_count: usize,
    /// Only a script with something to report stays in memory.
    found: Option<(String, Vec<u8>, Vec<Diagnostic>)>,
    fix_count: usize,
    diff: Option<Diff>,
    /// Why it has not been fixed.
    remark: Option<String>,
    failure: Option<WorkspaceError>,
}

pub(super) fn run(args: &Check) -> Outcome {
    let paths = or_configured_source(&args.paths)?;
    if args.fix && !args.diff && paths.iter().any(|path| is_stdin(path)) {
        return Err(WorkspaceError::new("--fix changes files, so it cannot read standard input; use --diff"));
    }
    let mut inputs = Inputs::of(&paths, &args.project)?;
    let results = inputs.analyze(args.quiet, |input, source| check(args, input, source));
    inputs.failures.extend(results.iter().filter_map(|checked| checked.failure.clone()));
    let found = results.iter().filter_map(|checked| checked.found.as_ref());
    let findings: Vec<_> = found.map(|(path, source, diagnostics)| Findings { path, source, diagnostics }).collect();

    if args.diff {
        let diffs: Vec<_> = results.iter().filter_map(|checked| checked.diff.as_ref()).collect();
        terminal::print_bytes(&diff::patch(&diffs))?;
    } else {
        terminal::print_styled(&report::render(&findings, args.format))?;
    }
    for remark in results.iter().filter_map(|checked| checked.remark.as_ref()) {
        terminal::tell(format_args!("{remark}\n"));
    }
    for failure in &inputs.failures {
        terminal::error(failure);
    }
    if !args.quiet && args.format == Format::Human {
        terminal::tell(format_args!("{}\n", summary(args, &results, &findings)));
    }
    let has_failed = !inputs.failures.is_empty();
    // The process is about to end, and freeing a large project takes time that can be felt.
    std::mem::forget(inputs);
    Ok(if has_failed {
        Status::Failure
    } else if args.deny_warnings && !findings.is_empty() {
        Status::InputErrors
    } else {
        report::status(&findings)
    })
}

fn check(args: &Check, input: &Input, mut source: Vec<u8>) -> Checked {
    let rewrite::Rewrite { mut diagnostics, lambda_count, .. } = rewrite::run(input.job(Product::Diagnostics), &source);
    let mut checked = Checked { lambda_count, ..Checked::default() };
    let fixed =
        if args.fix || args.diff { fix::settle(input.job(Product::Diagnostics), &source, &diagnostics) } else { None };
    match (fixed, input.file.as_ref().filter(|_| !args.diff)) {
        (None, _) => {}
        (Some(fixed), None) => {
            checked.fix_count = fixed.count;
            checked.diff = Some(Diff::new(&input.shown, &source, &fixed.source));
        }
        (Some(fixed), Some(file)) => match save(file, Some(&source), &fixed.source) {
            Ok(()) => (checked.fix_count, source, diagnostics) = (fixed.count, fixed.source, fixed.diagnostics),
            Err(SaveError::Io(error)) => checked.failure = Some(WorkspaceError::io("write", file)(error)),
            Err(refusal) => {
                checked.remark = Some(format!("`{}` is not fixed, because {refusal}.", printable::name(&input.shown)));
            }
        },
    }
    if !diagnostics.is_empty() {
        checked.found = Some((input.shown.clone(), source, diagnostics));
    }
    checked
}

fn summary(args: &Check, results: &[Checked], findings: &[Findings<'_>]) -> String {
    let lambdas = counted(results.iter().map(|checked| checked.lambda_count).sum(), "lambda");
    let tally = report::tally(findings).unwrap_or_else(|| "no problems".to_owned());
    let fixes = match results.iter().map(|checked| checked.fix_count).sum::<usize>() {
        count if args.diff => format!(" --fix would fix {count}."),
        count if args.fix => format!(" Fixed {count}."),
        _ => String::new(),
    };
    format!("Checked {lambdas} in {}: {tally}.{fixes}", counted(results.len(), "script"))
}
