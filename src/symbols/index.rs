//! The summary of every script of a project, and which scripts have each key.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::declarations::{Declarations, Origin};
use super::files::Files;
use super::key::Key;
use super::postings::Postings;
use super::summary::{Role, Summary};
use crate::syntax;
use crate::text::Source;

/// Every script that the engine loads, by path.
pub(crate) type Roles = BTreeMap<String, Role>;

pub(crate) fn roles(own: Vec<String>, others: Vec<String>) -> Roles {
    let others = others.into_iter().map(|path| (path, Role::Other));
    others.chain(own.into_iter().map(|path| (path, Role::Own))).collect()
}

#[derive(Default)]
pub(super) struct Index {
    /// A script keeps its place here after it is removed, and has it again if it comes back.
    scripts: Vec<Indexed>,
    places: FxHashMap<Arc<str>, u32>,
    /// For each key, the places of the scripts that have it, in the order of their paths.
    having: Postings,
    /// The scripts that a listing has shown to be gone, before anyone said so.
    found_gone: FxHashSet<String>,
}

/// What is known of one script.
pub(super) struct Indexed {
    pub path: Arc<str>,
    /// There is none once the script is removed.
    pub role: Option<Role>,
    pub summary: Arc<Summary>,
    declarations: OnceLock<Box<Declarations>>,
    words: OnceLock<Box<[WordKey]>>,
}

/// A script that has been read again.
pub(super) struct Change {
    pub path: String,
    pub is_removed: bool,
    /// The keys whose answers have changed with it.
    pub keys: Vec<Key>,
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
    pub fn new(roles: &Roles, summarize: impl Fn(&str, Role) -> Arc<Summary> + Sync) -> Self {
        let listed: Vec<_> = roles.iter().collect();
        let scripts = in_parallel(&listed, |&(path, &role)| Indexed::new(path, Some(role), summarize(path, role)));
        let mut index = Self::default();
        index.places.reserve(scripts.len());
        for (place, script) in (0..).zip(&scripts) {
            index.places.insert(script.path.clone(), place);
            for &key in &script.summary.keys {
                index.having.push(key, place);
            }
        }
        Self { scripts, ..index }
    }

    pub fn get(&self, path: &str) -> Option<&Indexed> {
        let script = &self.scripts[*self.places.get(path)? as usize];
        script.role.is_some().then_some(script)
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Indexed> {
        self.scripts.iter().filter(|script| script.role.is_some())
    }

    /// The scripts that have a key, in the order of their paths.
    pub fn having(&self, key: Key) -> impl Iterator<Item = &Indexed> + Clone {
        self.having.get(key).iter().map(|&place| &self.scripts[place as usize])
    }

    /// Follows a change to these scripts.
    ///
    /// Only a listing tells what role a new script has, and whether one that cannot be read is gone. So for those the
    /// scripts are listed again, and all that have come or gone are followed at once.
    pub fn read_again(&mut self, files: &dyn Files, paths: &[&str]) -> Vec<Change> {
        let mut read = BTreeMap::new();
        let mut needs_listing = false;
        for &path in paths {
            if let Some(role) = self.get(path).and_then(|script| script.role) {
                let summary = read_summary(files, path, role);
                needs_listing |= !summary.is_readable();
                read.insert(path.to_owned(), (Some(role), summary));
            } else {
                needs_listing |= !self.found_gone.remove(path) || files.read(path).is_some();
            }
        }
        if needs_listing {
            let roles = roles(files.paths(), files.other_paths());
            let gone: BTreeSet<_> = self.scripts().map(|script| &*script.path).collect();
            let gone: Vec<_> = gone.into_iter().filter(|path| !roles.contains_key(*path)).map(str::to_owned).collect();
            for path in gone {
                if read.insert(path.clone(), (None, Summary::default())).is_none() {
                    self.found_gone.insert(path);
                }
            }
            for (path, role) in roles {
                if self.get(&path).is_none_or(|script| script.role != Some(role)) {
                    let summary = read_summary(files, &path, role);
                    read.insert(path, (Some(role), summary));
                }
            }
        }
        let replace = |(path, (role, summary)): (String, (Option<Role>, Summary))| {
            let keys = self.replace(Indexed::new(&path, role, Arc::new(summary)));
            Change { path, is_removed: role.is_none(), keys }
        };
        read.into_iter().map(replace).collect()
    }

    /// Returns the keys whose answers have changed.
    fn replace(&mut self, new: Indexed) -> Vec<Key> {
        let place = *self.places.entry(new.path.clone()).or_insert_with(|| {
            self.scripts.push(Indexed::new(&new.path, None, Arc::default()));
            self.scripts.len() as u32 - 1
        });
        let changed = self.scripts[place as usize].summary.difference(&new.summary);
        for &key in &changed {
            let places = self.having.get(key);
            let found = places.binary_search_by(|&other| self.scripts[other as usize].path.cmp(&new.path));
            match (found, new.summary.has(key)) {
                (Err(position), true) => self.having.insert(key, position, place),
                (Ok(position), false) => self.having.remove(key, position),
                _ => {}
            }
        }
        self.scripts[place as usize] = new;
        changed
    }

    /// The project's own scripts that have a word in their text, comments and strings included.
    ///
    /// The first call reads them all, and later ones those that changed.
    pub fn with_word(&self, files: &dyn Files, word: WordKey) -> impl Iterator<Item = &Indexed> {
        let own = || self.scripts.iter().filter(|script| script.role == Some(Role::Own));
        let unread: Vec<_> = own().filter(|script| script.words.get().is_none()).collect();
        in_parallel(&unread, |script| _ = script.words.set(words_of(files, &script.path)));
        own().filter(move |script| script.words.get().is_some_and(|all| all.binary_search(&word).is_ok()))
    }
}

impl Indexed {
    fn new(path: &str, role: Option<Role>, summary: Arc<Summary>) -> Self {
        Self { path: path.into(), role, summary, declarations: OnceLock::new(), words: OnceLock::new() }
    }

    pub fn declarations(&self) -> &Declarations {
        self.declarations.get_or_init(|| Box::new(Declarations::of_text(&self.summary.skeleton, Origin::Script)))
    }
}

pub(super) fn read_summary(files: &dyn Files, path: &str, role: Role) -> Summary {
    Summary::of_file(path, role, files.read(path).as_deref())
}

fn words_of(files: &dyn Files, path: &str) -> Box<[WordKey]> {
    let text = Source::decode(&files.read(path).unwrap_or_default()).bytes().to_ascii_lowercase();
    let mut words: Vec<_> = syntax::words(&text).map(WordKey::of_lower_case).collect();
    words.sort_unstable();
    words.dedup();
    words.into()
}

/// Not on a thread pool: the callers that wait for the index are often all of its workers.
pub(super) fn in_parallel<T: Sync, U: Send>(inputs: &[T], work: impl Fn(&T) -> U + Sync) -> Vec<U> {
    const FEWEST_PER_THREAD: usize = 256;
    let work_on = |share: &[T]| share.iter().map(&work).collect::<Vec<U>>();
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
