//! What a campaign tries, and how long each board may take.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::source::Source;
use super::subject::Case;
use crate::verify::generate::{Dice, Domain, Generate, schedule};

/// Gives the right answer.
type Oracle<P> = Arc<dyn Fn(&P) -> Option<u32> + Send + Sync>;

#[derive(Clone)]
pub struct Campaign<P: 'static> {
    pub source: Source<P>,
    pub oracle: Oracle<P>,
    /// Which of the source's boards to try.
    pub positions: Range<u64>,
    /// How many subjects work at once, and how many positions each claims at a time.
    pub jobs: usize,
    pub batch: u64,
    /// The boards that a trial keeps to, and how many small ones it may try.
    pub domain: Domain<P>,
    pub trial_boards: u64,
    /// How long one board may take, and how much longer for every 50,000 cells.
    pub timeout: Duration,
    pub extra_time: Duration,
    /// Set it to end the run early.
    pub stop: Arc<AtomicBool>,
}

impl<P: Generate> Campaign<P> {
    /// All of `source`, on all cores. A subject's time need not be linear in the cells.
    pub fn new(source: Source<P>, oracle: Oracle<P>, domain: Domain<P>, timeout: Duration) -> Self {
        Self {
            positions: 0..source.count,
            source,
            oracle,
            jobs: thread::available_parallelism().map_or(1, usize::from),
            batch: 1,
            domain,
            trial_boards: 30_000,
            timeout,
            extra_time: timeout.saturating_mul(2),
            stop: Arc::default(),
        }
    }

    /// Goes on to boards past the statement's sizes, with sides of up to `max_side`: once through
    /// them, or without end.
    pub fn with_large_boards(self, seed: u64, max_side: Option<usize>, is_endless: bool) -> Self {
        let (sides, steps) = schedule::<P>(self.domain.sides.min, max_side);
        let large =
            Source::new(if is_endless { u64::MAX } else { steps.len() as u64 }, move |at| {
                let (kind, _, build) = &steps[(at % steps.len() as u64) as usize];
                (kind, build(&mut Dice::at(seed, at)))
            });
        let (source, domain) = (self.source.followed_by(large), Domain { sides, ..self.domain });
        Self { positions: 0..source.count, source, domain, ..self }
    }

    pub fn case(&self, board: P) -> Case<P> {
        self.case_with((self.oracle)(&board), board)
    }

    /// For a board whose answer is known.
    pub fn case_with(&self, expected: Option<u32>, board: P) -> Case<P> {
        let extra_time = self.extra_time.saturating_mul((board.cell_count() / 50_000) as u32);
        Case { board, expected, time_limit: self.timeout.saturating_add(extra_time), position: 0 }
    }

    pub fn case_at(&self, position: u64) -> Case<P> {
        Case { position, ..self.case(self.source.board(position).1) }
    }

    pub fn stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
