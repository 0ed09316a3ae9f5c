//! The worker pool. It is written by hand because it has to abandon threads that hang.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{iter, panic, thread};

use super::settings::Campaign;
use super::subject::{Case, Failure, Subject, Verdict};
use super::tally::Tally;
use crate::verify::generate::Generate;

const TICK: Duration = Duration::from_millis(25);
/// Room for solvers that recurse once for every cell.
const STACK_BYTES: usize = 64 << 20;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The position of the board that a thread is answering, and the time that it has left. It has a
/// cache line to itself, because it is written for every board.
#[derive(Default)]
#[repr(align(128))]
pub struct Watch(Mutex<Option<(u64, Duration)>>);

impl Watch {
    pub fn test<P, S: Subject<P>>(&self, subject: &mut S, case: &Case<P>) -> Verdict<P> {
        // The board may have been under way for only the end of the first tick.
        *lock(&self.0) = S::CAN_HANG.then(|| (case.position, case.time_limit.saturating_add(TICK)));
        let verdict = subject.test(case);
        *lock(&self.0) = None;
        verdict
    }

    /// The position, if that is the end of its time.
    fn deduct(&self, time: Duration) -> Option<u64> {
        let mut in_flight = lock(&self.0);
        let (position, left) = in_flight.as_mut()?;
        *left = left.saturating_sub(time);
        left.is_zero().then_some(*position)
    }
}

/// Runs each job on a thread, until all have ended or hung. `tick` is called many times a second,
/// with the positions at which some have just been given up.
pub fn run(
    jobs: impl IntoIterator<Item = impl FnOnce(&Watch) + Send + 'static>,
    mut tick: impl FnMut(Vec<u64>),
) {
    let (alive, ended) = mpsc::channel::<()>();
    // Fewer threads than jobs give the same outcome, as long as there is one.
    let threads = jobs.into_iter().map_while(move |job| {
        let (watch, alive) = (Arc::<Watch>::default(), alive.clone());
        let (builder, watched) = (thread::Builder::new().stack_size(STACK_BYTES), watch.clone());
        Some((builder.spawn(move || _ = (job(&watch), alive)).ok()?, watched))
    });
    let mut threads: Vec<_> = threads.collect();
    assert!(!threads.is_empty(), "cannot start a thread");
    while !threads.is_empty() {
        let asleep = Instant::now();
        let have_ended = ended.recv_timeout(TICK) == Err(mpsc::RecvTimeoutError::Disconnected);
        // At most one tick, so that a suspended machine convicts nobody.
        let (waited, mut hung) = (asleep.elapsed().min(TICK), Vec::new());
        for (thread, _) in threads.extract_if(.., |it| have_ended || it.0.is_finished()) {
            thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        threads.retain(|(_, watch)| watch.deduct(waited).map(|at| hung.push(at)).is_none());
        tick(hung);
    }
}

/// The boards up to the first failure, and that failure.
type Batch<P> = (Tally, Option<Failure<P>>);

/// Workers claim batches of positions, and their results are added up in order of position. So the
/// outcome is that of a single worker, however many there are.
pub fn in_batches<P: Generate>(
    campaign: &Campaign<P>,
    mut work: impl FnMut(Range<u64>, &Watch) -> Batch<P> + Clone + Send + 'static,
    hangs_at_last: impl Fn(Range<u64>) -> Batch<P>,
    mut progress: impl FnMut(&Tally) -> bool,
) -> Batch<P> {
    let (Range { start, end }, batch) = (campaign.positions.clone(), campaign.batch);
    let unclaimed = Arc::new(AtomicU64::new(start)..AtomicU64::new(end));
    let (sender, results) = mpsc::channel();
    let (left, stop) = (unclaimed.clone(), campaign.stop.clone());
    let job = move |watch: &Watch| {
        while !stop.load(Relaxed) {
            let first = left.start.fetch_add(batch, Relaxed);
            if first >= left.end.load(Relaxed) {
                break;
            }
            let result = work(first..end.min(first + batch), watch);
            result.1.is_some().then(|| left.end.fetch_min(first, Relaxed));
            let _ = sender.send((first, result));
        }
    };
    let (mut total, mut failure, mut early, mut next) =
        (Tally::default(), None, BTreeMap::new(), start);
    run(iter::repeat_n(job, campaign.jobs.max(1)), |hung| {
        for position in hung {
            let first = position - (position - start) % batch;
            unclaimed.end.fetch_min(first, Relaxed);
            early.insert(first, hangs_at_last(first..position + 1));
        }
        // A worker that was given up may still finish its batch, which changes nothing.
        for (first, result) in results.try_iter() {
            early.entry(first).or_insert(result);
        }
        while failure.is_none()
            && let Some((tally, found)) = early.remove(&next)
        {
            total.add(&tally);
            (failure, next) = (found, next + batch);
        }
        if failure.is_none() && !progress(&total) {
            unclaimed.end.fetch_min(unclaimed.start.load(Relaxed), Relaxed);
        }
    });
    (total, failure)
}
