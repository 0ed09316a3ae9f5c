//! A board of either puzzle.

use std::fmt;

use crate::puzzle::{Puzzle, write_json};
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
    /// The puzzle's name: `"snakes"` or `"flood"`.
    #[must_use]
    pub fn puzzle(&self) -> &'static str {
        match self {
            Self::Snakes(_) => Board::NAME,
            Self::Flood(_) => Grid::NAME,
        }
    }

    /// The fewest rolls or seconds, or `None` if the goal cannot be reached.
    #[must_use]
    pub fn solve(&self) -> Option<u32> {
        match self {
            Self::Snakes(board) => board.min_rolls(),
            Self::Flood(grid) => grid.min_seconds(),
        }
    }
}

impl From<Board> for AnyBoard {
    fn from(board: Board) -> Self {
        Self::Snakes(board)
    }
}

impl From<Grid> for AnyBoard {
    fn from(grid: Grid) -> Self {
        Self::Flood(grid)
    }
}

impl fmt::Display for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_json(self, f)
    }
}
