//! Labels and a shortest route, from a plain breadth-first search.

use super::board::Board;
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
    pub(super) fn of(board: &Board) -> Self {
        let (labels, route) = search(board);
        Self { route: route.into_iter().flatten().map(|square| square as i64).collect(), labels }
    }
}

/// Every square's label, and a shortest route.
pub(super) fn search(board: &Board) -> (Vec<i32>, Option<Vec<usize>>) {
    let (goal, resting) = (board.goal(), board.resting_squares());
    let mut labels = vec![NEVER; goal];
    let mut came_from = vec![0u32; goal];
    let mut queue = vec![1u32];
    labels[0] = 0;
    let mut head = 0;
    while let Some(&from) = queue.get(head) {
        head += 1;
        for &to in resting[from as usize..].iter().take(6) {
            let at = to as usize - 1;
            if labels[at] == NEVER {
                labels[at] = labels[from as usize - 1] + 1;
                came_from[at] = from;
                queue.push(to);
            }
        }
    }
    let route = usize::try_from(labels[goal - 1]).ok().map(|rolls| {
        let mut route = vec![goal; rolls + 1];
        for roll in (0..rolls).rev() {
            route[roll] = came_from[route[roll + 1] - 1] as usize;
        }
        route
    });
    (labels, route)
}
