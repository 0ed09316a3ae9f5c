//! What a puzzle has to supply before it can be verified.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::feature::Feature;
use super::mistake::{Mistake, Twin};
use crate::AnyBoard;
use crate::verify::generate::{Domain, Generate, Sides};
use crate::verify::laws::Law;

/// A board type that can be generated and checked: [`Board`](crate::snakes::Board) or
/// [`Grid`](crate::flood::Grid). The trait is sealed, so use it as a bound only.
#[expect(private_bounds, reason = "the private supertrait seals it, and hides its members")]
pub trait Verifiable:
    Sealed + Clone + Debug + Display + Eq + Hash + serde::Serialize + Into<AnyBoard> + Send + Sync
{
}

/// The members of [`Verifiable`].
pub(crate) trait Sealed: Generate {
    /// The sizes that LeetCode's statement allows.
    const STATEMENT: Sides;
    /// The boards that Baekjoon's statement allows.
    const BAEKJOON: Domain<Self>;
    /// How many boards someone's solution is tried on.
    const DEFAULT_CASES: u64;
    const LAWS: &'static [Law<Self>];
    const MISTAKES: &'static [Mistake<Self>];
    const FEATURES: &'static [Feature<Self>];

    /// The twins to suspect of a solution that fails on a board with this `answer`.
    fn twins(answer: Option<u32>) -> Vec<Twin<Self>>;
    /// The reference model's answer.
    fn model(&self) -> Option<u32>;
    /// The same answer from the model's textbook search, which is several times as quick.
    fn textbook(&self) -> Option<u32>;

    /// Whether the model's graph, at about 200 bytes a cell, fits in memory.
    fn fits_model(&self) -> bool {
        self.cell_count() <= 1 << 21
    }

    /// The model's answer or, where that would not fit, that of the plain search behind
    /// certificates. The laws then audit it.
    fn reference_answer(&self) -> Option<u32> {
        if self.fits_model() { self.model() } else { self.route_answer() }
    }

    /// The number of moves in the shortest route.
    fn route_answer(&self) -> Option<u32> {
        self.route().map(|route| route.len() as u32 - 1)
    }
}
