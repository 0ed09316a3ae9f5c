//! The shapes, edits and laws of flood escape.

mod canvas;
mod edits;
pub mod encoding;
mod extremes;
mod frontier;
mod large;
pub mod laws;
mod mutations;
mod race;
mod shapes;

use super::generate::{Dice, Extremes, Generate, Shape, Sides, Size, StressCase, take_digit};
use super::model;
use super::verifiable::{Law, Verifiable};
use crate::flood::Grid;

impl Verifiable for Grid {
    const LAWS: &'static [Law<Self>] = laws::LAWS;
    const MODEL: fn(&Self) -> Option<u32> =
        |grid| model::flood::min_seconds(&grid.rows().collect::<Vec<_>>());
    const TEXTBOOK: fn(&Self) -> Option<u32> =
        |grid| model::textbook::min_seconds(&grid.rows().collect::<Vec<_>>());
}

impl Generate for Grid {
    const STATEMENT: Sides = Sides { min: 2, max: 100 };
    const IS_SQUARE: bool = false;
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;
    const STRESS_CASES: &'static [StressCase<Self>] = large::STRESS_CASES;
    const USUAL_SIZE: fn(&mut Dice, Sides) -> Size = shapes::usual_size;
    const LARGE_SIZE: fn(&mut Dice, usize) -> Size = large::large_size;
    const EXTREMES: Extremes<Self> = extremes::all;
    const MUTATED: fn(&Self, &mut Dice) -> Self = mutations::mutated;
    const PADDED: fn(&Self, &mut Dice, Size) -> Self = edits::padded;

    type Edit = edits::Edit;
    const EDITS: fn(&Self) -> Vec<Self::Edit> = edits::edits;
    const EDITED: fn(&Self, Self::Edit) -> Option<Self> = edits::edited;

    /// `S` and `D` take any two cells, and each other cell is empty, stone or water.
    fn count_of_size((rows, columns): Size) -> u64 {
        let cells = (rows * columns) as u64;
        cells * (cells - 1) * 3u64.pow(cells as u32 - 2)
    }

    fn nth_of_size((rows, columns): Size, mut index: u64) -> Self {
        let count = rows * columns;
        let mut cells = Vec::with_capacity(count);
        cells.extend((2..count).map(|_| b".X*"[take_digit(&mut index, 3)]));
        cells.insert(take_digit(&mut index, count - 1), b'S');
        cells.insert(take_digit(&mut index, count), b'D');
        Self::from_cells(cells, columns).expect("one S, one D and legal cells")
    }

    fn occupied_cells(&self) -> usize {
        self.cells().iter().filter(|cell| edits::OBSTACLES.contains(cell)).count()
    }
}
