//! From a fault seen once to a small counterexample, confirmed in a fresh process, and its cause.

use std::sync::{Arc, mpsc};
use std::thread;

use super::failure::Failure;
use super::investigation::Investigation;
use super::settings::{Campaign, STACK_BYTES};
use super::subject::{Fault, Subject};
use super::timings::Timings;
use super::verifiable::Verifiable;

/// A fault, before it is looked into.
pub(super) struct Unconfirmed {
    pub position: u64,
    pub fault: Fault,
    pub output: String,
    /// The positions that the same subject answered before, since it was last fresh.
    pub history: Vec<u64>,
    /// False for a fault that did not happen again, and is not forgiven.
    pub repeats: bool,
}

/// Looks into a fault on a thread of its own, which reports each improvement at once. So if the
/// subject hangs on a smaller board, the best failure so far is not lost.
pub(super) fn confirm<P: Verifiable, S: Subject<P>>(
    campaign: &Campaign<P>,
    new_subject: Arc<impl Fn() -> S + Send + Sync + 'static>,
    Unconfirmed { position, fault, output, history, repeats }: Unconfirmed,
    timings: Timings<P>,
) -> Failure<P> {
    let (_, board) = campaign.source.board(position);
    let mut best = Failure {
        expected: (campaign.oracle)(&board),
        time_limit: campaign.time_limit(board.cell_count()),
        board,
        fault,
        output,
        earlier: Vec::new(),
        repeats,
        likely_cause: None,
        pattern: None,
        pace: None,
        largest_right: timings.largest,
    };
    // Each further hang would leave one more thread running.
    let hung = best.fault == Fault::Timeout && S::CAN_HANG;
    if hung || !repeats || matches!(best.fault, Fault::Unavailable(_)) {
        return best;
    }
    let (report, reports) = mpsc::channel();
    let (first, settings) = (best.clone(), campaign.clone());
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        Investigation::new(settings, new_subject(), first, timings, report).run(&history);
    });
    let thread = thread.expect("cannot start a thread");
    // There are three stages at most between two reports, and the last board of each may be slow.
    let wait = campaign.stage_time::<S>(best.board.cell_count()).saturating_mul(4);
    loop {
        match reports.recv_timeout(wait) {
            Ok(better) => best = better,
            Err(mpsc::RecvTimeoutError::Timeout) if S::CAN_HANG => return best,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                return best;
            }
        }
    }
}

impl<P: Verifiable, S: Subject<P>> Investigation<P, S> {
    fn run(mut self, history: &[u64]) {
        let (first, exhausted) = (self.best.board.clone(), self.best.fault.is_exhaustion());
        // The campaign has repeated a timeout or a memory fault already, after these boards.
        let fails_alone =
            if exhausted { history.is_empty() } else { self.fails_after(&[], &first) };
        if !fails_alone {
            return self.trace_leak(history);
        }
        if self.campaign.shrinks {
            self.shrink();
        }
        // A subject does not see the laws.
        if !self.campaign.diagnoses || matches!(self.best.fault, Fault::BrokenLaw(_)) {
            return;
        }
        let is_usual = P::STATEMENT.max >= self.longer_side();
        let likely_cause = if is_usual { self.likely_cause() } else { None };
        let is_explained = likely_cause.is_some();
        self.publish(Failure { likely_cause, ..self.best.clone() });
        if self.campaign.shrinks && (exhausted || is_usual && !is_explained) {
            let sample = self.sample();
            let pattern = sample.pattern(&[first, self.best.board.clone()]);
            let pace = if exhausted { self.pace(&sample) } else { None };
            self.publish(Failure { pattern, pace, ..self.best.clone() });
        }
    }
}
