//! Changes that keep a board valid, and its size. Generated boards are roughened with them, and the
//! fuzzer mutates with them.

use super::builder::Builder;
use crate::snakes::Board;
use crate::verify::generate::{Dice, any_pattern};

pub fn mutated(board: &Board, dice: &mut Dice) -> Board {
    let (mut builder, goal) = (Builder::new(board.side()).fill(|at| board.jump(at)), board.goal());
    let length = dice.pick(&[1, 6, 14, goal, goal]);
    let (length, anywhere) = (dice.between(length.min(3), length), dice.between(2, goal));
    let first = dice.pick(&[2, goal.saturating_sub(length).max(2), anywhere, anywhere]);
    let (run, target) = (first..first + length, dice.between(1, goal));
    match dice.below(8) {
        0 => run.for_each(|square| builder.clear(square)),
        1 => run.for_each(|square| builder.set(square, target)),
        2 => (first..first + 6).for_each(|square| builder.set(square, target.min(first - 1))),
        3 | 4 => {
            let side = dice.between(2, board.side());
            let (patch, before) =
                (any_pattern::<Board>(dice, (side, side)), dice.between(0, goal - side * side));
            for square in 1..=patch.goal() {
                builder.clear(before + square);
                patch.jump(square).inspect(|to| builder.set(before + square, before + to));
            }
        }
        // Like jumps: mostly snakes of a few squares, on which a search only crawls.
        _ => {
            let (back, stride) = (dice.pick(&[7, 7, 14, goal]), dice.pick(&[1, 1, 1, 2, 7]));
            let by = dice.between(0, back + back / 3) as isize - back as isize;
            run.step_by(stride)
                .for_each(|square| builder.set(square, square.saturating_add_signed(by)));
        }
    }
    if dice.chance(25) {
        builder.set(dice.between(2, 7), first - 1);
    }
    builder.board()
}
