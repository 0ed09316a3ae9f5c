//! The solvers that a textbook gives: a third opinion beside the tuned solvers and the graphs.

use std::collections::VecDeque;

/// Searches level by level, and converts a square to its cell at every edge.
#[must_use]
pub fn min_rolls(rows: &[Vec<i32>]) -> Option<u32> {
    let n = rows.len();
    let mut seen = vec![false; n * n + 1];
    let mut level = vec![1];
    seen[1] = true;
    let mut rolls = 0;
    while !level.is_empty() {
        rolls += 1;
        for from in std::mem::take(&mut level) {
            for landed in from + 1..=(from + 6).min(n * n) {
                let (height, along) = ((landed - 1) / n, (landed - 1) % n);
                let column = if height % 2 == 0 { along } else { n - 1 - along };
                let rested = usize::try_from(rows[n - 1 - height][column]).unwrap_or(landed);
                if rested == n * n {
                    return Some(rolls);
                }
                if !std::mem::replace(&mut seen[rested], true) {
                    level.push(rested);
                }
            }
        }
    }
    None
}

/// The second at which each cell floods, or `u32::MAX`. The water stays out of `S`, unlike in the
/// graph models (`water_in_start_changes_nothing` in `proofs/`).
#[must_use]
pub fn flood_times(rows: &[&[u8]]) -> Vec<Vec<u32>> {
    spread(rows, b'*', |row, column, _| rows[row][column] == b'.')
}

/// One search for the water, then one for the walker, who never waits (`waiting_never_helps`).
#[must_use]
pub fn min_seconds(rows: &[&[u8]]) -> Option<u32> {
    let floods = flood_times(rows);
    let arrives = spread(rows, b'S', |row, column, second| {
        rows[row][column] != b'X' && second < floods[row][column]
    });
    let (row, column) = find(rows, b'D').next()?;
    Some(arrives[row][column]).filter(|&second| second != u32::MAX)
}

fn spread(
    rows: &[&[u8]],
    source: u8,
    may_enter: impl Fn(usize, usize, u32) -> bool,
) -> Vec<Vec<u32>> {
    let (height, width) = (rows.len(), rows[0].len());
    let mut seconds = vec![vec![u32::MAX; width]; height];
    let mut queue: VecDeque<_> = find(rows, source).collect();
    for &(row, column) in &queue {
        seconds[row][column] = 0;
    }
    while let Some((row, column)) = queue.pop_front() {
        if rows[row][column] == b'D' {
            break;
        }
        let second = seconds[row][column] + 1;
        let (above, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(above, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < height && c < width && seconds[r][c] == u32::MAX && may_enter(r, c, second) {
                seconds[r][c] = second;
                queue.push_back((r, c));
            }
        }
    }
    seconds
}

fn find(rows: &[&[u8]], mark: u8) -> impl Iterator<Item = (usize, usize)> {
    rows.iter().enumerate().flat_map(move |(row, cells)| {
        (0..cells.len())
            .filter(move |&column| cells[column] == mark)
            .map(move |column| (row, column))
    })
}
