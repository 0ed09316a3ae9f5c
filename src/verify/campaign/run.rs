//! The worker pool. It is written by hand because it has to abandon threads that hang.
//!
//! Workers claim batches of positions, and their results are added up in order of position. So the
//! outcome is that of a single worker, however many there are.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::confirm::{Unconfirmed, confirm};
use super::failure::Failure;
use super::retry::{Forgiven, Observations, Retrier, lock};
use super::settings::{Campaign, STACK_BYTES};
use super::subject::{Fault, Subject};
use super::tally::Tally;
use super::timings::{Timed, Timings};
use super::verifiable::Verifiable;

/// How a campaign ended.
#[derive(Debug)]
pub struct Outcome<P: 'static> {
    /// The boards up to the first failure.
    pub tally: Tally,
    /// The first failure, shrunk. Its fault may be [`Fault::Unavailable`], unless the run was stopped.
    pub failure: Option<Failure<P>>,
    /// The faults that did not count.
    pub forgiven: Forgiven,
    /// The board that took longest, if none failed and the subject is timed.
    pub slowest: Option<Timed<P>>,
}

/// The result of the batch that starts at a position.
type Batch = (u64, (Tally, Option<Unconfirmed>));

const TICK: Duration = Duration::from_millis(25);

impl<P: Verifiable> Campaign<P> {
    /// Runs until the positions run out, a board fails, or `progress` returns false. That is called
    /// many times a second, with the boards that were right and have no gap before them.
    /// `new_subject` makes one subject for each worker. Unless one hangs, all have been dropped when
    /// this returns.
    ///
    /// # Panics
    /// If no thread can be started, or if a generator or the oracle panics.
    pub fn run<S: Subject<P>>(
        &self,
        new_subject: impl Fn() -> S + Send + Sync + 'static,
        progress: impl FnMut(&Tally) -> bool,
    ) -> Outcome<P> {
        let new_subject = Arc::new(new_subject);
        let (sender, batches) = mpsc::channel();
        let shared = Arc::new(Shared {
            next: AtomicU64::new(self.positions.start),
            end: AtomicU64::new(self.positions.end),
            observations: Mutex::new(Observations {
                forgiven: Forgiven::default(),
                timings: Timings::default(),
            }),
        });
        let spawn = |_| {
            let (campaign, new_subject, shared) =
                (self.clone(), new_subject.clone(), shared.clone());
            let (sender, in_flight, monitor) =
                (sender.clone(), Arc::<InFlight>::default(), thread::current());
            let watched = in_flight.clone();
            let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                campaign.work(&mut new_subject(), &shared, &in_flight, &sender);
                in_flight.done.store(true, Release);
                monitor.unpark();
            });
            thread.map(|thread| Worker {
                thread,
                in_flight: watched,
                seen: 0,
                stuck: Duration::ZERO,
            })
        };
        // Fewer threads than asked for give the same outcome, as long as there is one.
        let workers: Vec<_> = (0..self.jobs.max(1)).map(spawn).map_while(Result::ok).collect();
        assert!(!workers.is_empty(), "cannot start a thread");

        let (tally, unconfirmed) =
            self.monitor::<S>(workers, &shared, (&sender, &batches), progress);
        let interrupted =
            |seen: &Unconfirmed| matches!(seen.fault, Fault::Unavailable(_)) && self.stopped();
        let unconfirmed = unconfirmed.filter(|seen| !interrupted(seen));
        let Observations { forgiven, mut timings } = lock(&shared.observations).clone();
        if let Some(seen) = unconfirmed {
            let failure = Some(confirm(self, new_subject, seen, timings));
            return Outcome { tally, failure, forgiven, slowest: None };
        }
        let mut subject = None;
        let slowest = timings.slowest(usize::MAX, |board| {
            self.shrinks.then(|| self.time(subject.get_or_insert_with(&*new_subject), board))?
        });
        Outcome { tally, failure: None, forgiven, slowest }
    }

    fn work(
        &self,
        subject: &mut impl Subject<P>,
        shared: &Shared<P>,
        in_flight: &InFlight,
        results: &mpsc::Sender<Batch>,
    ) {
        let mut retrier = Retrier::new(self, subject, &shared.observations);
        while !self.stopped() {
            let first = shared.next.fetch_add(self.batch, Relaxed);
            let batch = first..shared.end.load(Relaxed).min(first + self.batch);
            if batch.is_empty() {
                return;
            }
            let mut tally = Tally::default();
            let unconfirmed = batch.into_iter().find_map(|position| {
                let (shape, board) = self.source.board(position);
                let expected = (self.oracle)(&board);
                in_flight.cells.store(board.cell_count(), Relaxed);
                in_flight.position.store(position + 1, Release);
                let seen = retrier.try_board(position, &board, expected).err();
                in_flight.position.store(0, Relaxed);
                if !matches!(seen, Some(Unconfirmed { fault: Fault::Unavailable(_), .. })) {
                    tally.count(shape, board.cell_count(), expected);
                }
                if seen.is_some() {
                    shared.end.fetch_min(position, Relaxed);
                } else if let Some(kernel) = retrier.subject.kernel(&board) {
                    tally.count_kernel(kernel);
                }
                seen
            });
            // Nobody listens any more if this worker was given up as hung.
            let _ = results.send((first, (tally, unconfirmed)));
        }
    }

    /// Adds up the batches in order until every worker has ended or hung.
    fn monitor<S: Subject<P>>(
        &self,
        mut workers: Vec<Worker>,
        shared: &Shared<P>,
        (sender, batches): (&mpsc::Sender<Batch>, &mpsc::Receiver<Batch>),
        mut progress: impl FnMut(&Tally) -> bool,
    ) -> (Tally, Option<Unconfirmed>) {
        let (mut total, mut first_fault) = (Tally::default(), None);
        let (mut early, mut next) = (BTreeMap::new(), self.positions.start);
        while !workers.is_empty() {
            let waiting_since = Instant::now();
            thread::park_timeout(TICK);
            // At most one tick, so that a suspended machine convicts nobody.
            let waited = waiting_since.elapsed().min(TICK);
            for ended in workers.extract_if(.., |worker| worker.has_ended()) {
                ended.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            }
            for hung in workers.extract_if(.., |worker| S::CAN_HANG && worker.hangs(waited, self)) {
                shared.end.fetch_min(hung.seen - 1, Relaxed);
                let _ = sender.send(self.hung_batch(hung.seen - 1));
            }
            early.extend(batches.try_iter());
            while first_fault.is_none()
                && let Some((tally, unconfirmed)) = early.remove(&next)
            {
                total.add(&tally);
                first_fault = unconfirmed;
                next += self.batch;
            }
            if first_fault.is_none() && !progress(&total) {
                shared.end.fetch_min(shared.next.load(Relaxed), Relaxed);
            }
        }
        (total, first_fault)
    }

    /// What a worker that hangs at `position` would have reported.
    fn hung_batch(&self, position: u64) -> Batch {
        let first = position - (position - self.positions.start) % self.batch;
        let mut tally = Tally::default();
        for (shape, board) in (first..=position).map(|position| self.source.board(position)) {
            tally.count(shape, board.cell_count(), (self.oracle)(&board));
        }
        let (output, history) = Default::default();
        let seen = Unconfirmed { position, fault: Fault::Timeout, output, history, repeats: true };
        (first, (tally, Some(seen)))
    }
}

/// The positions that no worker has claimed yet, and what the workers have seen.
struct Shared<P> {
    next: AtomicU64,
    end: AtomicU64,
    observations: Mutex<Observations<P>>,
}

/// The board that a worker's subject is answering. It has a cache line to itself, because it is
/// written for every board.
#[derive(Default)]
#[repr(align(128))]
struct InFlight {
    /// One more than its position, or 0 between boards.
    position: AtomicU64,
    cells: AtomicUsize,
    /// The worker has dropped its subject. Its thread only counts as finished a moment later.
    done: AtomicBool,
}

struct Worker {
    thread: JoinHandle<()>,
    in_flight: Arc<InFlight>,
    /// The position in flight at the last look, and how long it has had it.
    seen: u64,
    stuck: Duration,
}

impl Worker {
    fn has_ended(&self) -> bool {
        self.in_flight.done.load(Acquire) || self.thread.is_finished()
    }

    fn hangs<P: Verifiable>(&mut self, waited: Duration, campaign: &Campaign<P>) -> bool {
        let in_flight = self.in_flight.position.load(Acquire);
        self.stuck = if in_flight != 0 && in_flight == self.seen {
            self.stuck + waited
        } else {
            Duration::ZERO
        };
        self.seen = in_flight;
        self.stuck > campaign.time_limit(self.in_flight.cells.load(Relaxed))
    }
}
