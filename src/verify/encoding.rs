//! Boards as a fuzzer's bytes. Each cell has bytes of its own, so a small mutation is a small change
//! to the board, and the fuzzer can climb from one board to a more telling one.

use std::ops::Range;

use arbitrary::{Result, Unstructured};

use super::dice::Dice;

/// The longest side that bytes can give. A row of it takes three words.
const MAX_SIDE: usize = 130;
const SMALL_SIDE: usize = 10;

/// A board type with a direct encoding: a header of fixed length, then its cells in order.
pub(crate) trait Encoded: Sized {
    type Header: for<'a> arbitrary::Arbitrary<'a>;
    /// A byte for each kind of cell.
    const KINDS: [u8; 3];

    /// Any bytes give a valid board. Cells that get none are empty, and spare ones are ignored.
    fn decode(header: Self::Header, cells: &[u8]) -> Self;
    /// The header and the cells of a board with sides of up to 130.
    fn encode(&self) -> Vec<u8>;
}

pub(super) fn take<P: Encoded>(bytes: &mut Unstructured) -> Result<P> {
    Ok(P::decode(bytes.arbitrary()?, bytes.arbitrary()?))
}

pub(super) fn take_rest<P: Encoded>(mut bytes: Unstructured) -> Result<P> {
    Ok(P::decode(bytes.arbitrary()?, bytes.take_rest()))
}

/// Changes the first `size` bytes of `buffer`, and returns their new number. `None` leaves this turn
/// to the fuzzer's own mutations, of which few change exactly one cell.
pub(super) fn mutate<P: Encoded>(buffer: &mut [u8], size: usize, seed: u32) -> Option<usize> {
    let (bytes, mut dice) = (buffer.get(..size)?, Dice::at(seed.into(), 0));
    let is_large = (ANY_SIDES.start..LARGEST_SIDES.end).contains(bytes.first()?);
    // This leaves large boards about half of the time, where they would take nearly all of it.
    if is_large && dice.below(32) > 0 {
        buffer[0] = 0;
        return Some(size);
    }
    if dice.chance(50) {
        return None;
    }
    let used = take_rest::<P>(Unstructured::new(bytes)).ok()?.encode().len();
    let (at, any) = (dice.below(used), dice.below(256) as u8);
    *buffer.get_mut(at)? = if dice.chance(25) { any } else { dice.pick(&P::KINDS) };
    buffer[size.min(at)..at].fill(0);
    Some(size.max(at + 1))
}

/// A first byte in this range allows any sides, and one in the next gives the statement's largest.
/// All others give small ones: mutations often hit it, and a large board costs as much as hundreds
/// of small ones.
const ANY_SIDES: Range<u8> = 200..214;
const LARGEST_SIDES: Range<u8> = 214..216;

/// The side that `byte` gives in a board whose first byte is `scale`.
pub(super) fn decode_side(scale: u8, byte: u8, largest: usize) -> usize {
    if LARGEST_SIDES.contains(&scale) {
        return largest;
    }
    usize::from(byte) % if ANY_SIDES.contains(&scale) { MAX_SIDE } else { SMALL_SIDE } + 1
}

/// The first byte, and then one for each side.
pub(super) fn encode_sides(sides: &[usize]) -> Vec<u8> {
    let scale = if sides.iter().all(|&side| side <= SMALL_SIDE) { 0 } else { ANY_SIDES.start };
    [scale].into_iter().chain(sides.iter().map(|side| (side - 1) as u8)).collect()
}
