//! The grid as the bitboard kernel holds it.

use super::mask::CellMask;
use crate::flood::error::GridError;
use crate::flood::survey::{self, Rows, Survey};

/// A grid as bits.
pub struct Packed {
    /// The cells that nobody has claimed, inside a border of stone.
    free: Vec<u64>,
    /// Words in a row. One word of stone lies between two rows, and borders both.
    stride: usize,
    pub(super) springs: Vec<CellMask>,
}

impl Packed {
    pub(super) fn free_word(&self, row: u32, word: u32) -> u64 {
        self.free[row as usize * self.stride + word as usize]
    }

    pub(super) fn set_free_word(&mut self, row: u32, word: u32, bits: u64) {
        self.free[row as usize * self.stride + word as usize] = bits;
    }

    /// Those cells of `mask` that nobody has claimed.
    pub(super) fn free_among(&self, mask: CellMask) -> u64 {
        mask.bits & self.free_word(mask.row, mask.word)
    }
}

/// Validates and packs a rectangle of `width` columns.
pub fn pack<'a>(rows: impl Rows<'a>, width: usize) -> Result<(Packed, Survey), GridError> {
    let stride = width.div_ceil(64) + 1;
    let free = vec![0; (rows.len() + 2) * stride];
    let mut packed = Packed { free, stride, springs: Vec::new() };
    let survey = survey::survey(rows, |block| {
        let (row, word) = (block.row as u32 + 1, block.word as u32 + 1);
        packed.set_free_word(row, word, block.passable);
        if block.water != 0 {
            packed.springs.push(CellMask { row, word, bits: block.water });
        }
    })?;
    Ok((packed, survey))
}
