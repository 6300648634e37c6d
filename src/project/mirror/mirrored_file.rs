//! What a mirror knows of one file in its output folder, for a command that is about to replace that file.

use std::path::{Path, PathBuf};

use super::manifest::{Hash, Record};
use crate::project::config::Config;
use crate::project::outputs::{MANIFEST, mirrored_by};
use crate::project::{WorkspaceError, paths, retry};

pub(crate) struct MirroredFile {
    pub has_source: bool,
    /// What the mirror has written there.
    hashes: Vec<Hash>,
}

impl MirroredFile {
    /// `None` unless a manifest or an `asl.toml` says that the file is in an output folder.
    pub fn at(file: &Path) -> Result<Option<Self>, WorkspaceError> {
        let Some((source, output)) = folders_around(file)? else { return Ok(None) };
        let Some(path) = paths::relative(&output, file) else { return Ok(None) };
        let manifest = retry::read(&output.join(MANIFEST)).unwrap_or_default();
        let lines = manifest.rsplit(|&byte| byte == b'\n');
        let mut records = lines.filter_map(|line| serde_json::from_slice::<Record>(line).ok());
        let hashes = records.find(|record| record.path == path).map_or(Vec::new(), |record| record.hashes);
        Ok(Some(Self { has_source: paths::join(&source, &path).is_file(), hashes }))
    }

    pub fn is_recorded(&self) -> bool {
        !self.hashes.is_empty()
    }

    pub fn was_written_with(&self, contents: &[u8]) -> bool {
        self.hashes.contains(&Hash::of(contents))
    }
}

/// The source folder and the output folder.
fn folders_around(file: &Path) -> Result<Option<(PathBuf, PathBuf)>, WorkspaceError> {
    for folder in file.ancestors().skip(1) {
        if let Some(source) = mirrored_by(folder) {
            return Ok(Some((source, folder.to_owned())));
        }
    }
    let config = Config::nearest(file.parent().unwrap_or(file))?;
    Ok(config.source.zip(config.output.as_deref().map(paths::resolved)))
}
