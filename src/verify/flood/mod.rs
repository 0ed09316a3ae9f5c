//! All that verifies flood escape, apart from its models.

mod canvas;
mod edits;
pub mod encoding;
mod extremes;
mod features;
mod frontier;
mod large;
pub mod laws;
mod mistakes;
mod mutations;
mod race;
mod shapes;
mod twins;
mod variant;

use super::campaign::{Feature, Mistake, Sealed, Twin, Verifiable};
use super::generate::{Dice, Domain, Generate, Shape, Sides, Size, StressCase, take_digit};
use super::{laws::Law, model};
use crate::flood::Grid;

impl Verifiable for Grid {}

impl Sealed for Grid {
    const STATEMENT: Sides = Sides { min: 2, max: 100 };
    const BAEKJOON: Domain<Self> = Domain { sides: Sides { min: 1, max: 50 }, restriction: None };
    const DEFAULT_CASES: u64 = 15_000;
    const LAWS: &'static [Law<Self>] = laws::LAWS;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::MISTAKES;
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;

    fn twins(answer: Option<u32>) -> Vec<Twin<Self>> {
        twins::all(answer)
    }

    fn model(&self) -> Option<u32> {
        model::flood::min_seconds(&self.rows().collect::<Vec<_>>())
    }

    fn textbook(&self) -> Option<u32> {
        model::textbook::min_seconds(&self.rows().collect::<Vec<_>>())
    }
}

impl Generate for Grid {
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;
    const STRESS_CASES: &'static [StressCase<Self>] = large::STRESS_CASES;
    const IS_SQUARE: bool = false;

    fn usual_size(dice: &mut Dice, sides: Sides) -> Size {
        shapes::usual_size(dice, sides)
    }

    fn large_size(dice: &mut Dice, cells: usize) -> Size {
        large::large_size(dice, cells)
    }

    fn extremes(sides: Sides) -> Vec<(&'static str, Self)> {
        extremes::all(sides)
    }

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

    type Edit = edits::Edit;

    fn edits(&self) -> Vec<Self::Edit> {
        edits::edits(self)
    }

    fn edited(&self, edit: Self::Edit) -> Option<Self> {
        edits::edited(self, edit)
    }

    fn mutated(&self, dice: &mut Dice) -> Self {
        mutations::mutated(self, dice)
    }

    fn padded(&self, dice: &mut Dice, size: Size) -> Self {
        edits::padded(self, dice, size)
    }

    fn occupied_cells(&self) -> usize {
        self.cells().iter().filter(|cell| edits::is_obstacle(cell)).count()
    }
}
