//! The certificate checker. `crate::evidence` says why labels and a route are enough, and
//! `flood_audit_sound` in `proofs/` proves it.
//!
//! Which steps are legal depends on the flood times, so those are checked first. Times that were
//! too late would excuse a drowned route, and times too early would excuse high labels. One
//! equation rules out both: a cell floods one second after its earliest neighbour. So no time is
//! too late, and each is backed by a falling chain of times that can only end in real water.

use super::evidence::Evidence;
use super::grid::Grid;
use super::moves::{index, may_flood, may_step, neighbours, place};
use crate::evidence::{Fault, NEVER, check_answer, check_table, rank};

pub fn audit(grid: &Grid, answer: i64, evidence: &Evidence) -> Result<(), Fault> {
    let Evidence { route, labels, flood_times } = evidence;
    let (start, goal) = (index(grid, grid.start()), index(grid, grid.destination()));
    check_table("labels", labels, grid.cells().len())?;
    check_table("flood_times", flood_times, grid.cells().len())?;
    check_times(grid, flood_times)?;
    if labels[start] != 0 {
        return Err(Fault::StartLabel { start: "S", label: labels[start] });
    }
    check_labels(grid, flood_times, labels)?;
    check_answer(answer, labels[goal], route.len())?;
    check_route(grid, flood_times, route, start, goal)
}

fn check_times(grid: &Grid, times: &[i32]) -> Result<(), Fault> {
    for (at, &time) in times.iter().enumerate() {
        if rank(time) != due_time(grid, times, at) {
            return Err(Fault::FloodTime { cell: place(grid, at), time });
        }
    }
    Ok(())
}

/// The rank of the time at which `at` floods, if its neighbours' times are right.
fn due_time(grid: &Grid, times: &[i32], at: usize) -> u32 {
    if grid.cells()[at] == b'*' {
        return 0;
    }
    let mut earliest = rank(NEVER) - 1;
    if may_flood(grid.cells()[at]) {
        for beside in neighbours(grid, at) {
            earliest = earliest.min(rank(times[beside]));
        }
    }
    earliest + 1
}

fn check_labels(grid: &Grid, times: &[i32], labels: &[i32]) -> Result<(), Fault> {
    for (from, &label) in labels.iter().enumerate() {
        if label == NEVER {
            continue;
        }
        let second = rank(label) + 1;
        for to in neighbours(grid, from) {
            let next = labels[to];
            if rank(next) > second && may_step(grid, times, from, to, second) {
                let (from, to) = (place(grid, from), place(grid, to));
                return Err(Fault::CellLabels { from, label, to, next });
            }
        }
    }
    Ok(())
}

fn check_route(
    grid: &Grid,
    times: &[i32],
    route: &[[i64; 2]],
    start: usize,
    goal: usize,
) -> Result<(), Fault> {
    if route.is_empty() {
        return Ok(());
    }
    let (first, last) = (route[0], route[route.len() - 1]);
    if !names(grid, first, start) {
        return Err(Fault::EndCell { verb: "starts", found: first, due: place(grid, start) });
    }
    if !names(grid, last, goal) {
        return Err(Fault::EndCell { verb: "ends", found: last, due: place(grid, goal) });
    }
    let mut from = start;
    for number in 1..route.len() {
        if let Some(to) = cell_at(grid, route[number])
            && to != from
            && neighbours(grid, from).contains(&to)
            && may_step(grid, times, from, to, number as u32)
        {
            from = to;
            continue;
        }
        return Err(Fault::Step { number, from: route[number - 1], to: route[number] });
    }
    Ok(())
}

fn names(grid: &Grid, found: [i64; 2], at: usize) -> bool {
    let due = place(grid, at);
    found[0] == due[0] && found[1] == due[1]
}

/// The cell at a row and a column, if they are on the grid.
fn cell_at(grid: &Grid, place: [i64; 2]) -> Option<usize> {
    let (row, column) = (place[0], place[1]);
    if row < 0 || row >= grid.height() as i64 || column < 0 || column >= grid.width() as i64 {
        return None;
    }
    Some(index(grid, (row as usize, column as usize)))
}
