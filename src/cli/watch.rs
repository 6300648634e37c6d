//! `asl rewrite --watch`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use notify_debouncer_full::notify::{self, EventKind, RecommendedWatcher, RecursiveMode};
use notify_debouncer_full::{DebounceEventResult, Debouncer, NoCache, new_debouncer_opt};

use super::args::Rewrite;
use super::terminal::{self, Bar, counted};
use super::{Outcome, Status};
use crate::project::mirror::{self, Mirror};
use crate::project::{WorkspaceError, paths};

/// Long enough for an editor to finish saving by rename.
const DEBOUNCE: Duration = Duration::from_millis(50);

/// How often to look for what no event reports: a failed write that may now succeed, or a replaced root.
const RETRY: Duration = Duration::from_secs(1);

type Open<'a> = &'a dyn Fn(&Rewrite) -> Result<Mirror, WorkspaceError>;
type Report<'a> = &'a dyn Fn(&Rewrite, &Mirror, &mirror::Outcome) -> Status;

/// Runs until it is killed. Only a failure to start ends it.
pub(super) fn run(args: &Rewrite, open: Open<'_>, report: Report<'_>) -> Outcome {
    let mut session = Session::start(args, open, report)?;
    let mut last_error = None;
    loop {
        if session.follow() == Next::Restart {
            // With settings that are wrong, nothing is written until they are right again.
            session = loop {
                match Session::start(args, open, report) {
                    Ok(session) => break session,
                    Err(error) if last_error.as_ref() != Some(&error) => terminal::error(last_error.insert(error)),
                    Err(_) => std::thread::sleep(RETRY / 4),
                }
            };
            last_error = None;
        }
    }
}

#[derive(PartialEq)]
enum Next {
    Continue,
    Restart,
}

struct Session<'a> {
    args: &'a Rewrite,
    report: Report<'a>,
    mirror: Mirror,
    /// The script root as events name it.
    root: PathBuf,
    events: Receiver<DebounceEventResult>,
    _watcher: Debouncer<RecommendedWatcher, NoCache>,
    /// The scripts whose outputs are not up to date.
    failing: BTreeSet<String>,
    /// Paths under the root that are to be built again.
    pending: BTreeSet<String>,
    last_failures: Vec<WorkspaceError>,
}

impl<'a> Session<'a> {
    fn start(args: &'a Rewrite, open: Open<'_>, report: Report<'a>) -> Result<Self, WorkspaceError> {
        let mirror = open(args)?;
        let root = paths::resolved(mirror.workspace.root());
        let cannot_watch =
            |error: notify::Error| WorkspaceError::new(format!("cannot watch `{}`: {error}", paths::shown(&root)));
        let (sender, events) = channel();
        let mut watcher =
            new_debouncer_opt(DEBOUNCE, None, sender, NoCache, notify::Config::default()).map_err(cannot_watch)?;
        // Watching starts first, so that no save can fall between the first run and the first event. The settings
        // are watched through their folder, because a save may replace the file.
        let settings_folder =
            mirror.workspace.config.folder.as_deref().map(paths::resolved).filter(|folder| !folder.starts_with(&root));
        if let Some(folder) = settings_folder {
            watcher.watch(folder, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
        }
        watcher.watch(&root, RecursiveMode::Recursive).map_err(cannot_watch)?;

        let (failing, pending, last_failures) = Default::default();
        let mut session =
            Self { args, report, mirror, root, events, _watcher: watcher, failing, pending, last_failures };
        let outcome = session.mirror.run(true, &Bar::new(args.quiet))?;
        session.take_note(&outcome, false);
        if !args.quiet {
            terminal::tell(format_args!(
                "Watching `{}` for changes. Ctrl+C stops.\n",
                paths::shown(&session.mirror.source)
            ));
        }
        Ok(session)
    }

    /// Waits for the next changes, and deals with them.
    fn follow(&mut self) -> Next {
        let first = match self.events.recv_timeout(RETRY) {
            Err(RecvTimeoutError::Disconnected) => return Next::Restart,
            first => first.ok(),
        };
        let mut is_retry = true;
        for batch in first.into_iter().chain(self.events.try_iter()) {
            let Ok(events) = batch else { return Next::Restart };
            for event in events.iter().filter(|event| !matches!(event.kind, EventKind::Access(_))) {
                let is_settings = |path: &Path| path.ends_with("asl.toml");
                let is_root_replaced =
                    matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(notify::event::ModifyKind::Name(_)))
                        && event.paths.contains(&self.root);
                if event.need_rescan() || is_root_replaced || event.paths.iter().any(|path| is_settings(path)) {
                    return Next::Restart;
                }
                // A folder's own metadata changes with each save inside it, which has an event of its own.
                let is_folder_touched = |path: &Path| {
                    matches!(event.kind, EventKind::Modify(kind) if !matches!(kind, notify::event::ModifyKind::Name(_)))
                        && path.is_dir()
                };
                let may_matter =
                    |path: &&PathBuf| !is_folder_touched(path) && (paths::is_script_name(path) || !path.is_file());
                for path in event.paths.iter().filter(may_matter).filter_map(|path| paths::relative(&self.root, path)) {
                    is_retry = false;
                    self.pending.insert(path);
                }
            }
        }
        if !self.root.is_dir() {
            return Next::Restart;
        }
        if !self.pending.is_empty() {
            match self.mirror.update(&self.pending, &Bar::new(self.args.quiet)) {
                Ok(outcome) => self.take_note(&outcome, is_retry),
                Err(error) if !self.last_failures.contains(&error) => {
                    terminal::error(&error);
                    self.last_failures = vec![error];
                }
                Err(_) => {}
            }
        }
        Next::Continue
    }

    fn take_note(&mut self, outcome: &mirror::Outcome, is_retry: bool) {
        let failures = outcome.scripts.iter().filter_map(|built| Some((built, built.io_failure()?)));
        self.pending = failures.clone().map(|(built, _)| self.mirror.path_under_root(&built.path)).collect();
        let failures: Vec<_> = failures.map(|(_, error)| error.clone()).collect();
        let is_news = !is_retry || failures != self.last_failures;
        self.last_failures = failures;

        for path in outcome.gone.iter().chain(outcome.scripts.iter().map(|built| &built.path)) {
            self.failing.remove(path);
        }
        let others = self.failing.len();
        self.failing.extend(outcome.scripts.iter().filter(|built| built.has_failed()).map(|built| built.path.clone()));
        if is_news && !(outcome.scripts.is_empty() && outcome.gone.is_empty() && outcome.problems.is_empty()) {
            (self.report)(self.args, &self.mirror, outcome);
            if others > 0 && !self.args.quiet {
                terminal::tell(format_args!(
                    "Still not rewritten: {} with earlier errors.\n",
                    counted(others, "other script")
                ));
            }
        }
    }
}
