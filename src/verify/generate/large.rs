//! Boards of 2^16 to 2^24 cells, for the bugs that only size brings out.

use super::board::Generate;
use super::{dice::Dice, size::Size};
use crate::MAX_CELLS;

/// Each pass goes through every stress case and every shape, with boards of nearly this many cells.
pub(super) const PASSES: [usize; 4] = [MAX_CELLS, 5 << 14, 5 << 17, 3 << 20];

/// How many kinds of large board there are.
#[allow(private_bounds, reason = "only tests see it, and they use `Verifiable`")]
pub fn pass_length<P: Generate>() -> usize {
    P::STRESS_CASES.len() + P::SHAPES.len()
}

/// How many boards it takes to try every kind at every size.
pub(crate) fn cycle_length<P: Generate>() -> u64 {
    (PASSES.len() * pass_length::<P>()) as u64
}

/// The large board at `index` of the run `seed`, with the name of its kind.
pub(crate) fn board<P: Generate>(seed: u64, index: u64) -> (&'static str, P) {
    let pass = (index % cycle_length::<P>()) as usize / pass_length::<P>();
    let cells = PASSES[pass];
    let (kind, dice) = ((index % pass_length::<P>() as u64) as usize, &mut Dice::at(seed, index));
    if let Some((name, build)) = P::STRESS_CASES.get(kind) {
        return (name, build(dice, cells));
    }
    let (shape, size) = (&P::SHAPES[kind - P::STRESS_CASES.len()], P::LARGE_SIZE(dice, cells));
    (shape.name(), (shape.build)(dice, size))
}

/// A square of nearly `cells` cells. Its side is no power of two, since dividing by one of those is
/// exact even where the arithmetic is too coarse.
pub(crate) fn awkward_square(dice: &mut Dice, cells: usize) -> Size {
    let side = dice.between(cells.isqrt() * 19 / 20, cells.isqrt());
    [side - usize::from(side.is_power_of_two()); 2].into()
}
