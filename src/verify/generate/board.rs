//! What a board type supplies to the generators and the shrinker.

use super::dice::Dice;
use super::shape::{Shape, weighted};
use super::size::{Sides, Size};
use crate::puzzle::Puzzle;

/// A name, and a builder that takes the most cells that it may use.
pub(crate) type StressCase<P> = (&'static str, fn(&mut Dice, usize) -> P);
/// Boards within these sides, each with the reason for it.
pub(crate) type Extremes<P> = fn(Sides) -> Vec<(&'static str, P)>;

/// The reason for the extremes that are stored as they are.
pub(crate) const WHY_CHOSEN: &str = "chosen to catch small slips in right solutions";

/// A board type that can be generated at any size, numbered, and made simpler.
pub(crate) trait Generate: Puzzle {
    /// The sizes that LeetCode's statement allows.
    const STATEMENT: Sides;
    /// Whether there are as many rows as columns.
    const IS_SQUARE: bool;
    const SHAPES: &'static [Shape<Self>];
    /// Each takes one index or counter of the kernels as far as the size allows, on a board where it
    /// decides the answer. The most telling ones come first, since short runs get only those.
    const STRESS_CASES: &'static [StressCase<Self>];
    /// The size of a board whose shape names none.
    const USUAL_SIZE: fn(&mut Dice, Sides) -> Size;
    /// A size of nearly so many cells, and no more.
    const LARGE_SIZE: fn(&mut Dice, usize) -> Size;
    /// The far ends of what the rules allow.
    const EXTREMES: Extremes<Self>;
    /// A board of the same size, with one change that may make it harder.
    const MUTATED: fn(&Self, &mut Dice) -> Self;
    /// The board at the far end of one of this size, which is no smaller.
    const PADDED: fn(&Self, &mut Dice, Size) -> Self;

    /// A change that may make a board simpler.
    type Edit: Clone;
    /// The edits worth trying, those that cut the size first.
    const EDITS: fn(&Self) -> Vec<Self::Edit>;
    /// `None` if the edit changes nothing, or leaves no valid board.
    const EDITED: fn(&Self, Self::Edit) -> Option<Self>;
    /// How many cells hold something that an edit could clear.
    fn occupied_cells(&self) -> usize;

    fn count_of_size(size: Size) -> u64;
    fn nth_of_size(size: Size, index: u64) -> Self;

    /// A board of `shape`, at a size that the shape likes within `sides`.
    fn of_shape(shape: &Shape<Self>, dice: &mut Dice, sides: Sides) -> Self {
        let size = shape.size.unwrap_or(Self::USUAL_SIZE)(dice, sides);
        (shape.build)(dice, size)
    }
}

/// A board of this size, in any of the shapes that have no size of their own.
pub(crate) fn any_pattern<P: Generate>(dice: &mut Dice, size: Size) -> P {
    (weighted(dice, P::SHAPES.iter().filter(|shape| shape.size.is_none())).build)(dice, size)
}

/// Takes the next digit off a board's number, which is in mixed radix.
pub(crate) fn take_digit(number: &mut u64, base: usize) -> usize {
    let digit = *number % base as u64;
    *number /= base as u64;
    digit as usize
}
