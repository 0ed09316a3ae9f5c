//! Boards as a fuzzer's bytes. Each cell has bytes of its own, so a small mutation is a small change
//! to the board, and the fuzzer can climb from one board to a more telling one.
//!
//! A header of fixed length comes first, then the cells in order. Any bytes give a valid board:
//! cells that get none are empty, and spare ones are ignored.

use std::ops::Range;

/// The longest side that bytes can give. A row of it takes three words.
pub const MAX_SIDE: usize = 130;
pub const SMALL_SIDE: usize = 10;

/// A first byte in this range allows any sides, and one in the next gives the statement's largest.
/// All others give small ones: mutations often hit it, and a large board costs as much as hundreds
/// of small ones.
pub const ANY_SIDES: Range<u8> = 200..214;
const LARGEST_SIDES: Range<u8> = 214..216;

/// The side that `byte` gives in a board whose first byte is `scale`.
pub fn decode_side(scale: u8, byte: u8, largest: usize) -> usize {
    if LARGEST_SIDES.contains(&scale) {
        return largest;
    }
    usize::from(byte) % if ANY_SIDES.contains(&scale) { MAX_SIDE } else { SMALL_SIDE } + 1
}
