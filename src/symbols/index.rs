//! Which scripts of a project may declare a name, and which have a word in their text.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::declarations::{Declarations, Origin};
use super::key::{NameKey, scope_inside};
use crate::syntax::{self, Container};
use crate::text::Source;

/// Where a [`Project`](crate::Project) gets its scripts. Its methods may be called from several threads at once.
pub trait Files: Send + Sync {
    /// Every script's path under the script root, with `/` between folders.
    fn paths(&self) -> Vec<String>;

    /// A script's bytes, or `None` if it is gone or cannot be read.
    fn read(&self, path: &str) -> Option<Vec<u8>>;

    /// The bytes of each file that declares the engine's API, such as `as.predefined`, in rising order of authority.
    ///
    /// It is called when a lambda first needs a name that no script declares.
    fn declarations(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }
}

/// Whether a path is that of a file of declarations, and not of a script.
pub(crate) fn is_declarations_name(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("predefined"))
}

/// Files in memory, by path. Those whose names end in `.predefined` are the declarations, and the rest are scripts.
impl<T: AsRef<[u8]> + Send + Sync> Files for BTreeMap<String, T> {
    fn paths(&self) -> Vec<String> {
        self.keys().filter(|path| !is_declarations_name(path)).cloned().collect()
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.get(path).map(|script| script.as_ref().to_vec())
    }

    fn declarations(&self) -> Vec<Vec<u8>> {
        self.iter().filter(|(path, _)| is_declarations_name(path)).map(|(_, file)| file.as_ref().to_vec()).collect()
    }
}

#[derive(Default)]
pub(super) struct Index {
    pub scripts: FxHashMap<Arc<str>, Indexed>,
    /// The scripts that may declare each name, sorted.
    pub candidates: FxHashMap<NameKey, Vec<Arc<str>>>,
}

/// What is known of one script.
pub(super) struct Indexed {
    /// What it may declare outside any class, sorted.
    pub names: Vec<NameKey>,
    pub declarations: OnceLock<Declarations>,
    words: OnceLock<Vec<WordKey>>,
}

/// A hash of a word in lower case, as the engine's names ignore case. A rare clash only makes an editor more cautious.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WordKey(u32);

impl WordKey {
    pub fn of(word: &str) -> Self {
        Self::of_lower_case(word.to_ascii_lowercase().as_bytes())
    }

    fn of_lower_case(word: &[u8]) -> Self {
        Self(xxh3_64(word) as u32)
    }
}

impl Index {
    pub fn new(files: &dyn Files, paths: &[String]) -> Self {
        let scan = |path: &String| Some((Arc::from(path.as_str()), Indexed::scan(files, path)?));
        let mut index = Self::default();
        for (path, script) in in_parallel(paths, scan) {
            index.insert(path, script);
        }
        index
    }

    pub fn insert(&mut self, path: Arc<str>, script: Indexed) {
        for &name in &script.names {
            let paths = self.candidates.entry(name).or_default();
            if let Err(place) = paths.binary_search(&path) {
                paths.insert(place, path.clone());
            }
        }
        self.scripts.insert(path, script);
    }

    pub fn remove(&mut self, path: &str) -> Option<Indexed> {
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

    /// The scripts that have a word in their text. The first call reads them all, and later ones those that changed.
    pub fn with_word(&self, files: &dyn Files, word: WordKey) -> impl Iterator<Item = (&str, &Indexed)> {
        let unread: Vec<_> = self.scripts.iter().filter(|(_, script)| script.words.get().is_none()).collect();
        in_parallel(&unread, |(path, script)| script.words.set(words_of(files, path)).ok());
        let has_word = move |script: &Indexed| script.words.get().is_some_and(|all| all.binary_search(&word).is_ok());
        self.scripts.iter().map(|(path, script)| (&**path, script)).filter(move |(_, script)| has_word(script))
    }
}

impl Indexed {
    pub fn scan(files: &dyn Files, path: &str) -> Option<Self> {
        let file = files.read(path)?;
        let source = Source::decode(&file);
        let (bytes, mut names) = (source.bytes(), Vec::new());
        let outline = syntax::split_outside_classes(bytes);
        let mut namespaces = FxHashMap::default();
        for (id, declaration) in outline.declarations.iter_enumerated() {
            let scope = match declaration.parent.map(|parent| namespaces.get(&parent)) {
                None => "",
                Some(Some(namespace)) => String::as_str(namespace),
                Some(None) => continue,
            };
            if declaration.container() == Some(Container::Namespace) {
                namespaces.insert(id, scope_inside(declaration, scope, &outline, bytes));
            } else {
                let words = outline.names_of(declaration).iter().map(|name| &bytes[name.start..name.end]);
                names.extend(words.map(|word| NameKey::new(scope, word)));
            }
        }
        names.sort_unstable();
        names.dedup();
        Some(Self { names, declarations: OnceLock::new(), words: OnceLock::new() })
    }

    pub fn declarations(&self, files: &dyn Files, path: &str) -> &Declarations {
        self.declarations.get_or_init(|| {
            let file = files.read(path).unwrap_or_default();
            Declarations::of_text(&Source::decode(&file).text(), Origin::Script)
        })
    }
}

fn words_of(files: &dyn Files, path: &str) -> Vec<WordKey> {
    let text = Source::decode(&files.read(path).unwrap_or_default()).bytes().to_ascii_lowercase();
    let mut words: Vec<_> = syntax::words(&text).map(WordKey::of_lower_case).collect();
    words.sort_unstable();
    words.dedup();
    words.shrink_to_fit();
    words
}

/// Not on a thread pool: the callers that wait for the index are often all of its workers.
pub(super) fn in_parallel<T: Sync, U: Send>(inputs: &[T], work: impl Fn(&T) -> Option<U> + Sync) -> Vec<U> {
    const FEWEST_PER_THREAD: usize = 256;
    let work_on = |share: &[T]| share.iter().filter_map(&work).collect::<Vec<U>>();
    if inputs.len() <= FEWEST_PER_THREAD {
        return work_on(inputs);
    }
    let threads = std::thread::available_parallelism().map_or(1, NonZero::get);
    std::thread::scope(|scope| {
        let mut shares = inputs.chunks(inputs.len().div_ceil(threads).max(FEWEST_PER_THREAD));
        let own_share = shares.next().unwrap_or_default();
        let helpers: Vec<_> = shares.map(|share| scope.spawn(move || work_on(share))).collect();
        let mut results = work_on(own_share);
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
