//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

/// Fuzzes the targets on all cores, and keeps a record. docs/fuzzing.md has the details.
#[derive(clap::Parser)]
#[command(
    name = "fuzz/run",
    bin_name = "fuzz/run",
    after_help = "Exit codes: 0 for no open finding, 1 for one, 2 for bad usage or set-up, 130 after a signal."
)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// How long to fuzz, such as 20s, 5m or 8h; with 0s it only reports, and does what the options ask
    #[arg(value_parser = duration)]
    pub duration: Duration,
    /// The targets to share the time among [default: all]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<String>,
    /// Run this many fuzzers at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// First add the inputs and the history in DIR, a copy of another host's fuzz/corpus; may be repeated
    #[arg(long, value_name = "DIR", value_parser = folder)]
    pub merge: Vec<PathBuf>,
    /// End by replacing fuzz/seeds with a minimal set that reaches the same edges, and a fresh input for each shape
    #[arg(long)]
    pub reseed: bool,
    /// End with the line coverage of the seeds and the working corpus
    #[arg(long)]
    pub coverage: bool,
    /// Build with the address sanitizer
    #[arg(long)]
    pub asan: bool,
    /// Print the totals as one JSON object, and all else on standard error
    #[arg(long)]
    pub json: bool,
}

/// A bare number counts seconds.
fn duration(text: &str) -> Result<Duration, humantime::DurationError> {
    text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text))
}

/// Absolute, because the run goes on in the checkout.
fn folder(text: &str) -> Result<PathBuf, &'static str> {
    std::path::absolute(text).ok().filter(|path| path.is_dir()).ok_or("it is no directory")
}
