//! The scripts that the engine is running.
//!
//! They are not always those in the mirror. A failed reload keeps all the old code, even that of the scripts which had
//! no error. So a snapshot is replaced only when a whole reload has ended well.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::files::{Files, Pair, Side};
use super::script::Script;

pub(super) struct Snapshot {
    pub script: Script,
    hash: u64,
    /// Whether this text failed to load, and the older one that runs was never seen.
    pub is_guess: bool,
}

pub(super) struct Snapshots {
    pub files: Box<dyn Files>,
    /// By the path of the output.
    running: FxHashMap<String, Rc<Snapshot>>,
    /// By the path as the engine spells it. Each step asks for those of a whole stack.
    pairs: FxHashMap<String, Option<Rc<Pair>>>,
}

/// What the engine has said so far of one reload.
#[derive(Default)]
pub(super) struct Reload {
    /// By the path of the output.
    pub compiled: FxHashMap<String, Snapshot>,
    /// The files that have errors.
    pub broken: FxHashSet<String>,
}

impl Snapshots {
    pub fn new(files: Box<dyn Files>) -> Self {
        Self { files, running: FxHashMap::default(), pairs: FxHashMap::default() }
    }

    pub fn forget_all(&mut self) {
        self.running.clear();
        self.pairs.clear();
    }

    /// The pair of a file that the engine names, if that is an output.
    pub fn pair_of_output(&mut self, path: &str) -> Option<Rc<Pair>> {
        match self.pairs.get(path) {
            Some(known) => known.clone(),
            None => self.find_pair_again(path),
        }
    }

    /// As [`Self::pair_of_output`], for a file that may have come or gone.
    pub fn find_pair_again(&mut self, path: &str) -> Option<Rc<Pair>> {
        let pair = match self.files.pair(path) {
            Some((Side::Output, pair)) => Some(Rc::new(pair)),
            _ => None,
        };
        self.pairs.insert(path.to_owned(), pair.clone());
        pair
    }

    /// Of a script that no reload has named, the engine is taken to run what the mirror has now.
    pub fn running(&mut self, pair: &Pair) -> Option<Rc<Snapshot>> {
        if !self.running.contains_key(&pair.output) {
            let snapshot = self.read(pair)?;
            self.running.insert(pair.output.clone(), Rc::new(snapshot));
        }
        self.running.get(&pair.output).cloned()
    }

    /// What the mirror has now.
    pub fn read(&self, pair: &Pair) -> Option<Snapshot> {
        let text = self.files.read(pair)?;
        Some(Snapshot { script: Script::new(&text), hash: xxh3_64(text.as_bytes()), is_guess: false })
    }

    /// Whether the engine runs what the user sees in the source.
    pub fn is_current(&mut self, pair: &Pair) -> bool {
        let Some(snapshot) = self.running(pair) else { return false };
        let hash = self.files.read(pair).map(|text| xxh3_64(text.as_bytes()));
        !snapshot.is_guess && hash == Some(snapshot.hash) && !self.files.is_stale(pair)
    }

    /// Returns the outputs that the engine now runs anew.
    pub fn finish(&mut self, reload: Reload) -> Vec<String> {
        let mut loaded = Vec::new();
        for (output, snapshot) in reload.compiled {
            if reload.broken.is_empty() {
                self.running.insert(output.clone(), Rc::new(snapshot));
                loaded.push(output);
            } else {
                self.running.entry(output).or_insert_with(|| Rc::new(Snapshot { is_guess: true, ..snapshot }));
            }
        }
        loaded
    }
}
