//! `asl convert`.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::args::Convert;
use super::diff::{self, Diff};
use super::inputs::{Input, Inputs, is_stdin, or_configured_source};
use super::status::{Outcome, Status};
use super::terminal::{self, Bar, counted};
use crate::ide::{Converter, Mentions, Skip, Skipped, bound_names};
use crate::options::Target;
use crate::project::mirror::{Progress, origin_of};
use crate::project::save::{SaveError, save};
use crate::project::{WorkspaceError, contained, paths, printable};
use crate::rewrite::Product;
use crate::symbols::Project;
use crate::text::{Source, from_lossless_text, to_lossless_text};

/// A script that binds something by name.
struct Binder<'a> {
    input: &'a Input,
    file: Vec<u8>,
    names: Vec<String>,
}

#[derive(Default)]
struct Converted {
    /// The new contents, if any handler was converted.
    file: Option<Vec<u8>>,
    count: usize,
    skipped: BTreeMap<String, Skipped>,
}

pub(super) fn run(args: &Convert) -> Outcome {
    let paths = or_configured_source(&args.paths)?;
    if paths.iter().any(|path| is_stdin(path)) {
        return Err(WorkspaceError::new("`asl convert` changes files, so it cannot read standard input"));
    }
    let inputs = Inputs::of(&paths, &args.project)?;
    let mut failures = inputs.failures.clone();
    let binders = keep_failures(in_parallel(&inputs.scripts, args.quiet, read), &mut failures);
    let binders: Vec<_> = binders.into_iter().flatten().collect();
    binders.first().map_or(Ok(()), |first| check_is_source(first.input))?;
    binders.last().map_or(Ok(()), |last| check_is_source(last.input))?;

    // Every proof reads the other scripts, so none is saved until all are converted.
    let mentions = mentions_by_project(&binders);
    let results = in_parallel(&binders, args.quiet, |binder| {
        Ok((binder, contained(&binder.input.shown, || convert(args, binder, &mentions))?))
    });
    let mut results = keep_failures(results, &mut failures);

    let mut refused_count = 0;
    if args.diff {
        let diff = |(binder, converted): &(&Binder<'_>, Converted)| {
            Some(Diff::new(&binder.input.shown, &binder.file, converted.file.as_ref()?))
        };
        let diffs: Vec<_> = results.par_iter().filter_map(diff).collect();
        terminal::print_bytes(&diff::patch(&diffs.iter().collect::<Vec<_>>()))?;
    } else {
        let saves = save_all(&results, args.quiet)?;
        for ((binder, converted), saved) in results.iter_mut().zip(saves) {
            let Err(error) = saved else { continue };
            converted.count = 0;
            let shown = &binder.input.shown;
            if let SaveError::Io(error) = error {
                failures.push(WorkspaceError::io("write", shown.as_ref())(error));
            } else {
                refused_count += 1;
                terminal::tell(format_args!("`{}` is not converted, because {error}.\n", printable::name(shown)));
            }
        }
    }

    failures.iter().for_each(terminal::error);
    if !args.quiet {
        terminal::tell(summary(args, &results));
    }
    Ok(match (failures.len(), refused_count) {
        (0, 0) => Status::Success,
        (0, _) => Status::InputErrors,
        _ => Status::Failure,
    })
}

/// Each save waits until the disk has its text. Saves that wait together share that time, so they outnumber the cores.
fn save_all(
    results: &[(&Binder<'_>, Converted)],
    is_quiet: bool,
) -> Result<Vec<Result<(), SaveError>>, WorkspaceError> {
    const AT_ONCE: usize = 16;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(AT_ONCE).build();
    let pool = pool.map_err(|error| WorkspaceError::new(format!("cannot start to save: {error}")))?;
    Ok(pool.install(|| {
        in_parallel(results, is_quiet, |(binder, converted)| match (&binder.input.file, &converted.file) {
            (Some(file), Some(new)) => save(file, Some(&binder.file), new),
            _ => Ok(()),
        })
    }))
}

fn in_parallel<'a, T: Sync, U: Send>(items: &'a [T], is_quiet: bool, work: impl Fn(&'a T) -> U + Sync) -> Vec<U> {
    let bar = Bar::new(is_quiet);
    bar.start(items.len());
    items.par_iter().with_max_len(64).inspect(|_| bar.advance()).map(&work).collect()
}

fn keep_failures<T>(results: Vec<Result<T, WorkspaceError>>, failures: &mut Vec<WorkspaceError>) -> Vec<T> {
    results.into_iter().filter_map(|result| result.map_err(|failure| failures.push(failure)).ok()).collect()
}

fn project_of(input: &Input) -> &Project {
    input.job(Product::Diagnostics).project
}

fn read(input: &Input) -> Result<Option<Binder<'_>>, WorkspaceError> {
    let file = input.read()?;
    project_of(input).expect_questions();
    project_of(input).offer(&input.script_path, &file);
    let names: Vec<_> =
        bound_names(&Source::decode(&file).text()).into_iter().map(|(name, _)| name.to_owned()).collect();
    Ok(if names.is_empty() { None } else { Some(Binder { input, file, names }) })
}

fn check_is_source(input: &Input) -> Result<(), WorkspaceError> {
    if input.job(Product::Diagnostics).options.target != Target::Unreal {
        return Err(WorkspaceError::new("`asl convert` is for UE-Angelscript, and the target is plain"));
    }
    match input.file.as_deref().and_then(origin_of) {
        Some((_, root)) => Err(WorkspaceError::new(format!(
            "`{}` is in a mirror; convert the sources in `{}` instead",
            input.shown,
            paths::shown(&root)
        ))),
        None => Ok(()),
    }
}

fn mentions_by_project<'a>(binders: &'a [Binder<'_>]) -> Vec<(&'a Project, Mentions)> {
    let mut mentions: Vec<(&Project, Mentions)> = Vec::new();
    for project in binders.iter().map(|binder| project_of(binder.input)) {
        if mentions.iter().all(|&(known, _)| !std::ptr::eq(known, project)) {
            let in_project = binders.iter().filter(|binder| std::ptr::eq(project_of(binder.input), project));
            let names: Vec<_> = in_project.flat_map(|binder| &binder.names).map(String::as_str).collect();
            mentions.push((project, Mentions::in_project(project, &names)));
        }
    }
    mentions
}

fn convert(args: &Convert, binder: &Binder<'_>, mentions: &[(&Project, Mentions)]) -> Converted {
    let job = binder.input.job(Product::Diagnostics);
    let (_, mentions) =
        mentions.iter().find(|(project, _)| std::ptr::eq(*project, job.project)).expect("each has some");
    let Some((text, encoding)) = to_lossless_text(&binder.file) else {
        let skipped = binder.names.iter().map(|name| (name.clone(), Skip::HasErrors.into())).collect();
        return Converted { skipped, ..Converted::default() };
    };
    let converter = Converter {
        options: job.options,
        project: job.project,
        mentions,
        max_lines: args.max_lines,
        ignores_blueprints: args.public,
    };
    let conversion = converter.convert(job.path, text);
    Converted {
        file: (conversion.converted > 0).then(|| from_lossless_text(&conversion.text, encoding)),
        count: conversion.converted,
        skipped: conversion.skipped,
    }
}

fn summary(args: &Convert, results: &[(&Binder<'_>, Converted)]) -> String {
    let mut text = String::new();
    let mut counts = BTreeMap::new();
    for (binder, converted) in results {
        for (name, Skipped { skip, detail }) in &converted.skipped {
            *counts.entry(*skip).or_insert(0) += 1;
            if args.verbose {
                let detail = detail.as_ref().map_or(String::new(), |detail| format!(": {detail}"));
                text += &printable::name(&format!("{}: `{name}` {}{detail}", binder.input.shown, reason(args, *skip)));
                text.push('\n');
            }
        }
    }
    let handlers = counted(results.iter().map(|(_, converted)| converted.count).sum(), "handler");
    let scripts = counted(results.iter().filter(|(_, converted)| converted.count > 0).count(), "script");
    text += &format!("{} {handlers} in {scripts}.\n", if args.diff { "Would convert" } else { "Converted" });
    if !counts.is_empty() {
        text += &format!("Skipped {}:\n", counted(counts.values().sum(), "handler"));
    }
    for (skip, count) in counts {
        text += &format!("{count:7}  {}\n", reason(args, skip));
    }
    text
}

fn reason(args: &Convert, skip: Skip) -> String {
    let reason = match skip {
        Skip::NameIsNeeded => "may be unbound or looked up by name",
        Skip::UsedAgain => "may be used more than once",
        Skip::Overridden => "may be overridden, or may be an override, an event or a network function",
        Skip::Exposed => "may be called by the engine, because of a specifier such as BlueprintCallable or Meta",
        Skip::UnknownCallee => "may be passed as a name only, since the callee is not known to bind it (see `asl api`)",
        Skip::OpenToBlueprints => "could be called from a Blueprint (see --public)",
        Skip::TooLong => {
            return format!("would have a body of more than {} (see --max-lines)", counted(args.max_lines, "line"));
        }
        Skip::ConstructionScript => "may be saved in a level by a construction script",
        Skip::UnseenScript => "may be used by a script that asl cannot read or find",
        Skip::HasErrors => "cannot be converted until the errors in the script are fixed",
        Skip::CannotMove => "would behave differently as a lambda",
    };
    reason.to_owned()
}
