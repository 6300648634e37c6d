//! The files that `--out` and `--source-map=FILE` name, and when an existing one may be replaced.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::inputs::Input;
use super::status::{Outcome, Status};
use super::terminal;
use crate::project::game::Game;
use crate::project::mirror::MirroredFile;
use crate::project::{Change, Workspace, WorkspaceError, apply_all, paths, save, source_map};
use crate::rewrite::{self, Product};
use crate::syntax::{Fragment, Kind};
use crate::text::Source;

const HAND_WRITTEN: &str = "it is a hand-written script under the script root";

/// Collects what one `asl rewrite` writes, so that all of it is written or none.
pub(super) struct Destinations<'a> {
    input: &'a Input,
    force: bool,
    changes: Vec<Change>,
    refusals: Vec<String>,
}

impl<'a> Destinations<'a> {
    pub fn new(input: &'a Input, force: bool) -> Self {
        Self { input, force, changes: Vec::new(), refusals: Vec::new() }
    }

    pub fn add_source_map(&mut self, file: &Path, map: Vec<u8>) -> Result<(), WorkspaceError> {
        let file = absolute(file)?;
        if paths::is_script_name(&file) || paths::is_script_name(&paths::resolved(&file)) {
            let file = paths::shown(&file);
            return Err(WorkspaceError::new(format!("will not write a source map over the script `{file}`")));
        }
        let old = save::read_old(&file)?;
        let reason = match &old {
            Some(old) if !old.is_empty() && !source_map::is_source_map(old) => Some("it is not a source map"),
            _ => None,
        };
        self.add(file, old, map, reason);
        Ok(())
    }

    pub fn add_script(&mut self, file: &Path, output: Vec<u8>) -> Result<(), WorkspaceError> {
        let file = absolute(file)?;
        let old = save::read_old(&file)?;
        let receipt = Receipt::of(&file)?;
        let mirrored = MirroredFile::at(&paths::resolved(&file))?;
        let mut reason_for_care = self.reason_for_care(&file, mirrored.as_ref())?;
        let has_record = receipt.contents.is_some() || mirrored.as_ref().is_some_and(MirroredFile::is_recorded);
        let reason = match &old {
            None => None,
            Some(old) if *old == output || is_blank(old) => None,
            Some(old) if self.has_lambdas(old) => Some("it has lambdas, so it is not an output of asl"),
            Some(_) if is_blank(&output) => Some("it would become empty"),
            Some(old) if receipt.is_for(old) || mirrored.as_ref().is_some_and(|it| it.was_written_with(old)) => None,
            Some(_) if has_record => Some("it has been edited since asl wrote it, so it counts as hand-written"),
            Some(old) if is_generated(&file, old) => None,
            Some(_) => {
                if reason_for_care.is_none() && self.is_linked_from_root(&file) {
                    reason_for_care = Some(HAND_WRITTEN);
                }
                reason_for_care
            }
        };
        if reason_for_care.is_some() || has_record {
            self.changes.extend(receipt.renew(&output));
        }
        self.add(file, old, output, reason);
        Ok(())
    }

    pub fn write(self) -> Outcome {
        if !self.refusals.is_empty() {
            self.refusals.iter().for_each(terminal::error);
            return Ok(Status::InputErrors);
        }
        apply_all(&self.changes)?;
        Ok(Status::Success)
    }

    /// `--force` overrides `reason_to_keep`, and no other reason.
    fn add(&mut self, file: PathBuf, old: Option<Vec<u8>>, new: Vec<u8>, reason_to_keep: Option<&str>) {
        let refusal = format!("will not overwrite `{}`, because", paths::shown(&file));
        if old.is_some() && self.input.place().is_some_and(|source| paths::is_same_file(&source, &file)) {
            self.refusals.push(format!("{refusal} it is the script that is being rewritten"));
            return;
        }
        let Some(change) = Change::between(file, old, Some(new)) else { return };
        if change.is_barred() {
            self.refusals.push(format!("{refusal} it is read-only"));
        } else if let Some(reason) = reason_to_keep
            && !self.force
        {
            self.refusals.push(format!("{refusal} {reason}; pass --force to overwrite it"));
        }
        self.changes.push(change);
    }

    fn has_lambdas(&self, script: &[u8]) -> bool {
        rewrite::run(self.input.job(Product::Output), script).output() != Some(script)
    }

    /// Why a file at this place counts as someone's work, unless it proves to be an earlier output.
    fn reason_for_care(
        &self,
        file: &Path,
        mirrored: Option<&MirroredFile>,
    ) -> Result<Option<&'static str>, WorkspaceError> {
        let real = paths::resolved(file);
        if !paths::is_script_name(&real) {
            return Ok(Some("it is not a script"));
        }
        let is_in = |folder: &Path| file.starts_with(folder) || real.starts_with(paths::resolved(folder));
        // The `source` of an asl.toml holds sources, even if the input comes from elsewhere.
        let configured_source = Workspace::find(file, None)?.config.source;
        let is_among_sources =
            is_in(&self.input.scripts().root) || configured_source.is_some_and(|source| is_in(&source));
        Ok(if is_among_sources {
            Some(HAND_WRITTEN)
        } else if let Some(mirrored) = mirrored {
            (!mirrored.has_source).then_some("it is a hand-written script that exists only in the output folder")
        } else {
            self.is_source_of_game(&real).then_some("it is a hand-written script of the game or of a plugin")
        })
    }

    /// Whether the engine loads the file, and it does not look like what a build makes of the input.
    fn is_source_of_game(&self, real: &Path) -> bool {
        let roots = Game::around(real).roots.into_iter().chain(Game::around(&self.input.scripts().root).roots);
        let folders: Vec<_> = roots.map(|root| paths::resolved(&root.source)).collect();
        let is_in_game = |path: &Path| folders.iter().any(|folder| path.starts_with(folder));
        // A build may keep its sources elsewhere, and write each into the game under the same name.
        let has_other_name = self.input.place().is_some_and(|input| input.file_name() != real.file_name());
        is_in_game(real) && (has_other_name || is_in_game(&paths::resolved(&self.input.scripts().root)))
    }

    /// Whether a link under the script root leads to the file. This walks the whole root, so ask it last.
    fn is_linked_from_root(&self, file: &Path) -> bool {
        if self.input.place().is_none() {
            return false;
        }
        let real = paths::resolved(file);
        let scripts = self.input.scripts();
        scripts.list("", |_| ()).links.iter().any(|link| real.starts_with(paths::resolved(&scripts.file(link))))
    }
}

/// A small file beside an output, which holds the hash of what `--out` wrote.
///
/// The next build needs it to tell an output from a hand-written script, and from an output that has been edited.
struct Receipt {
    file: PathBuf,
    contents: Option<Vec<u8>>,
}

impl Receipt {
    fn of(output_file: &Path) -> Result<Self, WorkspaceError> {
        let real = paths::resolved(output_file);
        let name = real.file_name().unwrap_or_default().as_encoded_bytes();
        let file = real.with_file_name(format!(".asl-{}.out", hash(name)));
        Ok(Self { contents: save::read_old(&file)?, file })
    }

    fn is_for(&self, output: &[u8]) -> bool {
        self.contents.as_deref() == Some(hash(output).as_bytes())
    }

    fn renew(self, output: &[u8]) -> Option<Change> {
        Change::between(self.file, self.contents, Some(hash(output).into_bytes()))
    }
}

/// Version control may change line ends, so they do not count.
fn hash(bytes: &[u8]) -> String {
    let kept: Vec<_> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    format!("{:016x}", xxh3_64(&kept))
}

/// Whether a file has both a `/*@asl 12*/` that is a comment by itself, and a generated name in its code.
fn is_generated(file: &Path, contents: &[u8]) -> bool {
    let source = Source::decode(contents);
    let text = source.text();
    let Ok(whole) = Fragment::whole(&text) else { return false };
    // Notes may quote generated code.
    if whole.has_error() && !paths::is_script_name(&paths::resolved(file)) {
        return false;
    }
    let Ok(tree) = whole.tree() else { return false };
    let mut comments = tree.root().subtree().filter(|node| node.is(Kind::Comment));
    let mut names = tree.root().subtree().filter(|node| node.is(Kind::Identifier));
    comments.any(|comment| is_marker(comment.text())) && names.any(|name| name.text().starts_with("Asl"))
}

fn is_marker(comment: &str) -> bool {
    let number = comment.strip_prefix("/*@asl ").and_then(|rest| rest.strip_suffix("*/"));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

/// PowerShell pipes an empty string as a line end, with or without a byte-order mark.
fn is_blank(script: &[u8]) -> bool {
    Source::decode(script).text().trim_start_matches('\u{feff}').trim().is_empty()
}

fn absolute(file: &Path) -> Result<PathBuf, WorkspaceError> {
    paths::absolute(file).map_err(WorkspaceError::io("find", file))
}
