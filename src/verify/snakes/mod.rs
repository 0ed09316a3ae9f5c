//! All that verifies snakes and ladders, apart from its model.

mod baekjoon;
mod builder;
mod edits;
pub mod encoding;
mod extremes;
mod features;
mod large;
pub mod laws;
mod mistakes;
mod mutations;
mod routes;
mod shapes;
mod twins;
mod variant;

use super::campaign::{Feature, Mistake, Sealed, Twin, Verifiable};
use super::generate::{Dice, Domain, Generate, Shape, Sides, Size, StressCase, take_digit};
use super::{laws::Law, model};
use crate::snakes::Board;
use builder::Builder;

impl Verifiable for Board {}

impl Sealed for Board {
    const STATEMENT: Sides = Sides { min: 2, max: 20 };
    const BAEKJOON: Domain<Self> = baekjoon::DOMAIN;
    const DEFAULT_CASES: u64 = 50_000;
    const LAWS: &'static [Law<Self>] = laws::LAWS;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::MISTAKES;
    const FEATURES: &'static [Feature<Self>] = features::FEATURES;

    fn twins(answer: Option<u32>) -> Vec<Twin<Self>> {
        twins::all(answer)
    }

    fn model(&self) -> Option<u32> {
        model::snakes::min_rolls(self.rows())
    }

    fn textbook(&self) -> Option<u32> {
        model::textbook::min_rolls(self.rows())
    }
}

impl Generate for Board {
    const SHAPES: &'static [Shape<Self>] = shapes::SHAPES;
    const STRESS_CASES: &'static [StressCase<Self>] = large::STRESS_CASES;
    const IS_SQUARE: bool = true;

    fn usual_size(dice: &mut Dice, sides: Sides) -> Size {
        shapes::usual_size(dice, sides)
    }

    fn large_size(dice: &mut Dice, cells: usize) -> Size {
        large::large_size(dice, cells)
    }

    fn extremes(sides: Sides) -> Vec<(&'static str, Self)> {
        extremes::all(sides)
    }

    /// Each square but the first and the last is plain, or leads to any square.
    fn count_of_size((rows, columns): Size) -> u64 {
        let goal = (rows * columns) as u64;
        if rows == columns { (goal + 1).pow(goal as u32 - 2) } else { 0 }
    }

    fn nth_of_size((n, _): Size, mut index: u64) -> Self {
        let target = |_| Some(take_digit(&mut index, n * n + 1)).filter(|&target| target > 0);
        Builder::new(n).fill(target).board()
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
        self.rows().iter().flatten().filter(|&&cell| cell != -1).count()
    }
}
