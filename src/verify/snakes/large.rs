//! Large snakes boards.

use super::builder::Builder;
use super::shapes::{backwards, longest};
use crate::snakes::Board;
use crate::verify::generate::{Dice, StressCase, large::awkward_square};

pub const STRESS_CASES: &[StressCase<Board>] = &[
    ("most-rolls", |dice, cells| longest(awkward_square(dice, cells).0).board()),
    ("widest-tree", widest_tree),
    ("far-jumps", far_jumps),
    ("most-squares", |_, cells| backwards(cells.isqrt()).board()),
];

/// A tree: the six squares after each place of rest lead to six new places, each in its own word
/// while there is room. Only one of the last leaves has a way to the goal.
fn widest_tree(dice: &mut Dice, cells: usize) -> Board {
    let builder = Builder::new(awkward_square(dice, cells).0);
    let (goal, places) = (builder.goal, builder.goal / 64 - 1);
    let mut builder = builder.fill(|square| {
        let (place, roll) = ((square - 1) / 64, (square - 1) % 64);
        (1..=6)
            .contains(&roll)
            .then(|| if 6 * place + roll < places { (6 * place + roll) * 64 + 1 } else { 1 })
    });
    builder.set((places - 1 - dice.below(6)) * 64 + 2, goal);
    builder.board()
}

/// Every roll is a jump to somewhere unrelated, and the only route takes thousands of them.
fn far_jumps(dice: &mut Dice, cells: usize) -> Board {
    let mut builder = Builder::new(awkward_square(dice, cells).0).fill(|_| Some(1));
    let mut stops: Vec<usize> = (8..builder.goal - 7).step_by(61).collect();
    dice.shuffle(&mut stops);
    let mut from = 1;
    for to in stops.into_iter().chain([builder.goal]) {
        builder.set(from + dice.between(1, 6), to);
        from = to;
    }
    builder.board()
}
