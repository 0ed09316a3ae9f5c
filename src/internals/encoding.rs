//! Boards back to the bytes that `Arbitrary` makes them from, and a mutation that knows those bytes.

use std::iter::repeat;

use arbitrary::{Arbitrary, Unstructured};

use crate::verify::Verifiable;
use crate::verify::generate::encoding::{ANY_SIDES, MAX_SIDE, SMALL_SIDE};
use crate::verify::generate::{Dice, Domain, Sides};
use crate::verify::snakes::encoding::{FAR, NEAR};
use crate::{flood::Grid, snakes::Board};

const CHEAP_CELLS: usize = 200;

/// A board type that has a fuzz target.
pub trait Fuzzed: Verifiable + for<'a> Arbitrary<'a> {
    /// The header and the cells of a board with sides of up to 130.
    fn encode(&self) -> Vec<u8>;
    /// The same with one cell drawn afresh, or with `S` or `D` moved.
    fn encode_edited(&self, dice: &mut Dice) -> Vec<u8>;
    /// The same with one side longer or shorter by one, and the cells in their places.
    fn encode_resized(&self, dice: &mut Dice) -> Vec<u8>;
}

impl Fuzzed for Board {
    fn encode(&self) -> Vec<u8> {
        let pair = |square: usize| {
            let Some(target) = self.jump(square) else { return [0, 0] };
            i8::try_from(target as isize - square as isize).map_or(far_jump(target), near_jump)
        };
        encode_sides(&[self.side()]).into_iter().chain((2..self.goal()).flat_map(pair)).collect()
    }

    fn encode_edited(&self, dice: &mut Dice) -> Vec<u8> {
        let mut bytes = self.encode();
        let (by, target) = (dice.below(15) as i8 - 7, dice.between(1, self.goal()));
        let squares = bytes[2..].as_chunks_mut().0;
        squares[dice.below(squares.len())] = dice.pick(&[[0, 0], near_jump(by), far_jump(target)]);
        bytes
    }

    fn encode_resized(&self, dice: &mut Dice) -> Vec<u8> {
        let side = dice.pick(&[self.side() - 1, self.side() + 1]);
        [&encode_sides(&[side]), &self.encode()[2..]].concat()
    }
}

fn near_jump(by: i8) -> [u8; 2] {
    [NEAR, by.cast_unsigned()]
}

fn far_jump(target: usize) -> [u8; 2] {
    let [high, low] = (target as u16 - 1).to_be_bytes();
    [FAR | high, low]
}

impl Fuzzed for Grid {
    fn encode(&self) -> Vec<u8> {
        [&grid_header(self, [self.height(), self.width()]), self.cells()].concat()
    }

    fn encode_edited(&self, dice: &mut Dice) -> Vec<u8> {
        let mut bytes = self.encode();
        let at = dice.between(3, bytes.len() - 1);
        bytes[at] = if at < 7 { dice.below(256) as u8 } else { dice.pick(b".X*") };
        bytes
    }

    fn encode_resized(&self, dice: &mut Dice) -> Vec<u8> {
        let mut sides = [self.height(), self.width()];
        let side = &mut sides[dice.below(2)];
        *side = dice.pick(&[*side - 1, *side + 1]).max(1);
        let cells = self.rows().flat_map(|row| row.iter().chain(repeat(&b'.')).take(sides[1]));
        grid_header(self, sides).into_iter().chain(cells.copied()).collect()
    }
}

fn grid_header(grid: &Grid, sides: [usize; 2]) -> Vec<u8> {
    let (start, goal) = (grid.start(), grid.destination());
    [&encode_sides(&sides)[..], &[start.0, start.1, goal.0, goal.1].map(|at| at as u8)].concat()
}

/// The first byte, and then one for each side.
fn encode_sides(sides: &[usize]) -> Vec<u8> {
    let scale = if sides.iter().all(|&side| side <= SMALL_SIDE) { 0 } else { ANY_SIDES.start };
    [scale].into_iter().chain(sides.iter().map(|side| (side - 1) as u8)).collect()
}

/// Changes the first `size` bytes of `buffer`, and returns their new number. `None` leaves this turn
/// to the fuzzer's own mutations, which know nothing of boards.
pub fn mutate<P: Fuzzed>(buffer: &mut [u8], size: usize, seed: u32) -> Option<usize> {
    let (bytes, dice) = (buffer.get(..size)?, &mut Dice::at(seed.into(), 0));
    let board = P::arbitrary_take_rest(Unstructured::new(bytes)).ok()?;
    // Most mutants of a large board become small, or large ones would take nearly all the time.
    if dice.below(board.cell_count().min(8 * CHEAP_CELLS)) >= CHEAP_CELLS {
        buffer[0] = 0;
        return Some(size);
    }
    let mutant = match dice.below(100) {
        0..40 => return None,
        40..75 => board.encode_edited(dice),
        75..79 => board.encode_resized(dice),
        79..98 => P::MUTATED(&board, dice).encode(),
        _ => {
            let sides = Sides { min: 1, max: dice.pick(&[10, 40, 40, MAX_SIDE]) };
            Domain::<P>::from(sides).roll(dice).1.encode()
        }
    };
    let size = mutant.len().min(buffer.len());
    buffer[..size].copy_from_slice(&mutant[..size]);
    Some(size)
}
