//! The one owner of a project's state: what its scripts declare, and which of them have read from which.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::bodies::Bodies;
use super::declarations::{Declarations, Origin};
use super::index::{Files, Index, Indexed, WordKey, is_declarations_name};
use super::key::NameKey;
use crate::text::Source;

/// The names that a script has looked up in others. Its output can change only if what one of them means does.
pub(crate) type Consulted = FxHashSet<NameKey>;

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
    bodies: Mutex<Bodies>,
    /// All the paths, if a caller has just listed them for its own ends.
    listed: Mutex<Option<Vec<String>>>,
    /// The scripts that have been analysed with this project.
    readers: Mutex<FxHashMap<String, Consulted>>,
    /// Changes whenever an answer may have, and is never the same for two projects.
    revision: u64,
    /// The one script that has changed since the revision given here.
    sole_change: Option<(String, u64)>,
}

impl Project {
    /// A project of these files.
    pub fn new(files: impl Files + 'static) -> Self {
        let (index, declared, bodies, listed, readers) = Default::default();
        Self {
            files: Box::new(files),
            index,
            declared,
            bodies,
            listed,
            readers,
            revision: next_revision(),
            sole_change: None,
        }
    }

    /// Takes note that a script has been changed, added or removed, and returns the others that are now stale.
    ///
    /// Those are the scripts, sorted, that were rewritten or checked with this project and may have taken something
    /// from this one: a type, or whether it copies a delegate. Most edits of a body make none stale.
    ///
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

    /// As [`invalidate`](Self::invalidate), for a caller that has no use for the stale scripts.
    pub fn refresh(&mut self, path: &str) {
        self.invalidate(path);
    }

    /// The stale scripts are none of those that changed.
    pub(crate) fn invalidate_all(&mut self, paths: &BTreeSet<String>) -> BTreeSet<String> {
        self.invalidate_or_forget(paths, |_| false)
    }

    /// A script that `is_gone` is not read: where case is ignored, the old name of a renamed one still opens it.
    pub(crate) fn invalidate_or_forget(
        &mut self,
        paths: &BTreeSet<String>,
        mut is_gone: impl FnMut(&str) -> bool,
    ) -> BTreeSet<String> {
        locked(&self.listed).take();
        let scripts = paths.iter().filter(|path| !is_declarations_name(path));
        let mut names: Consulted = scripts.flat_map(|path| self.read_again(path, is_gone(path))).collect();
        let is_engine_changed = paths.iter().any(|path| is_declarations_name(path)) && self.forget_declared();
        if names.is_empty() && !is_engine_changed {
            return BTreeSet::new();
        }
        names.insert(NameKey::ANY);
        // The engine is asked for a name only after the other scripts, so whoever has asked it has asked them.
        let is_stale = |read: &Consulted| if is_engine_changed { !read.is_empty() } else { !read.is_disjoint(&names) };
        let readers = self.readers();
        let stale = readers.iter().filter(|(path, read)| is_stale(read) && !paths.contains(*path));
        stale.map(|(path, _)| path.clone()).collect()
    }

    /// Returns whether any answer may have come from them.
    fn forget_declared(&mut self) -> bool {
        let was_read = self.declared.take().is_some();
        if was_read {
            (self.revision, self.sole_change) = (next_revision(), None);
        }
        was_read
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

    /// Returns the names whose meaning may have changed.
    fn read_again(&mut self, path: &str, is_gone: bool) -> Vec<NameKey> {
        let Some(index) = self.index.get_mut() else { return Vec::new() };
        let before = index.remove(path);
        let after = if is_gone { None } else { Indexed::scan(&*self.files, path) };
        let is_same = match (&before, &after) {
            (Some(before), Some(after)) if before.names == after.names => match before.declarations.get() {
                Some(known) => known.declare_the_same(after.declarations(&*self.files, path)),
                // A script that was never opened has answered no question, so only a new name can matter.
                None => true,
            },
            _ => false,
        };
        let names = before.iter().chain(&after).flat_map(|script| script.names.iter().copied());
        let mut changed = locked(&self.bodies).read_again(&*self.files, path);
        changed.extend(names.filter(|_| !is_same));
        match after {
            Some(script) => index.insert(path.into(), script),
            None if before.is_some() => _ = self.readers().remove(path),
            None => {}
        }
        if !changed.is_empty() {
            self.sole_change = Some((path.to_owned(), self.revision_for(path)));
            self.revision = next_revision();
        }
        changed
    }

    fn readers(&self) -> MutexGuard<'_, FxHashMap<String, Consulted>> {
        locked(&self.readers)
    }

    /// Takes note of all that a script has read from the others.
    pub(crate) fn set_consulted(&self, path: &str, consulted: Consulted) {
        self.readers().insert(path.to_owned(), consulted);
    }

    /// As [`Self::set_consulted`], where only a part of the script was analysed.
    pub(crate) fn add_consulted(&self, path: &str, consulted: Consulted) {
        self.readers().entry(path.to_owned()).or_default().extend(consulted);
    }

    /// Takes note that a script has no lambda, and so needs nothing of the others.
    pub(crate) fn forget_consulted(&self, path: &str) {
        self.readers().remove(path);
    }

    /// Whether another script could change what this one was last rewritten to.
    #[cfg(feature = "cli")]
    pub(crate) fn is_consulted_by(&self, path: &str) -> bool {
        self.readers().get(&script_path(path)).is_some_and(|consulted| !consulted.is_empty())
    }

    /// The scripts that have been read or analysed, whether or not they are still there, and that `wanted` accepts.
    #[cfg(feature = "cli")]
    pub(crate) fn known_paths(&self, wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let readers = self.readers();
        let indexed = self.index.get().into_iter().flat_map(|index| index.scripts.keys().map(|path| &**path));
        indexed.chain(readers.keys().map(String::as_str)).filter(|path| wanted(path)).map(str::to_owned).collect()
    }

    /// Changes whenever an answer for this script may have. Its own changes do not count, as it never reads itself.
    pub(crate) fn revision_for(&self, path: &str) -> u64 {
        match &self.sole_change {
            Some((changed, revision_before)) if changed == path => *revision_before,
            _ => self.revision,
        }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let listed = locked(&self.listed).take();
            Index::new(&*self.files, &listed.unwrap_or_else(|| self.files.paths()))
        })
    }

    /// Saves listing the scripts a second time.
    #[cfg(feature = "cli")]
    pub(crate) fn take_listing(&self, paths: Vec<String>) {
        *locked(&self.listed) = Some(paths);
    }

    /// The scripts that have a mention, in no order.
    pub(super) fn with_mention(&self, key: NameKey) -> Vec<Arc<str>> {
        let index = self.index();
        locked(&self.bodies).with_mention(&*self.files, index, key)
    }

    pub(crate) fn text_of(&self, path: &str) -> String {
        locked(&self.bodies).opened.insert(path.to_owned());
        Source::decode(&self.files.read(path).unwrap_or_default()).text().into_owned()
    }

    pub(super) fn declarations_text(&self, index: usize) -> Option<String> {
        Some(Source::decode(self.files.declarations().get(index)?).text().into_owned())
    }

    /// The scripts that may declare a name.
    pub(crate) fn paths_declaring(&self, scope: &str, name: &str) -> impl Iterator<Item = &str> {
        let lists = NameKey::in_index(scope, name).into_iter().filter_map(|key| self.index().candidates.get(&key));
        lists.flatten().map(|path| &**path)
    }

    /// The scripts, other than `except`, that have `word` in their text, in any case.
    pub(crate) fn mentioning(&self, word: &str, except: &str) -> Vec<&str> {
        let scripts = self.index().with_word(&*self.files, WordKey::of(word));
        scripts.map(|(path, _)| path).filter(|&path| path != except).collect()
    }

    pub(crate) fn declarations_of(&self, path: &str) -> Option<&Declarations> {
        Some(self.index().scripts.get(path)?.declarations(&*self.files, path))
    }

    /// The declarations of the scripts, other than `except`, that may declare the first key that any of them may.
    pub(super) fn candidates(&self, keys: [NameKey; 2], except: &str) -> impl Iterator<Item = &Declarations> {
        let mut lists = keys.iter().filter_map(|key| self.index().candidates.get(key));
        let paths = lists.find(|paths| paths.iter().any(|path| &**path != except));
        let others = paths.into_iter().flatten().filter(move |path| &***path != except);
        others.filter_map(|path| self.declarations_of(path))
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
