//! The sizes of boards.

use std::ops::RangeInclusive;

use super::dice::Dice;
use crate::MAX_CELLS;

/// Rows and columns.
pub type Size = (usize, usize);

/// The least and the greatest number of rows, and of columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    /// The least.
    pub min: usize,
    /// The greatest. It is at least 2 and at least `min`.
    pub max: usize,
}

impl Sides {
    /// Whatever each shape likes.
    pub const ANY: Self = Self { min: 1, max: MAX_CELLS };
    /// The side of the largest square board.
    pub const LARGEST: usize = MAX_CELLS.isqrt();

    /// The nearest range in which there are valid boards.
    pub fn new(sides: &RangeInclusive<usize>) -> Self {
        let min = (*sides.start()).clamp(1, Self::LARGEST);
        Self { min, max: (*sides.end()).clamp(min.max(2), MAX_CELLS) }
    }

    /// Whether both sides are within the range.
    pub fn allow(self, (rows, columns): Size) -> bool {
        rows.min(columns) >= self.min && rows.max(columns) <= self.max
    }

    /// A side in `low..=high` as far as this range allows.
    pub(crate) fn choose(self, dice: &mut Dice, low: usize, high: usize) -> usize {
        if high < self.min {
            return dice.between(self.min, self.max.min(2 * self.min).min(Self::LARGEST));
        }
        dice.between(low.clamp(self.min, self.max), high.min(self.max))
    }
}
