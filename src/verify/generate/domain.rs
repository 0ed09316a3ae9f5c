//! The boards that are legal somewhere, such as on one judge.

use super::board::Generate;
use super::dice::Dice;
use super::shape::{Shape, weighted};
use super::size::Sides;
use crate::puzzle::Puzzle;

/// A set of legal boards. Whatever generates or shrinks boards stays inside one.
pub struct Domain<P: 'static> {
    /// The legal sizes.
    pub sides: Sides,
    /// What a board of a legal size must keep to as well.
    pub restriction: Option<&'static Restriction<P>>,
}

/// Rules so narrow that the usual shapes seldom keep them, with boards that do.
pub struct Restriction<P: 'static> {
    /// An error names the first rule that the board breaks.
    pub(crate) check: fn(&P) -> Result<(), String>,
    pub(crate) shapes: &'static [Shape<P>],
    pub(crate) extremes: fn() -> Vec<(&'static str, P)>,
}

impl<P> Clone for Domain<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Domain<P> {}

impl<P> From<Sides> for Domain<P> {
    fn from(sides: Sides) -> Self {
        Self { sides, restriction: None }
    }
}

impl<P: Puzzle> Domain<P> {
    /// Only the boards with at most `side` rows and columns, or else the smallest.
    #[must_use]
    pub fn at_most(self, side: usize) -> Self {
        let max = side.clamp(self.sides.min, self.sides.max);
        Self { sides: Sides { max, ..self.sides }, ..self }
    }

    /// Whether `board` is legal.
    ///
    /// # Errors
    /// The first rule that it breaks, in words.
    pub fn check(self, board: &P) -> Result<(), String> {
        let ((rows, columns), Sides { min, max }) = (board.dimensions(), self.sides);
        if !self.sides.allow((rows, columns)) {
            let sides = if min == max { format!("only {max}") } else { format!("{min} to {max}") };
            return Err(format!(
                "it is {rows} × {columns}, but the statement allows sides of {sides}"
            ));
        }
        self.restriction.map_or(Ok(()), |restriction| (restriction.check)(board))
    }

    /// Whether `board` is legal.
    pub fn allows(self, board: &P) -> bool {
        self.check(board).is_ok()
    }

    pub(crate) fn shapes(self) -> &'static [Shape<P>]
    where
        P: Generate,
    {
        self.restriction.map_or(P::SHAPES, |restriction| restriction.shapes)
    }

    /// A board of any shape, by weight, and that shape's name. One in four is then roughened, which
    /// brings together what no one shape has.
    pub(crate) fn roll(self, dice: &mut Dice) -> (&'static str, P)
    where
        P: Generate,
    {
        let shape = weighted(dice, self.shapes().iter());
        let mut board = P::of_shape(shape, dice, self.sides);
        if self.restriction.is_none() && dice.chance(25) {
            for _ in 0..dice.between(1, 3) {
                board = board.mutated(dice);
            }
        }
        (shape.name(), board)
    }

    /// The far ends of the domain, with a reason for each.
    pub(crate) fn extremes(self) -> Vec<(&'static str, P)>
    where
        P: Generate,
    {
        self.restriction.map_or_else(|| P::extremes(self.sides), |rules| (rules.extremes)())
    }
}
