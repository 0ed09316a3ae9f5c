//! The one loop: generate a board, ask the subject, compare with the model. It returns data.
//!
//! Workers claim batches of positions, and their results are added up in order of position. So the
//! outcome is that of a single worker, however many there are.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::failure::{self, Failure};
use super::generate::Sides;
use super::subject::{Fault, Subject, catch_panic};
use super::{Verifiable, source::Source};
use crate::puzzle::answer_number;

/// What must hold of a board and its right answer. An error names the broken law.
pub type Laws<P> = fn(&P, Option<u32>) -> Result<(), String>;

/// What to try, and for how long.
#[derive(Clone)]
pub struct Campaign<P> {
    /// The board at each position.
    pub source: Source<P>,
    /// The positions to try.
    pub positions: Range<u64>,
    /// When to start no more batches.
    pub deadline: Option<Instant>,
    /// How many subjects work at once.
    pub jobs: usize,
    /// How many positions a worker claims at a time.
    pub batch: u64,
    /// Checked on each board that the subject gets right.
    pub laws: Option<Laws<P>>,
    /// The sizes that shrinking keeps to.
    pub sides: Sides,
    /// How long shrinking may take.
    pub shrink_time: Duration,
    /// For a subject that cannot time itself out: after this long its thread is given up as hung.
    pub patience: Option<Duration>,
    /// Set it to end the run early.
    pub stop: Arc<AtomicBool>,
}

/// What the boards tried so far covered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many were tried, a failing one included.
    pub boards: u64,
    /// How many of them have no route.
    pub unreachable: u64,
    /// The greatest answer.
    pub longest: u32,
    /// How many each shape gave.
    pub shapes: BTreeMap<&'static str, u64>,
}

impl Tally {
    fn count(&mut self, shape: &'static str, answer: Option<u32>) {
        self.boards += 1;
        self.unreachable += u64::from(answer.is_none());
        self.longest = self.longest.max(answer.unwrap_or(0));
        *self.shapes.entry(shape).or_default() += 1;
    }

    /// Adds the boards of `other`.
    pub fn add(&mut self, other: &Self) {
        self.boards += other.boards;
        self.unreachable += other.unreachable;
        self.longest = self.longest.max(other.longest);
        for (shape, count) in &other.shapes {
            *self.shapes.entry(shape).or_default() += count;
        }
    }
}

/// How a campaign ended.
#[derive(Debug)]
pub struct Outcome<P: 'static> {
    /// The boards up to the first failure.
    pub tally: Tally,
    /// The first failure, shrunk. Its fault may be [`Fault::Unavailable`], unless the run was stopped.
    pub failure: Option<Failure<P>>,
}

/// A fault, before it is looked into.
pub(super) struct Sighting {
    pub position: u64,
    pub fault: Fault,
    pub output: String,
    /// The positions that the same subject answered before, since it was last fresh.
    pub history: Vec<u64>,
}

/// The result of the batch that starts at a position.
type Batch = (u64, (Tally, Option<Sighting>));

/// Subjects restart after this many boards, which bounds the history that has to be kept.
const MAX_HISTORY: usize = 1 << 16;
const TICK: Duration = Duration::from_millis(25);
/// Room for solvers that recurse once for every cell.
pub(super) const STACK_BYTES: usize = 64 << 20;

impl<P: Verifiable> Campaign<P> {
    /// All of `source`, on all cores, with no laws, within the statement's sizes.
    #[must_use]
    pub fn new(source: Source<P>) -> Self {
        Self {
            positions: 0..source.count(),
            source,
            deadline: None,
            jobs: thread::available_parallelism().map_or(1, usize::from),
            batch: 1,
            laws: None,
            sides: P::STATEMENT,
            shrink_time: Duration::from_secs(10),
            patience: None,
            stop: Arc::default(),
        }
    }

    /// Runs until the positions or the time run out, or a board fails. `hire` makes one subject for
    /// each worker. Unless one hangs, all have been dropped when this returns.
    ///
    /// # Panics
    /// If no thread can be started, or if a generator or the model panics.
    pub fn run<S: Subject<P>>(
        &self,
        hire: impl Fn() -> S + Send + Sync + 'static,
        progress: impl FnMut(&Tally),
    ) -> Outcome<P> {
        let hire = Arc::new(hire);
        let (sender, batches) = mpsc::channel();
        let claims = Arc::new(Claims {
            next: AtomicU64::new(self.positions.start),
            end: AtomicU64::new(self.positions.end),
        });
        let spawn = |_| {
            let (campaign, hire, claims) = (self.clone(), hire.clone(), claims.clone());
            let (sender, asking, monitor) =
                (sender.clone(), Arc::<Asking>::default(), thread::current());
            let watched = asking.clone();
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                campaign.work(&mut hire(), &claims, &asking, &sender);
                monitor.unpark();
            });
            thread.map(|thread| Worker { thread, asking: watched, seen: 0, stuck: Duration::ZERO })
        };
        // Fewer threads than asked for give the same outcome, as long as there is one.
        let workers: Vec<_> = (0..self.jobs.max(1)).map(spawn).map_while(Result::ok).collect();
        assert!(!workers.is_empty(), "cannot start a thread");

        let (tally, sighting) = self.monitor(workers, &claims, (&sender, &batches), progress);
        let interrupted =
            |seen: &Sighting| matches!(seen.fault, Fault::Unavailable(_)) && self.stopped();
        let sighting = sighting.filter(|seen| !interrupted(seen));
        Outcome { tally, failure: sighting.map(|seen| failure::investigate(self, hire, seen)) }
    }

    pub(super) fn stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// What is wrong with the subject's handling of a board whose answer is `expected`.
    pub(super) fn try_board(
        &self,
        subject: &mut impl Subject<P>,
        board: &P,
        expected: Option<u32>,
    ) -> Result<(), Fault> {
        let got = subject.answer(board)?;
        if got != answer_number(expected) {
            return Err(Fault::Wrong(got));
        }
        let Some(laws) = self.laws else { return Ok(()) };
        catch_panic(|| laws(board, expected))?.map_err(Fault::BrokenLaw)
    }

    fn work(
        &self,
        subject: &mut impl Subject<P>,
        claims: &Claims,
        asking: &Asking,
        results: &mpsc::Sender<Batch>,
    ) {
        let mut history = Vec::new();
        while !self.stopped() && self.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            let first = claims.next.fetch_add(self.batch, Relaxed);
            let batch = first..claims.end.load(Relaxed).min(first + self.batch);
            if batch.is_empty() {
                return;
            }
            let mut tally = Tally::default();
            let sighting = batch.into_iter().find_map(|position| {
                let (shape, board) = self.source.board(position);
                let expected = board.model();
                asking.0.store(position + 1, Relaxed);
                let fault = self.try_fairly(subject, &board, expected, &mut history).err();
                asking.0.store(0, Relaxed);
                if !matches!(fault, Some(Fault::Unavailable(_))) {
                    tally.count(shape, expected);
                }
                let Some(fault) = fault else {
                    history.push(position);
                    return None;
                };
                claims.end.fetch_min(position, Relaxed);
                let (output, history) = (subject.last_output(), std::mem::take(&mut history));
                Some(Sighting { position, fault, output, history })
            });
            // Nobody listens any more if this worker was given up as hung.
            let _ = results.send((first, (tally, sighting)));
        }
    }

    /// A busy machine, or what earlier boards left behind, may be to blame for running out of time
    /// or memory. So that counts only if it happens again in a fresh process.
    fn try_fairly(
        &self,
        subject: &mut impl Subject<P>,
        board: &P,
        expected: Option<u32>,
        history: &mut Vec<u64>,
    ) -> Result<(), Fault> {
        if history.len() < MAX_HISTORY {
            let first_try = self.try_board(subject, board, expected);
            if !matches!(first_try, Err(Fault::Timeout | Fault::Memory)) {
                return first_try;
            }
        }
        subject.restart();
        history.clear();
        self.try_board(subject, board, expected)
    }

    /// Adds up the batches in order until every worker has ended or hung.
    fn monitor(
        &self,
        mut workers: Vec<Worker>,
        claims: &Claims,
        (sender, batches): (&mpsc::Sender<Batch>, &mpsc::Receiver<Batch>),
        mut progress: impl FnMut(&Tally),
    ) -> (Tally, Option<Sighting>) {
        let (mut total, mut first_sighting) = (Tally::default(), None);
        let (mut early, mut next) = (BTreeMap::new(), self.positions.start);
        while !workers.is_empty() {
            let waiting_since = Instant::now();
            thread::park_timeout(TICK);
            // At most one tick, so that a suspended machine convicts nobody.
            let waited = waiting_since.elapsed().min(TICK);
            for ended in workers.extract_if(.., |worker| worker.thread.is_finished()) {
                ended.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            for hung in workers.extract_if(.., |worker| worker.hangs(waited, self.patience)) {
                claims.end.fetch_min(hung.seen - 1, Relaxed);
                let _ = sender.send(self.hung_batch(hung.seen - 1));
            }
            early.extend(batches.try_iter());
            while first_sighting.is_none()
                && let Some((tally, sighting)) = early.remove(&next)
            {
                total.add(&tally);
                first_sighting = sighting;
                next += self.batch;
            }
            progress(&total);
        }
        (total, first_sighting)
    }

    /// What a worker that hangs at `position` would have reported.
    fn hung_batch(&self, position: u64) -> Batch {
        let first = position - (position - self.positions.start) % self.batch;
        let mut tally = Tally::default();
        for (shape, board) in (first..=position).map(|position| self.source.board(position)) {
            tally.count(shape, board.model());
        }
        let (output, history) = Default::default();
        (first, (tally, Some(Sighting { position, fault: Fault::Timeout, output, history })))
    }
}

/// The positions that no worker has claimed yet.
struct Claims {
    next: AtomicU64,
    end: AtomicU64,
}

/// One more than the position that a worker's subject is answering, or 0. It has a cache line to
/// itself, because it is written for every board.
#[derive(Default)]
#[repr(align(128))]
struct Asking(AtomicU64);

struct Worker {
    thread: JoinHandle<()>,
    asking: Arc<Asking>,
    /// The value of `asking` at the last look, and how long it has had it.
    seen: u64,
    stuck: Duration,
}

impl Worker {
    fn hangs(&mut self, waited: Duration, patience: Option<Duration>) -> bool {
        let asking = self.asking.0.load(Relaxed);
        self.stuck =
            if asking != 0 && asking == self.seen { self.stuck + waited } else { Duration::ZERO };
        self.seen = asking;
        patience.is_some_and(|patience| self.stuck > patience)
    }
}
