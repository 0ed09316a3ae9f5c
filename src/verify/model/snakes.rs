//! Snakes and ladders as a graph: a node for each square, and an edge for each roll.

use petgraph::algo::dijkstra;
use petgraph::graph::DiGraph;

/// The cells in the order of their squares, found by walking the board from the bottom left.
#[must_use]
pub fn walk(n: usize) -> Vec<(usize, usize)> {
    let mut columns: Vec<usize> = (0..n).collect();
    let mut cells = Vec::new();
    for row in (0..n).rev() {
        cells.extend(columns.iter().map(|&column| (row, column)));
        columns.reverse();
    }
    cells
}

/// The fewest rolls on a valid board.
#[must_use]
pub fn min_rolls(rows: &[Vec<i32>]) -> Option<u32> {
    let cells = walk(rows.len());
    let mut graph = DiGraph::<(), ()>::new();
    let squares: Vec<_> = cells.iter().map(|_| graph.add_node(())).collect();
    for from in 0..squares.len() {
        for landed in (from + 1..squares.len()).take(6) {
            let (row, column) = cells[landed];
            let rested = match rows[row][column] {
                -1 => squares[landed],
                target => squares[target as usize - 1],
            };
            graph.add_edge(squares[from], rested, ());
        }
    }
    dijkstra(&graph, squares[0], None, |_| 1).get(squares.last()?).copied()
}
