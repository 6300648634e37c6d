//! The C libraries in a plugin, and the record of who put each there.
//!
//! A library cannot bear a seal as a source file does, so `Asl/libraries.txt` lists the hash of each that was copied:
//!
//! ```text
//! asl.dll 3c0e6f0b7a51d2e4
//! libasl.so unknown
//! ```

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

/// The files of each platform that Build.cs.inc serves.
pub(crate) const LIBRARIES: [(&str, &[&str]); 2] = [("Win64", &["asl.dll", "asl.dll.lib"]), ("Linux", &["libasl.so"])];

pub(super) const RECORD: &str = "libraries.txt";

/// Stands in the record in place of a hash.
const UNKNOWN: &str = "unknown";

/// Who put a library in the plugin.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Asl,
    User,
    /// The plugin was hooked with no record, as 0.1.0 did.
    Unknown,
}

/// The hash of each library, by its name. A library of the user's is not listed.
#[derive(Default)]
pub(super) struct Record(BTreeMap<String, String>);

impl Record {
    pub fn parse(text: &str) -> Self {
        let entries = text.lines().filter_map(|line| line.split_once(' '));
        Self(entries.map(|(name, hash)| (name.to_owned(), hash.to_owned())).collect())
    }

    pub fn all_unknown() -> Self {
        Self(names().map(|name| (name.to_owned(), UNKNOWN.to_owned())).collect())
    }

    pub fn origin_of(&self, file: &Path, library: &[u8]) -> Origin {
        // `asl hook` makes no links.
        if file.is_symlink() {
            return Origin::User;
        }
        match self.0.get(&*file.file_name().unwrap_or_default().to_string_lossy()) {
            Some(hash) if *hash == hash_of(library) => Origin::Asl,
            Some(hash) if hash == UNKNOWN => Origin::Unknown,
            _ => Origin::User,
        }
    }

    pub fn add(&mut self, name: &str, origin: Origin, library: &[u8]) {
        let hash = match origin {
            Origin::Asl => hash_of(library),
            Origin::Unknown => UNKNOWN.to_owned(),
            Origin::User => return,
        };
        self.0.insert(name.to_owned(), hash);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(name, hash)| writeln!(out, "{name} {hash}"))
    }
}

/// The libraries of all platforms.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    LIBRARIES.into_iter().flat_map(|(_, names)| names.iter().copied())
}

/// Where to keep a library that is replaced. The hash keeps it from replacing an older copy.
pub(super) fn kept_copy(file: &Path, library: &[u8]) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push(format!(".{}.kept", hash_of(library)));
    path.into()
}

fn hash_of(library: &[u8]) -> String {
    format!("{:016x}", xxh3_64(library))
}
