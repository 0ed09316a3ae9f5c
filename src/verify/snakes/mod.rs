//! The shapes, edits and laws of snakes and ladders.

pub mod builder;
mod edits;
pub mod encoding;
mod extremes;
mod large;
pub mod laws;
mod mutations;
mod routes;
mod shapes;

use super::generate::{Dice, Extremes, Generate, Shape, Sides, Size, StressCase, take_digit};
use super::model;
use super::verifiable::{Law, Verifiable};
use crate::snakes::Board;
use builder::Builder;

impl Verifiable for Board {
    const LAWS: &'static [Law<Self>] = laws::LAWS;
    const MODEL: fn(&Self) -> Option<u32> = |board| model::snakes::min_rolls(board.rows());
    const TEXTBOOK: fn(&Self) -> Option<u32> = |board| model::textbook::min_rolls(board.rows());
}

impl Generate for Board {
    const STATEMENT: Sides = Sides { min: 2, max: 20 };
    const IS_SQUARE: bool = true;
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;
    const STRESS_CASES: &'static [StressCase<Self>] = large::STRESS_CASES;
    const USUAL_SIZE: fn(&mut Dice, Sides) -> Size = shapes::usual_size;
    const LARGE_SIZE: fn(&mut Dice, usize) -> Size = super::generate::large::awkward_square;
    const EXTREMES: Extremes<Self> = extremes::all;
    const MUTATED: fn(&Self, &mut Dice) -> Self = mutations::mutated;
    const PADDED: fn(&Self, &mut Dice, Size) -> Self = edits::padded;

    type Edit = edits::Edit;
    const EDITS: fn(&Self) -> Vec<Self::Edit> = edits::edits;
    const EDITED: fn(&Self, Self::Edit) -> Option<Self> = edits::edited;

    /// Each square but the first and the last is plain, or leads to any square.
    fn count_of_size((rows, columns): Size) -> u64 {
        let goal = (rows * columns) as u64;
        if rows == columns { (goal + 1).pow(goal as u32 - 2) } else { 0 }
    }

    fn nth_of_size((n, _): Size, mut index: u64) -> Self {
        let target = |_| Some(take_digit(&mut index, n * n + 1)).filter(|&target| target > 0);
        Builder::new(n).fill(target).board()
    }

    fn occupied_cells(&self) -> usize {
        self.rows().iter().flatten().filter(|&&cell| cell != -1).count()
    }
}
