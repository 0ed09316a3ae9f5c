//! Flood times, labels and a shortest route, from two plain breadth-first searches.

use std::collections::VecDeque;

use super::grid::Grid;
use super::moves::{index, may_flood, may_step, neighbours, place};
use super::survey::{classify_from, pop_lowest};
use crate::evidence::NEVER;

/// The evidence in a flood certificate. Both tables hold their rows one after another, with -1 for
/// never.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The rows and columns walked; empty if `D` is out of reach.
    pub route: Vec<[i64; 2]>,
    /// The walker's seconds to each cell.
    pub labels: Vec<i32>,
    /// The second at which each cell floods.
    pub flood_times: Vec<i32>,
}

impl Evidence {
    pub fn of(grid: &Grid) -> Self {
        let (flood_times, labels) = search(grid);
        let cells = walk_back(grid, &labels);
        let mut route = Vec::with_capacity(cells.len());
        for at in cells {
            route.push(place(grid, at as usize));
        }
        Self { route, labels, flood_times }
    }
}

pub(super) fn shortest_route(grid: &Grid) -> Option<Vec<(usize, usize)>> {
    let cells = walk_back(grid, &search(grid).1);
    let mut route = Vec::with_capacity(cells.len());
    for at in cells {
        route.push((at as usize / grid.width(), at as usize % grid.width()));
    }
    if route.is_empty() { None } else { Some(route) }
}

/// The flood times and the labels.
fn search(grid: &Grid) -> (Vec<i32>, Vec<i32>) {
    let flood_times = distances(grid, &springs(grid.cells()), None);
    let labels = distances(grid, &[index(grid, grid.start()) as u32], Some(&flood_times));
    (flood_times, labels)
}

/// The cells that are flooded at second 0.
fn springs(cells: &[u8]) -> Vec<u32> {
    let mut springs = Vec::new();
    for word in 0..cells.len().div_ceil(64) {
        let (_, mut water, _) = classify_from(cells, word * 64);
        while let Some(bit) = pop_lowest(&mut water) {
            springs.push((word * 64 + bit) as u32);
        }
    }
    springs
}

/// The seconds from the nearest source to each cell: the walker's if it is given the flood times,
/// and otherwise the water's.
fn distances(grid: &Grid, sources: &[u32], flood_times: Option<&[i32]>) -> Vec<i32> {
    let mut seconds = vec![NEVER; grid.cells().len()];
    let mut queue = VecDeque::new();
    for &at in sources {
        seconds[at as usize] = 0;
        queue.push_back(at);
    }
    while let Some(from) = queue.pop_front() {
        let second = seconds[from as usize] + 1;
        for to in neighbours(grid, from as usize) {
            if seconds[to] == NEVER && may_move(grid, flood_times, from as usize, to, second) {
                seconds[to] = second;
                queue.push_back(to as u32);
            }
        }
    }
    seconds
}

fn may_move(grid: &Grid, flood_times: Option<&[i32]>, from: usize, to: usize, second: i32) -> bool {
    match flood_times {
        Some(times) => may_step(grid, times, from, to, second as u32),
        None => may_flood(grid.cells()[to]),
    }
}

/// The cells of a route, found by following falling labels from `D`. There are none if its label
/// is `NEVER`. Of two ways, it takes the cell that comes first in the grid.
fn walk_back(grid: &Grid, labels: &[i32]) -> Vec<u32> {
    let mut at = index(grid, grid.destination());
    let mut route = vec![at as u32; (labels[at] + 1) as usize];
    while labels[at] > 0 {
        let (second, mut earlier) = (labels[at] - 1, labels.len());
        for beside in neighbours(grid, at) {
            if beside < earlier && labels[beside] == second {
                earlier = beside;
            }
        }
        at = earlier;
        route[second as usize] = at as u32;
    }
    route
}
