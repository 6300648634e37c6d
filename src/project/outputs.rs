//! What anyone may read from the manifest of an output folder: where its sources are, and which files `asl` wrote.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{paths, retry};

/// The file that marks a folder as output.
pub(super) const MANIFEST: &str = ".asl-manifest";

pub(super) const FORMAT: u32 = 1;

/// The manifest's first line.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    pub format: u32,
    /// The way from the output folder to the folder that it mirrors.
    #[serde(default)]
    pub source: String,
    /// The way to the script root.
    #[serde(default)]
    pub root: String,
}

impl Header {
    pub fn in_folder(folder: &Path) -> Option<Self> {
        let line = BufReader::new(retry::open(&folder.join(MANIFEST)).ok()?).lines().next()?.ok()?;
        let header: Self = serde_json::from_str(&line).ok()?;
        if header.format == FORMAT { Some(header) } else { None }
    }
}

/// The source folder that the manifest in `folder` names, if that source still exists.
pub(super) fn mirrored_by(folder: &Path) -> Option<PathBuf> {
    let source = paths::absolute(&folder.join(Header::in_folder(folder)?.source)).ok()?;
    if source.is_dir() { Some(source) } else { None }
}

/// The paths in an output folder that `asl` has written or adopted.
pub(super) fn recorded_in(folder: &Path) -> FxHashSet<String> {
    #[derive(Deserialize)]
    struct Record {
        path: String,
        hashes: Vec<IgnoredAny>,
    }

    let manifest = retry::read(&folder.join(MANIFEST)).unwrap_or_default();
    let mut recorded = FxHashSet::default();
    for line in String::from_utf8_lossy(&manifest).lines() {
        match serde_json::from_str::<Record>(line) {
            Ok(record) if record.hashes.is_empty() => _ = recorded.remove(&record.path),
            Ok(record) => _ = recorded.insert(record.path),
            Err(_) => {}
        }
    }
    recorded
}
