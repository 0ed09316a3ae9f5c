//! What has been fuzzed. Each run has a file for each target, which only that run writes. So
//! histories add up by copying files, and no run can be counted twice.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::build::Build;
use crate::files;

const VERSION: u64 = 1;

/// One run of `fuzz/run`, on one target.
#[derive(Default, Serialize, Deserialize)]
pub struct Run {
    version: u64,
    /// No other run has it, on any host.
    id: String,
    pub code: String,
    pub build: String,
    pub turns: Vec<Turn>,
    /// The input of each finding that the run was the first to see.
    pub findings: Vec<Vec<u8>>,
}

/// The life of one fuzzer.
#[derive(Serialize, Deserialize)]
pub struct Turn {
    /// In seconds since 1970. It only orders the turns.
    pub ended: f64,
    pub cpu_seconds: f64,
    pub executions: u64,
    /// Each time that the edges grew: the turn's processor seconds until then, and their number.
    pub edges: Vec<(f64, u64)>,
}

pub struct History {
    folder: PathBuf,
    /// By their `id`.
    runs: BTreeMap<String, Run>,
    own: String,
}

pub fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

/// The runs on `target` that are recorded beside a corpus.
pub fn runs_in(corpus: &Path, target: &str) -> Result<Vec<Run>> {
    let read = |path: &PathBuf| {
        let json: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
        ensure!(json["version"].as_u64() <= Some(VERSION), "it comes from a later release");
        let run: Run = serde_json::from_value(json)?;
        let is_plain = run.id.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        let times = run.turns.iter().flat_map(|turn| {
            turn.edges.iter().map(|&(seconds, _)| seconds).chain([turn.cpu_seconds])
        });
        ensure!(is_plain && { times }.all(|it| (0.0..1e9).contains(&it)), "it is damaged");
        Ok(run)
    };
    let mut paths = files::list(corpus.join("history").join(target))?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    let named = |path: &PathBuf| format!("cannot read the history in {}", path.display());
    paths.iter().map(|path| read(path).with_context(|| named(path))).collect()
}

impl History {
    pub fn open(target: &str, build: &Build) -> Result<Self> {
        let (corpus, own) =
            (Path::new("fuzz/corpus"), format!("{:.0}-{}", now(), build.run_name()));
        let (id, code, name) = (own.clone(), build.code.clone(), build.name.clone());
        let folder = corpus.join("history").join(target);
        let mut history = Self { folder, runs: BTreeMap::new(), own };
        history.add(Run { version: VERSION, id, code, build: name, ..Run::default() });
        runs_in(corpus, target)?.into_iter().for_each(|run| _ = history.add(run));
        Ok(history)
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.runs.values()
    }

    pub fn own(&self) -> &Run {
        &self.runs[&self.own]
    }

    /// Changes this run's record, and saves it at once.
    pub fn record(&mut self, change: impl FnOnce(&mut Run)) -> Result<()> {
        self.runs.get_mut(&self.own).map(change);
        self.save(&self.own)
    }

    pub fn merge(&mut self, runs: Vec<Run>) -> Result<()> {
        for run in runs {
            let id = run.id.clone();
            if self.add(run) {
                self.save(&id)?;
            }
        }
        Ok(())
    }

    /// A run only grows, so of two copies the longer one counts. Returns whether that is `run`.
    fn add(&mut self, run: Run) -> bool {
        let length = |run: &Run| run.turns.len() + run.findings.len();
        let is_new = self.runs.get(&run.id).is_none_or(|known| length(known) < length(&run));
        if is_new {
            self.runs.insert(run.id.clone(), run);
        }
        is_new
    }

    fn save(&self, id: &str) -> Result<()> {
        files::write(&self.folder.join(format!("{id}.json")), &serde_json::to_vec(&self.runs[id])?)
    }
}
