//! What `tests/`, `fuzz/` and `benches/` need. Not for users: anything here may change in any release.

mod encoding;
pub mod fuzz;
pub mod laws;
mod watchdog;

pub use crate::puzzle::Puzzle;
use crate::verify::Verifiable;
pub use crate::verify::campaign::{Mistake, Source, suite};
pub use crate::verify::generate::{Dice, Sides};
pub use crate::verify::laws::Law;
pub use watchdog::{assert_laws, assert_laws_in, broken_law_in, print_a_broken_law};

/// The reference solvers.
pub mod model {
    pub use crate::verify::model::*;
}

/// The sizes that LeetCode's statement allows.
#[must_use]
pub fn statement<P: Verifiable>() -> Sides {
    P::STATEMENT
}

/// The answer of the model's textbook search.
#[must_use]
pub fn textbook<P: Verifiable>(board: &P) -> Option<u32> {
    board.textbook()
}

/// The catalogue of wrong solvers.
#[must_use]
pub fn mistakes<P: Verifiable>() -> &'static [Mistake<P>] {
    P::MISTAKES
}
