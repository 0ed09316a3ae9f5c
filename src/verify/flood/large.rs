//! Large flood grids.

use super::canvas::Canvas;
use super::frontier::{Outlet, with_outlet};
use super::shapes::end_to_end;
use crate::flood::Grid;
use crate::verify::generate::{Dice, Size, StressCase, any_pattern, large::awkward_square};

pub const STRESS_CASES: &[StressCase<Grid>] = &[
    ("long-chase", long_chase),
    ("far-water", |dice, cells| open_race(dice, (2, cells / 2), 1)),
    ("most-springs", most_springs),
    ("single-column", |dice, cells| chase(dice, Canvas::open((cells, 1)))),
    ("single-row", |dice, cells| chase(dice, Canvas::open((1, cells)))),
    ("far-water-tied", |dice, cells| open_race(dice, (3, cells / 3), 0)),
    ("open-race", |dice, cells| square_race(dice, cells, 1)),
    ("open-race-tied", |dice, cells| square_race(dice, cells, 0)),
    // Both sides of the width that chooses a kernel, and of the width of a word.
    ("15-wide", |dice, cells| open_race(dice, (cells / 15, 15), 1)),
    ("16-wide", |dice, cells| open_race(dice, (cells / 16, 16), 1)),
    ("64-wide", |dice, cells| any_pattern(dice, (cells / 64, 64))),
    ("65-wide", |dice, cells| any_pattern(dice, (cells / 65, 65))),
    // Both sides of the share of stone that does, and of the budget of detours.
    ("less-stone", |dice, cells| stone_share(dice, cells, 38)),
    ("more-stone", |dice, cells| stone_share(dice, cells, 42)),
    ("few-detours", |dice, cells| baffles(dice, cells, 2)),
    ("many-detours", |dice, cells| baffles(dice, cells, cells / 700)),
];

pub fn large_size(dice: &mut Dice, cells: usize) -> Size {
    let (square, narrow) = (awkward_square(dice, cells).0, dice.between(1, 130));
    let side = dice.pick(&[square, square, narrow, cells / narrow]);
    (cells / side, side)
}

/// The water is one step behind for millions of seconds.
fn chase(dice: &mut Dice, canvas: Canvas) -> Grid {
    end_to_end(canvas, true).mirrored(dice)
}

fn long_chase(dice: &mut Dice, cells: usize) -> Grid {
    let size = awkward_square(dice, cells);
    chase(dice, Canvas::serpentine(size))
}

/// Walker and water start from the two ends of open ground, and the walker is `lead` seconds
/// ahead at the one cell beside `D`.
fn open_race(dice: &mut Dice, (rows, columns): Size, lead: usize) -> Grid {
    let (row, column) = ((rows - 1) / 2, (columns - 1) / 2);
    let gate = row * columns + column;
    let (along, aside) = if rows > columns { (columns, 1) } else { (1, columns) };
    let mut canvas =
        with_outlet(Canvas::open((rows, columns)), Outlet { gate, goal: gate + aside });
    canvas.mark(lead * along, b'S');
    canvas.put(if rows > columns { 2 * row * columns } else { 2 * column }, b'*');
    canvas.mirrored(dice)
}

fn square_race(dice: &mut Dice, cells: usize, lead: usize) -> Grid {
    let size = awkward_square(dice, cells);
    open_race(dice, size, lead)
}

/// Every other cell is a spring, so the water's first frontier is half the grid. The walker has a
/// dry lane in the last rows, and the very last spring forces it the long way round.
fn most_springs(dice: &mut Dice, cells: usize) -> Grid {
    const LANE: [&[u8; 9]; 5] =
        [b"XXXXXXXXX", b"X.....XXX", b"X.XXX.XXX", b"XS...DXXX", b"XXXX*XXXX"];
    let side = awkward_square(dice, cells).0;
    let canvas = Canvas::painted((side, side), |row, column| {
        match ((row + LANE.len()).checked_sub(side), (column + 9).checked_sub(side)) {
            (Some(row), Some(column)) => LANE[row][column],
            _ => b".*"[(row + column) % 2],
        }
    });
    canvas.grid()
}

/// An open race under a roof of stone, which takes `percent` of the cells, and at most 42.
fn stone_share(dice: &mut Dice, cells: usize, percent: usize) -> Grid {
    let side = awkward_square(dice, cells).0;
    let race = open_race(dice, (side * 4 / 7, side), 1);
    let (columns, below) = (race.width(), race.cells());
    let total = side * columns;
    let stones = total * percent / 100;
    let mut cells = vec![b'.'; total - below.len() - stones];
    cells.resize(total - below.len(), b'X');
    cells.extend_from_slice(below);
    Canvas { columns, cells }.grid()
}

/// Open ground, 70 wide, with `count` walls across it that leave a gap at alternate ends.
fn baffles(dice: &mut Dice, cells: usize, count: usize) -> Grid {
    let rows = cells / 70;
    end_to_end(Canvas::passages((rows, 70), 1, || rows / (count + 1)), false).mirrored(dice)
}
