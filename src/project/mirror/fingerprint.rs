//! Telling from its metadata that a file has not changed.

use std::fs::Metadata;
use std::path::PathBuf;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::project::disk::Listed;
use crate::project::scripts::{Listing, Scripts};

/// An equal fingerprint lets work be skipped. It never lets a file be overwritten: that takes a look at the contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    /// None for a file so fresh that it could change again within the same tick of the file system's clock.
    pub fn of_source(metadata: &Metadata) -> Option<Self> {
        let modified = metadata.modified().ok()?;
        let has_whole_seconds = modified.duration_since(UNIX_EPOCH).ok()?.subsec_nanos() == 0;
        let tick = if has_whole_seconds { Duration::from_secs(2) } else { Duration::from_millis(20) };
        let distance = SystemTime::now().duration_since(modified).unwrap_or_else(|future| future.duration());
        if distance <= tick {
            return None;
        }
        // A tool can put the modification time back, but not the time of the last change of any kind.
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime() << 30 ^ metadata.ctime_nsec()) as u64
        };
        #[cfg(not(unix))]
        let changed = 0;
        Some(Self(Self::of_output(metadata)?.0 ^ changed))
    }

    /// It stays the same when the file is renamed into place.
    pub fn of_output(metadata: &Metadata) -> Option<Self> {
        let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?.as_nanos();
        Some(Self::of_bytes([modified.to_le_bytes(), u128::from(metadata.len()).to_le_bytes()].as_flattened()))
    }

    /// Tells a file from any other that takes its place, even with the same contents.
    pub fn of_identity(metadata: &Metadata) -> Option<Self> {
        #[cfg(unix)]
        let number = std::os::unix::fs::MetadataExt::ino(metadata);
        #[cfg(not(unix))]
        let number = 0;
        Some(Self::of_output(metadata)?.and(Self(number)))
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(xxh3_64(bytes))
    }

    pub fn and(self, other: Self) -> Self {
        Self::of_bytes([self.0.to_le_bytes(), other.0.to_le_bytes()].as_flattened())
    }

    /// One fingerprint for the files of declarations.
    pub fn of_declarations(scripts: &Scripts) -> Option<Self> {
        let with_fingerprint = |file: &PathBuf| {
            let fingerprint = file.metadata().ok().and_then(|metadata| Self::of_source(&metadata));
            (file.to_string_lossy().into_owned(), fingerprint)
        };
        Self::of_all(&scripts.predefined.files().iter().map(with_fingerprint).collect::<Vec<_>>())
    }

    /// There is none if any of the files has none.
    fn of_all(scripts: &[(String, Option<Fingerprint>)]) -> Option<Self> {
        let mut bytes = Vec::new();
        for (path, fingerprint) in scripts {
            bytes.extend_from_slice(path.as_bytes());
            bytes.extend_from_slice(&(*fingerprint)?.0.to_le_bytes());
        }
        Some(Self::of_bytes(&bytes))
    }
}

/// The files to mirror at or below `start`, each with its fingerprint.
pub(super) fn list_with_fingerprints(scripts: &Scripts, start: &str) -> Listing<Option<Fingerprint>> {
    scripts.list_mirrored(start, |entry| Fingerprint::of_source(&entry.metadata().ok()?))
}

/// The [other scripts](Scripts::list_others) that the engine loads, each with its fingerprint.
pub(super) fn others_with_fingerprints(scripts: &Scripts, listed: Listed<'_>) -> Vec<(String, Option<Fingerprint>)> {
    let with_fingerprint = |path: String| {
        let fingerprint = scripts.file(&path).metadata().ok().and_then(|metadata| Fingerprint::of_source(&metadata));
        (path, fingerprint)
    };
    scripts.list_others(listed).into_par_iter().map(with_fingerprint).collect()
}
