//! What `tests/`, `fuzz/` and `benches/` need. Not for users: anything here may change in any release.

#![expect(clippy::must_use_candidate, reason = "only tests call these")]

mod encoding;
pub mod fuzz;
pub mod laws;
mod watchdog;

pub use crate::puzzle::Puzzle;
pub use crate::verify::campaign::Source;
pub use crate::verify::diagnose::{Mistake, mistakes, suite};
pub use crate::verify::generate::{Dice, Sides, large::pass_length};
pub use crate::verify::verifiable::Law;
pub use watchdog::{assert_laws, broken_law_in, print_a_broken_law};

/// The reference solvers.
pub mod model {
    pub use crate::verify::model::*;
}
