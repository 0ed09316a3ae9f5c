//! Shapes of flood grids. On a grid too small for its pattern, a shape keeps the part that fits.

use super::canvas::Canvas;
use super::frontier::{lake, outlets, tree, with_outlet, with_tie};
use super::mutations::{enclose, flaw};
use super::race::{head_on, stage_race};
use crate::flood::Grid;
use crate::verify::generate::{Dice, Shape, Sides, Size, any_pattern};

pub fn usual_size(dice: &mut Dice, sides: Sides) -> Size {
    let high = dice.pick(&[4, 4, 6, 6, 6, 10, 10, 16, 16, 30, 30, 100]);
    (sides.choose(dice, 2, high), sides.choose(dice, 2, high))
}

#[rustfmt::skip]
pub const SHAPES: &[Shape<Grid>] = &[
    Shape::pattern("dry", 100, |dice, size| changed(dice, size, |_, _| {}), "no water"),
    Shape::pattern("open", 80, open, "no stones, and a few springs"),
    Shape::pattern("scattered", 220, scattered, "stones and a few springs anywhere"),
    Shape::pattern("drenched", 100, drenched, "much water"),
    Shape::pattern("race-won", 260, |dice, size| changed(dice, size, |dice, it| stage_race(dice, it, 1)), "won by one second, early or late in the walk"),
    Shape::pattern("race-tied", 220, |dice, size| changed(dice, size, |dice, it| stage_race(dice, it, 0)), "a tie, which the water wins"),
    Shape::pattern("race-lost", 120, |dice, size| changed(dice, size, |dice, it| stage_race(dice, it, -1)), "lost by one second"),
    Shape::pattern("head-on", 40, late_race, "won by one second or tied, in the middle of a long corridor"),
    Shape::pattern("maze", 130, maze, "corridors that branch"),
    Shape::pattern("corridor", 130, corridor, "the longest corridors, dry or with the water just behind"),
    Shape::pattern("dam", 150, dam, "only D holds the water back"),
    Shape::pattern("enclosed", 120, |dice, size| changed(dice, size, enclose), "stones round S, D or a spring, with open corners"),
    Shape::pattern("thin", 200, any_pattern, "one, two or three rows or columns").sized(thin_size),
    Shape::pattern("passage", 100, passage, "straight passages, 1 to 9 cells wide and up to 600 long").sized(passage_size),
    Shape::pattern("full-size", 30, any_pattern, "100 rows, 100 columns or both").sized(full_size),
    Shape::pattern("wide-frontier", 28, wide_frontier, "the walker reaches very many cells at once, and one leads to D").sized(largest_size),
    Shape::pattern("wide-flood", 20, wide_flood, "thousands of springs, of which one decides").sized(largest_size),
    Shape::pattern("word-edges", 118, any_pattern, "sides around 8, 64 and 128").sized(word_edge_size),
    Shape::pattern("huge", 2, huge, "more than 65,536 cells, often with as many seconds").sized(huge_size),
];

fn either_way(dice: &mut Dice, (one, other): Size) -> Size {
    dice.pick(&[(one, other), (other, one)])
}

fn thin_size(dice: &mut Dice, sides: Sides) -> Size {
    let high = dice.pick(&[8, 30, 100]);
    let size = (sides.choose(dice, 1, 3), sides.choose(dice, 2, high));
    either_way(dice, size)
}

fn passage_size(dice: &mut Dice, sides: Sides) -> Size {
    let (breadth, length) = (dice.pick(&[9, 9, 20]), dice.pick(&[40, 40, 40, 600]));
    let size = (sides.choose(dice, 1, breadth), sides.choose(dice, 12, length));
    either_way(dice, size)
}

fn full_size(dice: &mut Dice, sides: Sides) -> Size {
    let low = dice.pick(&[100, 100, 100, 2]);
    let size = (sides.choose(dice, 100, 100), sides.choose(dice, low, 100));
    either_way(dice, size)
}

fn largest_size(dice: &mut Dice, sides: Sides) -> Size {
    (sides.choose(dice, 100, 100), sides.choose(dice, 100, 100))
}

fn word_edge_size(dice: &mut Dice, sides: Sides) -> Size {
    let edges = [dice.pick(&[8, 8, 8, 8, 8, 8, 64, 128]), dice.pick(&[8, 64, 64, 128])];
    let [rows, columns] = edges.map(|edge| sides.choose(dice, edge - 2, edge + 2));
    (rows, columns)
}

fn huge_size(dice: &mut Dice, sides: Sides) -> Size {
    if sides.min > 1 || dice.chance(40) {
        return (sides.choose(dice, 365, 385), sides.choose(dice, 365, 385));
    }
    let size = (dice.pick(&[1, 1, 2]), sides.choose(dice, 66_000, 70_000));
    either_way(dice, size)
}

fn huge(dice: &mut Dice, size: Size) -> Grid {
    if dice.chance(50) { corridor(dice, size) } else { any_pattern(dice, size) }
}

/// Puts `springs` springs, `S` and `D` anywhere.
fn populate(dice: &mut Dice, mut canvas: Canvas, springs: usize) -> Grid {
    (0..springs).for_each(|_| canvas.drop_anywhere(dice, b'*'));
    canvas.mark_anywhere(dice, b'S');
    canvas.mark_anywhere(dice, b'D');
    canvas.mirrored(dice)
}

fn open(dice: &mut Dice, size: Size) -> Grid {
    let (canvas, springs) = (Canvas::open(size), dice.between(0, 3));
    populate(dice, canvas, springs)
}

fn scattered(dice: &mut Dice, size: Size) -> Grid {
    let (percent, springs) = (dice.pick(&[5, 15, 25, 35, 45, 80]), dice.between(1, 4));
    let canvas = Canvas::stony(dice, size, percent);
    populate(dice, canvas, springs)
}

fn drenched(dice: &mut Dice, size: Size) -> Grid {
    let canvas = Canvas::any_terrain(dice, size);
    let springs = canvas.cells.len() * dice.pick(&[2, 10, 30, 100, 400]) / 100 + 1;
    populate(dice, canvas, springs)
}

/// Puts `S` and `D` as far apart as the terrain allows. If `chased`, the walker starts one step in,
/// with the water behind it.
pub fn end_to_end(mut canvas: Canvas, chased: bool) -> Canvas {
    let end = canvas.farthest(0);
    let goal = canvas.farthest(end);
    let inward = canvas.neighbours(end).find(|&at| canvas.cells[at] == b'.').filter(|_| chased);
    canvas.mark(goal, b'D');
    canvas.mark(inward.unwrap_or(end), b'S');
    canvas.put(end, if chased { b'*' } else { b'.' });
    canvas
}

fn maze(dice: &mut Dice, size: Size) -> Grid {
    let canvas = Canvas::maze(dice, size);
    match dice.below(4) {
        0 => end_to_end(canvas, dice.chance(50)).mirrored(dice),
        springs => populate(dice, canvas, springs.min(2)),
    }
}

fn corridor(dice: &mut Dice, size: Size) -> Grid {
    let mut canvas = end_to_end(Canvas::corridor(dice, size), dice.chance(50));
    if dice.chance(20) {
        flaw(dice, &mut canvas);
    }
    canvas.mirrored(dice)
}

/// The passages run along the longer side. In a few of them, the marks may fall anywhere, the walls
/// included, and some cells are changed. Through many, the walk goes from end to end.
fn passage(dice: &mut Dice, (rows, columns): Size) -> Grid {
    let (size, width) = ((rows.min(columns), rows.max(columns)), dice.between(1, 9));
    let (least, most) = dice.pick(&[(width, width), (1, width), (size.0.min(9), 9)]);
    let flawed = size.0 <= 20 && dice.chance(60);
    let door = dice.pick(&[1, 3, if flawed { 0 } else { most }]);
    let mut canvas = Canvas::passages(size, door, || dice.between(least, most));
    if rows > columns || (rows == columns && dice.chance(50)) {
        canvas = canvas.transposed();
    }
    if !flawed {
        return end_to_end(canvas, dice.chance(25)).mirrored(dice);
    }
    (0..dice.below(7)).for_each(|_| flaw(dice, &mut canvas));
    populate(dice, canvas, 0)
}

fn late_race(dice: &mut Dice, size: Size) -> Grid {
    head_on(Canvas::corridor(dice, size), dice.below(2)).mirrored(dice)
}

fn wide_frontier(dice: &mut Dice, (rows, columns): Size) -> Grid {
    let turned = dice.chance(50);
    let canvas = if turned { tree((columns, rows)).transposed() } else { tree((rows, columns)) };
    let outlet = dice.pick(&outlets(&canvas));
    let mut canvas = with_outlet(canvas, outlet);
    // For a search that starts from `D`.
    if dice.chance(25) {
        let (start, goal) = (canvas.find(b'S'), canvas.find(b'D'));
        canvas.cells.swap(start, goal);
    }
    canvas.mirrored(dice)
}

fn wide_flood(dice: &mut Dice, size: Size) -> Grid {
    let (fifths, seconds) = dice.pick(&[(5, 1), (5, 1), (5, 1), (4, 1), (1, 2)]);
    with_tie(lake(size, fifths), dice.below(size.0 * size.1), seconds).mirrored(dice)
}

fn dam(dice: &mut Dice, (rows, columns): Size) -> Grid {
    let turned = columns < 3 || (rows >= 3 && dice.chance(50));
    let (rows, columns) = if turned { (columns, rows) } else { (rows, columns) };
    if columns < 3 {
        return scattered(dice, (columns, rows));
    }
    let (wall, lake) = (dice.between(1, columns - 2), dice.pick(&[0, 0, 30, 100]));
    let stones = dice.pick(&[0, 0, 15]);
    let mut canvas = Canvas::painted((rows, columns), |_, column| match column.cmp(&wall) {
        std::cmp::Ordering::Less if dice.chance(lake) => b'*',
        std::cmp::Ordering::Equal => b'X',
        _ if dice.chance(stones) => b'X',
        _ => b'.',
    });
    let goal = canvas.mark(dice.below(rows) * columns + wall, b'D');
    canvas.put(goal - 1, b'*');
    canvas.put(goal + 1, b'.');
    canvas.mark(dice.below(rows) * columns + dice.between(wall + 1, columns - 1), b'S');
    if dice.chance(25) {
        canvas.put(dice.below(rows) * columns + wall, b'.');
    }
    if turned { canvas.transposed() } else { canvas }.mirrored(dice)
}

/// Any terrain with `S` and `D` on it, and then `change`.
fn changed(dice: &mut Dice, size: Size, change: impl Fn(&mut Dice, &mut Canvas)) -> Grid {
    let mut canvas = Canvas::any_terrain(dice, size);
    canvas.mark_anywhere(dice, b'S');
    canvas.mark_anywhere(dice, b'D');
    change(dice, &mut canvas);
    canvas.mirrored(dice)
}
