//! The files that `--out` and `--source-map=FILE` name, and when an existing one may be replaced.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_64;

use super::inputs::Input;
use super::status::{Outcome, Status};
use super::terminal;
use crate::lower::Layout;
use crate::project::{Change, Workspace, WorkspaceError, apply_all, paths, save, source_map};
use crate::rewrite::{self, Product};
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
        let mut reason_for_care = self.reason_for_care(&file)?;
        let reason = match &old {
            None => None,
            Some(old) if *old == output || is_blank(old) => None,
            Some(old) if self.has_lambdas(old) => Some("it has lambdas, and so is no output"),
            Some(_) if is_blank(&output) => Some("it would become empty"),
            Some(old) if has_marker(old) || receipt.is_for(old) => None,
            Some(_) => {
                if reason_for_care.is_none() && self.is_linked_from_root(&file) {
                    reason_for_care = Some(HAND_WRITTEN);
                }
                reason_for_care
            }
        };
        let needs_receipt = reason_for_care.is_some() && !has_marker(&output);
        if needs_receipt || receipt.contents.is_some() {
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
        let refusal = format!("will not overwrite `{}`, as", paths::shown(&file));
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
        rewrite::run(self.input.job(Product::Output(Layout::KeepLines)), script).output() != Some(script)
    }

    /// Why a file at this place counts as someone's work, unless it proves to be an earlier output.
    fn reason_for_care(&self, file: &Path) -> Result<Option<&'static str>, WorkspaceError> {
        let real = paths::resolved(file);
        if !paths::is_script_name(&real) {
            return Ok(Some("it is not a script"));
        }
        let is_in = |folder: &Path| file.starts_with(folder) || real.starts_with(paths::resolved(folder));
        // The `source` of an asl.toml holds sources, even if the input comes from elsewhere.
        let configured_source = Workspace::find(file, None)?.config.source;
        let is_among_sources =
            is_in(&self.input.scripts().root) || configured_source.is_some_and(|source| is_in(&source));
        Ok(is_among_sources.then_some(HAND_WRITTEN))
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
/// An output with no marker looks just like a hand-written script, so the next build needs this to tell them apart.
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

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}

/// Whether a script has a `/*@asl 12*/`, which only generated code has.
fn has_marker(script: &[u8]) -> bool {
    let source = Source::decode(script);
    let text = source.text();
    let mut numbers = text.split("/*@asl ").skip(1).filter_map(|rest| Some(rest.split_once("*/")?.0));
    numbers.any(|number| number.parse::<usize>().is_ok())
}

/// PowerShell pipes an empty string as a line end, with or without a byte-order mark.
fn is_blank(script: &[u8]) -> bool {
    Source::decode(script).text().trim_start_matches('\u{feff}').trim().is_empty()
}

fn absolute(file: &Path) -> Result<PathBuf, WorkspaceError> {
    paths::absolute(file).map_err(WorkspaceError::io("find", file))
}
