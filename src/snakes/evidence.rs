//! Labels and a shortest route, from a plain breadth-first search.

use std::collections::VecDeque;

use super::board::Board;
use super::moves::Moves;
use crate::evidence::NEVER;

/// The evidence in a snakes certificate.
#[derive(Clone, Debug)]
pub struct Evidence {
    /// The squares rested on; empty if the goal is out of reach.
    pub route: Vec<i64>,
    /// The rolls to rest on each square, square 1 first; -1 for never.
    pub labels: Vec<i32>,
}

impl Evidence {
    pub fn of(board: &Board) -> Self {
        let (labels, came_from) = search(board);
        let squares = walk_back(&labels, &came_from);
        let mut route = Vec::with_capacity(squares.len());
        for square in squares {
            route.push(square as i64);
        }
        Self { route, labels }
    }
}

pub(super) fn shortest_route(board: &Board) -> Option<Vec<usize>> {
    let (labels, came_from) = search(board);
    let route = walk_back(&labels, &came_from);
    if route.is_empty() { None } else { Some(route) }
}

/// Each square's label, and the square from which it was first reached. Both count from 0.
fn search(board: &Board) -> (Vec<i32>, Vec<u32>) {
    let moves = Moves::of(board);
    let mut labels = vec![NEVER; board.goal()];
    let mut came_from = vec![0; board.goal()];
    let mut queue = VecDeque::new();
    labels[0] = 0;
    queue.push_back(0u32);
    while let Some(from) = queue.pop_front() {
        let label = labels[from as usize] + 1;
        for &to in moves.after(from as usize) {
            if labels[to as usize] == NEVER {
                labels[to as usize] = label;
                came_from[to as usize] = from;
                queue.push_back(to);
            }
        }
    }
    (labels, came_from)
}

/// The squares of a route, found from its end. There are none if the goal's label is `NEVER`.
fn walk_back(labels: &[i32], came_from: &[u32]) -> Vec<usize> {
    let mut at = labels.len() - 1;
    let mut route = vec![at + 1; (labels[at] + 1) as usize];
    while labels[at] > 0 {
        at = came_from[at] as usize;
        route[labels[at] as usize] = at + 1;
    }
    route
}
