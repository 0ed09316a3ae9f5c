//! What commands share: the puzzle, the flags of a campaign, the progress bar and `got`.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::builder::PossibleValue;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::any_board::PuzzleName;
use crate::cli::interrupt::interrupt;
use crate::verify::campaign::{Campaign, Fault, Source};
use crate::verify::generate::Domain;
use crate::verify::verifiable::{Verifiable, reference_answer};

impl clap::ValueEnum for PuzzleName {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = ["Snakes and ladders, LeetCode 909", "Flood escape, LeetCode 2814"];
        Some(PossibleValue::new(self.as_str()).help(help[*self as usize]))
    }
}

#[derive(clap::Args)]
pub struct Flags {
    /// How many boards to try, for each puzzle
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub cases: Option<u64>,
    /// How long to run instead, such as 30s, 5m or 8h
    #[arg(long, value_name = "DURATION", value_parser = duration, conflicts_with = "cases")]
    pub time: Option<Duration>,
    /// Names the random boards [default: a new one each run]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How many boards to work on at once [default: one for each core]
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

impl Flags {
    /// A campaign against the model that honours `--jobs` and Ctrl-C.
    pub fn campaign<P: Verifiable>(
        &self,
        source: Source<P>,
        domain: Domain<P>,
        timeout: Duration,
    ) -> Campaign<P> {
        let usual = Campaign::new(source, Arc::new(reference_answer), domain, timeout);
        Campaign { jobs: self.jobs.map_or(usual.jobs, usize::from), stop: interrupt(), ..usual }
    }

    /// A bar on standard error, if that is a terminal. Set its position to the boards tried.
    pub fn progress_bar(&self, boards: u64) -> ProgressBar {
        let template = match self.time {
            Some(_) => "{spinner} {human_pos} boards, {elapsed_precise} of {prefix}",
            None => "{wide_bar} {human_pos}/{human_len} boards, {eta} left",
        };
        ProgressBar::new(boards)
            .with_style(
                ProgressStyle::with_template(template).expect("the template is well-formed"),
            )
            .with_prefix(humantime::format_duration(self.time.unwrap_or_default()).to_string())
            .with_finish(ProgressFinish::AndClear)
    }
}

/// Measures the time that `--time` allows, of which a suspended process uses none.
pub struct Stopwatch {
    worked: Duration,
    last_read: Instant,
}

impl Stopwatch {
    pub fn starting_at(worked: Duration) -> Self {
        Self { worked, last_read: Instant::now() }
    }

    /// Has to be called many times a second, since a longer gap is taken for a suspension.
    pub fn read(&mut self) -> Duration {
        let gap = std::mem::replace(&mut self.last_read, Instant::now()).elapsed();
        self.worked += gap.min(Duration::from_millis(100));
        self.worked
    }
}

/// The JSON key `got`: a number for a wrong integer, and otherwise a string.
pub fn got(fault: &Fault) -> serde_json::Value {
    match fault {
        Fault::Wrong(answer) => (*answer).into(),
        Fault::NotAnInteger(text) | Fault::Malformed(text) => text.as_str().into(),
        other => other.to_string().into(),
    }
}

/// A seed that is short to type, and exact in every JSON reader.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// Reads `90s`, `5m` or `8h`. A bare number counts seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match seconds.map_or_else(|| humantime::parse_duration(text), Ok) {
        Ok(Duration::ZERO) => Err("it must be longer than zero".into()),
        other => other.map_err(|error| format!("{error} (write it like 30s, 5m or 8h)")),
    }
}
