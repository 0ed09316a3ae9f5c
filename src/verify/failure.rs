//! From a fault seen once to a small counterexample, confirmed in a fresh process.

use std::fmt;
use std::mem::discriminant;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::campaign::{Campaign, STACK_BYTES, Sighting};
use super::mistakes::{self, Mistake};
use super::subject::{Fault, Subject};
use super::{Verifiable, shrink};
use crate::puzzle::answer_number;

/// A board that a subject gets wrong.
#[derive(Clone, Debug)]
pub struct Failure<P: 'static> {
    /// The smallest such board that was found.
    pub board: P,
    /// The model's answer.
    pub expected: Option<u32>,
    /// What the subject did instead.
    pub fault: Fault,
    /// The end of what it printed.
    pub output: String,
    /// Not empty if state leaks between calls: the board fails only after these.
    pub earlier: Vec<P>,
    /// Whether it failed again when tried again. If not, the board is not shrunk.
    pub repeats: bool,
    /// The one catalogued mistake that gives the subject's answers.
    pub likely_cause: Option<&'static Mistake<P>>,
}

impl<P: fmt::Display> fmt::Display for Failure<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for board in &self.earlier {
            writeln!(f, "earlier:  {board}")?;
        }
        writeln!(f, "board:    {}", self.board)?;
        writeln!(f, "expected: {}", answer_number(self.expected))?;
        write!(f, "got:      {}", self.fault)?;
        if !self.earlier.is_empty() {
            write!(f, "\nAlone, the board is answered correctly: state leaks between calls.")?;
        }
        if !self.repeats {
            write!(f, "\nThis did not happen again, so it depends on more than the board.")?;
        }
        match self.likely_cause {
            Some(mistake) => write!(f, "\nLikely cause: the solution {}.", mistake.description),
            None => Ok(()),
        }
    }
}

/// How long the search for a likely cause may take.
const DIAGNOSIS_TIME: Duration = Duration::from_secs(6);

/// Looks into a sighting on a thread of its own, which reports each improvement at once. So if the
/// subject hangs on a smaller board, the best failure so far is not lost.
pub(super) fn investigate<P: Verifiable, S: Subject<P>>(
    campaign: &Campaign<P>,
    hire: Arc<impl Fn() -> S + Send + Sync + 'static>,
    Sighting { position, fault, output, history }: Sighting,
) -> Failure<P> {
    let (_, board) = campaign.source.board(position);
    let (expected, earlier) = (board.model(), Vec::new());
    let mut best =
        Failure { board, expected, fault, output, earlier, repeats: true, likely_cause: None };
    let hung = best.fault == Fault::Timeout && campaign.patience.is_some();
    if hung || matches!(best.fault, Fault::Unavailable(_)) {
        return best;
    }
    let (report, reports) = mpsc::channel();
    let (first, plan) = (best.clone(), campaign.clone());
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let deadline = Instant::now() + plan.shrink_time;
        Inquiry { campaign: plan, subject: hire(), deadline, best: first, report }.run(&history);
    });
    let thread = thread.expect("cannot start a thread");
    let wait = |patience| campaign.shrink_time + DIAGNOSIS_TIME + patience;
    loop {
        match reports.recv_timeout(campaign.patience.map_or(Duration::MAX, wait)) {
            Ok(better) => best = better,
            Err(mpsc::RecvTimeoutError::Timeout) => return best,
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                return best;
            }
        }
    }
}

/// The subject is dropped before `report`, so it is gone once the channel closes.
struct Inquiry<P: 'static, S> {
    campaign: Campaign<P>,
    subject: S,
    deadline: Instant,
    best: Failure<P>,
    report: mpsc::Sender<Failure<P>>,
}

impl<P: Verifiable, S: Subject<P>> Inquiry<P, S> {
    fn run(mut self, history: &[u64]) {
        let first = self.best.clone();
        // The campaign has already repeated these two in a fresh process.
        let exhausted = matches!(first.fault, Fault::Timeout | Fault::Memory);
        if !exhausted && !self.fails_after(&[], &first.board) {
            return self.trace_leak(history);
        }
        // One process for all candidates is fast, but it is only right if no state leaks.
        for fresh_each_time in [false, true] {
            self.shrink(fresh_each_time);
            let smallest = self.best.board.clone();
            if smallest == first.board || self.fails_after(&[], &smallest) {
                break;
            }
            self.publish(first.clone());
            self.deadline = Instant::now() + self.campaign.shrink_time / 3;
        }
        if let Fault::Wrong(got) = self.best.fault {
            let (sides, deadline) = (self.campaign.sides, Instant::now() + DIAGNOSIS_TIME);
            let go_on = || Instant::now() < deadline && !self.campaign.stopped();
            let likely_cause =
                mistakes::likely_cause(&mut self.subject, (&self.best.board, got), sides, go_on);
            self.publish(Failure { likely_cause, ..self.best.clone() });
        }
    }

    fn shrink(&mut self, fresh_each_time: bool) {
        shrink::minimise(self.best.board.clone(), self.campaign.sides, |candidate| {
            if self.out_of_time() {
                return None;
            }
            Some(if fresh_each_time {
                self.fails_after(&[], candidate)
            } else {
                self.fails(&[], candidate)
            })
        });
    }

    /// The board is answered correctly alone. Finds few earlier boards after which it is not.
    fn trace_leak(&mut self, history: &[u64]) {
        let (board, source) = (self.best.board.clone(), self.campaign.source.clone());
        let replay = |inquiry: &mut Self, positions: &[u64]| {
            let earlier: Vec<P> = positions.iter().map(|&at| source.board(at).1).collect();
            inquiry.fails_after(&earlier, &board)
        };
        // Twice, so that a solution that is merely random is seldom taken for one that leaks.
        if !(replay(self, history) && replay(self, history)) {
            let repeats = self.campaign.stopped();
            return self.publish(Failure { earlier: Vec::new(), repeats, ..self.best.clone() });
        }
        let mut needed = history.to_vec();
        for length in shrink::halvings(history.len()) {
            let mut start = 0;
            while start < needed.len() && needed.len() > 1 && !self.out_of_time() {
                let mut fewer = needed.clone();
                fewer.drain(start..needed.len().min(start + length));
                if !fewer.is_empty() && replay(self, &fewer) {
                    needed = fewer;
                } else {
                    start += length;
                }
            }
        }
    }

    /// Whether a fresh process fails on `board` after it has answered `earlier`.
    fn fails_after(&mut self, earlier: &[P], board: &P) -> bool {
        self.subject.restart();
        earlier.iter().all(|board| self.subject.answer(board).is_ok()) && self.fails(earlier, board)
    }

    /// Whether `board` fails in the same way as the best failure, which it then replaces.
    fn fails(&mut self, earlier: &[P], board: &P) -> bool {
        let expected = board.model();
        let tried = self.campaign.try_board(&mut self.subject, board, expected);
        let alike = |fault: &Fault| discriminant(fault) == discriminant(&self.best.fault);
        let Some(fault) = tried.err().filter(alike) else { return false };
        let (board, earlier, output) =
            (board.clone(), earlier.to_vec(), self.subject.last_output());
        self.publish(Failure { board, expected, fault, output, earlier, ..self.best });
        true
    }

    fn publish(&mut self, failure: Failure<P>) {
        // Nobody listens any more if the subject was given up as hung.
        let _ = self.report.send(failure.clone());
        self.best = failure;
    }

    fn out_of_time(&self) -> bool {
        Instant::now() >= self.deadline || self.campaign.stopped()
    }
}
