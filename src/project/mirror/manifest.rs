//! The record of what `asl` wrote into an output folder.
//!
//! It is lines of JSON: a header, and then records, of which a later one replaces an earlier one for the same path.
//! One more line may hold the [`Answers`], which are only a cache.
//!
//! A record is appended *before* its file is written, so whenever a run is killed, every file is accounted for.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::answers::{Answers, Generation};
use super::fingerprint::Fingerprint;
use crate::diagnostic::Diagnostic;
use crate::project::outputs::{FORMAT, Header, MANIFEST};
use crate::project::{WorkspaceError, paths, retry, save, source_map};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    pub path: String,
    /// The contents that are ours to replace: one, or more while a write is under way.
    pub hashes: Vec<Hash>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub writing: bool,
    /// The very file that was last seen there, while it had a source.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<Fingerprint>,
    /// Whether that file was found there, equal to its source, and not written by `asl`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub adopted: bool,
    /// Whether the file differs from its source, and so is nobody's hand-written text.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub generated: bool,
    /// The source file that it is a plain copy of. If that very file turns up here, the user has moved it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub original: Option<Fingerprint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cache: Option<Cache>,
}

/// What lets the next run skip a file. It is no part of the format: one that cannot be read is dropped.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Cache {
    /// The source's fingerprint, combined with those of the settings and of the program.
    pub input: Option<Fingerprint>,
    pub output: Option<Fingerprint>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lambdas: Option<Box<Analysis>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Analysis {
    pub count: usize,
    /// A skipped script still reports what is wrong with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Diagnostic>,
    pub reads_project: bool,
    /// With none, a script that reads the project is analysed again by the next run.
    pub generation: Option<Generation>,
}

#[derive(Serialize, Deserialize)]
struct AnswersLine<T> {
    answers: T,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Hash(String);

impl Hash {
    pub fn of(contents: &[u8]) -> Self {
        Self(format!("{:032x}", xxh3_128(contents)))
    }

    pub fn short(&self) -> &str {
        self.0.get(..8).unwrap_or_default()
    }
}

pub(super) struct Manifest {
    file: PathBuf,
    header: Header,
    pub records: FxHashMap<String, Record>,
    pub answers: Option<Answers>,
    /// The file's fingerprint when it last agreed with `records`.
    fingerprint: Option<Fingerprint>,
    /// Lines that [`Self::compact`] would drop or change.
    superseded: usize,
    appender: Mutex<Option<File>>,
}

impl Manifest {
    pub fn new(folder: &Path, source: &Path, root: &Path) -> Self {
        let header =
            Header { format: FORMAT, source: paths::between(folder, source), root: paths::between(folder, root) };
        Self {
            file: folder.join(MANIFEST),
            header,
            records: FxHashMap::default(),
            answers: None,
            fingerprint: None,
            superseded: 0,
            appender: Mutex::default(),
        }
    }

    fn current_fingerprint(&self) -> Option<Fingerprint> {
        Fingerprint::of_output(&fs::metadata(&self.file).ok()?)
    }

    /// Reads the file, unless no other run has touched it. The folder must be locked.
    pub fn load(&mut self) -> Result<(), WorkspaceError> {
        if self.fingerprint.is_some() && self.fingerprint == self.current_fingerprint() {
            return Ok(());
        }
        let is_sound = self.read()?;
        if !is_sound {
            self.compact()?;
        }
        self.fingerprint = self.current_fingerprint();
        Ok(())
    }

    /// Reads the file and writes nothing. Returns whether it has the right header and a whole last line.
    pub fn read(&mut self) -> Result<bool, WorkspaceError> {
        let bytes = match retry::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            other => other.map_err(WorkspaceError::io("read", &self.file))?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let mut lines = text.lines().peekable();
        let header = lines.next().and_then(|line| serde_json::from_str::<Header>(line).ok());
        if let Some(Header { format, .. }) = &header
            && *format > FORMAT
        {
            let file = paths::shown(&self.file);
            return Err(WorkspaceError::new(format!(
                "`{file}` has format {format}, which is too new for this version of asl; upgrade asl"
            )));
        }
        let answers = lines.next_if(|line| line.starts_with(r#"{"answers":"#));
        self.answers = answers.and_then(|line| serde_json::from_str(line).ok()).map(|AnswersLine { answers }| answers);
        // A line that cannot be read leaves its file unaccounted for, and so protected.
        let records: Vec<_> = lines.filter_map(parse_record).collect();
        let count = records.len();
        self.records = records.into_iter().map(|record| (record.path.clone(), record)).collect();
        self.superseded = count - self.records.len();
        Ok(header.as_ref() == Some(&self.header) && text.ends_with('\n'))
    }

    /// Whether `asl` has written or adopted a file at this path.
    pub fn has_output(&self, path: &str) -> bool {
        self.records.get(path).is_some_and(|record| !record.hashes.is_empty())
    }

    pub fn append<'r>(&self, records: impl IntoIterator<Item = &'r Record>) -> Result<(), WorkspaceError> {
        let mut lines = Vec::new();
        let mut appender = self.appender.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let append = || {
            let file = match &mut *appender {
                Some(file) => file,
                closed => closed.insert(retry::open_to_append(&self.file)?),
            };
            for record in records {
                write_line(&mut lines, record)?;
            }
            // After a failure part of a line may be there. The next record must not continue it.
            file.write_all(&lines).inspect_err(|_| _ = file.write_all(b"\n"))
        };
        append().map_err(WorkspaceError::io("write", &self.file))
    }

    /// Takes in the records of a finished run. One with nothing in it removes its path.
    ///
    /// New answers replace the whole file, so that no record is ever seen without the answers that it rests on.
    pub fn commit(&mut self, changes: Vec<Record>, answers: Option<Answers>) -> Result<(), WorkspaceError> {
        self.superseded += 2 * changes.len();
        let has_new_answers = answers != self.answers;
        self.answers = answers;
        let is_worth_compacting = has_new_answers || (!changes.is_empty() && self.superseded > self.records.len() / 4);
        let appended = if is_worth_compacting || changes.is_empty() { Ok(()) } else { self.append(&changes) };
        self.appender = Mutex::default();
        self.records.extend(changes.into_iter().map(|record| (record.path.clone(), record)));
        self.fingerprint = None;
        if is_worth_compacting { self.compact() } else { appended }?;
        self.fingerprint = self.current_fingerprint();
        Ok(())
    }

    fn compact(&mut self) -> Result<(), WorkspaceError> {
        self.records.retain(|_, record| !record.is_empty());
        let mut records: Vec<_> = self.records.values().collect();
        records.sort_unstable_by_key(|record| &record.path);
        let write = |file: &mut File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            write_line(&mut out, &self.header)?;
            if let Some(answers) = &self.answers {
                write_line(&mut out, &AnswersLine { answers })?;
            }
            for record in &records {
                write_line(&mut out, record)?;
            }
            out.flush()
        };
        // The folder is locked, so no other run can have changed the file.
        save::replace(&self.file, &self.file.with_extension("tmp"), write, || Ok(()))
            .map_err(|error| WorkspaceError::new(format!("cannot write `{}`: {error}", paths::shown(&self.file))))?;
        self.superseded = 0;
        Ok(())
    }
}

impl Record {
    pub fn empty(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// Whether the file is known to be generated, and so no copy of anything.
    pub fn is_generated(&self) -> bool {
        // A line of an earlier release has no `generated`, but its path or its cache may tell.
        let analysis = self.cache.as_ref().and_then(|cache| cache.lambdas.as_ref());
        self.generated || source_map::script_of(&self.path).is_some() || analysis.is_some_and(|found| found.count > 0)
    }

    pub fn is_empty(&self) -> bool {
        self.hashes.is_empty() && self.cache.is_none()
    }
}

/// The script that a file in an output folder was made from, and its script root.
pub(crate) fn origin_of(output: &Path) -> Option<(PathBuf, PathBuf)> {
    let (folder, header) = output.ancestors().skip(1).find_map(|folder| Some((folder, Header::in_folder(folder)?)))?;
    let source = folder.join(header.source).join(output.strip_prefix(folder).ok()?);
    paths::absolute(&source).ok().zip(paths::absolute(&folder.join(header.root)).ok())
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

fn parse_record(line: &str) -> Option<Record> {
    let without_cache = || {
        let mut value: serde_json::Value = serde_json::from_str(line).ok()?;
        value.as_object_mut()?.remove("cache");
        serde_json::from_value(value).ok()
    };
    let record: Record = serde_json::from_str(line).ok().or_else(without_cache)?;
    // A record is a licence to delete, so it must not reach out of the folder.
    let stays_inside = Path::new(&record.path).components().all(|part| matches!(part, Component::Normal(_)));
    if stays_inside && !record.path.is_empty() { Some(record) } else { None }
}
