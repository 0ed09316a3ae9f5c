//! Boards that are valid by construction, in shapes named for what they stress. Each shape is a
//! function of [`Dice`], so proptest and the campaign draw from the same code.

use std::fmt;

use super::dice::Dice;
use super::size::{Sides, Size};

/// A family of boards that stresses one thing. [`shapes`](crate::verify::shapes) lists them.
pub struct Shape<P> {
    name: &'static str,
    about: &'static str,
    /// Its share of the mix, in parts of about 2,000.
    weight: usize,
    /// `None` for a pattern, which takes the puzzle's usual sizes.
    pub(super) size: Option<fn(&mut Dice, Sides) -> Size>,
    pub(super) build: fn(&mut Dice, Size) -> P,
}

impl<P> Shape<P> {
    /// One pattern, at the usual sizes.
    pub(crate) const fn pattern(
        name: &'static str,
        weight: usize,
        build: fn(&mut Dice, Size) -> P,
        about: &'static str,
    ) -> Self {
        Self { name, about, weight, size: None, build }
    }

    /// The same with sizes of its own.
    pub(crate) const fn sized(self, size: fn(&mut Dice, Sides) -> Size) -> Self {
        Self { size: Some(size), ..self }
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
}

impl<P> fmt::Debug for Shape<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

pub(super) fn weighted<'a, P>(
    dice: &mut Dice,
    mut shapes: impl Iterator<Item = &'a Shape<P>> + Clone,
) -> &'a Shape<P> {
    let mut ticket = dice.below(shapes.clone().map(|shape| shape.weight).sum());
    let wins =
        |shape: &&Shape<P>| ticket.checked_sub(shape.weight).map(|left| ticket = left).is_none();
    shapes.find(wins).expect("the ticket is below the total weight")
}
