//! Edits that simplify a flood grid.

use std::ops::Range;

use super::{Edit, pieces};
use crate::flood::Grid;

pub fn edits(grid: &Grid) -> Vec<Edit> {
    let rows = pieces(grid.height()).map(|rows| (rows.len() * grid.width(), Edit::DropRows(rows)));
    let columns = pieces(grid.width())
        .map(|columns| (columns.len() * grid.height(), Edit::DropColumns(columns)));
    let mut cuts: Vec<_> = rows.chain(columns).collect();
    cuts.sort_by_key(|&(cells, _)| std::cmp::Reverse(cells));
    cuts.into_iter()
        .map(|(_, edit)| edit)
        .chain(pieces(grid.cells().len()).map(Edit::Clear))
        .collect()
}

pub fn edited(grid: &Grid, edit: Edit) -> Option<Grid> {
    match edit {
        Edit::DropRows(rows) => without(grid, &rows, &(0..0)),
        Edit::DropColumns(columns) => without(grid, &(0..0), &columns),
        Edit::Clear(range) if grid.cells()[range.clone()].iter().any(is_clutter) => {
            let mut cells = grid.cells().to_vec();
            cells[range].iter_mut().filter(|cell| is_clutter(cell)).for_each(|cell| *cell = b'.');
            Grid::from_cells(cells, grid.width()).ok()
        }
        _ => None,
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

#[expect(clippy::trivially_copy_pass_by_ref, reason = "it is passed to iterator adapters")]
fn is_clutter(cell: &u8) -> bool {
    b"X*".contains(cell)
}

pub fn clutter(grid: &Grid) -> usize {
    grid.cells().iter().filter(|cell| is_clutter(cell)).count()
}
