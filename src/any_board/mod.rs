//! The list of puzzles. Code that works for any of them gets its type from the two macros here.

mod solve;

use std::{any::Any, fmt};

pub use solve::AnyBoard;

use crate::puzzle::{Puzzle, write_json};
use crate::{flood::Grid, snakes::Board};

/// A puzzle, as the command line and JSON name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PuzzleName {
    Snakes,
    Flood,
}

/// Evaluates `$body` with `$P` as the board type of the [`PuzzleName`] `$name`.
macro_rules! with_puzzle {
    ($name:expr, |$P:ident| $body:expr) => {
        match $name {
            $crate::any_board::PuzzleName::Snakes => {
                type $P = $crate::snakes::Board;
                $body
            }
            $crate::any_board::PuzzleName::Flood => {
                type $P = $crate::flood::Grid;
                $body
            }
        }
    };
}

/// Evaluates `$body` with `$board` as the board inside the [`AnyBoard`] `$any`.
macro_rules! with_board {
    ($any:expr, |$board:ident| $body:expr) => {
        match $any {
            $crate::AnyBoard::Snakes($board) => $body,
            $crate::AnyBoard::Flood($board) => $body,
        }
    };
}
pub(crate) use {with_board, with_puzzle};

/// Of a value for snakes and one for flood, the one that is a `T`.
pub(crate) fn of_puzzle<T>(snakes: &'static dyn Any, flood: &'static dyn Any) -> &'static T {
    snakes.downcast_ref().or(flood.downcast_ref()).expect("there are two puzzles")
}

impl PuzzleName {
    pub const ALL: &[Self] = &[Self::Snakes, Self::Flood];

    pub fn as_str(self) -> &'static str {
        with_puzzle!(self, |P| P::NAME)
    }
}

impl AnyBoard {
    pub(crate) fn puzzle_name(&self) -> PuzzleName {
        match self {
            Self::Snakes(_) => PuzzleName::Snakes,
            Self::Flood(_) => PuzzleName::Flood,
        }
    }

    pub(crate) fn dimensions(&self) -> (usize, usize) {
        with_board!(self, |board| board.dimensions())
    }

    /// The board, if it is a `P`.
    pub(crate) fn get<P: Puzzle>(&self) -> Option<&P> {
        with_board!(self, |board| (board as &dyn Any).downcast_ref())
    }

    /// The puzzle's name: `"snakes"` or `"flood"`.
    #[must_use]
    pub fn puzzle(&self) -> &'static str {
        self.puzzle_name().as_str()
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
