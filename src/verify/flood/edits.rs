//! Edits that simplify a flood grid.

use std::ops::Range;

use super::canvas::Canvas;
use crate::flood::Grid;
use crate::verify::generate::{Dice, Size, end_pieces, pieces};

/// A grid with more cells has too many edits to go through them all after each cut.
const SMALL: usize = 100;
pub const OBSTACLES: &[u8] = b"X*";

#[derive(Clone)]
pub enum Edit {
    DropRows(Range<usize>),
    DropColumns(Range<usize>),
    /// Takes the stones and the water off these cells.
    Clear(Range<usize>),
}

pub fn edits(grid: &Grid) -> Vec<Edit> {
    let mut edits = Vec::new();
    let clearings = || pieces(grid.cells().len()).map(Edit::Clear);
    if grid.cells().len() > SMALL {
        edits.extend(clearings().take(1).chain(cuts(grid, end_pieces)));
        edits.extend(clearings().take(255));
    }
    edits.extend(cuts(grid, pieces).chain(clearings()));
    edits
}

/// The edits that drop these pieces of the rows and of the columns, the largest first.
fn cuts<Pieces: Iterator<Item = Range<usize>>>(
    grid: &Grid,
    pieces: fn(usize) -> Pieces,
) -> impl Iterator<Item = Edit> {
    let rows = pieces(grid.height()).map(|rows| (rows.len() * grid.width(), Edit::DropRows(rows)));
    let columns = pieces(grid.width())
        .map(|columns| (columns.len() * grid.height(), Edit::DropColumns(columns)));
    let mut cuts: Vec<_> = rows.chain(columns).collect();
    cuts.sort_by_key(|&(cells, _)| std::cmp::Reverse(cells));
    cuts.into_iter().map(|(_, edit)| edit)
}

pub fn edited(grid: &Grid, edit: Edit) -> Option<Grid> {
    let is_obstacle = |cell: &u8| OBSTACLES.contains(cell);
    match edit {
        Edit::DropRows(rows) => without(grid, &rows, &(0..0)),
        Edit::DropColumns(columns) => without(grid, &(0..0), &columns),
        Edit::Clear(range) if grid.cells()[range.clone()].iter().any(is_obstacle) => {
            let mut cells = grid.cells().to_vec();
            cells[range].iter_mut().filter(|cell| is_obstacle(cell)).for_each(|cell| *cell = b'.');
            Grid::from_cells(cells, grid.width()).ok()
        }
        Edit::Clear(_) => None,
    }
}

/// `S` and `D` move to the nearest cell that stays. `None` if that leaves no valid grid.
fn without(grid: &Grid, rows: &Range<usize>, columns: &Range<usize>) -> Option<Grid> {
    let (height, width) = (grid.height() - rows.len(), grid.width() - columns.len());
    let kept_rows = grid.rows().enumerate().filter(|(row, _)| !rows.contains(row));
    let mut cells: Vec<u8> = kept_rows
        .flat_map(|(_, row)| [&row[..columns.start], &row[columns.end..]].concat())
        .collect();
    let moved = |at: usize, gone: &Range<usize>, count: usize| {
        Some((at - at.saturating_sub(gone.start).min(gone.len())).min(count.checked_sub(1)?))
    };
    for ((row, column), mark) in [(grid.start(), b'S'), (grid.destination(), b'D')] {
        cells[moved(row, rows, height)? * width + moved(column, columns, width)?] = mark;
    }
    Grid::from_cells(cells, width).ok()
}

/// `grid` in the bottom right corner of open ground, or of stone.
pub fn padded(grid: &Grid, dice: &mut Dice, size: Size) -> Grid {
    let (top, left, ground) = (size.0 - grid.height(), size.1 - grid.width(), dice.pick(b".X"));
    let cell = |row: usize, column: usize| {
        Some(grid.cells()[row.checked_sub(top)? * grid.width() + column.checked_sub(left)?])
    };
    Canvas::painted(size, |row, column| cell(row, column).unwrap_or(ground)).grid()
}
