//! Evidence for a solver, ours or yours: a reference [`model()`], generated [`boards`] in named
//! [`shapes`], and a [`check()`] that puts the two together.
//!
//! Both board types also implement the `Arbitrary` traits of `arbitrary` and of proptest.

mod campaign;
mod check;
mod failure;
mod fuzz;
mod generate;
mod laws;
mod mistakes;
mod model;
mod shrink;
mod small;
mod source;
mod subject;
mod suite;
mod verifiable;

pub use check::{Check, Counterexample, check};
pub use generate::{Boards, Shape, boards};
pub use verifiable::Verifiable;

/// What `crate::internals` offers of this module.
pub(crate) mod internals {
    pub use super::campaign::{Campaign, Laws, Outcome, Tally};
    pub use super::failure::Failure;
    pub use super::generate::{Dice, Sides};
    pub use super::mistakes::Mistake;
    pub use super::source::Source;
    pub use super::subject::{Fault, InProcess, Subject};
    pub use super::suite::{SuiteCase, suite};
    pub use super::verifiable::Verifiable;

    /// The bodies of the fuzz targets.
    pub mod fuzz {
        pub use crate::verify::fuzz::*;
    }
    /// The properties.
    pub mod laws {
        pub use crate::verify::laws::*;
    }
    /// The reference solvers.
    pub mod model {
        pub use crate::verify::model::*;
    }
}

/// The answer according to the reference model: an explicit petgraph graph and Dijkstra's
/// algorithm, which share no code with the tuned solvers.
///
/// ```
/// let grid = boardproof::flood::Grid::new(&["SX*", "..D"]).unwrap();
/// assert_eq!(boardproof::verify::model(&grid), Some(3));
/// ```
#[must_use]
pub fn model<P: Verifiable>(board: &P) -> Option<u32> {
    board.model()
}

/// Every shape of a puzzle's boards.
#[must_use]
pub fn shapes<P: Verifiable>() -> &'static [Shape<P>] {
    P::SHAPES
}
