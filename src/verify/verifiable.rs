//! What the campaign needs of a puzzle, and where each puzzle keeps it.

use super::generate::{self, Dice, Shape, Sides, Size};
use super::mistakes::{self, Mistake};
use super::shrink::{self, Edit};
use super::{laws, model, small};
use crate::puzzle::Puzzle;
use crate::{AnyBoard, flood::Grid, snakes::Board};

/// A board type that can be generated and checked: [`Board`] or [`Grid`]. Use it as a bound only.
/// It is not meant to be implemented, and its hidden members and its supertrait `Puzzle` may change
/// in any release.
pub trait Verifiable: Puzzle + Into<AnyBoard> {
    /// The sizes that LeetCode's statement allows.
    #[doc(hidden)]
    const STATEMENT: Sides;
    /// How many boards someone's solution is tried on.
    #[doc(hidden)]
    const DEFAULT_CASES: u64;
    #[doc(hidden)]
    const SHAPES: &'static [Shape<Self>];
    #[doc(hidden)]
    const MISTAKES: &'static [Mistake<Self>];

    #[doc(hidden)]
    fn model(&self) -> Option<u32>;
    #[doc(hidden)]
    fn laws(&self, answer: Option<u32>) -> Result<(), String>;

    #[doc(hidden)]
    fn usual_size(dice: &mut Dice, sides: Sides) -> Size;
    #[doc(hidden)]
    fn extremes(sides: Sides) -> Vec<(&'static str, Self)>;
    #[doc(hidden)]
    fn count_of_size(size: Size) -> u64;
    #[doc(hidden)]
    fn nth_of_size(size: Size, index: u64) -> Self;

    /// The edits worth trying, those that cut the size first.
    #[doc(hidden)]
    fn edits(&self) -> Vec<Edit>;
    #[doc(hidden)]
    fn edited(&self, edit: Edit) -> Option<Self>;
    /// How many cells hold something that could go.
    #[doc(hidden)]
    fn clutter(&self) -> usize;
}

/// Each part lives in a module named after the puzzle.
macro_rules! parts {
    ($puzzle:ident) => {
        const SHAPES: &'static [Shape<Self>] = generate::$puzzle::SHAPES;
        const MISTAKES: &'static [Mistake<Self>] = mistakes::$puzzle::MISTAKES;

        fn laws(&self, answer: Option<u32>) -> Result<(), String> {
            laws::$puzzle::all(self, answer)
        }
        fn usual_size(dice: &mut Dice, sides: Sides) -> Size {
            generate::$puzzle::usual_size(dice, sides)
        }
        fn extremes(sides: Sides) -> Vec<(&'static str, Self)> {
            generate::$puzzle::extremes(sides)
        }
        fn count_of_size(size: Size) -> u64 {
            small::$puzzle::count(size)
        }
        fn nth_of_size(size: Size, index: u64) -> Self {
            small::$puzzle::nth(size, index)
        }
        fn edits(&self) -> Vec<Edit> {
            shrink::$puzzle::edits(self)
        }
        fn edited(&self, edit: Edit) -> Option<Self> {
            shrink::$puzzle::edited(self, edit)
        }
        fn clutter(&self) -> usize {
            shrink::$puzzle::clutter(self)
        }
    };
}

impl Verifiable for Board {
    const STATEMENT: Sides = Sides { min: 2, max: 20 };
    const DEFAULT_CASES: u64 = 50_000;

    fn model(&self) -> Option<u32> {
        model::snakes::min_rolls(self.rows())
    }

    parts!(snakes);
}

impl Verifiable for Grid {
    const STATEMENT: Sides = Sides { min: 2, max: 100 };
    const DEFAULT_CASES: u64 = 15_000;

    fn model(&self) -> Option<u32> {
        model::flood::min_seconds(&self.rows().collect::<Vec<_>>())
    }

    parts!(flood);
}
