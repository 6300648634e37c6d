//! Sources and outputs on disk. Each file leads to its counterpart by itself: a source through its `asl.toml`, and an
//! output through its manifest. So one proxy serves a game and all its plugins.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::files::{Files, Pair, Side};
use super::script::Line;
use super::spelling;
use crate::project::locate::Locator;
use crate::project::mirror::origin_of;
use crate::project::{Workspace, contained, paths, retry};
use crate::text::Source;

/// A folder of sources, and its mirror.
#[derive(Clone)]
pub(crate) struct Folders {
    pub source: PathBuf,
    pub output: PathBuf,
}

pub(super) struct Disk {
    /// A mirror that no `asl.toml` names.
    unlisted: Option<Folders>,
    /// Whether an output was stale, by the hashes of its source and of itself. Finding out takes a rewrite.
    staleness: FxHashMap<[u64; 2], bool>,
}

impl Disk {
    pub fn new(unlisted: Option<Folders>) -> Self {
        Self { unlisted, staleness: FxHashMap::default() }
    }

    fn pair_of_source(&self, source: &Path) -> Option<Pair> {
        let unlisted = self.unlisted.as_ref().and_then(|folders| pair_in(folders, source));
        unlisted.or_else(|| {
            let workspace = Workspace::find(source, None).ok()?;
            pair_in(&Folders { source: workspace.configured_source()?, output: workspace.config.output? }, source)
        })
    }
}

impl Files for Disk {
    fn spelling(&self, path: &str) -> Option<String> {
        Some(spelling::find(path)?.spelling)
    }

    fn pair(&self, path: &str) -> Option<(Side, Pair)> {
        let file = paths::absolute(&spelling::find(path)?.file).ok()?;
        let Some((source, root)) = origin_of(&file) else {
            return Some((Side::Source, self.pair_of_source(&file)?));
        };
        // An output folder may hold scripts that have no source.
        let script_path = paths::relative(&root, &source).filter(|_| source.is_file())?;
        Some((Side::Output, pair(&source, &file, &script_path)))
    }

    fn read(&self, pair: &Pair) -> Option<String> {
        let bytes = retry::read(Path::new(&pair.output)).ok()?;
        Some(Source::decode(&bytes).text().into_owned())
    }

    fn is_stale(&mut self, pair: &Pair) -> bool {
        let source = Path::new(&pair.source);
        let output = Path::new(&pair.output);
        let modified = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
        if modified(source) < modified(output) {
            return false;
        }
        // An edit that changes nothing in the output leaves that file older.
        let Ok(source_bytes) = retry::read(source) else { return true };
        let Ok(output_bytes) = retry::read(output) else { return true };
        if source_bytes == output_bytes {
            return false;
        }
        *self.staleness.entry([xxh3_64(&source_bytes), xxh3_64(&output_bytes)]).or_insert_with(|| {
            contained(&pair.source, || Locator::new(None, None, None).is_stale(output, output_bytes)).unwrap_or(true)
        })
    }

    fn locate(&mut self, pair: &Pair, positions: &[(Line, i32)]) -> Vec<Option<(Line, i32)>> {
        // A locator remembers the scripts that it has read, so each compile needs a new one.
        let opened = contained(&pair.source, || Locator::new(None, None, None).open(Path::new(&pair.output)));
        let compiled = opened.flatten().ok();
        let locate = |&(line, column): &(Line, i32)| {
            let column = usize::try_from(column).ok().filter(|&column| column > 0);
            let position = compiled.as_ref()?.locate(line.try_into().ok()?, column)?.position;
            Some((position.line.try_into().ok()?, position.column.try_into().ok()?))
        };
        positions.iter().map(locate).collect()
    }
}

/// The output need not exist yet.
fn pair_in(folders: &Folders, source: &Path) -> Option<Pair> {
    let inside = paths::relative(&folders.source, source)
        .or_else(|| paths::relative(&paths::resolved(&folders.source), &paths::resolved(source)))?;
    let output = paths::join(&folders.output, &inside);
    // The mirrored folder may be only a part of its script root.
    let under_root = origin_of(&output).and_then(|(source, root)| paths::relative(&root, &source));
    Some(pair(source, &output, &under_root.unwrap_or(inside)))
}

fn pair(source: &Path, output: &Path, script_path: &str) -> Pair {
    let stem = script_path.rsplit_once('.').map_or(script_path, |(stem, _)| stem);
    // The engine drops every `.as` from a module's name, and not only the last.
    let module = stem.replace(".as", "").replace('/', ".");
    Pair { source: with_slashes(source), output: with_slashes(&paths::resolved(output)), module }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}
