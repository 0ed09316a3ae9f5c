//! Further tries of a subject that has failed, within a budget.
//!
//! A trial ends after a count of boards, so its result is the same on every machine. The clock is
//! only a backstop for slow subjects, and follows the time that the user allows for one board.

use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::pool::{self, Watch};
use super::settings::Campaign;
use super::subject::{Case, Failure, Subject, Verdict};
use crate::verify::generate::Generate;

/// A board counts once more against the budget for every so many cells.
const CELLS_A_BOARD: usize = 1000;
/// A trial may also try this many boards as large as the failing one.
const LARGE_BOARDS: u64 = 400;
/// A fresh process counts as this many boards.
const RESTART: u64 = 50;
/// A trial ends once time or memory has run out on this many boards.
const MAX_EXHAUSTIONS: u32 = 24;

pub struct Trial<'a, P: 'static, S> {
    pub campaign: Campaign<P>,
    pub subject: S,
    /// The latest that was found.
    pub failure: Failure<P>,
    budget: Budget,
    watch: &'a Watch,
    found: Sender<Failure<P>>,
}

struct Budget {
    boards: u64,
    exhaustions: u32,
    deadline: Option<Instant>,
}

impl<P: Generate, S: Subject<P>> Trial<'_, P, S> {
    /// Runs `body` with a fresh subject, on a thread of its own. `None` if the subject hangs, or has
    /// hung before. Either way, `failure` ends as the latest that was found.
    pub fn run<T: Send + 'static>(
        campaign: &Campaign<P>,
        subject: &S,
        failure: &mut Failure<P>,
        body: impl FnOnce(&mut Trial<P, S>) -> T + Send + 'static,
    ) -> Option<T> {
        if S::CAN_HANG && failure.fault == Fault::Timeout {
            return None;
        }
        let large = LARGE_BOARDS * (failure.case.board.cell_count() / CELLS_A_BOARD) as u64;
        // The limit for a subject that can hang is generous already.
        let time = failure.case.time_limit.saturating_mul(if S::CAN_HANG { 1 } else { 5 });
        let deadline = Instant::now().checked_add(time.max(Duration::from_secs(10)));
        let budget = Budget { boards: campaign.trial_boards + large, exhaustions: 0, deadline };
        let (campaign, subject, first) = (campaign.clone(), subject.clone(), failure.clone());
        let ((found, failures), (done, result)) = (mpsc::channel(), mpsc::channel());
        let job = move |watch: &Watch| {
            let trial = &mut Trial { campaign, subject, failure: first, budget, watch, found };
            _ = done.send(body(trial));
        };
        pool::run([job], |_| failures.try_iter().for_each(|latest| *failure = latest));
        result.try_recv().ok()
    }

    pub fn has_budget(&self) -> bool {
        let Budget { boards, exhaustions, deadline } = self.budget;
        let in_time = deadline.is_none_or(|deadline| Instant::now() < deadline);
        boards > 0 && exhaustions < MAX_EXHAUSTIONS && in_time && !self.campaign.stopped()
    }

    pub fn restart(&mut self) {
        self.budget.boards = self.budget.boards.saturating_sub(RESTART);
        self.subject.restart();
    }

    pub fn test(&mut self, case: &Case<P>) -> Verdict<P> {
        let verdict = self.watch.test(&mut self.subject, case);
        let cost = 1 + (case.board.cell_count() / CELLS_A_BOARD) as u64;
        self.budget.boards = self.budget.boards.saturating_sub(cost);
        let ran_out = verdict.as_ref().is_err_and(|it| it.fault.is_exhaustion());
        self.budget.exhaustions += u32::from(ran_out);
        verdict
    }

    /// Whether `board` fails in the same way as the latest failure, which it then replaces.
    pub fn fails(&mut self, board: P) -> bool {
        let verdict = self.test(&self.campaign.case(board));
        let Some(alike) = verdict.err().filter(|it| it.fault.is_like(&self.failure.fault)) else {
            return false;
        };
        self.failure = alike.clone();
        self.found.send(alike).is_ok()
    }

    /// Whether the failing board fails in a fresh process, after the boards at these positions.
    pub fn fails_again_after(&mut self, positions: &[u64]) -> bool {
        self.restart();
        let mut earlier = positions.iter().map(|&at| self.campaign.case_at(at));
        earlier.all(|case| self.watch.test(&mut self.subject, &case).is_ok())
            && self.fails(self.failure.case.board.clone())
    }
}
