//! A catalogue of wrong solvers. The generators have to catch each one, the suite is built from
//! them, and a solution that answers like one of them is told so.

use std::fmt;

use super::verifiable::Verifiable;

/// The reason for the suite's stored boards.
pub(crate) const WHY_CHOSEN: &str = "chosen to catch small slips in right solutions";

/// One way to get a puzzle wrong. Its solver is for boards within the statement's sizes.
pub struct Mistake<P> {
    /// A short name for reports.
    pub name: &'static str,
    /// What it does, to follow "the solution".
    pub description: &'static str,
    /// The wrong solver.
    pub solve: fn(&P) -> Option<u32>,
    /// Boards on which solutions with this mistake differ from each other, so they show nothing.
    pub(crate) varies_on: fn(&P) -> bool,
}

impl<P: Verifiable> Mistake<P> {
    pub(crate) const fn new(
        name: &'static str,
        description: &'static str,
        solve: fn(&P) -> Option<u32>,
    ) -> Self {
        Self { name, description, solve, varies_on: |_| false }
    }

    /// Whether it gets `board` wrong.
    pub fn shows_on(&self, board: &P) -> bool {
        (self.solve)(board) != board.textbook()
    }
}

impl<P> fmt::Debug for Mistake<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A near twin of a catalogued mistake, such as the same slip at the other end of the board. Twins
/// only name causes: a test set owes them no board.
pub(crate) struct Twin<P> {
    /// What it does, to follow "the solution".
    pub description: &'static str,
    pub solve: Box<Solver<P>>,
}

type Solver<P> = dyn Fn(&P) -> Option<u32>;

impl<P: Verifiable> Twin<P> {
    pub fn new(description: &'static str, solve: impl Fn(&P) -> Option<u32> + 'static) -> Self {
        Self { description, solve: Box::new(solve) }
    }

    /// Right searches that count wrongly, or give up past a fixed number of moves.
    pub fn miscounts(gives_up: &'static str, answer: Option<u32>) -> impl Iterator<Item = Self> {
        let capped = |cap| move |board: &P| board.textbook().filter(|&moves| moves <= cap);
        likely_limits(answer).map(move |cap| Self::new(gives_up, capped(cap))).chain([
            Self::new("counts one move too few", |board: &P| Some(board.textbook()? - 1)),
            Self::new("counts two moves too many", |board: &P| Some(board.textbook()? + 2)),
            Self::new("counts moves in 7 bits", |board: &P| Some(board.textbook()? % 128)),
        ])
    }
}

/// The constants that a solution may hold if it fails on a shrunk board with this `answer`: those
/// just below the answer, and round ones.
pub(crate) fn likely_limits(answer: Option<u32>) -> impl Iterator<Item = u32> {
    let round = [10, 20, 50, 100, 128, 200, 256, 500, 1000, 2500, 5000];
    let limits = round.into_iter().chain(answer).flat_map(|it: u32| it.saturating_sub(3)..=it + 1);
    limits.filter(|&limit| limit >= 3)
}
