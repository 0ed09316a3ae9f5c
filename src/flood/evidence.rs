//! Flood times, labels and a shortest route, from two plain breadth-first searches.

use std::collections::VecDeque;

use super::grid::Grid;
use crate::evidence::{NEVER, rank};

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
    pub(super) fn of(grid: &Grid) -> Self {
        let cells = grid.cells();
        let flood_times = distances(grid, b'*', |to, _| matches!(cells[to], b'.' | b'S'));
        let labels = distances(grid, b'S', |to, second| {
            cells[to] != b'X' && rank(second) < rank(flood_times[to])
        });
        let route = walk_back(grid, &labels);
        Self { route, labels, flood_times }
    }
}

pub(super) fn shortest_route(grid: &Grid) -> Option<Vec<(usize, usize)>> {
    let route = Evidence::of(grid).route;
    (!route.is_empty()).then(|| route.into_iter().map(|[r, c]| (r as usize, c as usize)).collect())
}

/// The seconds from the nearest `source` to each cell, never through `D`.
fn distances(grid: &Grid, source: u8, may_enter: impl Fn(usize, i32) -> bool) -> Vec<i32> {
    let cells = grid.cells();
    let mut seconds = vec![NEVER; cells.len()];
    let mut queue: VecDeque<u32> = memchr::memchr_iter(source, cells).map(|at| at as u32).collect();
    for &at in &queue {
        seconds[at as usize] = 0;
    }
    while let Some(from) = queue.pop_front() {
        let second = seconds[from as usize] + 1;
        for to in neighbours(grid, from as usize) {
            if seconds[to] == NEVER && may_enter(to, second) {
                seconds[to] = second;
                if cells[to] != b'D' {
                    queue.push_back(to as u32);
                }
            }
        }
    }
    seconds
}

/// Follows falling labels from `D` to `S`.
fn walk_back(grid: &Grid, labels: &[i32]) -> Vec<[i64; 2]> {
    let (width, (row, column)) = (grid.width(), grid.destination());
    let end = Some(row * width + column).filter(|&end| labels[end] != NEVER);
    let earlier = |&at: &usize| {
        neighbours(grid, at).find(|&to| labels[to] != NEVER && labels[to] == labels[at] - 1)
    };
    let cell = |at: usize| [(at / width) as i64, (at % width) as i64];
    let mut route: Vec<_> = std::iter::successors(end, earlier).map(cell).collect();
    route.reverse();
    route
}

fn neighbours(grid: &Grid, at: usize) -> impl Iterator<Item = usize> {
    let (width, column) = (grid.width(), at % grid.width());
    let above = at.checked_sub(width);
    let left = (column > 0).then(|| at - 1);
    let right = (column + 1 < width).then_some(at + 1);
    let below = (at + width < grid.cells().len()).then_some(at + width);
    [above, left, right, below].into_iter().flatten()
}
