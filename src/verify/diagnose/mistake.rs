//! Wrong solvers. The generators have to catch each one in the catalogue, the suite is built from
//! them, and a solution that answers like one of them is told so.

use super::feature::Feature;
use crate::verify::verifiable::Verifiable;

/// All that is known of how one puzzle is got wrong.
pub struct Catalogue<P: 'static> {
    pub mistakes: fn() -> Vec<Mistake<P>>,
    /// The twins to suspect of a solution that fails on a board with this answer.
    pub twins: fn(Option<u32>) -> Vec<Mistake<P>>,
    pub features: &'static [Feature<P>],
    /// How many boards someone's solution is tried on.
    pub default_cases: u64,
}

type Solver<P> = Box<dyn Fn(&P) -> Option<u32> + Send + Sync>;

/// One way to get a puzzle wrong.
pub struct Mistake<P> {
    /// A short name for reports. A twin has none.
    pub name: &'static str,
    /// What it does, to follow "the solution".
    pub description: &'static str,
    /// For boards within the statement's sizes.
    pub solve: Solver<P>,
    /// Boards on which solutions with this mistake differ from each other, so they show nothing.
    pub(crate) varies_on: fn(&P) -> bool,
}

impl<P: Verifiable> Mistake<P> {
    pub(crate) fn new(
        name: &'static str,
        description: &'static str,
        solve: impl Fn(&P) -> Option<u32> + Send + Sync + 'static,
    ) -> Self {
        Self { name, description, solve: Box::new(solve), varies_on: |_| false }
    }

    /// Nearly a catalogued mistake, such as the same slip at the other end of the board. Twins only
    /// name causes: a test set owes them no board.
    pub(crate) fn twin(
        description: &'static str,
        solve: impl Fn(&P) -> Option<u32> + Send + Sync + 'static,
    ) -> Self {
        Self::new("", description, solve)
    }

    /// Right searches that count wrongly, or give up past a fixed number of moves.
    pub(crate) fn miscounts(gives_up: &'static str, answer: Option<u32>) -> Vec<Self> {
        let capped = |cap| move |board: &P| P::TEXTBOOK(board).filter(|&moves| moves <= cap);
        let counts = [
            Self::twin("counts one move too few", |board| Some(P::TEXTBOOK(board)? - 1)),
            Self::twin("counts two moves too many", |board| Some(P::TEXTBOOK(board)? + 2)),
            Self::twin("counts moves in 7 bits", |board| Some(P::TEXTBOOK(board)? % 128)),
        ];
        likely_limits(answer).map(|cap| Self::twin(gives_up, capped(cap))).chain(counts).collect()
    }

    /// Whether it gets `board` wrong.
    pub fn shows_on(&self, board: &P) -> bool {
        (self.solve)(board) != P::TEXTBOOK(board)
    }
}

/// The constants that a solution may hold if it fails on a shrunk board with this `answer`: those
/// just below the answer, and round ones.
pub fn likely_limits(answer: Option<u32>) -> impl Iterator<Item = u32> {
    let round = [10, 20, 50, 100, 128, 200, 256, 500, 1000, 2500, 5000];
    let limits = round.into_iter().chain(answer).flat_map(|it: u32| it.saturating_sub(3)..=it + 1);
    limits.filter(|&limit| limit >= 3)
}
