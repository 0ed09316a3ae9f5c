//! What a campaign tries, and what it counts as a fault.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use super::source::Source;
use super::subject::{Fault, Subject};
use super::verifiable::Verifiable;
use crate::verify::generate::{Domain, Schedule};

/// Room for solvers that recurse once for every cell.
pub(super) const STACK_BYTES: usize = 64 << 20;

/// Gives the right answer.
type Oracle<P> = Arc<dyn Fn(&P) -> Option<u32> + Send + Sync>;

/// What to try, and for how long.
#[derive(Clone)]
pub struct Campaign<P: 'static> {
    /// The board at each position.
    pub source: Source<P>,
    /// What the subject is compared with.
    pub oracle: Oracle<P>,
    /// Whether to look for the cause of a failure, which makes sense only under the usual rules.
    pub diagnoses: bool,
    /// The positions to try.
    pub positions: Range<u64>,
    /// How many subjects work at once.
    pub jobs: usize,
    /// How many positions a worker claims at a time.
    pub batch: u64,
    /// The boards that shrinking and diagnosing keep to.
    pub domain: Domain<P>,
    /// False for boards that the user gave: they are not shrunk, sampled or timed again.
    pub shrinks: bool,
    /// How many small boards each stage may try that looks into a failure.
    pub stage_boards: u64,
    /// How long one board may take.
    pub timeout: Duration,
    /// How much longer it may take for every 50,000 cells.
    pub extra_time: Duration,
    /// Set it to end the run early.
    pub stop: Arc<AtomicBool>,
}

impl<P: Verifiable> Campaign<P> {
    /// All of `source`, against the model, on all cores, within the statement's sizes.
    pub fn new(source: Source<P>) -> Self {
        Self {
            positions: 0..source.count(),
            source,
            oracle: Arc::new(P::reference_answer),
            diagnoses: true,
            jobs: thread::available_parallelism().map_or(1, usize::from),
            batch: 1,
            domain: P::STATEMENT.into(),
            shrinks: true,
            stage_boards: 30_000,
            timeout: Duration::from_secs(10),
            extra_time: Duration::from_millis(500),
            stop: Arc::default(),
        }
    }

    /// With the time limits for someone's solution, which need not be linear in the cells.
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { timeout, extra_time: timeout.saturating_mul(2), ..self }
    }

    /// Goes on to boards past the statement's sizes, with sides of up to `max_side`: once through
    /// them, or without end.
    pub fn with_large_boards(self, seed: u64, max_side: Option<usize>, is_endless: bool) -> Self {
        let schedule = Schedule::<P>::new(self.domain.sides.min, max_side);
        let domain = Domain { sides: schedule.sides, ..self.domain };
        let count = if is_endless { u64::MAX } else { schedule.len() };
        let source =
            self.source.followed_by(Source::new(count, move |index| schedule.board(seed, index)));
        Self { positions: 0..source.count(), source, domain, ..self }
    }

    /// How long a board of `cells` cells may take.
    pub fn time_limit(&self, cells: usize) -> Duration {
        self.timeout.saturating_add(self.extra_time.saturating_mul((cells / 50_000) as u32))
    }

    /// How long each stage may take that looks into a failure on a board of `cells` cells. The
    /// limit for a subject that can hang is generous already.
    pub(super) fn stage_time<S: Subject<P>>(&self, cells: usize) -> Duration {
        let boards = if S::CAN_HANG { 1 } else { 5 };
        self.time_limit(cells).saturating_mul(boards).max(Duration::from_secs(10))
    }

    pub(super) fn stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Tries a board once more, within its time limit.
    pub(super) fn test(&self, subject: &mut impl Subject<P>, board: &P) -> Result<(), Fault> {
        subject.limit_time(self.time_limit(board.cell_count()));
        subject.test(board, (self.oracle)(board))
    }

    /// How long the subject takes over a board that it has answered before.
    pub(super) fn time(&self, subject: &mut impl Subject<P>, board: &P) -> Option<Duration> {
        self.test(subject, board).ok().and_then(|()| subject.last_time())
    }
}
