//! What the lambdas of the last run asked of other scripts, and a fingerprint of each script's answers.
//!
//! It is one line of the manifest's cache. With it a run reads only the scripts that have changed. If their summaries
//! still give the same answers, as after a new comment, no other script is analysed again.

use std::time::SystemTime;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::fingerprint::Fingerprint;
use crate::symbols::{Consulted, Key, Project, Role};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Answers {
    /// A cached analysis holds only if it was made in this generation. A changed answer starts a new one.
    pub generation: Generation,
    /// The keys that any analysis of this generation has asked for, sorted.
    asked: Vec<u64>,
    /// For a script's path and metadata, the fingerprint of its answers. It is sorted.
    by_script: Vec<(Fingerprint, u64)>,
    /// Of all the answers, with the engine's declarations.
    project: Option<Fingerprint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Generation(Fingerprint);

impl Generation {
    /// It differs from all earlier ones, even if the manifest has lost track of them.
    pub fn new() -> Self {
        Self(Fingerprint::of_bytes(format!("{:?} {}", SystemTime::now(), std::process::id()).as_bytes()))
    }
}

/// Every script that the engine loads, as it is now.
pub(super) struct Snapshot<'a> {
    pub project: &'a Project,
    pub scripts: Vec<(&'a str, Role, Option<Fingerprint>)>,
    /// Of the settings and the program.
    pub settings: Fingerprint,
    pub declarations: Option<Fingerprint>,
}

impl Answers {
    /// These answers brought up to date, unless one has changed. Only the scripts that have changed are read.
    pub fn confirmed(&self, now: &Snapshot<'_>) -> Option<Self> {
        let current = Self::collect(now, self.generation, self.asked.clone(), &self.by_script);
        if current.project.is_some() && current.project == self.project { Some(current) } else { None }
    }

    /// The answers after a run, whose analyses may have asked for more than the `confirmed` ones.
    pub fn after_run(now: &Snapshot<'_>, generation: Generation, confirmed: Option<Self>) -> Self {
        let mut asked: Vec<_> = now.project.asked_of_scripts().iter().map(|key| key.0).collect();
        asked.extend(confirmed.iter().flat_map(|confirmed| &confirmed.asked));
        asked.sort_unstable();
        asked.dedup();
        match confirmed {
            Some(confirmed) if confirmed.asked == asked => confirmed,
            _ => Self::collect(now, generation, asked, &[]),
        }
    }

    /// `known` is the `by_script` of earlier answers to the same keys.
    fn collect(now: &Snapshot<'_>, generation: Generation, asked: Vec<u64>, known: &[(Fingerprint, u64)]) -> Self {
        let keys: Consulted = asked.iter().copied().map(Key).collect();
        let answers_of = |&(path, role, metadata): &(&str, Role, Option<Fingerprint>)| {
            let name = Fingerprint::of_bytes(path.as_bytes()).and(Fingerprint::of_bytes(&[role as u8]));
            let version = metadata.map(|metadata| name.and(metadata).and(now.settings));
            let position = version.and_then(|version| known.binary_search_by_key(&version, |entry| entry.0).ok());
            if let Some(position) = position {
                return (name, version, known[position].1);
            }
            let summary = now.project.summary_of(path, role);
            // A file can become readable with no change to its metadata.
            (name, version.filter(|_| summary.is_readable()), summary.fingerprint_of_answers(&keys))
        };
        let scripts = if keys.is_empty() { &[] } else { &now.scripts[..] };
        let answers: Vec<_> = scripts.par_iter().map(answers_of).collect();

        let mut project = now.settings;
        let mut by_script = Vec::with_capacity(answers.len());
        for (name, version, answers) in answers {
            // A script that answers nothing may come and go.
            if answers != 0 {
                project = project.and(name).and(Fingerprint::of_bytes(&answers.to_le_bytes()));
            }
            by_script.extend(version.map(|version| (version, answers)));
        }
        by_script.sort_unstable();
        Self { generation, asked, by_script, project: now.declarations.map(|declarations| project.and(declarations)) }
    }
}
