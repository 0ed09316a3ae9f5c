//! Boards that are valid by construction, in shapes named for what they stress. Each shape is a
//! function of [`Dice`], so proptest, `Arbitrary` and the campaign all draw from the same code.

mod adapters;
mod canvas;
mod dice;
pub(super) mod flood;
mod race;
pub(super) mod snakes;
mod track;

use std::fmt;
use std::ops::RangeInclusive;

pub use adapters::{Boards, boards};
pub use dice::Dice;
pub(super) use track::Track;

use super::Verifiable;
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
    #[must_use]
    pub fn new(sides: &RangeInclusive<usize>) -> Self {
        let min = (*sides.start()).clamp(1, Self::LARGEST);
        Self { min, max: (*sides.end()).clamp(min.max(2), MAX_CELLS) }
    }

    /// Whether both sides are within the range.
    #[must_use]
    pub fn allow(self, (rows, columns): Size) -> bool {
        rows.min(columns) >= self.min && rows.max(columns) <= self.max
    }

    /// A side in `low..=high` as far as this range allows.
    fn choose(self, dice: &mut Dice, low: usize, high: usize) -> usize {
        if high < self.min {
            return dice.between(self.min, self.max.min(2 * self.min).min(Self::LARGEST));
        }
        dice.between(low.clamp(self.min, self.max), high.min(self.max))
    }
}

/// A family of boards that stresses one thing. [`shapes`](super::shapes) lists them.
pub struct Shape<P> {
    name: &'static str,
    about: &'static str,
    /// Its share of the mix, in parts of about 2,000.
    weight: usize,
    /// `None` for a pattern, which takes the puzzle's usual sizes.
    size: Option<fn(&mut Dice, Sides) -> Size>,
    build: fn(&mut Dice, Size) -> P,
}

impl<P: Verifiable> Shape<P> {
    /// One pattern, at the usual sizes.
    const fn pattern(
        name: &'static str,
        weight: usize,
        build: fn(&mut Dice, Size) -> P,
        about: &'static str,
    ) -> Self {
        Self { name, about, weight, size: None, build }
    }

    /// Any pattern, at special sizes.
    const fn sized(
        name: &'static str,
        weight: usize,
        size: fn(&mut Dice, Sides) -> Size,
        about: &'static str,
    ) -> Self {
        Self { name, about, weight, size: Some(size), build: any_pattern }
    }

    /// The name that `boardproof gen --shape` takes.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it stresses, in a few words.
    #[must_use]
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The board of this shape that `seed` names, with its numbers of rows and columns in `sides`.
    /// A range with no valid board in it is widened. Shapes improve, so the board may differ in a
    /// later release.
    ///
    /// ```
    /// use boardproof::{snakes::Board, verify};
    /// let wall = verify::shapes::<Board>().iter().find(|shape| shape.name() == "wall").unwrap();
    /// assert_eq!(wall.generate(10..=10, 7).min_rolls(), None);
    /// ```
    #[must_use]
    pub fn generate(&self, sides: RangeInclusive<usize>, seed: u64) -> P {
        self.roll(&mut Dice::at(seed, 0), Sides::new(&sides))
    }

    pub(super) fn roll(&self, dice: &mut Dice, sides: Sides) -> P {
        let size = self.size.unwrap_or(P::usual_size)(dice, sides);
        (self.build)(dice, size)
    }
}

impl<P> fmt::Debug for Shape<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// A board of any shape, by weight, and that shape's name.
pub fn mixed<P: Verifiable>(dice: &mut Dice, sides: Sides) -> (&'static str, P) {
    let shape = weighted(dice, P::SHAPES.iter());
    (shape.name, shape.roll(dice, sides))
}

fn any_pattern<P: Verifiable>(dice: &mut Dice, size: Size) -> P {
    (weighted(dice, P::SHAPES.iter().filter(|shape| shape.size.is_none())).build)(dice, size)
}

fn weighted<'a, P>(
    dice: &mut Dice,
    mut shapes: impl Iterator<Item = &'a Shape<P>> + Clone,
) -> &'a Shape<P> {
    let mut ticket = dice.below(shapes.clone().map(|shape| shape.weight).sum());
    let wins =
        |shape: &&Shape<P>| ticket.checked_sub(shape.weight).map(|left| ticket = left).is_none();
    shapes.find(wins).expect("the ticket is below the total weight")
}
