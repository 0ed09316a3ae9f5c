//! What the stages that look into a failure share: the subject, the best failure, and a budget.
//!
//! A stage ends after a count of boards, so its result is the same on every machine. The clock is
//! only a backstop for slow subjects, and follows the time that the user allows for one board.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::failure::Failure;
use super::settings::Campaign;
use super::subject::{Fault, Subject};
use super::timings::Timings;
use super::verifiable::Verifiable;
use crate::verify::generate::Domain;

/// A board counts once more against the budget for every so many cells.
const CELLS_A_BOARD: usize = 1000;
/// A stage may also try this many boards as large as the failing one.
const LARGE_BOARDS: u64 = 400;
/// A fresh process counts as this many boards.
const RESTART: u64 = 50;
/// A stage ends once time or memory has run out on this many boards.
const MAX_EXHAUSTIONS: u32 = 24;

/// The subject is dropped before `report`, so it is gone once the channel closes.
pub(super) struct Investigation<P: 'static, S> {
    pub campaign: Campaign<P>,
    pub subject: S,
    pub best: Failure<P>,
    pub timings: Timings<P>,
    /// A shorter time limit for this stage.
    pub cut_off: Option<Duration>,
    boards_left: u64,
    exhaustions_left: u32,
    deadline: Option<Instant>,
    report: Sender<Failure<P>>,
}

impl<P: Verifiable, S: Subject<P>> Investigation<P, S> {
    pub fn new(
        campaign: Campaign<P>,
        subject: S,
        best: Failure<P>,
        timings: Timings<P>,
        report: Sender<Failure<P>>,
    ) -> Self {
        let (cut_off, boards_left, exhaustions_left, deadline) = Default::default();
        Self {
            campaign,
            subject,
            best,
            timings,
            cut_off,
            boards_left,
            exhaustions_left,
            deadline,
            report,
        }
    }

    pub fn begin_stage(&mut self) {
        let cells = self.best.board.cell_count();
        self.boards_left =
            self.campaign.stage_boards + LARGE_BOARDS * (cells / CELLS_A_BOARD) as u64;
        self.deadline = Instant::now().checked_add(self.campaign.stage_time::<S>(cells));
        (self.exhaustions_left, self.cut_off) = (MAX_EXHAUSTIONS, None);
    }

    /// Begins a stage that expects timeouts, and cannot afford to wait for each. A board gets a
    /// tenth of its time, beyond what a fresh process takes for an easy one. Returns that cut-off.
    pub fn begin_hurried_stage(&mut self) -> Duration {
        self.begin_stage();
        self.restart();
        let easy = self.timings.smallest().cloned();
        let warm_up = easy.and_then(|it| self.campaign.time(&mut self.subject, &it));
        let limit = self.campaign.time_limit(self.best.board.cell_count());
        *self.cut_off.insert(limit.min(limit / 10 + 2 * warm_up.unwrap_or_default()))
    }

    pub fn has_budget(&self) -> bool {
        let in_time = self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        self.boards_left > 0 && self.exhaustions_left > 0 && in_time && !self.campaign.stopped()
    }

    pub fn longer_side(&self) -> usize {
        let (rows, columns) = self.best.board.dimensions();
        rows.max(columns)
    }

    /// The boards for which the catalogue and the features are made.
    pub fn usual_domain(&self) -> Domain<P> {
        self.campaign.domain.at_most(P::STATEMENT.max)
    }

    pub fn restart(&mut self) {
        self.boards_left = self.boards_left.saturating_sub(RESTART);
        self.subject.restart();
    }

    /// Tries a board whose right answer is `expected`.
    pub fn test(&mut self, board: &P, expected: Option<u32>) -> Result<(), Fault> {
        let cells = board.cell_count();
        self.boards_left = self.boards_left.saturating_sub(1 + (cells / CELLS_A_BOARD) as u64);
        self.subject.limit_time(self.cut_off.unwrap_or(self.campaign.time_limit(cells)));
        let result = self.subject.test(board, expected);
        if result.is_ok()
            && let Some(time) = self.subject.last_time()
        {
            self.timings.record(board, time);
        } else if result.as_ref().is_err_and(Fault::is_exhaustion) {
            self.exhaustions_left = self.exhaustions_left.saturating_sub(1);
        }
        result
    }

    /// Whether a fresh process fails on `board` after it has answered `earlier`.
    pub fn fails_after(&mut self, earlier: &[P], board: &P) -> bool {
        self.restart();
        earlier.iter().all(|board| self.campaign.test(&mut self.subject, board).is_ok())
            && self.fails(earlier, board)
    }

    /// Whether `board` fails in the same way as the best failure, which it then replaces.
    pub fn fails(&mut self, earlier: &[P], board: &P) -> bool {
        let expected = (self.campaign.oracle)(board);
        let fault = self.test(board, expected).err();
        let Some(fault) = fault.filter(|fault| fault.is_like(&self.best.fault)) else {
            return false;
        };
        let (board, earlier, output) =
            (board.clone(), earlier.to_vec(), self.subject.last_output());
        self.publish(Failure { board, expected, fault, output, earlier, ..self.best.clone() });
        true
    }

    pub fn publish(&mut self, failure: Failure<P>) {
        let time_limit = self.campaign.time_limit(failure.board.cell_count());
        self.best = Failure { time_limit, largest_right: self.timings.largest, ..failure };
        // Nobody listens any more if the subject was given up as hung.
        let _ = self.report.send(self.best.clone());
    }
}
