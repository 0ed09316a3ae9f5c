//! The certificate checker. `crate::evidence` says why labels and a route are enough, and
//! `Flood.check_sound` in `proofs/` proves it.
//!
//! Which steps are legal depends on the flood times, so those are checked first. Times that were
//! too late would excuse a drowned route, and times too early would excuse high labels. One
//! equation rules out both: a cell floods one second after its earliest neighbour. So no time is
//! too late, and each is backed by a falling chain of times that can only end in real water.

use super::evidence::Evidence;
use super::grid::Grid;
use crate::evidence::{NEVER, Violation, check_answer, check_table, rank, require};

/// A row and a column.
type Cell = [i64; 2];

pub(super) fn audit(grid: &Grid, answer: i64, evidence: &Evidence) -> Result<(), Violation> {
    let Evidence { route, labels, flood_times } = evidence;
    check_table("labels", labels, grid.cells().len())?;
    check_table("flood_times", flood_times, grid.cells().len())?;

    let (height, width) = (grid.height() as i64, grid.width() as i64);
    let all_cells = || (0..height).flat_map(|row| (0..width).map(move |column| [row, column]));
    let neighbours = |[row, column]: Cell| {
        [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]]
            .into_iter()
            .filter(|[row, column]| (0..height).contains(row) && (0..width).contains(column))
    };
    let index = |[row, column]: Cell| (row * width + column) as usize;
    let ground = |cell: Cell| grid.cells()[index(cell)];
    let label = |cell: Cell| labels[index(cell)];
    let time = |cell: Cell| flood_times[index(cell)];
    // Where the walker can go from `from` if the step ends at `second`.
    let steps = |from: Cell, second: u32| {
        neighbours(from).filter(move |&to| {
            ground(from) != b'D' && ground(to) != b'X' && second < rank(time(to))
        })
    };

    for cell in all_cells() {
        let due = match ground(cell) {
            b'*' => 0,
            b'X' | b'D' => rank(NEVER),
            _ => neighbours(cell).map(time).map(rank).fold(rank(NEVER), u32::min).saturating_add(1),
        };
        require!(
            rank(time(cell)) == due,
            FloodTimes,
            "{cell:?} has time {}, which does not follow from the grid and its neighbours' times",
            time(cell)
        );
    }

    let [start, goal] = [grid.start(), grid.destination()].map(|(r, c)| [r as i64, c as i64]);
    require!(label(start) == 0, StartLabel, "S has label {}, not 0", label(start));
    for from in all_cells().filter(|&cell| label(cell) != NEVER) {
        let second = rank(label(from)) + 1;
        for to in steps(from, second) {
            require!(
                rank(label(to)) <= second,
                Labels,
                "one step leads from {from:?} (label {}) to {to:?} (label {})",
                label(from),
                label(to)
            );
        }
    }
    // `from` is on the grid: it is the start, or the end of a legal step.
    check_answer(answer, label(goal), route, [start, goal], |second, from, to| {
        steps(from, second).any(|end| end == to)
    })
}
