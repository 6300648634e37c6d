//! The other files of a project, read no sooner and no further than a question needs.

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::Declarations;
use crate::syntax::{self, NameKey, Outline, Part, Tree, scan};
use crate::text::Source;

/// Where a [`Project`] gets its scripts. Both methods may be called from several threads at once.
pub trait Files: Send + Sync {
    /// Every script's path under the script root, with `/` between folders.
    fn paths(&self) -> Vec<String>;

    /// A script's bytes, or `None` if it is gone or cannot be read.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
}

/// Scripts in memory, by path.
impl<T: AsRef<[u8]> + Send + Sync> Files for BTreeMap<String, T> {
    fn paths(&self) -> Vec<String> {
        self.keys().cloned().collect()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.get(path).map(|script| script.as_ref().to_vec())
    }
}

/// The scripts whose declarations a file can use. The default has none.
///
/// Nothing is read until a lambda needs a declaration that its own file lacks. What is learnt is kept, so share one
/// project between calls and threads, and [`refresh`](Self::refresh) the files that change.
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
    /// Changes whenever an answer may have, and is never the same for two projects.
    revision: u64,
    /// The one script that has changed since the revision given here.
    sole_change: Option<(String, u64)>,
}

#[derive(Default)]
struct Index {
    scripts: FxHashMap<Arc<str>, Script>,
    /// The scripts that may declare each name.
    candidates: FxHashMap<NameKey, Vec<Arc<str>>>,
}

struct Script {
    names: Vec<NameKey>,
    declarations: OnceLock<Declarations>,
}

impl Project {
    /// A project of these files.
    pub fn new(files: impl Files + 'static) -> Self {
        Self { files: Box::new(files), index: OnceLock::new(), revision: next_revision(), sole_change: None }
    }

    /// Takes note that a script has been changed, added or removed.
    pub fn refresh(&mut self, path: &str) {
        self.refresh_names(path);
    }

    /// The scripts that may declare a name.
    #[cfg(feature = "cli")]
    pub(crate) fn paths_declaring(&self, scope: &str, name: &str) -> impl Iterator<Item = &str> {
        let index = self.index.get_or_init(|| Index::new(&*self.files));
        NameKey::of_item(scope, name)
            .into_iter()
            .filter_map(|key| index.candidates.get(&key))
            .flatten()
            .map(|path| &**path)
    }

    /// The scripts that have been looked at, whether or not they are still there.
    #[cfg(feature = "cli")]
    pub(crate) fn known_paths(&self) -> impl Iterator<Item = &str> {
        self.index.get().into_iter().flat_map(|index| index.scripts.keys().map(|path| &**path))
    }

    /// As [`Self::refresh`], and returns the names whose meaning may have changed.
    pub(crate) fn refresh_names(&mut self, path: &str) -> Vec<NameKey> {
        let Some(index) = self.index.get_mut() else { return Vec::new() };
        let before = index.remove(path);
        let after = Script::scan(&*self.files, path);
        let is_same = before.as_ref().zip(after.as_ref()).is_some_and(|(before, after)| {
            // A script that was never parsed has answered no question, so only a new name can matter.
            let are_equal = |known| known == after.declarations(&*self.files, path);
            before.names == after.names && before.declarations.get().is_none_or(are_equal)
        });
        let names = before.iter().chain(&after).flat_map(|script| script.names.iter().copied());
        let changed = if is_same { Vec::new() } else { names.collect() };
        if let Some(script) = after {
            index.insert(path.into(), script);
        }
        if !changed.is_empty() {
            self.sole_change = Some((path.to_owned(), self.revision_for(path)));
            self.revision = next_revision();
        }
        changed
    }

    /// Changes whenever an answer for this script may have. Its own changes do not count, as it never reads itself.
    pub(crate) fn revision_for(&self, path: &str) -> u64 {
        self.sole_change.as_ref().filter(|(changed, _)| changed == path).map_or(self.revision, |&(_, before)| before)
    }

    /// What is declared by the scripts, other than `except`, that have `word` in their text, in any case, as
    /// the engine's names ignore it. This reads every one.
    pub(crate) fn mentioning(&self, word: &str, except: &str) -> Vec<&Declarations> {
        let index = self.index.get_or_init(|| Index::new(&*self.files));
        let word = word.to_ascii_lowercase();
        let is_word = |byte: Option<&u8>| byte.copied().is_some_and(scan::is_word_byte);
        let mentions = |file: Vec<u8>| {
            let text = Source::decode(&file).bytes().to_ascii_lowercase();
            memchr::memmem::find_iter(&text, &word)
                .any(|at| !is_word(text[..at].last()) && !is_word(text.get(at + word.len())))
        };
        let others =
            index.scripts.iter().filter(|(path, _)| &***path != except && self.files.read(path).is_some_and(mentions));
        others.map(|(path, script)| script.declarations(&*self.files, path)).collect()
    }

    /// The declarations of the scripts, other than `except`, that may declare the first key that any of them may.
    pub(super) fn candidates(&self, keys: [NameKey; 2], except: &str) -> impl Iterator<Item = &Declarations> {
        let index = self.index.get_or_init(|| Index::new(&*self.files));
        let is_other = move |path: &&Arc<str>| &***path != except;
        let paths = keys
            .iter()
            .filter_map(|key| index.candidates.get(key))
            .find(|paths| paths.iter().any(|path| is_other(&path)));
        paths.into_iter().flatten().filter(is_other).map(|path| index.scripts[path].declarations(&*self.files, path))
    }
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

impl Index {
    fn new(files: &dyn Files) -> Self {
        const FEWEST_PER_THREAD: usize = 256;
        let paths = files.paths();
        let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
        let scan = |paths: &[String]| -> Vec<(Arc<str>, Script)> {
            paths.iter().filter_map(|path| Some((path.as_str().into(), Script::scan(files, path)?))).collect()
        };
        // Not a thread pool: the callers that wait for the index are often all of its workers.
        let scanned = std::thread::scope(|scope| {
            let mut shares = paths.chunks(paths.len().div_ceil(threads).max(FEWEST_PER_THREAD));
            let own_share = shares.next().unwrap_or_default();
            let helpers: Vec<_> = shares.map(|share| scope.spawn(move || scan(share))).collect();
            let mut scanned = scan(own_share);
            for helper in helpers {
                scanned.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            scanned
        });
        let mut index = Self::default();
        for (path, script) in scanned {
            index.insert(path, script);
        }
        index
    }

    fn insert(&mut self, path: Arc<str>, script: Script) {
        for &name in &script.names {
            let paths = self.candidates.entry(name).or_default();
            if let Err(place) = paths.binary_search(&path) {
                paths.insert(place, path.clone());
            }
        }
        self.scripts.insert(path, script);
    }

    fn remove(&mut self, path: &str) -> Option<Script> {
        let script = self.scripts.remove(path)?;
        for name in &script.names {
            let paths = self.candidates.entry(*name).or_default();
            paths.retain(|candidate| &**candidate != path);
            if paths.is_empty() {
                self.candidates.remove(name);
            }
        }
        Some(script)
    }
}

impl Script {
    fn scan(files: &dyn Files, path: &str) -> Option<Self> {
        let names = Outline::new(Source::decode(&files.read(path)?).bytes()).names;
        Some(Self { names, declarations: OnceLock::new() })
    }

    fn declarations(&self, files: &dyn Files, path: &str) -> &Declarations {
        let read = || {
            let outline = Outline::new(Source::decode(&files.read(path)?).bytes()).without_bodies();
            let source = Source::decode(&outline);
            let text = source.text();
            let parsed = syntax::parse(&text, None).ok()?;
            Some(Declarations::of(&Tree::new(&parsed, text, |part, _| part == Part::Declaration).ok()?))
        };
        self.declarations.get_or_init(|| read().unwrap_or_default())
    }
}
