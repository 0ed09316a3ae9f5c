//! What a report can say about flood grids. Of two that tell as much, it takes the earlier.

use super::variant::{RIGHT, Variant};
use crate::flood::Grid;
use crate::puzzle::Puzzle;
use crate::verify::diagnose::feature::Feature::{self, Count, Fact};
use crate::verify::flood::laws::{distance, manhattan};
use crate::verify::verifiable::Verifiable;

type Cell = (usize, usize);

#[rustfmt::skip]
pub const FEATURES: &[Feature<Grid>] = &[
    Fact("D cannot be reached", |g| Grid::TEXTBOOK(g).is_none()),
    Fact("there is no water", |g| count(g, b'*') == 0),
    Fact("there is water", |g| count(g, b'*') > 0),
    Fact("there is no stone", |g| count(g, b'X') == 0),
    Fact("there is a stone", |g| count(g, b'X') > 0),
    Fact("there are more rows than columns", |g| g.height() > g.width()),
    Fact("there are more columns than rows", |g| g.height() < g.width()),
    Fact("the grid is square", |g| g.height() == g.width()),
    Fact("the grid is not square", |g| g.height() != g.width()),
    Fact("S is next to D", |g| manhattan(g) == 1),
    Fact("S is next to water", |g| springs(g).any(|spring| distance(spring, g.start()) == 1)),
    Fact("D is next to water", |g| springs(g).any(|spring| distance(spring, g.destination()) == 1)),
    Fact("S and D are in the same row", |g| g.start().0 == g.destination().0),
    Fact("S and D are in the same column", |g| g.start().1 == g.destination().1),
    Fact("D is in a row above S", |g| g.destination().0 < g.start().0),
    Fact("D is in a row below S", |g| g.destination().0 > g.start().0),
    Fact("D is in a column left of S", |g| g.destination().1 < g.start().1),
    Fact("D is in a column right of S", |g| g.destination().1 > g.start().1),
    Fact("S is in the top left corner", |g| g.start() == (0, 0)),
    Fact("S is in the top row", |g| g.start().0 == 0),
    Fact("S is in the bottom row", |g| g.start().0 + 1 == g.height()),
    Fact("S is in the left column", |g| g.start().1 == 0),
    Fact("S is in the right column", |g| g.start().1 + 1 == g.width()),
    Fact("S is on the border", |g| on_border(g, g.start())),
    Fact("D is in the top left corner", |g| g.destination() == (0, 0)),
    Fact("D is in the top row", |g| g.destination().0 == 0),
    Fact("D is in the bottom row", |g| g.destination().0 + 1 == g.height()),
    Fact("D is in the left column", |g| g.destination().1 == 0),
    Fact("D is in the right column", |g| g.destination().1 + 1 == g.width()),
    Fact("D is on the border", |g| on_border(g, g.destination())),
    Fact("the top left cell is water", |g| g.cells()[0] == b'*'),
    Fact("the top left cell is a stone", |g| g.cells()[0] == b'X'),
    Fact("the top row holds water", |g| springs(g).any(|(row, _)| row == 0)),
    Fact("the bottom row holds water", |g| springs(g).any(|(row, _)| row + 1 == g.height())),
    Fact("the left column holds water", |g| springs(g).any(|(_, column)| column == 0)),
    Fact("the right column holds water", |g| springs(g).any(|(_, column)| column + 1 == g.width())),
    Fact("the water changes the answer", |g| Grid::TEXTBOOK(&dried(g)) != Grid::TEXTBOOK(g)),
    Fact("stones alone cut D off", |g| Grid::TEXTBOOK(&dried(g)).is_none()),
    Fact("every route takes a step away from D", |g| Grid::TEXTBOOK(g) > Some(manhattan(g))),
    Fact("the walker has to enter a cell one second before it floods", is_close_run),
    Fact("the water reaches S", |g| RIGHT.flood_times(g)[g.start().0 * g.width() + g.start().1].is_some()),
    Fact("some empty cell never floods", |g| g.cells().iter().zip(RIGHT.flood_times(g)).any(|(&cell, time)| cell == b'.' && time.is_none())),
    Count("the number of rows", |g| Some(g.height())),
    Count("the number of columns", |g| Some(g.width())),
    Count("the longer side", |g| Some(g.height().max(g.width()))),
    Count("the shorter side", |g| Some(g.height().min(g.width()))),
    Count("the number of cells", |g| Some(g.cell_count())),
    Count("the right answer", |g| Grid::TEXTBOOK(g).map(|seconds| seconds as usize)),
    Count("the number of cells flooded at the start", |g| Some(count(g, b'*'))),
    Count("the number of stones", |g| Some(count(g, b'X'))),
    Count("the last second at which a cell floods", |g| Some(RIGHT.flood_times(g).into_iter().max()?? as usize)),
];

fn count(grid: &Grid, kind: u8) -> usize {
    memchr::memchr_iter(kind, grid.cells()).count()
}

fn springs(grid: &Grid) -> impl Iterator<Item = Cell> {
    memchr::memchr_iter(b'*', grid.cells()).map(|at| (at / grid.width(), at % grid.width()))
}

fn on_border(grid: &Grid, (row, column): Cell) -> bool {
    row == 0 || column == 0 || row + 1 == grid.height() || column + 1 == grid.width()
}

fn dried(grid: &Grid) -> Grid {
    let cells = grid.cells().iter().map(|&cell| if cell == b'*' { b'.' } else { cell });
    Grid::from_cells(cells.collect(), grid.width()).expect("S and D stay")
}

fn is_close_run(grid: &Grid) -> bool {
    let cautious = Variant { safe: |second, floods| second + 1 < floods, ..RIGHT };
    cautious.solve(grid) != Grid::TEXTBOOK(grid)
}
