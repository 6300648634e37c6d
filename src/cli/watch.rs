//! `asl rewrite --watch`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode};

use super::args::Rewrite;
use super::events::Events;
use super::mirror::{open, report, report_remarks};
use super::status::Outcome;
use super::terminal::{self, Bar};
use crate::diagnostic::Code;
use crate::project::mirror::{self, Mirror, Problem, Remark, SLOW_SAVE};
use crate::project::{WorkspaceError, paths};

/// How often to look for what no event reports: a failed write that may now succeed, an unreported save, a replaced
/// root, a lost output folder, or settings outside the root.
const RETRY: Duration = Duration::from_secs(1);

/// Runs until it is killed. Only a failure to start ends it.
pub(super) fn run(args: &Rewrite) -> Outcome {
    if args.debug {
        super::debug::start_beside_watch(args)?;
    }
    let mut session = Session::start(args, args.force)?;
    let mut last_error = None;
    loop {
        if session.follow() == Next::Restart {
            // Windows cannot make a folder again while the old one is watched.
            drop(session);
            // With settings that are wrong, nothing is written until they are right again.
            session = loop {
                match Session::start(args, false) {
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
    mirror: Mirror,
    /// The script root as events name it.
    root: PathBuf,
    /// Likewise the output folder.
    output: PathBuf,
    /// Likewise the sources of the game's other roots, each with the way to it from the script root.
    other_roots: Vec<(PathBuf, String)>,
    events: Events,
    /// The scripts whose outputs are not up to date.
    failing: BTreeSet<String>,
    /// Paths under the root that are to be built again.
    pending: BTreeSet<String>,
    /// Those that events have named and that are not yet pending, with the time of the first.
    saved: Option<(BTreeSet<String>, Instant)>,
    last_problems: Vec<Problem>,
    next_source_poll: Instant,
    next_output_poll: Instant,
    /// The scripts that are only in the output folder, and have been named.
    strangers: BTreeSet<Remark>,
    /// asl.toml and the files of declarations, as they were at the start.
    settings: Vec<(PathBuf, Option<SystemTime>)>,
}

impl<'a> Session<'a> {
    fn start(args: &'a Rewrite, force: bool) -> Result<Self, WorkspaceError> {
        let mirror = open(args, force)?;
        let root = paths::resolved(mirror.workspace.root());
        let mut events = Events::new()?;
        // Watching starts first, so that no save can fall between the first run and the first event. The settings
        // are watched through their folder, because a save may replace the file.
        let settings_folder = mirror.workspace.config.folder.as_deref().map(paths::resolved);
        if let Some(folder) = settings_folder
            && !folder.starts_with(&root)
        {
            events.watch(&folder, RecursiveMode::NonRecursive)?;
        }
        events.watch(&root, RecursiveMode::Recursive)?;
        let other_roots = other_roots_of(&mirror);
        for (folder, _) in &other_roots {
            events.watch(folder, RecursiveMode::Recursive)?;
        }

        let (failing, pending, saved, last_problems) = Default::default();
        let settings = settings_of(&mirror);
        let mut session = Self {
            args,
            output: paths::resolved(&mirror.folder),
            mirror,
            root,
            other_roots,
            events,
            failing,
            pending,
            saved,
            last_problems,
            next_source_poll: Instant::now() + RETRY,
            next_output_poll: Instant::now() + RETRY,
            strangers: BTreeSet::new(),
            settings,
        };
        let outcome = session.mirror.run(true, &Bar::new(args.quiet))?;
        session.events.watch(&session.output, RecursiveMode::Recursive)?;
        session.take_note(&outcome, false);
        session.strangers =
            outcome.remarks.into_iter().filter(|remark| remark.code == Code::StrangerInOutput).collect();
        if !args.quiet {
            terminal::tell(format_args!(
                "Watching `{}` for changes. Press Ctrl+C to stop.\n",
                paths::shown(&session.mirror.source)
            ));
        }
        Ok(session)
    }

    /// Waits for the next changes, and deals with them.
    fn follow(&mut self) -> Next {
        let Some(events) = self.events.next_batch(RETRY) else { return Next::Restart };
        let mut outputs = BTreeSet::new();
        for event in &events {
            let is_removal = matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
            for path in &event.paths {
                if let Some(output) = paths::relative(&self.output, path) {
                    // A folder's own metadata changes with each file that is written inside it.
                    if is_removal || !(event.kind.is_modify() && path.is_dir()) {
                        outputs.insert(output);
                    }
                } else if path.ends_with("asl.toml") || (is_removal && *path == self.root) {
                    return Next::Restart;
                } else if let Some(source) = self.way_to(path)
                    && (is_removal || self.may_matter(event, path, &source))
                {
                    self.note_save(source);
                }
            }
        }
        if !self.root.is_dir() || self.mirror.is_output_lost() || settings_of(&self.mirror) != self.settings {
            return Next::Restart;
        }
        if !outputs.is_empty() {
            self.inspect_outputs(&outputs);
        }
        if self.poll().is_err() {
            return Next::Restart;
        }
        self.catch_up();
        Next::Continue
    }

    /// The way from the script root to a source that an event names.
    fn way_to(&self, path: &Path) -> Option<String> {
        let in_other_root =
            |(folder, way): &(PathBuf, String)| Some(format!("{way}/{}", paths::relative(folder, path)?));
        let way = paths::relative(&self.root, path).or_else(|| self.other_roots.iter().find_map(in_other_root))?;
        Some(way.trim_end_matches('/').to_owned())
    }

    /// Notes what someone else has done at or below these paths of the output folder. Returns whether there is news.
    fn inspect_outputs(&mut self, outputs: &BTreeSet<String>) -> bool {
        let sources = self.mirror.sources_of_changed(outputs);
        let has_changed_outputs = !sources.is_empty();
        self.pending.extend(sources);

        let may_hold_stranger = |path: &String| {
            let is_script = paths::is_script_name(Path::new(path));
            if is_script { !self.mirror.has_output(path) } else { paths::join(&self.output, path).is_dir() }
        };
        if !outputs.iter().any(may_hold_stranger) {
            return has_changed_outputs;
        }
        // The engine loads a stranger, so it may copy the delegates of the sources.
        for path in outputs.iter().filter(|path| paths::is_script_name(Path::new(path)) && may_hold_stranger(path)) {
            self.pending.insert(paths::between(self.mirror.workspace.root(), &paths::join(&self.mirror.folder, path)));
        }
        let strangers: BTreeSet<_> = self.mirror.strangers().into_iter().collect();
        let new: Vec<_> = strangers.difference(&self.strangers).cloned().collect();
        report_remarks(self.args.format, &new);
        self.strangers = strangers;
        has_changed_outputs || !new.is_empty()
    }

    fn note_save(&mut self, path: String) {
        self.saved.get_or_insert_with(|| (BTreeSet::new(), Instant::now())).0.insert(path);
    }

    /// Looks for changes that no event has reported. One is the only sign that a watch has ended, so that is renewed.
    ///
    /// It does not start while a save is waiting.
    fn poll(&mut self) -> Result<(), WorkspaceError> {
        if self.saved.is_some() {
            return Ok(());
        }
        let mut has_missed_events = false;
        let start = Instant::now();
        if start >= self.next_source_poll {
            for path in self.mirror.polled_changes() {
                self.note_save(path);
                has_missed_events = true;
            }
            self.next_source_poll = next_poll_after(start);
        }

        let start = Instant::now();
        if start >= self.next_output_poll && !has_missed_events {
            let whole_folder = BTreeSet::from([String::new()]);
            has_missed_events = self.inspect_outputs(&whole_folder);
            self.next_output_poll = next_poll_after(start);
        }
        if has_missed_events { self.events.renew() } else { Ok(()) }
    }

    /// A folder's own metadata changes with each save inside it, which has an event of its own.
    fn may_matter(&self, event: &Event, path: &Path, source: &str) -> bool {
        if path.is_dir() { !event.kind.is_modify() } else { self.mirror.workspace.scripts.is_mirrored(source) }
    }

    fn catch_up(&mut self) {
        let is_void = |path: &String| {
            let metadata = std::fs::metadata(self.mirror.workspace.scripts.file(path));
            metadata.ok().is_none_or(|metadata| metadata.is_file() && !self.mirror.workspace.scripts.is_mirrored(path))
        };
        let saved = self.saved.take_if(|(paths, since)| since.elapsed() >= SLOW_SAVE || !paths.iter().all(is_void));
        let is_retry = saved.is_none();
        if let Some((paths, _)) = saved {
            self.pending.extend(paths);
        }
        if self.pending.is_empty() {
            return;
        }
        match self.mirror.update(&self.pending, &Bar::new(self.args.quiet)) {
            Ok(outcome) => self.take_note(&outcome, is_retry),
            Err(error) if !self.last_problems.contains(&error.clone().into()) => {
                terminal::error(&error);
                self.last_problems = vec![error.into()];
            }
            Err(_) => {}
        }
    }

    fn take_note(&mut self, outcome: &mirror::Outcome, is_retry: bool) {
        let held_back = outcome.scripts.iter().filter(|built| built.problem.is_some());
        self.pending = held_back.clone().map(|built| self.mirror.path_under_root(&built.path)).collect();
        let problems: Vec<_> = held_back.filter_map(|built| built.problem.clone()).collect();
        let is_more_than_retry = outcome.scripts.len() > problems.len() || !outcome.gone.is_empty();
        let is_news = !is_retry || is_more_than_retry || problems != self.last_problems;
        self.last_problems = problems;

        for path in outcome.gone.iter().chain(outcome.scripts.iter().map(|built| &built.path)) {
            self.failing.remove(path);
        }
        let others = self.failing.first().map(|first| match self.failing.len() - 1 {
            0 => format!("`{first}`"),
            more => format!("`{first}` and {more} more"),
        });
        self.failing.extend(outcome.scripts.iter().filter(|built| built.has_failed()).map(|built| built.path.clone()));
        if is_news && !(outcome.scripts.is_empty() && outcome.gone.is_empty() && outcome.problems.is_empty()) {
            report(self.args, &self.mirror, outcome);
            if let Some(others) = others
                && !self.args.quiet
            {
                terminal::tell(format_args!("Still not rewritten, because of earlier errors: {others}.\n"));
            }
        }
    }
}

/// The longer a poll takes, as in a large project, the longer the rest before the next.
fn next_poll_after(start: Instant) -> Instant {
    const REST_PER_WORK: u32 = 50;
    start + RETRY.max(start.elapsed() * REST_PER_WORK)
}

/// Those that come later are only polled.
fn other_roots_of(mirror: &Mirror) -> Vec<(PathBuf, String)> {
    let own = mirror.workspace.root();
    let sources = mirror.workspace.scripts.game().roots.into_iter().map(|root| root.source);
    let others = sources.filter(|source| source.is_dir() && !source.starts_with(own));
    others.map(|source| (paths::resolved(&source), paths::between(own, &source))).collect()
}

/// The files that decide every output, with their times.
///
/// They may be in any folder above the root, which is no place to watch.
fn settings_of(mirror: &Mirror) -> Vec<(PathBuf, Option<SystemTime>)> {
    let with_time = |file: PathBuf| {
        let modified = file.metadata().and_then(|metadata| metadata.modified()).ok();
        (file, modified)
    };
    let mut files = mirror.workspace.scripts.predefined.files();
    files.extend(mirror.workspace.config.folder.as_ref().map(|folder| folder.join("asl.toml")));
    files.into_iter().map(with_time).collect()
}
