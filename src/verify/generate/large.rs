//! Boards of 2^16 to 2^24 cells, for the bugs that only size brings out.

use super::board::Generate;
use super::dice::Dice;
use crate::MAX_CELLS;

/// Each pass goes through every stress case and every shape, with boards of nearly this many cells.
pub(super) const PASSES: [usize; 4] = [MAX_CELLS, 5 << 14, 5 << 17, 3 << 20];

pub(crate) fn pass_length<P: Generate>() -> usize {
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
    let (shape, size) = (&P::SHAPES[kind - P::STRESS_CASES.len()], P::large_size(dice, cells));
    (shape.name(), (shape.build)(dice, size))
}

/// The side of a square of nearly `cells` cells. It is no power of two, since dividing by one of
/// those is exact even where the arithmetic is too coarse.
pub(crate) fn awkward_side(dice: &mut Dice, cells: usize) -> usize {
    let side = dice.between(cells.isqrt() * 19 / 20, cells.isqrt());
    side - usize::from(side.is_power_of_two())
}
