//! `asl list`.

use std::fmt::Write;

use serde::Serialize;

use super::args::{Format, List, ListFormat};
use super::inputs::{Input, Inputs, or_configured_source};
use super::report::{self, Findings};
use super::status::{Outcome, Status};
use super::terminal::{self, counted};
use crate::analysis::Extent;
use crate::diagnostic::Diagnostic;
use crate::project::printable;
use crate::rewrite::{self, Product};

/// One lambda. docs/projects.md describes the JSON.
#[derive(Serialize)]
struct Row {
    path: String,
    line: usize,
    column: usize,
    allocates: String,
    lifetime: &'static str,
    reason: String,
}

#[derive(Default)]
struct Listed {
    rows: Vec<Row>,
    /// The path and the text of a script that has errors, with those. Its lambdas are not listed.
    refused: Option<(String, Vec<u8>, Vec<Diagnostic>)>,
}

pub(super) fn run(args: &List) -> Outcome {
    let mut inputs = Inputs::of(&or_configured_source(&args.paths)?, &args.project)?;
    let results = inputs.analyze(args.quiet, list);
    let rows: Vec<_> = results.iter().flat_map(|listed| &listed.rows).collect();
    terminal::print_styled(&match args.format {
        ListFormat::Human => one_line_each(&rows),
        ListFormat::Json => report::json_array(rows.iter()),
    })?;

    let refused = results.iter().filter_map(|listed| listed.refused.as_ref());
    let findings: Vec<_> = refused.map(|(path, source, diagnostics)| Findings { path, source, diagnostics }).collect();
    terminal::tell_styled(&report::render(&findings, Format::Human));
    for failure in &inputs.failures {
        terminal::error(failure);
    }
    if !args.quiet && args.format == ListFormat::Human {
        terminal::tell(format_args!("{}\n", summary(&rows, findings.len())));
    }
    Ok(if inputs.failures.is_empty() { report::status(&findings) } else { Status::Failure })
}

fn list(input: &Input, source: Vec<u8>) -> Listed {
    let rewrite::Rewrite { mut diagnostics, costs, .. } = rewrite::run(input.job(Product::Costs), &source);
    diagnostics.retain(Diagnostic::is_error);
    if !diagnostics.is_empty() {
        return Listed { rows: Vec::new(), refused: Some((input.shown.clone(), source, diagnostics)) };
    }
    let rows = costs.into_iter().map(|(position, cost)| Row {
        path: input.shown.clone(),
        line: position.line,
        column: position.column,
        allocates: cost.allocates,
        lifetime: name_of(cost.extent),
        reason: cost.reason,
    });
    Listed { rows: rows.collect(), refused: None }
}

fn name_of(extent: Extent) -> &'static str {
    match extent {
        Extent::None => "none",
        Extent::Bounded => "bounded",
        Extent::Owner => "owner",
    }
}

fn one_line_each(rows: &[&Row]) -> String {
    let mut out = String::new();
    for Row { path, line, column, allocates, lifetime, reason } in rows {
        let (path, reason) = (printable::name(path), printable::name(reason));
        _ = writeln!(out, "{path}:{line}:{column}: {lifetime}: Creates {allocates}. {reason}");
    }
    out
}

fn summary(rows: &[&Row], refused_count: usize) -> String {
    let [none, bounded, owner] = [Extent::None, Extent::Bounded, Extent::Owner]
        .map(|extent| rows.iter().filter(|row| row.lifetime == name_of(extent)).count());
    let lambdas = counted(rows.len(), "lambda");
    let mut text = format!("{lambdas}: {none} with no closure, {bounded} bounded, {owner} kept as long as the owner.");
    if refused_count > 0 {
        _ = write!(text, " Skipped {} with errors.", counted(refused_count, "script"));
    }
    text
}
