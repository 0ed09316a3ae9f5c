//! Evidence for a solver, ours or yours: a reference [`model()`], generated [`boards`] in named
//! [`shapes`], and a [`check()`] that puts the two together.
//!
//! Both board types also implement the `Arbitrary` traits of `arbitrary` and of proptest.

#![allow(clippy::must_use_candidate, clippy::return_self_not_must_use, reason = "hidden items")]

pub(crate) mod campaign;
mod check;
pub(crate) mod counterexample;
pub(crate) mod diagnose;
pub(crate) mod flood;
pub(crate) mod generate;
pub(crate) mod laws;
pub(crate) mod model;
pub(crate) mod save;
pub(crate) mod snakes;
mod strategy;
pub(crate) mod verifiable;

pub use check::{Check, check};
pub use counterexample::Counterexample;
pub use generate::Shape;
pub use strategy::{Boards, boards};
pub use verifiable::Verifiable;

/// The answer according to the reference model: an explicit petgraph graph and Dijkstra's
/// algorithm, which share no code with the tuned solvers.
///
/// ```
/// let grid = boardproof::flood::Grid::new(&["SX*", "..D"]).unwrap();
/// assert_eq!(boardproof::verify::model(&grid), Some(3));
/// ```
#[must_use]
pub fn model<P: Verifiable>(board: &P) -> Option<u32> {
    P::MODEL(board)
}

/// Every shape of a puzzle's boards.
#[must_use]
pub fn shapes<P: Verifiable>() -> &'static [Shape<P>] {
    P::SHAPES
}
