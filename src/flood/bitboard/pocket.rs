//! A look around from `D`. Without it, one dead end beside `D` that nobody can enter would keep a
//! lost search going until the whole grid is claimed.

use super::goal::Goal;
use super::mask::CellMask;
use super::packed::Packed;

/// Whether `D` and the free cells that lead to it are at most `limit` cells, of which `walker` is
/// about to enter none.
pub(super) fn is_cut_off(ground: &Packed, goal: Goal, walker: &[CellMask], limit: usize) -> bool {
    let mut pocket = Vec::with_capacity(4 * limit + 1);
    pocket.push((goal.cell.row, goal.column));
    for next in 0..limit {
        let (row, column) = pocket[next];
        for cell in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
            if ground.free_among(CellMask::single(cell)) != 0
                && pocket.iter().all(|&old| old != cell)
            {
                pocket.push(cell);
            }
        }
        if pocket.len() == next + 1 {
            return pocket
                .iter()
                .all(|&cell| walker.iter().all(|mask| !mask.meets(CellMask::single(cell))));
        }
    }
    false
}
