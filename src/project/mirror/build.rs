//! Bringing one script's outputs up to date.

use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::answers::Generation;
use super::fingerprint::Fingerprint;
use super::manifest::{Analysis, Cache, Record};
use super::output::{Origin, Output};
use super::problem::Problem;
use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::project::source_map::{self, MAP_SUFFIX};
use crate::project::{WorkspaceError, contained, paths, retry};
use crate::rewrite::{self, Job, Product, Rewrite};
use crate::symbols::Project;

/// How long a script may be empty or missing in the middle of a slow save, and keep its output.
pub(crate) const SLOW_SAVE: Duration = Duration::from_secs(1);

/// What a run found and did for one script.
#[derive(Default)]
pub(crate) struct Built {
    /// Under the folder that is mirrored.
    pub path: String,
    pub lambda_count: usize,
    pub is_written: bool,
    pub diagnostics: Vec<Diagnostic>,
    /// The script, if it has diagnostics.
    pub source: Vec<u8>,
    pub problem: Option<Problem>,
    pub(super) records: Vec<Record>,
    pub(super) reads_project: bool,
    waiting: Option<Box<Waiting>>,
}

/// A script that may need the others, and so waits until they have all been read.
struct Waiting {
    input: Option<Fingerprint>,
    /// It is not read while its cached analysis may still hold.
    source: Option<SourceFile>,
}

struct SourceFile {
    contents: Vec<u8>,
    identity: Option<Fingerprint>,
}

impl Built {
    pub(super) fn new(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    pub fn is_script(&self) -> bool {
        paths::is_script_name(Path::new(&self.path))
    }

    /// Whether [`Builder::finish`] has work to do.
    pub(super) fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Whether its output may be out of date.
    pub fn has_failed(&self) -> bool {
        self.problem.is_some() || self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

pub(super) struct Builder<'a> {
    pub options: &'a Options,
    pub project: &'a Project,
    /// The folder that is mirrored.
    pub source: &'a Path,
    /// That folder's path under the script root, with a final `/` unless it is empty.
    pub prefix: &'a str,
    pub writes_source_maps: bool,
    /// Of everything but the scripts that decides the output.
    pub settings_fingerprint: Fingerprint,
    pub output: &'a Output<'a>,
    /// When this run first met a file that may be in the middle of a save. All such files share one wait.
    pub waiting_since: OnceLock<Instant>,
}

impl Builder<'_> {
    /// Builds a file that needs no other script. Any other script is left [waiting](Built::is_waiting).
    pub fn start(&self, path: &str, fingerprint: Option<Fingerprint>) -> Built {
        let mut built = Built::new(path);
        let input = fingerprint.map(|fingerprint| fingerprint.and(self.settings_fingerprint));
        self.attempt(&mut built, |built| match self.cached(path, input) {
            Some(Cache { lambdas: Some(analysis), .. }) if analysis.reads_project => {
                built.waiting = Some(Box::new(Waiting { input, source: None }));
                Ok(())
            }
            Some(cache) => self.recall(cache, built),
            None if built.is_script() => {
                let source = self.read(path)?;
                if self.project.offer(&format!("{}{path}", self.prefix), &source.contents) {
                    built.waiting = Some(Box::new(Waiting { input, source: Some(source) }));
                    return Ok(());
                }
                self.rebuild(input, &source, None, built)
            }
            None => self.copy(input, built),
        });
        built
    }

    /// Builds a script that was waiting. With no `generation`, its analysis is not cached if it reads other scripts.
    pub fn finish(&self, built: &mut Built, generation: Option<Generation>) {
        let Some(waiting) = built.waiting.take() else { return };
        let Waiting { input, source } = *waiting;
        self.attempt(built, |built| {
            if let Some(source) = source {
                return self.rebuild(input, &source, generation, built);
            }
            let cache = self.output.manifest.records.get(&built.path).and_then(|record| record.cache.as_ref());
            let made_in = cache.and_then(|cache| cache.lambdas.as_ref()?.generation);
            match cache {
                Some(cache) if made_in.is_some() && made_in == generation => self.recall(cache, built),
                _ => self.rebuild(input, &self.read(&built.path)?, generation, built),
            }
        });
    }

    fn attempt(&self, built: &mut Built, work: impl FnOnce(&mut Built) -> Result<(), Problem>) {
        let path = built.path.clone();
        built.problem = contained(&path, || work(built)).unwrap_or_else(|crash| Err(crash.into())).err();
        built.records.retain(|record| self.output.manifest.records.get(&record.path) != Some(record));
        // Those of every script are held until the run ends.
        built.records.shrink_to_fit();
    }

    /// The cache of a file whose source and outputs are unchanged.
    fn cached(&self, path: &str, input: Option<Fingerprint>) -> Option<&Cache> {
        let records = &self.output.manifest.records;
        let is_untouched = |record: &Record| {
            record.cache.as_ref().is_some_and(|cache| cache.output == self.output.fingerprint(&record.path))
        };
        let record = records.get(path)?;
        let cache = record.cache.as_ref()?;
        if input.is_none() || cache.input != input || !is_untouched(record) {
            return None;
        }
        if cache.lambdas.is_none() {
            return Some(cache);
        }
        match records.get(&format!("{path}{MAP_SUFFIX}")) {
            Some(map) if !map.is_empty() && !is_untouched(map) => None,
            _ => Some(cache),
        }
    }

    /// An editor may empty a file before it writes the new text. An empty output would make hot reload remove the
    /// script's classes, so this waits for the text.
    fn read(&self, path: &str) -> Result<SourceFile, WorkspaceError> {
        let has_output = || paths::join(self.output.folder, path).metadata().is_ok_and(|output| output.len() > 0);
        let may_wait = || self.waiting_since.get_or_init(Instant::now).elapsed() < SLOW_SAVE;
        let mut source = self.read_now(path)?;
        while source.contents.is_empty() && has_output() && may_wait() {
            std::thread::sleep(SLOW_SAVE / 20);
            source = self.read_now(path)?;
        }
        Ok(source)
    }

    fn read_now(&self, path: &str) -> Result<SourceFile, WorkspaceError> {
        let file = paths::join(self.source, path);
        let read = || {
            let opened = retry::open(&file)?;
            let metadata = opened.metadata()?;
            let mut contents = Vec::with_capacity(usize::try_from(metadata.len()).unwrap_or_default() + 1);
            // Through `take`, as a `File` would ask for its size again.
            opened.take(u64::MAX).read_to_end(&mut contents)?;
            Ok(SourceFile { contents, identity: Fingerprint::of_identity(&metadata) })
        };
        read().map_err(WorkspaceError::io("read", &file))
    }

    /// For a file that is no script.
    fn copy(&self, input: Option<Fingerprint>, built: &mut Built) -> Result<(), Problem> {
        let SourceFile { contents, identity } = self.read(&built.path)?;
        let (record, is_written) =
            self.output.put(&built.path, &contents, &Origin { contents: &contents, identity })?;
        built.records.push(Record { cache: record.cache.map(|cache| Cache { input, ..cache }), ..record });
        built.is_written = is_written;
        Ok(())
    }

    fn recall(&self, cache: &Cache, built: &mut Built) -> Result<(), Problem> {
        let Some(analysis) = &cache.lambdas else { return Ok(()) };
        built.lambda_count = analysis.count;
        built.reads_project = analysis.reads_project;
        if !analysis.findings.is_empty() {
            built.source = self.read(&built.path)?.contents;
            built.diagnostics.clone_from(&analysis.findings);
        }
        Ok(())
    }

    fn rebuild(
        &self,
        input: Option<Fingerprint>,
        file: &SourceFile,
        generation: Option<Generation>,
        built: &mut Built,
    ) -> Result<(), Problem> {
        let path = built.path.clone();
        let source = &file.contents;
        let origin = Origin { contents: source, identity: file.identity };
        let job = Job {
            path: &format!("{}{path}", self.prefix),
            options: self.options,
            project: self.project,
            product: Product::Output,
        };
        let result = rewrite::run(job, source);
        built.diagnostics.clone_from(&result.diagnostics);
        if !built.diagnostics.is_empty() {
            built.source.clone_from(source);
        }

        let record = match result.output() {
            Some(contents) => {
                let (record, is_written) = self.output.put(&path, contents, &origin)?;
                (built.is_written, built.lambda_count) = (is_written, result.lambda_count);
                record
            }
            // The last good output stays.
            None => {
                self.output.check_is_unedited(&path)?;
                let known = self.output.manifest.records.get(&path).cloned().unwrap_or(Record::empty(&path));
                Record { cache: Some(Cache { output: self.output.fingerprint(&path), ..Cache::default() }), ..known }
            }
        };
        built.records.push(record);

        let map_path = format!("{path}{MAP_SUFFIX}");
        if self.writes_source_maps && result.is_rewritten && result.output().is_some() {
            let map = map_of(&result, source, &path, self.source, self.output.folder);
            built.records.push(self.output.put(&map_path, &map, &origin)?.0);
        } else if result.output.is_some() && self.output.manifest.records.contains_key(&map_path) {
            self.output.remove(&map_path, None)?;
            built.records.push(Record::empty(&map_path));
        }

        // Only now is there nothing left for the next run to do.
        if let Some(cache) = &mut built.records[0].cache {
            let reads_project = self.project.is_consulted_by(job.path);
            let analysis = Analysis {
                count: built.lambda_count,
                findings: result.diagnostics,
                reads_project,
                generation: if reads_project { generation } else { None },
            };
            built.reads_project = reads_project;
            cache.input = input;
            cache.lambdas = if analysis == Analysis::default() { None } else { Some(Box::new(analysis)) };
        }
        Ok(())
    }
}

/// The source map of the script at `path` in the source folder, for its place beside the output.
pub(super) fn map_of(result: &Rewrite<'_>, source: &[u8], path: &str, source_folder: &Path, folder: &Path) -> Vec<u8> {
    let output = paths::join(folder, path);
    let way_to_source = paths::between(output.parent().unwrap_or(folder), &paths::join(source_folder, path));
    source_map::encode(&source_map::of(result, source, path, &way_to_source))
}
