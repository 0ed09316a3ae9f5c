//! Flood escape as a graph, twice: literally, and in a cheaper form that large grids can afford.

use petgraph::algo::dijkstra;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::NodeFiltered;

/// The cells in reading order, and each ordered pair of them that shares an edge.
fn cells_and_steps(rows: &[&[u8]]) -> (Vec<u8>, Vec<(usize, usize)>) {
    let (cells, width) = (rows.concat(), rows[0].len());
    let mut steps = Vec::new();
    for cell in 0..cells.len() {
        if cell % width > 0 {
            steps.extend([(cell, cell - 1), (cell - 1, cell)]);
        }
        if cell >= width {
            steps.extend([(cell, cell - width), (cell - width, cell)]);
        }
    }
    (cells, steps)
}

/// The rules word for word: the water is simulated, and a node is a cell at a second. It takes
/// cells² nodes, since a shortest walk visits no cell twice (`earlier_is_never_worse` in `proofs/`).
#[must_use]
pub fn min_seconds_literally(rows: &[&[u8]]) -> Option<u32> {
    let (mut cells, steps) = cells_and_steps(rows);
    let count = cells.len();
    let start = cells.iter().position(|&cell| cell == b'S')?;
    let goal = cells.iter().position(|&cell| cell == b'D')?;
    cells[start] = b'.';

    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<Vec<_>> =
        (0..count).map(|_| (0..count).map(|_| graph.add_node(())).collect()).collect();
    for second in 1..count {
        let before = cells.clone();
        for &(from, to) in &steps {
            if before[from] == b'*' && before[to] == b'.' {
                cells[to] = b'*';
            }
        }
        for &(from, to) in &steps {
            if cells[to] == b'.' || cells[to] == b'D' {
                graph.add_edge(nodes[second - 1][from], nodes[second][to], ());
            }
        }
    }
    let reached = dijkstra(&graph, nodes[0][start], None, |_| 1);
    nodes.iter().find_map(|at_second| reached.get(&at_second[goal]).copied())
}

/// A node is a cell. It floods at its distance from the water (`flooded_iff_distance` in
/// `proofs/`), and the walker can use it just if it is nearer to `S` than that
/// (`first_come_claims`). The answer is the shortest path over such cells.
#[must_use]
pub fn min_seconds(rows: &[&[u8]]) -> Option<u32> {
    let (cells, steps) = cells_and_steps(rows);
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<_> = cells.iter().map(|_| graph.add_node(())).collect();
    let start = nodes[cells.iter().position(|&cell| cell == b'S')?];
    let goal = nodes[cells.iter().position(|&cell| cell == b'D')?];
    for (from, to) in steps {
        if cells[from] != b'X' && cells[from] != b'D' && cells[to] != b'X' {
            graph.add_edge(nodes[from], nodes[to], ());
        }
    }
    // One extra node stands for all the water, one second before the start.
    let spring = graph.add_node(());
    for cell in (0..cells.len()).filter(|&cell| cells[cell] == b'*') {
        graph.add_edge(spring, nodes[cell], ());
    }

    let from_spring = dijkstra(&graph, spring, None, |_| 1u32);
    let from_start = dijkstra(&graph, start, None, |_| 1u32);
    let usable = |node: NodeIndex| match (from_start.get(&node), from_spring.get(&node)) {
        (Some(&arrives), Some(&distance)) => node == goal || arrives < distance - 1,
        (arrives, _) => arrives.is_some(),
    };
    dijkstra(&NodeFiltered::from_fn(&graph, usable), start, None, |_| 1).get(&goal).copied()
}
