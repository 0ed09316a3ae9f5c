//! The grid as a graph, for the plain searches and the audit. A cell is its index in
//! [`Grid::cells`].

use super::grid::Grid;
use crate::evidence::rank;

pub(super) fn index(grid: &Grid, (row, column): (usize, usize)) -> usize {
    row * grid.width() + column
}

/// The row and the column of `at`, as a certificate gives them.
pub(super) fn place(grid: &Grid, at: usize) -> [i64; 2] {
    [(at / grid.width()) as i64, (at % grid.width()) as i64]
}

/// The cells above, below, left and right. Where the grid ends, `at` itself stands in.
#[inline]
pub(super) fn neighbours(grid: &Grid, at: usize) -> [usize; 4] {
    let (width, column) = (grid.width(), at % grid.width());
    [
        if at >= width { at - width } else { at },
        if at + width < grid.cells().len() { at + width } else { at },
        if column > 0 { at - 1 } else { at },
        if column + 1 < width { at + 1 } else { at },
    ]
}

pub(super) fn may_flood(cell: u8) -> bool {
    cell != b'X' && cell != b'D'
}

/// Whether the walker may leave `from` and be on its neighbour `to` at `second`.
#[inline]
pub(super) fn may_step(grid: &Grid, times: &[i32], from: usize, to: usize, second: u32) -> bool {
    grid.cells()[from] != b'D' && grid.cells()[to] != b'X' && second < rank(times[to])
}
