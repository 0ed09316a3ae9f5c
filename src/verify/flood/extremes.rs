//! Grids at the far ends of what the rules allow.

use super::canvas::Canvas;
use super::frontier::{lake, outlets, radius, tree, with_outlet, with_tie};
use super::race::head_on;
use super::shapes::end_to_end;
use crate::flood::Grid;
use crate::verify::generate::{Sides, Size, WHY_CHOSEN};

/// Rows and columns from a corner of the tree. Which cells a full queue loses depends on how it
/// overflows. Each kind of queue in `tests/invariants/extremes/caps.rs` loses one of these two.
const GATES: [(usize, usize); 2] = [(1, 5), (15, 1)];

/// Small crowded grids, chosen for how many one-slip mutants of right solvers they catch. Best first.
const CHOSEN: &[&str] = &[
    "..*.X/..S../.X*X./.D.XX/...../...**",
    "...X...X/.X.X.X.X/.X.X.X.X/.X.X.X.X/*X.X.X../XX.X.X.X/XX.D.X../.....X.S",
    "X*X.../*.*.../D.S.*./.*.X*.",
    "S...../*X..D*",
    "......../X.X..X../..XX..X./.X....X./..X..X../DX..X..X/...X*X.X/..XXS..X",
    ".X.*/XXX./...D/..X*/.X.S/...X",
    "..*X/.DXX/.X../.SX./X...",
    "...XX*.D/.X...XX./..X...../...XXX../....*.XX/SX.XX.XX",
    "X.....X/.SX.XXX/.X..X.X/...XXXX/......./...XXX./X.XX.*D/*X*XX..",
];

pub fn all(sides: Sides) -> Vec<(&'static str, Grid)> {
    let (low, n) = (sides.min, sides.max);
    let (full, oblong, last) = ((n, n), ((n * 3 / 5).max(low), n), n * n - 1);
    let ends = |mut canvas: Canvas, start: usize, goal: usize| {
        canvas.mark(start, b'S');
        canvas.mark(goal, b'D');
        canvas
    };
    let all_of = |size: Size, cell: u8| Canvas::painted(size, |_, _| cell);
    let across = |size: Size, cell: u8| ends(all_of(size, cell), 0, size.0 * size.1 - 1);
    let one_stone = ends(all_of(full, b'X'), 0, 2);
    let one_spring = with_tie(lake(full, 5), 0, 1);
    let one_wave = with_tie(lake(full, 1), 0, 2);
    let mut side_by_side = ends(all_of(full, b'.'), n, last);
    side_by_side.put(1, b'*');
    side_by_side.put(last - n, b'X');
    let fence = Canvas::painted(full, |row, column| {
        let inside = (row < n - 1) && (1..n - 1).contains(&column);
        if inside && (column == 1 || row == n - 2) { b'X' } else { b'.' }
    });
    let (stairs, wave) = (Canvas::staircase(full), Canvas::wave(full));
    let tied = head_on(stairs.clone(), 0);
    let mut canvases = vec![
        ("the smallest grid", across((low, 2), b'.')),
        ("the widest thin grid", across((low, n), b'.')),
        ("the tallest thin grid", across((n, low), b'.')),
        ("the largest grid, empty", across(full, b'.')),
        ("all water", across(full, b'*')),
        ("all water, but D is beside S", ends(all_of(full, b'*'), last, last - 1)),
        ("the most stones, of which the first decides", one_stone.clone()),
        ("the most stones, of which the last decides", one_stone.half_turned()),
        ("the most springs, of which the first decides", one_spring.clone()),
        ("the most springs, of which the last decides", one_spring.half_turned()),
        ("most cells flood in one second, and an early one decides", one_wave.clone()),
        ("most cells flood in one second, and a late one decides", one_wave.half_turned()),
        ("an open race, tied on the last cell to flood", side_by_side),
        ("D is near S, but the way to it starts in the far corner", ends(fence, 2, 0)),
        ("a very long dry walk along the diagonals", end_to_end(stairs.clone(), false)),
        (
            "its mirror image, with the water just behind",
            end_to_end(stairs.clone(), true).flipped(),
        ),
        (
            "an oblong serpentine with the water just behind",
            end_to_end(Canvas::serpentine(oblong), true),
        ),
        ("a walk that keeps turning back", end_to_end(wave.clone(), false)),
        ("a race that keeps turning back, tied at its end", head_on(wave.transposed(), 0)),
        ("a long race, won by one second at its end", head_on(stairs, 1)),
        ("a long race, tied at its end", tied.clone()),
        ("the same race along the other diagonals", tied.flipped()),
    ];
    // Whatever its order of directions, a search gets to one corner first and to another last.
    let tree = tree(full);
    let (outlets, margin) = (outlets(&tree), (n / 2).saturating_sub(radius(n)));
    let nearest = |(row, column): (usize, usize)| {
        let distance =
            |at: usize| (at / n).abs_diff(margin + row) + (at % n).abs_diff(margin + column);
        outlets.iter().min_by_key(|outlet| distance(outlet.gate))
    };
    for &outlet in GATES.into_iter().filter_map(nearest) {
        let left = with_outlet(tree.clone(), outlet);
        let right = left.clone().flipped();
        let corners = [left.clone(), right.clone(), right.half_turned(), left.half_turned()];
        let why = "a very wide frontier, of which one cell near a corner leads to D";
        canvases.extend(corners.map(|canvas| (why, canvas)));
    }
    let chosen = CHOSEN.iter().map(|rows| Grid::new(&rows.split('/').collect::<Vec<_>>()));
    let chosen = chosen
        .map(|grid| grid.expect("a stored grid is valid"))
        .filter(|grid| sides.allow((grid.height(), grid.width())));
    let built = canvases.into_iter().map(|(why, canvas)| (why, canvas.grid()));
    built.chain(chosen.map(|grid| (WHY_CHOSEN, grid))).collect()
}
