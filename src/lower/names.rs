//! Generated names: unique in a project, and untouched by edits elsewhere.
//!
//! Unreal compares names without their case or namespace, so the readable part of a name cannot make it unique. A
//! hash of everything that the name stands for does. No line number goes into it, or hot reload would see a new class
//! after every edit above the lambda.
//!
//! A reload during play keeps bindings by name, so a new lambda must never get the name of one that is running. Where
//! several are alike but for their order, their number is therefore part of each name.

use rustc_hash::FxHashMap;
use typed_index_collections::TiVec;
use xxhash_rust::xxh3::xxh3_64;

use crate::analysis::scopes::LambdaId;
use crate::analysis::{Function, Model, Place};
use crate::syntax::Node;

/// No label of a lambda starts with it.
const HIDDEN: char = '#';

pub(crate) struct Names<'a> {
    path: &'a str,
    ordinals: FxHashMap<Key, usize>,
    totals: FxHashMap<Key, usize>,
}

/// A scope, a function and a label.
type Key = [String; 3];

fn key(place: &Place<'_>, label: &str) -> Key {
    [place.scope().to_owned(), place.name().to_owned(), label.to_owned()]
}

impl<'a> Names<'a> {
    /// `models` are all those of the script.
    pub fn new(path: &'a str, models: &[Model<'_>]) -> Self {
        let mut totals = FxHashMap::default();
        for Model { function, .. } in models {
            for at in function.uses.iter().filter(|at| at.is_literal() || at.hands_over()) {
                *totals.entry(key(&function.place, at.label)).or_default() += 1;
            }
        }
        Self { path, ordinals: FxHashMap::default(), totals }
    }

    /// For each lambda of a function, the common part of its names.
    pub fn stems(&mut self, function: &Function<'_>) -> TiVec<LambdaId, String> {
        let labels = function.lambdas.iter().map(|lambda| function.uses[lambda.uses[0]].label);
        labels.map(|label| self.next_stem(&function.place, label)).collect()
    }

    /// The common part of the names for the next lambda that `place` gives to `label`.
    pub fn next_stem(&mut self, place: &Place<'_>, label: &str) -> String {
        let key = key(place, label);
        let ordinal = self.ordinals.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        let ordinal = match self.totals.get(&key) {
            Some(total) if *total > 1 => format!("{ordinal}of{total}"),
            _ => ordinal.to_string(),
        };
        let owner = place.class.map_or_else(|| self.file_stem(), |class| class.name.to_owned());
        let hash = self.hash(&[&key[0], &key[1], label, &ordinal]);
        let parts = [owner.as_str(), place.name(), label.trim_start_matches(HIDDEN), &ordinal, &hash];
        parts.iter().filter(|part| !part.is_empty()).map(|part| shortened(part)).collect::<Vec<_>>().join("_")
    }

    /// As [`Self::next_stem`], for what nothing is bound to. It takes no lambda's ordinal.
    pub fn hidden_stem(&mut self, place: &Place<'_>, label: &str) -> String {
        self.next_stem(place, &format!("{HIDDEN}{label}"))
    }

    /// The common part of the names that the file has one of.
    pub fn file_suffix(&self) -> String {
        format!("{}_{}", shortened(&self.file_stem()), self.hash(&[])).trim_start_matches('_').to_owned()
    }

    /// Sixty bits, in letters of one case.
    pub fn hash(&self, parts: &[&str]) -> String {
        const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
        let bits = xxh3_64([&[self.path], parts].concat().join("\0").as_bytes());
        // A name that ends in `for` could start a match of the engine's range-for pattern. No digit here is an `o`.
        (0..12).map(|place| char::from(DIGITS[(bits >> (5 * place)) as usize % DIGITS.len()])).collect()
    }

    fn file_stem(&self) -> String {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.split('.').next().unwrap_or_default().chars().filter(char::is_ascii_alphanumeric).collect()
    }
}

fn shortened(part: &str) -> &str {
    const LONGEST: usize = 32;
    part.get(..LONGEST).unwrap_or(part)
}

/// `wanted`, lengthened until nothing in `code` has that name.
pub(super) fn unused_in(code: Node<'_>, mut wanted: String) -> String {
    while code.text().contains(&wanted) {
        wanted.push('_');
    }
    wanted
}
