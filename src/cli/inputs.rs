//! From the paths on a command line to scripts, each with its settings and its project.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::args::ProjectArgs;
use super::terminal::Bar;
use super::wildcards;
use crate::options::Options;
use crate::project::disk::Listed;
use crate::project::mirror::Progress;
use crate::project::{Scripts, Workspace, WorkspaceError, contained, paths, retry};
use crate::rewrite::{Job, Product};
use crate::symbols::Project;

pub(super) struct Input {
    /// As the user would name it.
    pub shown: String,
    /// `None` for standard input.
    pub file: Option<PathBuf>,
    pub script_path: String,
    context: Arc<Context>,
}

struct Context {
    scripts: Scripts,
    /// Whether the script is standard input with no name, which belongs to no project.
    is_nameless: bool,
    settings_folder: Option<PathBuf>,
    options: Options,
    project: Project,
}

impl Input {
    pub fn read(&self) -> Result<Vec<u8>, WorkspaceError> {
        let Some(file) = &self.file else {
            let mut bytes = Vec::new();
            return std::io::stdin()
                .read_to_end(&mut bytes)
                .map(|_| bytes)
                .map_err(WorkspaceError::io("read", Path::new("standard input")));
        };
        retry::read(file).map_err(WorkspaceError::io("read", file))
    }

    /// The file that it is, or that standard input stands for.
    pub fn place(&self) -> Option<PathBuf> {
        if self.context.is_nameless { None } else { Some(self.context.scripts.file(&self.script_path)) }
    }

    /// The scripts under its root. For standard input with no name, that is the root of the working folder.
    pub fn scripts(&self) -> &Scripts {
        &self.context.scripts
    }

    pub fn job(&self, product: Product) -> Job<'_> {
        Job { path: &self.script_path, options: &self.context.options, project: &self.context.project, product }
    }
}

/// With no paths, a command takes the `source` of asl.toml, or else the working folder.
pub(super) fn or_configured_source(paths: &[PathBuf]) -> Result<Vec<PathBuf>, WorkspaceError> {
    if paths.is_empty() { Ok(vec![configured_source()?.unwrap_or_else(|| ".".into())]) } else { Ok(paths.to_vec()) }
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// With `--target` and `--layout` applied.
pub(super) fn open_workspace(path: &Path, args: &ProjectArgs) -> Result<Workspace, WorkspaceError> {
    let mut workspace = Workspace::open(path, args.root.as_deref())?;
    workspace.options.target = args.target.map_or(workspace.options.target, Into::into);
    workspace.options.layout = args.layout.map_or(workspace.options.layout, Into::into);
    Ok(workspace)
}

/// The folder that the nearest `asl.toml` stands for.
pub(super) fn configured_source() -> Result<Option<PathBuf>, WorkspaceError> {
    let source = Workspace::open(Path::new("."), None)?.configured_source();
    match source {
        Some(source) if !source.is_dir() => Err(WorkspaceError::new(format!(
            "`source` in asl.toml is `{}`, which is not a folder",
            paths::shown(&source)
        ))),
        source => Ok(source.as_deref().map(paths::from_working_folder)),
    }
}

#[derive(Default)]
pub(super) struct Inputs {
    pub scripts: Vec<Input>,
    pub failures: Vec<WorkspaceError>,
    /// Scripts of one root share one project, so that it is read once.
    contexts: Vec<Arc<Context>>,
    /// The roots that have been listed in full, each with the paths of its scripts.
    whole_roots: Vec<(Arc<Context>, Vec<String>)>,
}

impl Inputs {
    /// One script, and not a folder.
    pub fn one(path: &Path, args: &ProjectArgs) -> Result<Input, WorkspaceError> {
        let matches = wildcards::expand(path)?;
        if matches.len() > 1 {
            return Err(WorkspaceError::new(format!(
                "`{}` matches several scripts; pass only one",
                paths::shown(path)
            )));
        } else if matches[0].is_dir() {
            return Err(WorkspaceError::new(format!("`{}` is a folder; pass one script", matches[0].display())));
        }
        let mut inputs = Self::of(&matches, args)?;
        inputs.scripts.pop().ok_or_else(|| inputs.failures.remove(0))
    }

    /// Sorted, with no script twice.
    pub fn of(paths: &[PathBuf], args: &ProjectArgs) -> Result<Self, WorkspaceError> {
        if args.stdin_path.is_some() && !paths.iter().any(|path| is_stdin(path)) {
            return Err(WorkspaceError::new(
                "--stdin-path sets the file name of standard input, so pass `-` as the script",
            ));
        }
        let mut inputs = Self::default();
        let mut expanded = Vec::new();
        for path in paths {
            match wildcards::expand(path) {
                Ok(matches) => expanded.extend(matches),
                Err(failure) => inputs.failures.push(failure),
            }
        }
        for path in &expanded {
            match std::fs::metadata(path) {
                _ if is_stdin(path) => inputs.add_stdin(args)?,
                Ok(metadata) => inputs.add(path, metadata.is_dir(), args)?,
                Err(error) => inputs.failures.push(WorkspaceError::io("read", path)(error)),
            }
        }
        if expanded.len() > 1 {
            let mut seen = HashSet::new();
            inputs.scripts.retain(|input| seen.insert(input.file.clone()));
            inputs.scripts.sort_by(|a, b| a.shown.cmp(&b.shown));
        }
        Ok(inputs)
    }

    fn context(&mut self, workspace: &Workspace) -> Arc<Context> {
        let settings_folder = workspace.config.folder.clone();
        let known = self
            .contexts
            .iter()
            .find(|known| known.scripts.root == workspace.root() && known.settings_folder == settings_folder);
        if let Some(known) = known {
            return known.clone();
        }
        let context = Arc::new(Context {
            scripts: workspace.scripts.clone(),
            is_nameless: false,
            settings_folder,
            options: workspace.options.clone(),
            project: workspace.project(),
        });
        self.contexts.push(context.clone());
        context
    }

    fn add(&mut self, path: &Path, is_folder: bool, args: &ProjectArgs) -> Result<(), WorkspaceError> {
        let workspace = open_workspace(path, args)?;
        // `asl check .` at the top of a project means its scripts, under their own root.
        let holds = |source: &PathBuf| {
            paths::absolute(path).is_ok_and(|folder| source.starts_with(&folder) && *source != folder)
        };
        if let Some(source) = &workspace.config.source
            && is_folder
            && args.root.is_none()
            && source.is_dir()
            && holds(source)
        {
            return self.add(&paths::from_working_folder(source), true, args);
        }
        let (start, context) = (workspace.script_path(path)?, self.context(&workspace));
        if !is_folder {
            self.scripts.push(Input {
                shown: path.display().to_string(),
                file: Some(workspace.scripts.file(&start)),
                script_path: start,
                context,
            });
            return Ok(());
        }
        let listing = workspace.scripts.list(&start, |_| ());
        if start.is_empty() && listing.is_whole() {
            self.whole_roots.push((context.clone(), listing.scripts.iter().map(|(path, ())| path.clone()).collect()));
        }
        self.failures.extend(listing.failures);
        self.scripts.extend(listing.scripts.into_iter().map(|(script_path, ())| Input {
            shown: shown_under(path, &script_path[start.len()..]),
            file: Some(workspace.scripts.file(&script_path)),
            script_path,
            context: context.clone(),
        }));
        Ok(())
    }

    fn add_stdin(&mut self, args: &ProjectArgs) -> Result<(), WorkspaceError> {
        const NAME: &str = "stdin.as";
        let named = args.stdin_path.as_ref().map(|path| match &args.root {
            // An editor or a build script may know the path only from the root.
            Some(root)
                if paths::absolute(path)
                    .is_ok_and(|path| paths::absolute(root).is_ok_and(|root| !path.starts_with(root))) =>
            {
                root.join(path)
            }
            _ => path.clone(),
        });
        let file = named.unwrap_or_else(|| args.root.clone().unwrap_or_default().join(NAME));
        let workspace = open_workspace(&file, args)?;
        let (script_path, context) = if args.stdin_path.is_some() || args.root.is_some() {
            (workspace.script_path(&file)?, self.context(&workspace))
        } else {
            (
                NAME.to_owned(),
                Arc::new(Context {
                    scripts: workspace.scripts,
                    is_nameless: true,
                    settings_folder: None,
                    options: workspace.options,
                    project: Project::default(),
                }),
            )
        };
        let shown = args.stdin_path.as_ref().map_or("<stdin>".to_owned(), |path| path.display().to_string());
        self.scripts.push(Input { shown, file: None, script_path, context });
        Ok(())
    }

    /// Reads each script and works on it, in parallel. The results are in order; what fails joins the failures.
    pub fn process<T: Send>(&mut self, is_quiet: bool, work: impl Fn(&Input, Vec<u8>) -> T + Sync) -> Vec<T> {
        let bar = Bar::new(is_quiet);
        bar.start(self.scripts.len());
        let process = |input: &Input| {
            bar.advance();
            input.read().and_then(|source| contained(&input.shown, || work(input, source)))
        };
        let results: Vec<_> = self.scripts.par_iter().with_max_len(64).map(process).collect();
        self.without_failures(results)
    }

    /// As [`Self::process`], for work that uses the project. A script that may need the others waits until all are read.
    pub fn analyze<T: Send>(&mut self, is_quiet: bool, work: impl Fn(&Input, Vec<u8>) -> T + Sync) -> Vec<T> {
        enum Step<T> {
            Done(Result<T, WorkspaceError>),
            Waiting(Vec<u8>),
        }
        let bar = Bar::new(is_quiet);
        bar.start(self.scripts.len());
        let process = |input: &Input, source| {
            bar.advance();
            contained(&input.shown, || work(input, source))
        };
        let start = |input: &Input| match input.read() {
            // Standard input is not what the project's other scripts see of that path.
            Ok(source) if input.file.is_none() || input.context.project.offer(&input.script_path, &source) => {
                Step::Waiting(source)
            }
            read => Step::Done(read.and_then(|source| process(input, source))),
        };
        let steps: Vec<_> = self.scripts.par_iter().with_max_len(64).map(start).collect();
        if steps.iter().any(|step| matches!(step, Step::Waiting(_))) {
            for (context, paths) in self.whole_roots.drain(..) {
                let others = context.scripts.list_others(Listed { is_root_whole: true, unrecorded: None });
                context.project.take_listing(paths, others);
            }
        }
        let finish = |(input, step)| match step {
            Step::Done(result) => result,
            Step::Waiting(source) => process(input, source),
        };
        let results = self.scripts.par_iter().zip(steps).with_max_len(64).map(finish).collect();
        self.without_failures(results)
    }

    fn without_failures<T>(&mut self, results: Vec<Result<T, WorkspaceError>>) -> Vec<T> {
        let mut done = Vec::with_capacity(results.len());
        for result in results {
            match result {
                Ok(result) => done.push(result),
                Err(failure) => self.failures.push(failure),
            }
        }
        done
    }
}

/// A path under a folder that the user named.
pub(super) fn shown_under(folder: &Path, path: &str) -> String {
    let joined = paths::join(if folder == Path::new(".") { Path::new("") } else { folder }, path);
    paths::plain(&joined).display().to_string()
}
