//! `asl rewrite` for a folder.

use super::args::{Format, Rewrite};
use super::inputs::{configured_source, open_workspace, shown_under};
use super::report::{self, Findings};
use super::status::{Outcome, Status};
use super::terminal::{self, Bar, counted};
use crate::project::mirror::{self, Mirror, Problem, Remark, Settings};
use crate::project::{WorkspaceError, paths};

pub(super) fn run(args: &Rewrite) -> Outcome {
    let mut mirror = open(args, args.force)?;
    let outcome =
        if args.check { mirror.check(&Bar::new(args.quiet))? } else { mirror.run(false, &Bar::new(args.quiet))? };
    let mut status = report(args, &mirror, &outcome);
    if args.check && report_stale(args, &mirror, &outcome) && status == Status::Success {
        status = Status::InputErrors;
    }
    // The process is about to end, and freeing a large project takes time that can be felt.
    std::mem::forget((mirror, outcome));
    Ok(status)
}

/// `force` stands in for `args.force`, which a watch uses only once.
pub(super) fn open(args: &Rewrite, force: bool) -> Result<Mirror, WorkspaceError> {
    if matches!(args.source_map, Some(Some(_))) || args.project.stdin_path.is_some() {
        return Err(WorkspaceError::new("--source-map=FILE and --stdin-path are for one script, not a folder"));
    }
    if args.out.is_some() {
        return Err(WorkspaceError::new("--out is for one script; a folder is mirrored with --out-dir"));
    }
    let no_source = || WorkspaceError::new("pass a script or a folder, or add an asl.toml with `source` and `output`");
    let source = match &args.path {
        Some(path) => paths::plain(path),
        None => configured_source()?.ok_or_else(no_source)?,
    };
    let workspace = open_workspace(&source, &args.project)?;
    // The configured output mirrors the configured source. Given any other folder it would lose all the rest.
    let is_configured = workspace
        .configured_source()
        .zip(paths::absolute(&source).ok())
        .is_some_and(|(a, b)| paths::resolved(&a) == paths::resolved(&b));
    let output = match (&args.out_dir, &workspace.config.output) {
        (Some(given), _) => given.clone(),
        (None, Some(configured)) if is_configured => configured.clone(),
        (None, _) => {
            return Err(WorkspaceError::new(format!(
                "`{}` is a folder; set the output folder with --out-dir, or with `source` and `output` in asl.toml",
                source.display()
            )));
        }
    };
    let settings = Settings { force, writes_source_maps: args.source_map.is_some() || workspace.config.source_map };
    Mirror::new(workspace, &source, &output, settings)
}

/// Names the outputs that a run would change, and returns whether there are any.
fn report_stale(args: &Rewrite, mirror: &Mirror, outcome: &mirror::Outcome) -> bool {
    const MOST_NAMED: usize = 20;
    let written = outcome.scripts.iter().filter(|built| built.is_written).map(|built| (&built.path, "is out of date"));
    let stale: Vec<_> = written.chain(outcome.gone.iter().map(|path| (path, "no longer has a source"))).collect();
    if args.quiet || args.format == Format::Json {
        return !stale.is_empty();
    }
    for (path, state) in stale.iter().take(MOST_NAMED) {
        terminal::tell(format_args!("`{}` {state}.\n", paths::shown(&paths::join(&mirror.folder, path))));
    }
    let failed = outcome.scripts.iter().filter(|built| built.has_failed()).count();
    terminal::tell(match (stale.len(), failed) {
        (0, 0) => "The mirror is up to date.\n".to_owned(),
        (0, _) => {
            format!("The mirror may be out of date, because {} cannot be rewritten.\n", counted(failed, "script"))
        }
        (count, _) => format!("The mirror is out of date in {}. Run `asl rewrite`.\n", counted(count, "file")),
    });
    !stale.is_empty()
}

/// Reports remarks that come with no run.
pub(super) fn report_remarks(format: Format, remarks: &[Remark]) {
    if format != Format::Json {
        return remarks.iter().for_each(tell_remark);
    }
    for remark in remarks {
        let findings = Findings { path: &remark.path, source: &[], diagnostics: &[remark.diagnostic()] };
        terminal::tell_styled(&report::render(&[findings], format));
    }
}

fn tell_remark(Remark { code, message, help, .. }: &Remark) {
    terminal::tell(format_args!("{}[{code}]: {message}; {help}\n", code.severity()));
}

pub(super) fn report(args: &Rewrite, mirror: &Mirror, outcome: &mirror::Outcome) -> Status {
    let folder = args.path.clone().unwrap_or_else(|| paths::from_working_folder(&mirror.source));
    let found: Vec<_> = outcome
        .scripts
        .iter()
        .filter(|built| !built.diagnostics.is_empty())
        .map(|built| (shown_under(&folder, &built.path), built))
        .collect();
    let mut findings: Vec<_> = found
        .iter()
        .map(|(path, built)| Findings { path, source: &built.source, diagnostics: &built.diagnostics })
        .collect();
    let tally = report::tally(&findings).map_or(String::new(), |tally| format!("; {tally}"));

    let mut problems: Vec<_> =
        outcome.scripts.iter().filter_map(|built| built.problem.as_ref()).chain(&outcome.problems).collect();
    problems.dedup();
    let (mut remarks, mut failures): (Vec<&Remark>, _) = (outcome.remarks.iter().collect(), Vec::new());
    for problem in problems {
        match problem {
            Problem::Conflict(remark) => remarks.push(remark),
            Problem::Failure(error) => failures.push(error),
        }
    }
    let diagnostics: Vec<_> = remarks.iter().map(|remark| [remark.diagnostic()]).collect();
    let of_scripts = findings.len();
    let of_files = remarks.iter().zip(&diagnostics);
    findings.extend(of_files.map(|(remark, diagnostics)| Findings { path: &remark.path, source: &[], diagnostics }));
    if matches!(args.format, Format::Json) {
        terminal::tell_styled(&report::render(&findings, args.format));
    } else {
        terminal::tell_styled(&report::render(&findings[..of_scripts], args.format));
        remarks.into_iter().for_each(tell_remark);
    }
    failures.iter().for_each(terminal::error);

    if !args.quiet && !args.check {
        let written = outcome.scripts.iter().filter(|built| built.is_written).count();
        let held_back = outcome.scripts.iter().filter(|built| !built.is_written && built.has_failed()).count();
        let mut parts =
            vec![format!("{written} written"), format!("{} unchanged", outcome.scripts.len() - written - held_back)];
        if outcome.removed_count > 0 {
            parts.push(format!("{} removed", outcome.removed_count));
        }
        if held_back > 0 {
            parts.push(format!("{held_back} not rewritten"));
        }
        let lambdas = counted(outcome.scripts.iter().map(|built| built.lambda_count).sum(), "lambda");
        let scripts = outcome.scripts.iter().filter(|built| built.is_script()).count();
        let others = match outcome.scripts.len() - scripts {
            0 => String::new(),
            count => format!(", and {}", counted(count, "other file")),
        };
        terminal::tell(format_args!(
            "{} with {lambdas}{others}: {}{tally}.\n",
            counted(scripts, "script"),
            parts.join(", ")
        ));
    }
    if failures.is_empty() { report::status(&findings) } else { Status::Failure }
}
