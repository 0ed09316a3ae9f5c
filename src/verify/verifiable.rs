//! What a puzzle has to supply before it can be verified, and where its right answers come from.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::campaign::Fault;
use super::generate::Generate;
use crate::AnyBoard;

/// What a law says of one board.
pub type Holds = Result<(), Fault>;

/// Something that holds of every board, given its right answer.
pub struct Law<P> {
    /// Its name in reports and in the manual, and the name of its test.
    pub name: &'static str,
    pub(crate) check: fn(&P, Option<u32>) -> Holds,
}

/// A board type that can be generated and checked: [`Board`](crate::snakes::Board) or
/// [`Grid`](crate::flood::Grid). The trait is sealed, so use it as a bound only.
#[expect(private_bounds, reason = "the private supertrait seals it, and hides its members")]
pub trait Verifiable:
    Generate + Clone + Debug + Display + Eq + Hash + serde::Serialize + Into<AnyBoard> + Send + Sync
{
    #[doc(hidden)]
    const LAWS: &'static [Law<Self>];
    #[doc(hidden)]
    const MODEL: fn(&Self) -> Option<u32>;
    /// The same answer from the model's textbook search, which is several times as quick.
    #[doc(hidden)]
    const TEXTBOOK: fn(&Self) -> Option<u32>;
}

/// Whether the model's graph, at about 200 bytes a cell, fits in memory.
pub fn fits_model(board: &impl Generate) -> bool {
    board.cell_count() <= 1 << 21
}

/// The model's answer or, where that would not fit, that of the plain search behind routes.
pub fn reference_answer<P: Verifiable>(board: &P) -> Option<u32> {
    if fits_model(board) { P::MODEL(board) } else { route_answer(board) }
}

pub fn route_answer(board: &impl Generate) -> Option<u32> {
    board.route().map(|route| route.len() as u32 - 1)
}
