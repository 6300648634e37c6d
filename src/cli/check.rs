//! `asl check`.

use super::args::{Check, Format};
use super::inputs::{Inputs, configured_source};
use super::report::{self, Findings};
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::rewrite;

pub(super) fn run(args: &Check) -> Outcome {
    let paths = if args.paths.is_empty() {
        vec![configured_source()?.unwrap_or_else(|| ".".into())]
    } else {
        args.paths.clone()
    };
    let mut inputs = Inputs::of(&paths, &args.project)?;
    let results = inputs.process(args.quiet, |input, source| {
        let rewrite::Rewrite { diagnostics, lambda_count, .. } = rewrite::run(input.job(None), &source);
        // Only a script with something to report stays in memory.
        let found = if diagnostics.is_empty() { None } else { Some((input.shown.clone(), source, diagnostics)) };
        (lambda_count, found)
    });
    let found = results.iter().filter_map(|(_, found)| found.as_ref());
    let findings: Vec<_> = found.map(|(path, source, diagnostics)| Findings { path, source, diagnostics }).collect();

    terminal::print_styled(&report::render(&findings, args.format))?;
    for failure in &inputs.failures {
        terminal::error(failure);
    }
    if !args.quiet && args.format == Format::Human {
        let lambdas = counted(results.iter().map(|(count, _)| count).sum(), "lambda");
        let tally = report::tally(&findings).unwrap_or_else(|| "no problems".to_owned());
        terminal::tell(format_args!("Checked {lambdas} in {}: {tally}.\n", counted(results.len(), "script")));
    }
    Ok(if inputs.failures.is_empty() { report::status(&findings) } else { Status::Failure })
}
