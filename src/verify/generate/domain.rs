//! Sets of legal boards.

use super::board::{Extremes, Generate};
use super::dice::Dice;
use super::shape::{Shape, weighted};
use super::size::Sides;

/// An error names the first rule that a board breaks.
type Rules<P> = fn(&P) -> Result<(), String>;

/// A set of legal boards. Whatever generates or shrinks boards stays inside one.
#[derive(Clone)]
pub struct Domain<P: 'static> {
    pub(crate) sides: Sides,
    /// What a board of a legal size must keep to as well. The shapes and the extremes do.
    pub(crate) rules: Option<Rules<P>>,
    pub(crate) shapes: &'static [Shape<P>],
    pub(crate) extremes: Extremes<P>,
}

impl<P: Clone> Copy for Domain<P> {}

impl<P: Generate> From<Sides> for Domain<P> {
    fn from(sides: Sides) -> Self {
        Self { sides, rules: None, shapes: P::SHAPES, extremes: P::EXTREMES }
    }
}

#[allow(private_bounds, reason = "only tests name this type, and they use `Verifiable`")]
impl<P: Generate> Domain<P> {
    /// Only the boards with at most `side` rows and columns, or else the smallest.
    pub(crate) fn at_most(self, side: usize) -> Self {
        let max = side.clamp(self.sides.min, self.sides.max);
        Self { sides: Sides { max, ..self.sides }, ..self }
    }

    /// An error names the first rule that `board` breaks.
    pub(crate) fn check(self, board: &P) -> Result<(), String> {
        let ((rows, columns), Sides { min, max }) = (board.dimensions(), self.sides);
        if !self.sides.allow((rows, columns)) {
            let sides = if min == max { format!("only {max}") } else { format!("{min} to {max}") };
            return Err(format!(
                "it is {rows} × {columns}, but the statement allows sides of {sides}"
            ));
        }
        self.rules.map_or(Ok(()), |rules| rules(board))
    }

    /// A board of any shape, by weight, and that shape's name. One in four is then roughened, which
    /// brings together what no one shape has.
    pub(crate) fn roll(self, dice: &mut Dice) -> (&'static str, P) {
        let shape = weighted(dice, self.shapes.iter());
        let mut board = P::of_shape(shape, dice, self.sides);
        if self.rules.is_none() && dice.chance(25) {
            for _ in 0..dice.between(1, 3) {
                board = P::MUTATED(&board, dice);
            }
        }
        (shape.name(), board)
    }
}
