//! Changes that keep a grid valid, and its size. Generated grids are roughened with them, and the
//! fuzzer mutates with them.

use super::canvas::Canvas;
use super::race::stage_race;
use crate::flood::Grid;
use crate::verify::generate::{Dice, any_pattern};

/// A run of the queue kernel has up to 16 lanes, so this is past that.
const MAX_LANES: usize = 18;

pub fn mutated(grid: &Grid, dice: &mut Dice) -> Grid {
    let mut canvas = Canvas { columns: grid.width(), cells: grid.cells().to_vec() };
    let (mark, lead) = (dice.pick(b"SSD"), dice.pick(&[1, 1, 0, -1]));
    match dice.below(8) {
        0 => flaw(dice, &mut canvas),
        1 => enclose(dice, &mut canvas),
        2 => move_mark(dice, &mut canvas, mark),
        3 => splice(dice, &mut canvas),
        4 => paint_passage(dice, &mut canvas),
        5 => {
            canvas = canvas.transposed();
            paint_passage(dice, &mut canvas);
            canvas = canvas.transposed();
        }
        _ => stage_race(dice, &mut canvas, lead),
    }
    canvas.grid()
}

/// Draws one cell afresh.
pub fn flaw(dice: &mut Dice, canvas: &mut Canvas) {
    let cell = dice.pick(b"..XX*");
    canvas.drop_anywhere(dice, cell);
}

/// Stones round `S`, `D` or a new spring, with open corners and perhaps one gap.
pub fn enclose(dice: &mut Dice, canvas: &mut Canvas) {
    let spring = dice.below(canvas.cells.len());
    canvas.put(spring, b'*');
    let centre = dice.pick(&[canvas.find(b'S'), canvas.find(b'D'), spring, spring]);
    let ring: Vec<usize> = canvas.neighbours(centre).collect();
    for &at in &ring {
        canvas.put(at, b'X');
    }
    if dice.chance(40) {
        canvas.put(dice.pick(&ring), b'.');
    }
}

/// By one step, as far as it can walk, or anywhere.
fn move_mark(dice: &mut Dice, canvas: &mut Canvas, mark: u8) {
    let from = canvas.find(mark);
    let to = match dice.below(3) {
        0 => dice.pick(&canvas.neighbours(from).collect::<Vec<_>>()),
        1 => canvas.farthest(from),
        _ => dice.below(canvas.cells.len()),
    };
    canvas.mark(to, mark);
}

/// Paints a smaller grid of any pattern over this one, often with its `S` and `D`.
fn splice(dice: &mut Dice, canvas: &mut Canvas) {
    let (rows, columns) = canvas.size();
    let size = (dice.between(rows.min(2), rows), dice.between(columns.min(2), columns));
    let corner = dice.between(0, rows - size.0) * columns + dice.between(0, columns - size.1);
    let (patch, keeps_marks) = (any_pattern::<Grid>(dice, size), dice.chance(50));
    for (index, &cell) in patch.cells().iter().enumerate() {
        let at = corner + index / size.1 * columns + index % size.1;
        match cell {
            b'S' | b'D' if keeps_marks => _ = canvas.mark(at, cell),
            b'S' | b'D' => canvas.put(at, b'.'),
            _ => canvas.put(at, cell),
        }
    }
}

/// Clear lanes from left to right between two walls. Often `S` starts at one end, and a wall has a
/// gap, or `D`.
fn paint_passage(dice: &mut Dice, canvas: &mut Canvas) {
    let (rows, columns) = canvas.size();
    let lanes = dice.between(1, rows.min(MAX_LANES));
    let (top, length) = (dice.between(0, rows - lanes), dice.between(columns.div_ceil(2), columns));
    let left = dice.between(0, columns - length);
    let (first, last) = (top.saturating_sub(1), (top + lanes).min(rows - 1));
    for (row, column) in
        (first..=last).flat_map(|row| (left..left + length).map(move |it| (row, it)))
    {
        let is_lane = (top..top + lanes).contains(&row);
        canvas.put(row * columns + column, if is_lane { b'.' } else { b'X' });
    }
    if dice.chance(70) {
        let start = (top + dice.below(lanes)) * columns + dice.pick(&[left, left + length - 1]);
        canvas.mark(start, b'S');
    }
    let in_wall = dice.pick(&[first, last]) * columns + left + dice.below(length);
    match dice.below(3) {
        0 => _ = canvas.mark(in_wall, b'D'),
        1 => canvas.put(in_wall, b'.'),
        _ => {}
    }
}
