//! Telling whether a run would change the output folder, with no write at all.
//!
//! It trusts no cache, since it is meant for a build machine: each output is made again, and compared byte for byte.

use std::path::Path;

use rayon::prelude::*;

use super::build::{Built, map_of};
use super::fingerprint::list_with_fingerprints;
use super::run::{Mirror, Outcome, Progress};
use super::strangers;
use crate::project::source_map::{self, MAP_SUFFIX};
use crate::project::{WorkspaceError, contained, paths, retry};
use crate::rewrite::{self, Job, Product};

impl Mirror {
    /// In the outcome, `is_written` marks each script that a run would write, and `gone` each that it would remove.
    pub fn check(&mut self, progress: &dyn Progress) -> Result<Outcome, WorkspaceError> {
        self.read_manifest()?;
        let listing = list_with_fingerprints(&self.workspace.scripts, &self.prefix);
        let sources: Vec<_> = listing.scripts.iter().filter_map(|(path, _)| path.strip_prefix(&self.prefix)).collect();
        progress.start(sources.len());
        let check_one = |path: &&str| {
            let mut built = Built::new(path);
            let compared = contained(path, || self.compare(&mut built));
            built.problem = compared.and_then(|result| result).err().map(Into::into);
            progress.advance();
            built
        };
        let scripts = sources.par_iter().with_max_len(64).map(check_one).collect();

        let mut gone = Vec::new();
        for path in self.manifest.records.keys().filter(|path| self.has_output(path)) {
            let script = source_map::script_of(path).unwrap_or(path);
            if sources.binary_search(&script).is_err() && paths::join(&self.folder, path).exists() {
                gone.push(script.to_owned());
            }
        }
        // A checkout has no manifest, so the output of a deleted script looks like any other script with no source.
        let mut remarks = self.strangers();
        if self.is_output_lost() && !remarks.is_empty() {
            remarks.clear();
            let in_output = strangers::list_scripts(&self.folder).scripts.into_iter();
            gone.extend(in_output.filter(|path| sources.binary_search(&path.as_str()).is_err()));
        }
        gone.sort_unstable();
        gone.dedup();
        let problems = listing.failures.iter().cloned().map(Into::into).collect();
        Ok(Outcome { scripts, removed_count: gone.len(), gone, problems, remarks })
    }

    fn compare(&self, built: &mut Built) -> Result<(), WorkspaceError> {
        let file = paths::join(&self.source, &built.path);
        let source = retry::read(&file).map_err(WorkspaceError::io("read", &file))?;
        let holds = |path: &str, contents: &[u8]| {
            retry::read(&paths::join(&self.folder, path)).is_ok_and(|found| found == contents)
        };
        if !paths::is_script_name(Path::new(&built.path)) {
            built.is_written = !holds(&built.path, &source);
            return Ok(());
        }

        let path = self.path_under_root(&built.path);
        let job =
            Job { path: &path, options: &self.workspace.options, project: &self.project, product: Product::Output };
        let result = rewrite::run(job, &source);
        if let Some(output) = result.output() {
            let map_path = format!("{}{MAP_SUFFIX}", built.path);
            let is_map_right = if self.writes_source_maps && result.is_rewritten {
                holds(&map_path, &map_of(&result, &source, &built.path, &self.source, &self.folder))
            } else {
                !self.has_output(&map_path)
            };
            built.is_written = !holds(&built.path, output) || !is_map_right;
        }
        built.lambda_count = result.lambda_count;
        built.diagnostics = result.diagnostics;
        if !built.diagnostics.is_empty() {
            built.source = source;
        }
        Ok(())
    }
}
