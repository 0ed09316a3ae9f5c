//! Arguments for the four public functions. A third of the boards are damaged.

use std::error::Error;
use std::fs;
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};
use boardproof::flood::Grid;
use boardproof::internals::Dice;
use boardproof::snakes::Board;
use boardproof::verify::{self, Verifiable};

use crate::edges::Edges;

pub fn snakes(dice: &mut Dice) -> Vec<Vec<i32>> {
    let board: Board = valid(dice);
    let goal = board.goal() as i32;
    damage(dice, board.rows().to_vec(), &[i32::edges(), vec![0, 1, goal, goal + 1]])
}

pub fn flood(dice: &mut Dice) -> Vec<Vec<u8>> {
    let grid: Grid = valid(dice);
    damage(dice, grid.rows().map(<[u8]>::to_vec).collect(), &[u8::edges(), b"SD.X*".to_vec()])
}

/// The boards that a fuzz target starts from, and those on which it once failed. They reach rare
/// paths of the solvers, which random boards seldom do.
pub fn seeds<P: for<'a> Arbitrary<'a>>(target: &str) -> Result<Vec<P>, Box<dyn Error>> {
    let folder = |kind| Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz").join(kind).join(target);
    let seeds =
        fs::read_dir(folder("seeds")).map_err(|error| format!("seeds of {target}: {error}"))?;
    let files = seeds.chain(fs::read_dir(folder("regressions")).into_iter().flatten());
    let board = |bytes: Vec<u8>| Ok(P::arbitrary_take_rest(Unstructured::new(&bytes))?);
    files.map(|file| board(fs::read(file?.path())?)).collect()
}

/// A side, and two numbers. Each is on the board, or near an edge, a row's end or the last square.
pub fn conversion(dice: &mut Dice) -> [usize; 3] {
    let n = if dice.chance(50) { dice.below(30) } else { dice.pick(&usize::edges()) };
    let mut number = || {
        let (edge, inside) = (dice.pick(&usize::edges()), dice.below(n.max(1)));
        let centre = dice.pick(&[edge, n, n.wrapping_mul(inside), n.wrapping_mul(n)]);
        if dice.chance(60) { inside } else { centre.wrapping_add(dice.below(5)).wrapping_sub(2) }
    };
    [n, number(), number()]
}

/// Lean is slow, so few boards have rows of more than one 64-bit word.
fn valid<P: Verifiable>(dice: &mut Dice) -> P {
    let sides = match dice.below(100) {
        0 => 126..=132,
        1..6 => 62..=68,
        6..35 => 16..=36,
        35..70 => 1..=130,
        _ => 1..=5,
    };
    let shapes = verify::shapes::<P>();
    shapes[dice.below(shapes.len())].generate(sides, dice.below(usize::MAX) as u64)
}

fn damage<T: Copy>(dice: &mut Dice, mut rows: Vec<Vec<T>>, kinds: &[Vec<T>; 2]) -> Vec<Vec<T>> {
    while !rows.is_empty() && dice.chance(33) {
        let (kind, row) = (&kinds[dice.below(2)], position(dice, rows.len()));
        let (cell, width) = (dice.pick(kind), rows[row].len());
        match dice.below(10) {
            0 => rows.truncate(row),
            1 => rows[row].truncate(position(dice, width + 1)),
            2 => rows[row].push(cell),
            _ if width > 0 => rows[row][position(dice, width)] = cell,
            _ => {}
        }
    }
    rows
}

/// The corners have rules of their own, so the two ends come up often.
fn position(dice: &mut Dice, count: usize) -> usize {
    let any = dice.below(count);
    dice.pick(&[0, count - 1, any, any])
}
