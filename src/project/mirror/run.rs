//! A run over the whole folder, or over what a change affects: which scripts to build, and which outputs to remove.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, PoisonError};

use rayon::prelude::*;

use super::answers::{Answers, Generation, Snapshot};
use super::build::{Builder, Built};
use super::fingerprint::{Fingerprint, list_with_fingerprints, others_with_fingerprints};
use super::manifest::{Manifest, Record};
use super::names::Names;
use super::output::{self, Output};
use super::polled::{Polled, is_under_any};
use super::problem::{Problem, Remark};
use super::{placement, strangers};
use crate::diagnostic::Code;
use crate::project::disk::Listed;
use crate::project::game::ScriptRoot;
use crate::project::outputs::MANIFEST;
use crate::project::scripts::Listing;
use crate::project::{Workspace, WorkspaceError, paths, source_map};
use crate::symbols::{Project, Role};

pub(crate) struct Mirror {
    pub workspace: Workspace,
    pub(super) project: Project,
    pub source: PathBuf,
    /// The source folder's path under the script root, with a final `/` unless it is empty.
    pub(super) prefix: String,
    pub folder: PathBuf,
    /// It covers only the first run. Whatever is edited after that, the user has not agreed to lose.
    force: bool,
    pub(super) writes_source_maps: bool,
    /// Of everything but the scripts that decides the output.
    settings_fingerprint: Fingerprint,
    pub(super) manifest: Manifest,
    polled: Polled,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub force: bool,
    pub writes_source_maps: bool,
}

pub(crate) trait Progress: Sync {
    fn waiting_for_another_run(&self);
    fn start(&self, total: usize);
    fn advance(&self);
}

#[derive(Default)]
pub(crate) struct Outcome {
    /// Sorted by path.
    pub scripts: Vec<Built>,
    /// The scripts whose outputs were removed, or needed no removing.
    pub gone: Vec<String>,
    pub removed_count: usize,
    /// Those that belong to none of the scripts.
    pub problems: Vec<Problem>,
    /// Of the outputs that were not removed or overwritten, but kept, and of scripts that have no source.
    pub remarks: Vec<Remark>,
}

/// Every script that the engine loads. Only a run over the whole folder lists them all, and only it uses [`Answers`].
struct Everything<'a> {
    own: &'a [(String, Option<Fingerprint>)],
    listed: Listed<'a>,
    will_watch: bool,
}

impl Mirror {
    pub fn new(
        mut workspace: Workspace,
        source: &Path,
        folder: &Path,
        settings: Settings,
    ) -> Result<Self, WorkspaceError> {
        let under_root = workspace.script_path(source)?;
        let source = workspace.scripts.file(&under_root);
        let folder = paths::absolute(folder).map_err(WorkspaceError::io("find", folder))?;
        placement::check_holds_no_sources(&source, &folder, &workspace.config)?;
        if !settings.force {
            placement::check_mirrors_no_other(&source, &folder)?;
        }
        let mirrors = &mut workspace.scripts.mirrors;
        mirrors.retain(|configured| configured.output.as_ref() != Some(&folder));
        mirrors.push(ScriptRoot { source: source.clone(), output: Some(folder.clone()) });

        let real_source = paths::resolved(&source);
        // Two builds of one version may differ, so the program's own file counts too.
        let program = std::env::current_exe()
            .and_then(std::fs::metadata)
            .ok()
            .and_then(|metadata| Fingerprint::of_output(&metadata));
        let everything = (
            env!("CARGO_PKG_VERSION"),
            program,
            &workspace.options,
            &real_source,
            &under_root,
            settings.writes_source_maps,
        );
        Ok(Self {
            project: workspace.project(),
            prefix: if under_root.is_empty() { under_root.clone() } else { format!("{under_root}/") },
            force: settings.force,
            writes_source_maps: settings.writes_source_maps,
            settings_fingerprint: Fingerprint::of_bytes(format!("{everything:?}").as_bytes()),
            manifest: Manifest::new(&folder, &source, workspace.root()),
            polled: Polled::default(),
            workspace,
            source,
            folder,
        })
    }

    pub fn path_under_root(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    /// The paths under the script root that have changed with no event, which is for [`Self::update`] to act on.
    pub fn polled_changes(&mut self) -> Vec<String> {
        self.polled.changes(&self.workspace.scripts)
    }

    /// The paths under the script root whose outputs have been edited or removed since the last call.
    ///
    /// Only outputs at or below `outputs`, which are paths in the output folder, are looked at.
    pub fn sources_of_changed(&mut self, outputs: &BTreeSet<String>) -> Vec<String> {
        let records = self.manifest.records.values();
        let records: Vec<_> =
            records.filter(|record| !record.is_empty() && is_under_any(&record.path, outputs)).collect();
        let found: Vec<_> = records.par_iter().map(|record| output::fingerprint(&self.folder, &record.path)).collect();
        let mut sources = Vec::new();
        for (Record { path, hashes, cache, .. }, found) in records.into_iter().zip(found) {
            // A script that has always had errors has no output to lose.
            if hashes.is_empty() && found.is_none() {
                continue;
            }
            let expected = cache.as_ref().and_then(|cache| cache.output);
            if self.polled.is_new_change(path, expected, found) {
                sources.push(self.path_under_root(source_map::script_of(path).unwrap_or(path)));
            }
        }
        sources
    }

    /// Whether the last run left an output at this path of the output folder.
    pub fn has_output(&self, path: &str) -> bool {
        self.manifest.has_output(path)
    }

    /// Reads the manifest and writes nothing, so that [`Self::strangers`] works with no run.
    pub fn read_manifest(&mut self) -> Result<(), WorkspaceError> {
        self.manifest.read().map(drop)
    }

    /// A warning for each script that exists only in the output folder.
    pub fn strangers(&self) -> Vec<Remark> {
        let in_output = strangers::list_scripts(&self.folder);
        self.strangers_among(&strangers::unrecorded(in_output.scripts, &self.folder, &self.manifest))
    }

    fn strangers_among(&self, unrecorded: &[String]) -> Vec<Remark> {
        if self.workspace.options.allow.iter().any(|code| code == Code::StrangerInOutput.as_str()) {
            return Vec::new();
        }
        let scripts = &self.workspace.scripts;
        let links = self.polled.links(scripts);
        let mut remarks = Vec::new();
        for path in unrecorded {
            let file = paths::join(&self.folder, path);
            let source = paths::join(&self.source, path);
            // A file that is in the way of a source's output gets an error instead.
            let has_source = source.is_file() && !scripts.is_excluded(&self.path_under_root(path), false);
            let is_source = paths::is_same_file(&source, &file)
                || links.iter().any(|(_, target)| paths::resolved(&file).starts_with(target));
            if !has_source && !is_source {
                remarks.push(Remark::stranger(&file, &self.source));
            }
        }
        remarks
    }

    /// Whether the output folder has been emptied or removed since the last run.
    pub fn is_output_lost(&self) -> bool {
        !self.folder.join(MANIFEST).exists()
    }

    /// Brings everything up to date. For [`Self::update`] to follow, `will_watch` must be set, so that what each
    /// script reads of the others is learnt and not recalled.
    pub fn run(&mut self, will_watch: bool, progress: &dyn Progress) -> Result<Outcome, WorkspaceError> {
        let _lock = output::lock(&self.folder, &|| progress.waiting_for_another_run())?;
        let (scripts, manifest) = (&self.workspace.scripts, &mut self.manifest);
        let (listing, (loaded, in_output)) = rayon::join(
            || list_with_fingerprints(scripts, &self.prefix),
            || rayon::join(|| manifest.load(), || strangers::list_scripts(&self.folder)),
        );
        loaded?;
        self.polled.note_links(&listing);
        let wider = (!self.prefix.is_empty()).then(|| list_with_fingerprints(scripts, ""));
        let of_root = wider.as_ref().unwrap_or(&listing);
        let folder = self.folder.clone();
        let unrecorded = strangers::unrecorded(in_output.scripts, &folder, &self.manifest);
        let listed = Listed {
            is_root_whole: of_root.is_whole(),
            unrecorded: if in_output.is_whole { Some((&folder, &unrecorded)) } else { None },
        };
        if will_watch {
            self.polled.note_fingerprints(&of_root.scripts);
            self.polled.note_fingerprints(&others_with_fingerprints(scripts, listed));
        }
        let strangers = self.strangers_among(&unrecorded);
        let everything = Everything { own: &of_root.scripts, listed, will_watch };
        let mut outcome = self.apply(&listing, |_| true, Some(everything), progress)?;
        outcome.remarks.extend(strangers);
        self.force = false;
        Ok(outcome)
    }

    /// Brings up to date what depends on these files and folders, which are paths from the script root.
    pub fn update(&mut self, changed: &BTreeSet<String>, progress: &dyn Progress) -> Result<Outcome, WorkspaceError> {
        let _lock = output::lock(&self.folder, &|| progress.waiting_for_another_run())?;
        self.manifest.load()?;
        let is_changed = |path: &str| is_under_any(path, changed);
        let (mut listing, mut names) = (Listing::default(), Names::default());
        for path in changed.iter().filter(|path| path.rsplit_once('/').is_none_or(|(folder, _)| !is_changed(folder))) {
            if paths::leads_outside(path) || names.lacks(self.workspace.root(), path) {
                continue;
            }
            let Listing { scripts, failures, links, .. } = list_with_fingerprints(&self.workspace.scripts, path);
            listing.scripts.extend(scripts);
            listing.failures.extend(failures);
            listing.links.extend(links);
        }
        self.polled.note_links(&listing);
        self.polled.note_fingerprints(&listing.scripts);

        let mut touched = self.project.known_paths(is_changed);
        touched.extend(listing.scripts.iter().map(|(path, _)| path).filter(|path| is_script(path)).cloned());
        // The listing leaves out new scripts that are excluded or in another root.
        let scripts = &self.workspace.scripts;
        touched.extend(changed.iter().filter(|path| is_script(path) || scripts.file(path).is_dir()).cloned());
        let stale = self.project.invalidate_all(&touched);
        listing.scripts.extend(stale.into_iter().map(|stale| (stale, None)));
        listing.scripts.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        listing.scripts.dedup_by(|a, b| a.0 == b.0);
        self.apply(&listing, is_changed, None, progress)
    }

    /// Builds the listed scripts, and removes the outputs of those that `was_listed` covers and the listing lacks.
    fn apply(
        &mut self,
        listing: &Listing<Option<Fingerprint>>,
        was_listed: impl Fn(&str) -> bool,
        everything: Option<Everything<'_>>,
        progress: &dyn Progress,
    ) -> Result<Outcome, WorkspaceError> {
        let real_folder = paths::resolved(&self.folder);
        let scripts: Vec<_> = listing
            .scripts
            .iter()
            .filter_map(|(path, fingerprint)| Some((path.strip_prefix(&self.prefix)?, *fingerprint)))
            .collect();
        let output = Output {
            folder: &self.folder,
            real_folder: &real_folder,
            manifest: &self.manifest,
            links: self.polled.links(&self.workspace.scripts),
            source_folder: &self.source,
            sources: &scripts,
            source_hashes: Default::default(),
            force: self.force,
            ready_folders: Default::default(),
            remarks: Default::default(),
        };
        output.clean_up();
        let mut outcome = Outcome {
            problems: listing.failures.iter().cloned().map(Problem::Failure).collect(),
            ..Outcome::default()
        };
        let mut changes = Vec::new();

        // Removals come first: where case is ignored, a script renamed from `a.as` to `A.as` keeps its file.
        // After a failed listing there are none, as a script that could not be seen may well be there.
        let mut under_root = self.prefix.clone();
        let is_listing_whole = listing.failures.is_empty();
        for record in self.manifest.records.values() {
            if !is_listing_whole || record.is_empty() {
                continue;
            }
            let script = source_map::script_of(&record.path).unwrap_or(&record.path);
            under_root.replace_range(self.prefix.len().., script);
            if was_listed(&under_root) && scripts.binary_search_by_key(&script, |&(path, _)| path).is_err() {
                let source = (script == record.path).then(|| paths::join(&self.source, script));
                match output.remove(&record.path, source.as_deref()) {
                    Ok(is_removed) => {
                        outcome.removed_count += usize::from(is_removed && script == record.path);
                        changes.push(Record::empty(&record.path));
                    }
                    Err(problem) => outcome.problems.push(problem),
                }
                outcome.gone.push(script.to_owned());
            }
        }

        progress.start(scripts.len());
        let builder = Builder {
            options: &self.workspace.options,
            project: &self.project,
            source: &self.source,
            prefix: &self.prefix,
            writes_source_maps: self.writes_source_maps,
            settings_fingerprint: self.settings_fingerprint,
            output: &output,
            waiting_since: OnceLock::new(),
        };
        if self.manifest.answers.is_some() {
            self.project.expect_questions();
        }
        let start = |&(path, fingerprint): &(&str, Option<Fingerprint>)| {
            let built = builder.start(path, fingerprint);
            if !built.is_waiting() {
                progress.advance();
            }
            built
        };
        outcome.scripts = scripts.par_iter().with_max_len(64).map(start).collect();
        let answers = match everything {
            Some(everything) => self.finish_with_answers(&builder, &mut outcome.scripts, &everything, progress),
            None => {
                finish(&builder, &mut outcome.scripts, None, progress);
                self.manifest.answers.clone()
            }
        };

        outcome.remarks = output.remarks.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome.remarks.sort();
        changes.reserve_exact(outcome.scripts.iter().map(|built| built.records.len()).sum());
        for built in &mut outcome.scripts {
            changes.extend(std::mem::take(&mut built.records));
        }
        outcome.problems.extend(self.manifest.commit(changes, answers).err().map(Problem::Failure));
        outcome.problems.sort();
        Ok(outcome)
    }

    /// Builds the scripts that are waiting, unless all the answers that their cached analyses rest on still hold.
    fn finish_with_answers(
        &self,
        builder: &Builder<'_>,
        built: &mut [Built],
        everything: &Everything<'_>,
        progress: &dyn Progress,
    ) -> Option<Answers> {
        if !built.iter().any(Built::is_waiting) {
            return None;
        }
        let scripts = &self.workspace.scripts;
        let own = || everything.own.iter().filter(|(path, _)| is_script(path));
        let others = others_with_fingerprints(scripts, everything.listed);
        self.project.take_listing(
            own().map(|(path, _)| path.clone()).collect(),
            others.iter().map(|(path, _)| path.clone()).collect(),
        );
        let own = own().map(|(path, fingerprint)| (path.as_str(), Role::Own, *fingerprint));
        let others = others.iter().map(|(path, fingerprint)| (path.as_str(), Role::Other, *fingerprint));
        let now = Snapshot {
            project: &self.project,
            scripts: own.chain(others).collect(),
            settings: self.settings_fingerprint,
            declarations: Fingerprint::of_declarations(scripts),
        };

        let cached = if everything.will_watch { None } else { self.manifest.answers.as_ref() };
        let confirmed = cached.and_then(|answers| answers.confirmed(&now));
        let generation = confirmed.as_ref().map_or_else(Generation::new, |answers| answers.generation);
        finish(builder, built, Some(generation), progress);
        built.iter().any(|built| built.reads_project).then(|| Answers::after_run(&now, generation, confirmed))
    }
}

fn finish(builder: &Builder<'_>, built: &mut [Built], generation: Option<Generation>, progress: &dyn Progress) {
    built.par_iter_mut().with_max_len(64).filter(|built| built.is_waiting()).for_each(|built| {
        builder.finish(built, generation);
        progress.advance();
    });
}

/// Whether a mirrored file is a script, and not just copied.
fn is_script(path: &str) -> bool {
    paths::is_script_name(Path::new(path))
}
