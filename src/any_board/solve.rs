//! The part of [`AnyBoard`] that is proved, and so has no macro and no trait in scope.

use crate::{flood::Grid, snakes::Board};

/// A valid board of either puzzle. It prints and serializes as LeetCode's JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyBoard {
    /// Snakes and ladders.
    Snakes(Board),
    /// Flood escape.
    Flood(Grid),
}

impl AnyBoard {
    /// The fewest rolls or seconds, or `None` if the goal cannot be reached.
    #[must_use]
    pub fn solve(&self) -> Option<u32> {
        match self {
            Self::Snakes(board) => board.min_rolls(),
            Self::Flood(grid) => grid.min_seconds(),
        }
    }
}
