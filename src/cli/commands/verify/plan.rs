//! What a run of `verify` is asked to do.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{anyhow, bail};
use serde::{Deserialize, Serialize};

use crate::any_board::{PuzzleName, with_puzzle};
use crate::verify::Verifiable;
use crate::verify::campaign::Source;
use crate::verify::generate::{exhaustive, large};

/// For each puzzle. It is a count and not a time, so that shards add up.
const DEFAULT_CASES: u64 = 60_000;

/// Where the boards come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    #[default]
    Random,
    Large,
    Exhaustive,
    Replay,
}

impl Mode {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn uses_seed(self) -> bool {
        matches!(self, Self::Random | Self::Large)
    }
}

/// The flags that choose the boards, apart from the seed. They are stored as they would be typed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Plan {
    pub puzzle: Option<PuzzleName>,
    pub mode: Mode,
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Option<Shard>,
}

impl Plan {
    pub fn puzzles(&self) -> &[PuzzleName] {
        self.puzzle.as_ref().map_or(PuzzleName::ALL, std::slice::from_ref)
    }

    /// The boards of this shard. Only a replay uses those that are `given`.
    pub fn source<P: Verifiable>(self, seed: u64, given: Vec<P>) -> Source<P> {
        let cases = self.cases.or(self.time.map(|_| u64::MAX));
        let whole = match self.mode {
            Mode::Random => Source::any_size(seed).take(cases.unwrap_or(DEFAULT_CASES)),
            Mode::Large => Source::large(seed).take(cases.unwrap_or(large::cycle_length::<P>())),
            Mode::Exhaustive => Source::exhaustive(P::STATEMENT, exhaustive::MOST_CELLS),
            Mode::Replay => Source::given("given", given),
        };
        let Shard { part, parts } = self.shard.unwrap_or(Shard::WHOLE);
        whole.shard(part - 1, parts)
    }

    /// How many boards of each puzzle there are to try, unless they are in a file to replay.
    pub fn counts(self) -> Vec<(&'static str, u64)> {
        let count = |name| with_puzzle!(name, |P| self.source::<P>(0, Vec::new()).count);
        self.puzzles().iter().map(|&name| (name.as_str(), count(name))).collect()
    }

    /// The plan of the run that this is a shard of.
    pub fn whole(self) -> Self {
        Self { shard: None, ..self }
    }

    /// Whether both ask for the same, perhaps in other words.
    pub fn is_like(self, other: Self) -> bool {
        (self.mode, self.time, self.counts()) == (other.mode, other.time, other.counts())
    }

    /// Whether this is the `earlier` plan, or that with a larger `--cases` or `--time`.
    pub fn extends(self, earlier: Self) -> bool {
        let mut counts = self.whole().counts().into_iter().zip(earlier.whole().counts());
        let longer = if self.time.is_some() {
            earlier.time.is_some() && self.time >= earlier.time
        } else {
            self.cases.is_some() && counts.all(|(now, before)| now.1 >= before.1)
        };
        self == earlier
            || (longer && Self { cases: earlier.cases, time: earlier.time, ..self } == earlier)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            self.puzzle.map(|puzzle| format!("puzzle {}", puzzle.as_str())),
            (self.mode != Mode::Random).then(|| self.mode.name()),
            self.cases.map(|cases| format!("cases {cases}")),
            self.time.map(|time| format!("time {}", humantime::format_duration(time))),
            self.shard.map(|shard| format!("shard {shard}")),
        ];
        f.write_str("verify")?;
        flags.iter().flatten().try_for_each(|flag| write!(f, " --{flag}"))
    }
}

impl From<Plan> for String {
    fn from(plan: Plan) -> Self {
        plan.to_string()
    }
}

impl TryFrom<String> for Plan {
    type Error = anyhow::Error;

    fn try_from(text: String) -> anyhow::Result<Self> {
        let mut plan = Self::default();
        for flag in text.split(" --") {
            match flag.split_once(' ').unwrap_or((flag, "")) {
                ("verify", "") => {}
                ("large", "") => plan.mode = Mode::Large,
                ("exhaustive", "") => plan.mode = Mode::Exhaustive,
                ("replay", "") => plan.mode = Mode::Replay,
                ("puzzle", name) => plan.puzzle = Some(serde_json::from_value(name.into())?),
                ("cases", cases) => plan.cases = Some(cases.parse()?),
                ("time", time) => plan.time = Some(humantime::parse_duration(time)?),
                ("shard", shard) => plan.shard = Some(shard.parse()?),
                _ => bail!("unknown settings {text:?}"),
            }
        }
        Ok(plan)
    }
}

/// Every `parts`-th board, from the `part`-th on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub part: u64,
    pub parts: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { part: 1, parts: 1 };
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parse =
            |(k, n): (&str, &str)| Some(Self { part: k.parse().ok()?, parts: n.parse().ok()? });
        let shard = text.split_once('/').and_then(parse);
        shard
            .filter(|shard| (1..=shard.parts).contains(&shard.part))
            .ok_or_else(|| anyhow!("write it as K/N with 1 ≤ K ≤ N, such as 2/4"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.part, self.parts)
    }
}
