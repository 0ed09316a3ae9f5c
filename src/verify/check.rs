//! Checks a function in the user's own test.

use std::sync::Arc;
use std::time::Duration;

use super::campaign::{Campaign, Source};
use super::counterexample::Counterexample;
use super::diagnose::{self, Examiner, Inquiry};
use super::generate::{Domain, exhaustive};
use super::verifiable::{Verifiable, reference_answer};

/// Tries `solver` as `boardproof check` would: on the suite, then on shaped boards from small to the
/// statement's full size. Returns how many boards it got right, which is evidence and not proof.
///
/// The first call wraps the process's panic hook, to keep the panics of `solver` quiet. All other
/// panics still reach the hook that was there.
///
/// ```
/// use boardproof::{snakes::Board, verify};
///
/// let ignores_jumps = |board: &Board| Some((board.goal() as u32 - 1).div_ceil(6));
/// let counterexample = verify::check(ignores_jumps).unwrap_err();
/// assert_eq!(counterexample.board().side(), 3);
/// ```
///
/// # Errors
/// A shrunk board on which `solver` is wrong or panics, or a board on which it hangs.
pub fn check<P: Verifiable>(
    solver: impl Fn(&P) -> Option<u32> + Send + Sync + 'static,
) -> Result<u64, Counterexample<P>> {
    Check::new().run(solver)
}

/// [`check`], with settings.
///
/// ```
/// use boardproof::{flood::Grid, verify::Check};
///
/// let boards = Check::new().cases(200).max_size(12).seed(7).run(Grid::min_seconds).unwrap();
/// assert_eq!(boards, 200);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Check {
    seed: Option<u64>,
    cases: Option<u64>,
    max_size: Option<usize>,
    timeout: Option<Duration>,
    jobs: Option<usize>,
    large: bool,
    exhaustive: bool,
}

impl Check {
    /// The settings of [`check`]. The seed is 0, so a test gives the same result every time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses other random boards.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the number of boards, which is at least 1. Those of [`Check::large`] come on top.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: Some(cases.max(1)), ..self }
    }

    /// Keeps rows and columns to at most `max_size`, which is at least 2. Without [`Check::large`],
    /// it is held to the statement's limit.
    pub fn max_size(self, max_size: usize) -> Self {
        Self { max_size: Some(max_size), ..self }
    }

    /// Goes on past the statement's sizes, smallest first: boards on both sides of the sizes where
    /// words and integers run out, and the stress cases of `boardproof verify --large`. They have
    /// up to 300,000 cells and sides of up to 4,100, unless [`Check::max_size`] sets the ceiling.
    ///
    /// ```no_run
    /// use boardproof::{flood::Grid, verify::Check};
    ///
    /// let two_words_a_row = |grid: &Grid| grid.min_seconds().filter(|_| grid.width() <= 128);
    /// let found = Check::new().large().run(two_words_a_row).unwrap_err();
    /// assert_eq!((found.board().height(), found.board().width()), (2, 129));
    /// ```
    pub fn large(self) -> Self {
        Self { large: true, ..self }
    }

    /// Tries every legal board of up to 12 cells in place of the usual ones, smallest first. A pass
    /// shows that the solver is right on all of them, if it gives the same answer each time.
    /// [`Check::max_size`] leaves out those with more rows or columns.
    ///
    /// ```
    /// use boardproof::{flood::Grid, verify::Check};
    ///
    /// let two_by_two = Check::new().exhaustive().max_size(2).run(Grid::min_seconds).unwrap();
    /// assert_eq!(two_by_two, 108);
    /// ```
    ///
    /// The run panics if `seed`, `cases` or `large` is set too, since those choose other boards.
    pub fn exhaustive(self) -> Self {
        Self { exhaustive: true, ..self }
    }

    /// Sets how long one board may take: 10 seconds by default, and twice as long again for every
    /// 50,000 cells. A thread that hangs cannot be stopped, so it runs until the process ends.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Sets how many threads call the solver at once: one for each core by default, and at least 1.
    /// The result does not depend on it, unless the solver keeps state between calls.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Compares `solver` with the [model](super::model), and returns how many boards it got right.
    ///
    /// # Errors
    /// A shrunk board on which `solver` is wrong or panics, or a board on which it hangs.
    pub fn run<P: Verifiable>(
        &self,
        solver: impl Fn(&P) -> Option<u32> + Send + Sync + 'static,
    ) -> Result<u64, Counterexample<P>> {
        self.compare(reference_answer, solver, Inquiry::in_full)
    }

    /// Compares `solver` with your own `oracle` in place of the model, so the two may follow other
    /// rules. The boards are the same, and no likely cause is named.
    ///
    /// ```
    /// use boardproof::{snakes::Board, verify::Check};
    ///
    /// // A variant in which no game may last more than three rolls.
    /// let oracle = |board: &Board| board.min_rolls().filter(|&rolls| rolls <= 3);
    /// let found = Check::new().run_against(oracle, Board::min_rolls).unwrap_err();
    /// assert_eq!(found.expected(), None);
    /// ```
    ///
    /// # Errors
    /// As for [`Check::run`].
    ///
    /// # Panics
    /// If `oracle` panics. It is trusted, so it has no time limit either.
    pub fn run_against<P: Verifiable>(
        &self,
        oracle: impl Fn(&P) -> Option<u32> + Send + Sync + 'static,
        solver: impl Fn(&P) -> Option<u32> + Send + Sync + 'static,
    ) -> Result<u64, Counterexample<P>> {
        self.compare(oracle, solver, Inquiry::shrink)
    }

    fn compare<P: Verifiable, F: Fn(&P) -> Option<u32> + Send + Sync + 'static>(
        &self,
        oracle: impl Fn(&P) -> Option<u32> + Send + Sync + 'static,
        solver: F,
        examiner: Examiner<P, Arc<F>>,
    ) -> Result<u64, Counterexample<P>> {
        let domain = Domain::from(P::STATEMENT).at_most(self.max_size.unwrap_or(usize::MAX));
        let seed = self.seed.unwrap_or(0);
        let (source, batch) = if self.exhaustive {
            let chooses_others = self.seed.is_some() || self.cases.is_some() || self.large;
            assert!(!chooses_others, "`exhaustive` does not go with `seed`, `cases` or `large`");
            (Source::exhaustive(domain.sides, exhaustive::MOST_CELLS), exhaustive::BATCH)
        } else {
            let cases = self.cases.unwrap_or(diagnose::catalogue::<P>().default_cases);
            (diagnose::suite_and_more(seed, domain).take(cases), 1)
        };
        let timeout = self.timeout.unwrap_or(Duration::from_secs(10));
        let usual = Campaign::new(source, Arc::new(oracle), domain, timeout);
        let mut campaign = Campaign { batch, jobs: self.jobs.unwrap_or(usual.jobs), ..usual };
        if self.large {
            campaign = campaign.with_large_boards(seed, self.max_size, false);
        }
        let outcome = diagnose::run(&campaign, Arc::new(solver), examiner, |_| true);
        let Some(failure) = outcome.failure else { return Ok(outcome.tally.boards) };
        Err(Counterexample::new(failure, &outcome.diagnosis))
    }
}
