//! One vector pass over the raw rows: it validates them, and turns 64 cells at a time into bits.

use std::iter;

use wide::u8x16;

use super::error::GridError;

/// The rows of a grid, which can be gone through more than once.
pub(super) trait Rows<'a>: ExactSizeIterator<Item = &'a [u8]> + Clone {}
impl<'a, I: ExactSizeIterator<Item = &'a [u8]> + Clone> Rows<'a> for I {}

/// What the kernels need to know about a valid grid.
pub(super) struct Survey {
    pub start: (usize, usize),
    pub destination: (usize, usize),
}

/// Up to 64 cells of a row, from column `64 * word` on, one bit each.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub row: usize,
    pub word: usize,
    /// Every cell that is no stone.
    pub passable: u64,
    pub water: u64,
}

/// Checks every cell of a non-empty rectangle, and hands each block to `take`.
#[inline]
pub(super) fn survey<'a>(
    rows: impl Rows<'a>,
    mut take: impl FnMut(Block),
) -> Result<Survey, GridError> {
    let mut marks = Marks { start: None, destination: None };
    for (row, cells) in rows.enumerate() {
        for word in 0..cells.len().div_ceil(64) {
            let (empty, water, passable) = classify_from(cells, word * 64);
            let others = passable & !(empty | water);
            if others != 0 {
                marks.note(cells, row, word * 64, others)?;
            }
            take(Block { row, word, passable, water });
        }
    }
    let start = marks.start.ok_or(GridError::Missing { mark: 'S' })?;
    let destination = marks.destination.ok_or(GridError::Missing { mark: 'D' })?;
    Ok(Survey { start, destination })
}

/// Copies the rows into `cells`, which hold stone, inside a border: one stone lies between two rows,
/// and borders both. Surveys the copy, and returns the indices of `S` and `D` in it.
#[inline]
pub(super) fn lay_out<'a>(
    rows: impl Rows<'a>,
    width: usize,
    cells: &mut [u8],
    take: impl FnMut(Block),
) -> Result<(usize, usize), GridError> {
    for (row, tiles) in rows.clone().enumerate() {
        let first = (row + 1) * (width + 1);
        cells[first..first + width].copy_from_slice(tiles);
    }
    // As one long row, even a narrow grid fills the vectors. Only an error needs the real rows.
    let marks = match survey(iter::once(&*cells), take) {
        Ok(marks) => marks,
        Err(_) => survey(rows, |_| {})?,
    };
    Ok((marks.start.1, marks.destination.1))
}

/// Clears the lowest set bit, and returns its position.
#[inline]
pub(super) fn pop_lowest(bits: &mut u64) -> Option<usize> {
    let lowest = bits.trailing_zeros() as usize;
    *bits &= bits.checked_sub(1)?;
    Some(lowest)
}

struct Marks {
    start: Option<(usize, usize)>,
    destination: Option<(usize, usize)>,
}

impl Marks {
    /// Looks at the cells `first + i` for each bit i of `bits`. Only one `S` and one `D` are legal.
    #[cold]
    fn note(&mut self, cells: &[u8], row: usize, first: usize, bits: u64) -> Result<(), GridError> {
        let mut unread = bits;
        while let Some(bit) = pop_lowest(&mut unread) {
            let column = first + bit;
            let cell = cells[column];
            let earlier = if cell == b'S' {
                self.start.replace((row, column))
            } else if cell == b'D' {
                self.destination.replace((row, column))
            } else {
                return Err(GridError::UnknownCell { row, column, cell });
            };
            if earlier.is_some() {
                return Err(GridError::Repeated { row, column, mark: char::from(cell) });
            }
        }
        Ok(())
    }
}

/// The empty, water and passable bits of the 64 cells from `first` on. Past the row's end all are 0.
#[inline]
pub(super) fn classify_from(row: &[u8], first: usize) -> (u64, u64, u64) {
    if let Some(cells) = row[first..].first_chunk::<64>() {
        classify(cells, 0)
    } else if let Some(cells) = row.last_chunk::<64>() {
        // Reading some cells twice is cheaper than copying the tail.
        classify(cells, first + 64 - row.len())
    } else {
        let mut cells = [b'X'; 64];
        cells[..row.len()].copy_from_slice(row);
        classify(&cells, 0)
    }
}

/// The same bits, for all but the first `skip` of `cells`.
#[inline]
fn classify(cells: &[u8; 64], skip: usize) -> (u64, u64, u64) {
    let (empty, passable) = (bits_of(cells, b'.') >> skip, !bits_of(cells, b'X') >> skip);
    // Most blocks hold only empty cells and stones.
    let water = if empty == passable { 0 } else { bits_of(cells, b'*') >> skip };
    (empty, water, passable)
}

/// Bit i says whether cell i holds `kind`.
#[inline]
fn bits_of(cells: &[u8; 64], kind: u8) -> u64 {
    let mut bits = 0;
    for &lanes in cells.as_chunks::<16>().0.iter().rev() {
        let equal = u8x16::from_array(lanes).simd_eq(u8x16::splat(kind));
        bits = bits << 16 | u64::from(equal.to_bitmask());
    }
    bits
}

#[cfg(test)]
mod tests;
