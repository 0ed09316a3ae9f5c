//! What a run has covered. A checkpoint stores this, and a JSON report holds it among other keys.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use xxhash_rust::xxh64::xxh64;

use super::finding::Finding;
use super::plan::{Mode, Plan};
use crate::AnyBoard;
use crate::verify::campaign::Tally;

/// The version of both formats. Keys that a release adds have defaults, and leave it as it is.
pub const FORMAT: u64 = 1;

/// Boards are tallied in order, so each puzzle's count of them is also its place.
#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "version", skip_deserializing, default = "format")]
    format: u64,
    /// The version of boardproof that wrote it.
    #[serde(default = "unnamed_release")]
    pub release: String,
    #[serde(rename = "settings")]
    pub(super) plan: Plan,
    pub seed: u64,
    /// A digest of the source that was tested. Releases before 0.2.0 wrote none.
    pub code: Option<String>,
    /// A digest of the generators' source or, in a replay, of the boards.
    pub generators: String,
    /// How long the run has been working.
    pub seconds: f64,
    pub puzzles: BTreeMap<String, Tally>,
    /// How many boards other code tried. Before 0.2.0, `puzzles` included them.
    #[serde(default)]
    pub carried_over: u64,
    /// What other code wrote to this checkpoint, oldest first. It counts for nothing here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Self>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<Finding>,
}

fn format() -> u64 {
    FORMAT
}

/// The one release that wrote checkpoints without its own version in them.
fn unnamed_release() -> String {
    "0.1.0".into()
}

/// The keys that tell the two formats apart. In a report, `version` is the release.
#[derive(Deserialize)]
struct Header {
    version: Option<Value>,
    format: Option<u64>,
    boards_per_second: Option<u64>,
}

impl Record {
    /// The start of a run.
    pub(super) fn new(plan: Plan, seed: u64, code: &str, replayed: &[AnyBoard]) -> Self {
        let boards = replayed.iter().fold(0, |all, it| xxh64(it.to_string().as_bytes(), all));
        let boards = (plan.mode == Mode::Replay).then(|| format!("{boards:016x}"));
        Self {
            format: FORMAT,
            release: env!("CARGO_PKG_VERSION").into(),
            plan,
            seed,
            code: Some(code.into()),
            generators: boards.unwrap_or_else(|| env!("BOARDPROOF_GENERATORS").into()),
            seconds: 0.0,
            puzzles: BTreeMap::new(),
            carried_over: 0,
            earlier: Vec::new(),
            failure: None,
        }
    }

    pub fn from_checkpoint(json: &[u8]) -> anyhow::Result<Self> {
        let header: Header = serde_json::from_slice(json).context("it is no checkpoint")?;
        let version = header.version.as_ref().and_then(Value::as_u64);
        Self::read(json, version.context("it is no checkpoint")?, "checkpoint")
    }

    pub fn from_checkpoint_or_report(json: &[u8]) -> anyhow::Result<Self> {
        const NEITHER: &str = "it is no report or checkpoint of verify";
        match serde_json::from_slice(json).context(NEITHER)? {
            Header { version: Some(Value::String(release)), format: Some(format), .. } => {
                Ok(Self { release, ..Self::read(json, format, "report")? })
            }
            Header { version: Some(Value::Number(_)), .. } => Self::from_checkpoint(json),
            Header { boards_per_second: Some(_), .. } => bail!(
                "it is from another release, whose reports do not say what was asked for; \
                 merge that run's checkpoints instead"
            ),
            _ => bail!(NEITHER),
        }
    }

    fn read(json: &[u8], format: u64, kind: &str) -> anyhow::Result<Self> {
        ensure!(format == FORMAT, "it has version {format}, and this release reads {FORMAT}");
        let record: Self =
            serde_json::from_slice(json).with_context(|| format!("it is no {kind}"))?;
        let adds_up = (0.0..1e12).contains(&record.seconds)
            && record.puzzles.values().all(Tally::adds_up)
            && (record.code.is_some() || record.carried_over <= record.boards());
        ensure!(adds_up, "it is damaged: its counts do not add up");
        let is_digest = record.generators.len() == 16;
        ensure!(is_digest, "it is damaged: its digest cannot tell its boards from other boards");
        Ok(record)
    }

    pub fn tally(&self, puzzle: &str) -> Tally {
        self.puzzles.get(puzzle).cloned().unwrap_or_default()
    }

    pub fn boards(&self) -> u64 {
        self.puzzles.values().fold(0, |all, tally| all.saturating_add(tally.boards))
    }

    /// Whether the time is used up, or else each puzzle has had its count of boards, with no fault.
    pub fn is_complete(&self, counts: &[(&str, u64)]) -> bool {
        let tried = || counts.iter().all(|&(puzzle, count)| self.tally(puzzle).boards == count);
        let used_up = |time: Duration| self.seconds >= time.as_secs_f64();
        self.failure.is_none() && self.plan.time.map_or_else(tried, used_up)
    }

    /// This new run, moved on to where the `saved` one stopped if that tested the same code. Its
    /// failure stays either way.
    pub fn resume(self, mut saved: Self) -> anyhow::Result<Self> {
        ensure!(
            self.plan.extends(saved.plan),
            "it has other settings: \"{}\", not \"{}\"; only --cases or --time may grow",
            saved.plan,
            self.plan
        );
        ensure!(saved.seed == self.seed, "it has the seed {}, not {}", saved.seed, self.seed);
        if saved.code == self.code && saved.release == self.release {
            ensure!(
                saved.generators == self.generators,
                "its boards were other boards: the file to replay has changed"
            );
            return Ok(Self { plan: self.plan, ..saved });
        }
        let (failure, mut earlier) = (saved.failure.take(), std::mem::take(&mut saved.earlier));
        earlier.push(saved);
        let carried_over = earlier.iter().fold(0, |all, it| it.boards().saturating_add(all));
        Ok(Self { carried_over, earlier, failure, ..self })
    }
}
