//! `asl eject`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::args::{Eject, Format, ProjectArgs};
use super::inputs::{Input, Inputs, configured_source, open_workspace};
use super::report::{self, Findings};
use super::status::{Outcome, Status};
use super::terminal::{self, Bar, counted};
use crate::diagnostic::Diagnostic;
use crate::options::Target;
use crate::project::ejection::{EjectedFolder, is_settings_file};
use crate::project::mirror::Progress;
use crate::project::{Workspace, WorkspaceError, paths, retry};
use crate::rewrite::eject::{self, Ejection};
use crate::rewrite::{self, Product};
use crate::symbols::Files;
use crate::symbols::names_in_use::{FileNames, NamesInUse};

struct Expanded {
    /// Under the script root.
    path: String,
    names: FileNames,
    lambda_count: usize,
    /// There is none after an error.
    ejection: Option<Ejection>,
    /// The script as it is shown, its source and its errors.
    errors: Option<(String, Vec<u8>, Vec<Diagnostic>)>,
}

pub(super) fn run(args: &Eject) -> Outcome {
    let project_args = ProjectArgs { target: args.target, root: args.root.clone(), ..ProjectArgs::default() };
    let folder = source_folder(args, &project_args)?;
    let workspace = open_workspace(&folder, &project_args)?;
    let out = EjectedFolder::new(&args.out_dir, &folder, workspace.root(), &workspace.config)?;
    let start = workspace.script_path(&folder)?;

    let mut inputs = Inputs::of(std::slice::from_ref(&folder), &project_args)?;
    let expanded = inputs.analyze(args.quiet, expand);
    if let Some(status) = report_problems(&expanded, &inputs.failures) {
        return Ok(status);
    }
    if expanded.is_empty() {
        return Err(WorkspaceError::new(format!("`{}` holds no scripts", paths::shown(&folder))));
    }
    let lambda_count = expanded.iter().map(|script| script.lambda_count).sum();

    let mut in_use = eject::names_of_engine(workspace.options(), &workspace.scripts.declarations());
    let (mut script_paths, mut ejections) = (Vec::new(), Vec::new());
    for Expanded { path, names, ejection, .. } in expanded {
        in_use.add(names);
        script_paths.push(path);
        ejections.push(ejection.expect("a script with no errors has an expansion"));
    }
    let others = other_scripts(&workspace, &start, &script_paths);
    add_others(&workspace, &others, &mut in_use);
    eject::give_names(&mut ejections, in_use, workspace.options());
    let hashed_count = ejections.iter().map(Ejection::hashed_count).sum();

    let script_count = script_paths.len();
    let mut files: Vec<_> =
        script_paths.into_par_iter().zip(ejections.into_par_iter().map(Ejection::into_output)).collect();
    files.extend(copied_files(&workspace, &start)?);
    for (path, _) in &mut files {
        *path = path[start.len()..].trim_start_matches('/').to_owned();
    }
    write(&out, &files, args.quiet)?;

    // A script that is left out may be lost when the folders are swapped, so --quiet does not hide this.
    tell_left_out(&workspace, &start, &others);
    if !args.quiet {
        let counts = Counts { script_count, lambda_count, copied_count: files.len() - script_count, hashed_count };
        terminal::tell(summary(&args.out_dir, &counts, workspace.options().target));
    }
    // The process is about to end, and freeing a large project takes time that can be felt.
    std::mem::forget(inputs);
    Ok(Status::Success)
}

/// As in `asl check`, the folder of a project stands for the `source` in its asl.toml.
fn source_folder(args: &Eject, project_args: &ProjectArgs) -> Result<PathBuf, WorkspaceError> {
    let Some(folder) = args.path.as_deref().map(paths::plain) else {
        let advice = "pass the folder of scripts, or add an asl.toml with `source`";
        return configured_source()?.ok_or_else(|| WorkspaceError::new(advice));
    };
    if !folder.is_dir() {
        return Err(WorkspaceError::new(format!(
            "`{}` is not a folder; eject a whole folder, or see one script with `asl expand`",
            paths::shown(&folder)
        )));
    }
    let absolute = paths::absolute(&folder).map_err(WorkspaceError::io("find", &folder))?;
    Ok(match open_workspace(&folder, project_args)?.config.source {
        Some(source) if args.root.is_none() && source.is_dir() && source.starts_with(absolute) => {
            paths::from_working_folder(&source)
        }
        _ => folder,
    })
}

fn expand(input: &Input, source: Vec<u8>) -> Expanded {
    let expansion = rewrite::run(input.job(Product::Expansion), &source);
    let errors: Vec<_> = expansion.diagnostics().iter().filter(|diagnostic| diagnostic.is_error()).cloned().collect();
    Expanded {
        path: input.script_path.clone(),
        names: eject::names_of_script(&source, true),
        lambda_count: expansion.lambda_count,
        ejection: Ejection::new(&input.script_path, expansion),
        errors: if errors.is_empty() { None } else { Some((input.shown.clone(), source, errors)) },
    }
}

/// Returns the exit status, if there is anything that stops the run.
fn report_problems(expanded: &[Expanded], failures: &[WorkspaceError]) -> Option<Status> {
    let errors = expanded.iter().filter_map(|script| script.errors.as_ref());
    let findings: Vec<_> = errors.map(|(path, source, diagnostics)| Findings { path, source, diagnostics }).collect();
    if findings.is_empty() && failures.is_empty() {
        return None;
    }
    terminal::tell_styled(&report::render(&findings, Format::Human));
    failures.iter().for_each(terminal::error);
    let reason = report::tally(&findings).map_or(String::new(), |tally| format!(", because of {tally}"));
    terminal::tell(format_args!("Nothing was written{reason}.\n"));
    Some(if failures.is_empty() { Status::InputErrors } else { Status::Failure })
}

/// The scripts that the engine loads and this run does not write.
fn other_scripts(workspace: &Workspace, start: &str, ejected: &[String]) -> Vec<String> {
    let mut others = workspace.scripts.other_paths();
    if !start.is_empty() {
        let ejected: FxHashSet<_> = ejected.iter().collect();
        others.extend(workspace.scripts.paths().into_iter().filter(|path| !ejected.contains(path)));
    }
    others
}

fn add_others(workspace: &Workspace, others: &[String], in_use: &mut NamesInUse) {
    let read = |path: &String| Some(eject::names_of_script(&workspace.scripts.read(path)?, false));
    for names in others.par_iter().map(read).collect::<Vec<_>>() {
        match names {
            Some(names) => in_use.add(names),
            None => in_use.add_unseen_scripts(),
        }
    }
}

/// The files that `copy` in asl.toml names.
fn copied_files(workspace: &Workspace, start: &str) -> Result<Vec<(String, Vec<u8>)>, WorkspaceError> {
    let mut files = Vec::new();
    if workspace.config.copy.is_empty() {
        return Ok(files);
    }
    for (path, ()) in workspace.scripts.list_mirrored(start, |_| ()).scripts {
        if !paths::is_script_name(Path::new(&path)) && !is_settings_file(&path) {
            let file = workspace.scripts.file(&path);
            files.push((path, retry::read(&file).map_err(WorkspaceError::io("read", &file))?));
        }
    }
    Ok(files)
}

fn write(out: &EjectedFolder, files: &[(String, Vec<u8>)], is_quiet: bool) -> Result<(), WorkspaceError> {
    let written = out.already_written(files)?;
    let bar = Bar::new(is_quiet);
    bar.start(files.len());
    files.par_iter().try_for_each(|(path, bytes)| {
        bar.advance();
        if written.contains(path) { Ok(()) } else { out.write(path, bytes) }
    })
}

fn tell_left_out(workspace: &Workspace, start: &str, others: &[String]) {
    const MOST_LISTED: usize = 20;
    let scripts = &workspace.scripts;
    let (mut excluded, mut only_in_mirror) = (Vec::new(), Vec::new());
    for path in others {
        let file = scripts.file(path);
        if scripts.is_excluded(path, false) && Path::new(path).starts_with(start) {
            excluded.push(file);
        } else if workspace.config.output.as_ref().is_some_and(|mirror| file.starts_with(mirror)) {
            only_in_mirror.push(file);
        }
    }
    for (files, reason) in [(excluded, "that asl.toml excludes"), (only_in_mirror, "found only in the mirror")] {
        if files.is_empty() {
            continue;
        }
        terminal::tell(format_args!("Left out {} {reason}. Copy any that you need:\n", counted(files.len(), "script")));
        for file in files.iter().take(MOST_LISTED) {
            terminal::tell(format_args!("  {}\n", paths::shown(file)));
        }
        if files.len() > MOST_LISTED {
            terminal::tell(format_args!("  and {} more\n", files.len() - MOST_LISTED));
        }
    }
}

struct Counts {
    script_count: usize,
    lambda_count: usize,
    copied_count: usize,
    hashed_count: usize,
}

fn summary(out: &Path, counts: &Counts, target: Target) -> String {
    let out = paths::shown(out);
    let (scripts, lambdas) = (counted(counts.script_count, "script"), counted(counts.lambda_count, "lambda"));
    let copied = match counts.copied_count {
        0 => String::new(),
        count => format!(", and {}", counted(count, "other file")),
    };
    let mut text = format!("Ejected {scripts} with {lambdas}{copied} to `{out}`.\n");
    if counts.hashed_count > 0 {
        let names = counted(counts.hashed_count, "name");
        text += &format!("A hash is left in {names}, which a script outside this folder might also use.\n");
    }
    text += "\nNext steps:\n";
    if target == Target::Unreal {
        text += &format!(
            "  1. Stop `asl rewrite --watch`, and replace the scripts in `Script/` with those in `{out}`.\n  \
             2. Delete asl.toml, the old sources and `Script/.asl-*`, and stop ignoring `Script/` in version control.\n     \
             If you ran `asl hook`, undo it with `asl hook ENGINE_DIR --remove`.\n  \
             3. Restart the editor. Generated names have changed. If an asset saved a binding under an old name, that binding is lost.\n\
             A public port of the plugin still needs the collector fix: `asl hook ENGINE_DIR --collector-only`.\n"
        );
    } else {
        text += &format!(
            "  1. Replace your scripts with those in `{out}`.\n  2. Delete asl.toml, and take asl out of your build.\n"
        );
    }
    text
}
