//! The one owner of a project's state: what its scripts declare, and which of them have read from which.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
#[cfg(feature = "cli")]
use std::sync::atomic::AtomicBool;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::declarations::{Declarations, Origin};
use super::files::{Files, is_declarations_name};
use super::index::{Index, Indexed, WordKey, read_summary, roles};
use super::key::{Consulted, Key};
use super::offered::Offered;
#[cfg(feature = "cli")]
use super::summary::{Role, Summary};
use super::survey::{self, Survey};
use crate::text::Source;

/// The scripts whose declarations a file can use. The default has none.
///
/// Nothing is read until a lambda needs a declaration that its own file lacks. What is learnt is kept, so share one
/// project between calls and threads, and tell it of the files that change with [`invalidate`](Self::invalidate).
///
/// ```
/// use std::collections::BTreeMap;
///
/// let files = BTreeMap::from([("Door.as".to_owned(), "class ADoor : AActor { float Angle; }")]);
/// let project = asl::Project::new(files);
/// let source = "void F(ADoor Door) { Event.AddLambda([Angle = Door.Angle]() { Turn(Angle); }); }";
///
/// let options = asl::Options::default();
/// assert!(asl::rewrite("Use.as", source.as_bytes(), &options, &project).output().is_some());
/// assert!(asl::rewrite("Use.as", source.as_bytes(), &options, &asl::Project::default()).output().is_none());
/// ```
pub struct Project {
    files: Box<dyn Files>,
    index: OnceLock<Index>,
    /// What the project declares of its engine.
    declared: OnceLock<Vec<Declarations>>,
    surveys: Mutex<FxHashMap<Key, Survey>>,
    offered: Mutex<Offered>,
    /// Whether a script that is likely to need the index has been met. Until then no offered script is summarised.
    #[cfg(feature = "cli")]
    expects_questions: AtomicBool,
    readers: Mutex<Readers>,
    /// Changes whenever an answer may have, and is never the same for two projects.
    revision: u64,
    /// The one script that has changed since the revision given here.
    sole_change: Option<(String, u64)>,
}

/// The scripts that have been analysed with a project.
#[derive(Default)]
struct Readers {
    by_path: FxHashMap<String, Consulted>,
    /// Every key that a script or a survey has ever asked for. A change to any other key matters to nobody.
    asked: Consulted,
}

impl Project {
    /// A project of these files.
    pub fn new(files: impl Files + 'static) -> Self {
        Self {
            files: Box::new(files),
            index: OnceLock::new(),
            declared: OnceLock::new(),
            surveys: Mutex::default(),
            offered: Mutex::default(),
            #[cfg(feature = "cli")]
            expects_questions: AtomicBool::new(false),
            readers: Mutex::default(),
            revision: next_revision(),
            sole_change: None,
        }
    }

    /// Takes note that a script has been changed, added or removed, and returns the others that are now stale.
    ///
    /// Those are the scripts, sorted, that were rewritten or checked with this project and may have taken something
    /// from this one: a type, or whether it copies a delegate. Most edits of a body make none stale.
    ///
    /// The path may be one of [the other scripts](Files::other_paths) that the engine loads.
    /// Any path that ends in `.predefined` stands for [the engine's declarations](Files::declarations).
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let root = folder.path();
    /// std::fs::write(root.join("Door.as"), "class ADoor : AActor { float Angle; }")?;
    /// let workspace = asl::Workspace::open(root, Some(root))?;
    /// let mut project = workspace.project();
    /// let source = "void F(ADoor Door) { Event.AddLambda([Angle = Door.Angle]() { Turn(Angle); }); }";
    /// asl::rewrite("Use.as", source.as_bytes(), workspace.options(), &project);
    ///
    /// std::fs::write(root.join("Door.as"), "class ADoor : AActor { FRotator Angle; }")?;
    /// assert_eq!(project.invalidate("Door.as"), ["Use.as"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn invalidate(&mut self, path: &str) -> Vec<String> {
        self.invalidate_all(&BTreeSet::from([script_path(path)])).into_iter().collect()
    }

    /// The stale scripts are none of those that changed.
    pub(crate) fn invalidate_all(&mut self, paths: &BTreeSet<String>) -> BTreeSet<String> {
        *locked(&self.offered) = Offered::default();
        let mut changed = Consulted::default();
        if paths.iter().any(|path| is_declarations_name(path)) && self.declared.take().is_some() {
            changed.insert(Key::ENGINE);
            self.revision = next_revision();
            self.sole_change = None;
        }
        let scripts: Vec<_> = paths.iter().map(String::as_str).filter(|path| !is_declarations_name(path)).collect();
        let changes = self.index.get_mut().map(|index| index.read_again(&*self.files, &scripts));
        for mut change in changes.unwrap_or_default() {
            change.keys.retain(|key| self.readers().asked.contains(key));
            if change.is_removed {
                self.forget_consulted(&change.path);
            }
            if !change.keys.is_empty() {
                let revision_before = self.revision_for(&change.path);
                self.sole_change = Some((change.path, revision_before));
                self.revision = next_revision();
                changed.extend(change.keys);
            }
        }
        if changed.is_empty() {
            return BTreeSet::new();
        }
        survey::forget_changed(&mut locked(&self.surveys), &mut changed);
        let readers = self.readers();
        let stale = readers.by_path.iter().filter(|(path, keys)| !keys.is_disjoint(&changed) && !paths.contains(*path));
        stale.map(|(path, _)| path.clone()).collect()
    }

    /// In rising order of authority.
    pub(super) fn declared(&self) -> &[Declarations] {
        self.declared.get_or_init(|| {
            let files = self.files.declarations().into_iter().enumerate();
            files
                .map(|(rank, file)| Declarations::of_text(&Source::decode(&file).text(), Origin::Declared(rank)))
                .collect()
        })
    }

    fn readers(&self) -> MutexGuard<'_, Readers> {
        locked(&self.readers)
    }

    /// Takes note of all that a script has read from the others.
    pub(crate) fn set_consulted(&self, path: &str, consulted: Consulted) {
        let mut readers = self.readers();
        readers.asked.extend(&consulted);
        readers.by_path.insert(path.to_owned(), consulted);
    }

    /// As [`Self::set_consulted`], where only a part of the script was analysed.
    pub(crate) fn add_consulted(&self, path: &str, consulted: Consulted) {
        let mut readers = self.readers();
        readers.asked.extend(&consulted);
        readers.by_path.entry(path.to_owned()).or_default().extend(consulted);
    }

    /// Takes note that a script has no lambda, and so needs nothing of the others.
    pub(crate) fn forget_consulted(&self, path: &str) {
        self.readers().by_path.remove(path);
    }

    /// Changes whenever an answer for this script may have. Its own changes do not count, as it never reads itself.
    pub(crate) fn revision_for(&self, path: &str) -> u64 {
        match &self.sole_change {
            Some((changed, revision_before)) if changed == path => *revision_before,
            _ => self.revision,
        }
    }

    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut offered = std::mem::take(&mut *locked(&self.offered));
            let roles = offered.listing.take().unwrap_or_else(|| roles(self.files.paths(), self.files.other_paths()));
            Index::new(&roles, |path, role| {
                offered.summary_of(path, role).unwrap_or_else(|| Arc::new(read_summary(&*self.files, path, role)))
            })
        })
    }

    /// The answer that is remembered under a key. If there is none, `work` gives it, and lists the keys that it asks for.
    pub(super) fn survey<T: Send + Sync + 'static>(&self, key: Key, work: impl FnOnce(&mut Consulted) -> T) -> Arc<T> {
        let answer = locked(&self.surveys).entry(key).or_default().answer.clone();
        let answer = answer.get_or_init(|| {
            let mut consulted = Consulted::default();
            let found = work(&mut consulted);
            self.readers().asked.extend(&consulted);
            locked(&self.surveys).entry(key).or_default().consulted = consulted;
            Arc::new(found)
        });
        answer.clone().downcast().expect("each question has one type of answer")
    }

    pub(crate) fn text_of(&self, path: &str) -> String {
        Source::decode(&self.files.read(path).unwrap_or_default()).text().into_owned()
    }

    pub(super) fn declarations_text(&self, index: usize) -> Option<String> {
        Some(Source::decode(self.files.declarations().get(index)?).text().into_owned())
    }

    pub(super) fn declarations_advice(&self) -> Option<String> {
        self.files.declarations_advice()
    }

    /// The scripts that may declare a name.
    pub(crate) fn paths_declaring(&self, scope: &str, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let scripts = Key::in_index(scope, name).into_iter().flat_map(|key| self.index().having(key));
        scripts.map(|script| &*script.path)
    }

    /// The scripts, other than `except`, that have `word` in their text, in any case.
    pub(crate) fn mentioning(&self, word: &str, except: &str) -> Vec<&str> {
        let scripts = self.index().with_word(&*self.files, WordKey::of(word));
        scripts.map(|script| &*script.path).filter(|&path| path != except).collect()
    }

    pub(crate) fn declarations_of(&self, path: &str) -> Option<&Declarations> {
        Some(self.index().get(path)?.declarations())
    }

    /// The declarations of the scripts, other than `except`, that may declare the first key that any of them may.
    pub(super) fn candidates(&self, keys: [Key; 2], except: &str) -> impl Iterator<Item = &Declarations> {
        let others = move |key| self.index().having(key).filter(move |script| &*script.path != except);
        let key = keys.into_iter().find(|&key| others(key).next().is_some());
        key.into_iter().flat_map(others).map(Indexed::declarations)
    }
}

/// For the command, which lists and reads the scripts itself, and caches what lambdas have asked.
#[cfg(feature = "cli")]
impl Project {
    /// Every script that the engine loads.
    pub(crate) fn scripts(&self) -> Vec<(&str, Role)> {
        self.index().scripts().filter_map(|script| Some((&*script.path, script.role?))).collect()
    }

    /// The first path that the engine may load and that could not be read.
    pub(crate) fn unreadable_script(&self) -> Option<&str> {
        self.index().having(Key::UNREADABLE).map(|script| &*script.path).next()
    }

    /// Gives `work` the text of each of these scripts, on several threads.
    pub(crate) fn read_each<T: Send>(
        &self,
        scripts: &[(&str, Role)],
        work: impl Fn(&str, Role, &str) -> T + Sync,
    ) -> Vec<T> {
        super::index::in_parallel(scripts, |&(path, role)| {
            work(path, role, &Source::decode(&self.files.read(path).unwrap_or_default()).text())
        })
    }

    /// Saves listing the scripts a second time.
    pub(crate) fn take_listing(&self, paths: Vec<String>, other_paths: Vec<String>) {
        locked(&self.offered).listing = Some(roles(paths, other_paths));
    }

    /// Saves reading a script a second time. Returns whether it may need the others: then analyse it only after all
    /// have been offered.
    pub(crate) fn offer(&self, path: &str, file: &[u8]) -> bool {
        use crate::syntax::scan;

        let source = Source::decode(file);
        let may_ask = scan::may_need_analysis(source.bytes());
        // One false alarm must not make a project with no lambdas summarise every script.
        if may_ask && !self.expects_questions.load(Ordering::Relaxed) && scan::likely_holds_lambda(source.bytes()) {
            self.expect_questions();
        }
        if self.expects_questions.load(Ordering::Relaxed) && self.index.get().is_none() {
            let summary = Summary::of_file(path, Role::Own, Some(file));
            locked(&self.offered).insert(path, Role::Own, Arc::new(summary));
        }
        may_ask
    }

    pub(crate) fn expect_questions(&self) {
        self.expects_questions.store(true, Ordering::Relaxed);
    }

    /// It reads no script but this one, and that only if it has no summary yet.
    pub(crate) fn summary_of(&self, path: &str, role: Role) -> Arc<Summary> {
        if let Some(script) = self.index.get().and_then(|index| index.get(path)) {
            return script.summary.clone();
        }
        let offered = locked(&self.offered).summary_of(path, role);
        offered.unwrap_or_else(|| {
            let summary = Arc::new(read_summary(&*self.files, path, role));
            locked(&self.offered).insert(path, role, summary.clone());
            summary
        })
    }

    /// Every key that has been asked of the scripts.
    pub(crate) fn asked_of_scripts(&self) -> Vec<Key> {
        self.readers().asked.iter().copied().filter(|&key| key != Key::ENGINE).collect()
    }

    /// Whether another script could change what this one was last rewritten to.
    pub(crate) fn is_consulted_by(&self, path: &str) -> bool {
        self.readers().by_path.get(&script_path(path)).is_some_and(|consulted| !consulted.is_empty())
    }

    /// The scripts that have been read or analysed, whether or not they are still there, and that `wanted` accepts.
    pub(crate) fn known_paths(&self, wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let readers = self.readers();
        let indexed = self.index.get().into_iter().flat_map(Index::scripts).map(|script| &*script.path);
        let analysed = readers.by_path.keys().map(String::as_str);
        indexed.chain(analysed).filter(|path| wanted(path)).map(str::to_owned).collect()
    }
}

/// One spelling for a path on every system.
pub(crate) fn script_path(path: &str) -> String {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl Default for Project {
    fn default() -> Self {
        Self::new(BTreeMap::<String, String>::new())
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project").finish_non_exhaustive()
    }
}
