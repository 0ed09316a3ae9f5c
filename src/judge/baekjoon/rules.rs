//! Which 10 × 10 boards BOJ 16928 allows.

use std::ops::Range;

use crate::snakes::Board;
use crate::verify::Verifiable;
use crate::verify::diagnose::snakes::features::{jumps, ladders, snakes};

pub const SIDE: usize = 10;
pub const GOAL: usize = SIDE * SIDE;
/// The most ladders, and the most snakes.
pub const MOST: usize = 15;
/// Where a jump may start or end.
pub const INNER: Range<usize> = 2..GOAL;

pub fn check(board: &Board) -> Result<(), String> {
    for (kind, count) in [("ladders", ladders(board).count()), ("snakes", snakes(board).count())] {
        if !(1..=MOST).contains(&count) {
            return Err(format!("it has {count} {kind}, but the statement allows 1 to {MOST}"));
        }
    }
    let mut taken = [false; GOAL + 1];
    for square in jumps(board).flat_map(<[usize; 2]>::from) {
        if !INNER.contains(&square) {
            return Err(format!("a jump ends on {square}, which the statement does not allow"));
        }
        if std::mem::replace(&mut taken[square], true) {
            return Err(format!("square {square} is used twice, but jumps may not share a square"));
        }
    }
    let unreachable = || "the goal cannot be reached, but the statement says that it can".into();
    Board::TEXTBOOK(board).map(drop).ok_or_else(unreachable)
}
