//! The order in which an exhaustive run goes through the small boards.

use super::board::Generate;
use super::size::{Sides, Size};

/// With the next size, a run would take hours or years.
pub const MOST_CELLS: usize = 12;
/// A worker takes this many boards at a time, since each needs only microseconds.
pub const BATCH: u64 = 4096;

/// The sizes within `sides` that have at most `most` cells, smallest first, each with its number of
/// boards.
pub(crate) fn sizes<P: Generate>(sides: Sides, most: usize) -> Vec<(Size, u64)> {
    let all = (2..=most).flat_map(|cells| {
        (1..=cells).filter(move |rows| cells % rows == 0).map(move |rows| (rows, cells / rows))
    });
    let counted = all.filter(|&size| sides.allow(size)).map(|it| (it, P::count_of_size(it)));
    counted.filter(|&(_, count)| count > 0).collect()
}

/// Up to how many cells the first `boards` of a run within `tried` include every `legal` board.
pub(crate) fn exhausted_cells<P: Generate>(legal: Sides, tried: Sides, mut boards: u64) -> usize {
    let cells = |&((rows, columns), _): &(Size, u64)| rows * columns;
    let mut exhausted = 0;
    for alike in sizes::<P>(legal, MOST_CELLS).chunk_by(|a, b| cells(a) == cells(b)) {
        let count = alike.iter().map(|&(_, count)| count).sum();
        if boards < count || alike.iter().any(|&(size, _)| !tried.allow(size)) {
            break;
        }
        (boards, exhausted) = (boards - count, cells(&alike[0]));
    }
    exhausted
}
