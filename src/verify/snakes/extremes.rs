//! Boards at the far ends of what the rules allow.

use super::builder::Builder;
use super::routes::{fan, forced, lanes};
use super::shapes::{backwards, longest};
use crate::snakes::Board;
use crate::verify::generate::{Sides, WHY_CHOSEN};

/// Small crowded boards, chosen for how many one-slip mutants of right solvers they catch. Best
/// first. Each lists where its squares lead, or 0.
#[rustfmt::skip]
const CHOSEN: &[&[usize]] = &[
    &[0, 0, 7, 1, 5, 4, 1, 0, 6, 8, 0, 0, 6, 1, 1, 1, 4, 0, 1, 4, 0, 12, 13, 15, 0],
    &[0, 4, 10, 1, 1, 23, 1, 1, 20, 0, 1, 1, 24, 1, 0, 3, 20, 2, 15, 1, 3, 1, 16, 0, 0],
    &[0, 1, 6, 1, 8, 0, 1, 1, 0, 16, 1, 1, 2, 13, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 18, 24, 1, 0, 1, 0, 0],
    &[0, 15, 13, 0, 3, 1, 1, 1, 0, 0, 1, 8, 1, 25, 17, 24, 21, 22, 10, 0, 19, 18, 6, 4, 0],
    &[0, 32, 26, 1, 1, 6, 1, 28, 30, 29, 34, 1, 1, 11, 0, 0, 32, 1, 22, 6, 0, 0, 30, 1, 18, 35, 0, 34, 5, 0, 1, 1, 0, 0, 0, 0],
    &[0, 4, 17, 1, 6, 1, 0, 0, 0, 0, 0, 0, 25, 7, 24, 8, 0, 24, 1, 10, 0, 8, 12, 0, 0],
    &[0, 8, 1, 25, 1, 18, 1, 36, 23, 0, 0, 1, 2, 0, 0, 0, 13, 14, 8, 0, 1, 0, 1, 1, 24, 0, 1, 0, 1, 25, 27, 0, 1, 22, 0, 0],
    &[0, 9, 1, 14, 1, 6, 4, 1, 1, 0, 15, 14, 0, 1, 15, 0],
    &[0, 17, 1, 1, 21, 1, 9, 14, 0, 19, 8, 5, 24, 1, 1, 1, 5, 12, 0, 4, 9, 0, 7, 0, 0],
    &[0, 0, 0, 0, 1, 0, 1, 5, 1, 2, 29, 1, 32, 0, 0, 4, 1, 0, 12, 25, 11, 0, 34, 1, 0, 1, 35, 12, 33, 1, 1, 1, 19, 1, 1, 0],
    &[0, 0, 1, 0, 0, 0, 3, 1, 1, 0, 0, 13, 1, 1, 13, 15, 0, 1, 0, 0, 0, 0, 0, 0, 0],
    &[0, 1, 14, 1, 1, 1, 16, 0, 4, 21, 0, 25, 1, 8, 0, 9, 0, 18, 9, 1, 1, 1, 1, 19, 0],
    &[0, 18, 0, 1, 1, 18, 2, 1, 1, 20, 3, 7, 3, 18, 18, 10, 1, 0, 1, 1, 15, 1, 1, 1, 0],
    &[0, 0, 2, 0, 7, 7, 0, 1, 0, 0, 1, 13, 0, 0, 0, 0, 0, 0, 25, 5, 0, 0, 1, 1, 0],
    &[0, 24, 0, 1, 0, 17, 27, 0, 0, 8, 16, 1, 10, 32, 31, 0, 0, 0, 20, 2, 3, 3, 21, 24, 7, 36, 0, 1, 34, 1, 13, 1, 14, 12, 1, 0],
    &[0, 0, 0, 1, 1, 15, 1, 12, 1, 4, 17, 31, 0, 16, 1, 0, 1, 1, 24, 1, 1, 27, 28, 9, 1, 0, 15, 26, 24, 16, 4, 1, 5, 11, 0, 0],
];

pub fn all(sides: Sides) -> Vec<(&'static str, Board)> {
    let (n, goal) = (sides.max, sides.max * sides.max);
    let all_to = |target| Builder::new(n).fill(|_| Some(target));
    let only = |squares: &dyn Fn(usize) -> bool, target| {
        Builder::new(n).fill(|square| squares(square).then_some(target))
    };
    // More lanes waste more squares, and fewer lanes need more snakes. This many is best.
    let rising: Vec<usize> = (0..(n * 9).div_ceil(20)).collect();
    let far = goal.saturating_sub(7).max(2);
    let builders = [
        ("the smallest board", Builder::new(2)),
        ("the smallest board, with every jump", Builder::new(2).fill(|_| Some(1))),
        ("one size below the largest, empty", Builder::new((n - 1).max(2))),
        ("the largest board, empty", Builder::new(n)),
        ("a very long answer: each roll gains one square", longest(n)),
        ("a very long route that runs backwards", backwards(n)),
        ("every jump leads to the start", all_to(1)),
        ("every jump leads to the goal", all_to(goal)),
        ("every jump leads to the square before the goal", all_to(goal - 1)),
        ("every square is a self-loop", Builder::new(n).fill(Some)),
        ("a wall just before the goal", only(&|square| square + 6 >= goal, 1)),
        ("only a six reaches the goal", only(&|square| square + 5 >= goal, 1)),
        ("a very long search that ends one roll short", forced(n, 2..=far)),
        ("a route over very many ladders", lanes(n, &rising)),
        ("a route that takes long ladders and long snakes in turn", lanes(n, &[1, 0])),
        ("one size below the largest, with long jumps", lanes((n - 1).max(2), &[2, 0, 1])),
        ("the longest ladder and snake, both needed", forced(n, [far, 2, goal])),
        ("every square has a ladder to the next", Builder::new(n).fill(|square| Some(square + 1))),
        ("a long route that takes no jump", only(&|square| square % 7 > 1, 1)),
        ("a very wide frontier: its first square decides, and is low", fan(n, 0, 0)),
        ("a very wide frontier: its first square decides, and is high", fan(n, 0, 100)),
        ("a very wide frontier: its last square decides, and is low", fan(n, 100, 0)),
        ("a very wide frontier: its last square decides, and is high", fan(n, 100, 100)),
    ];
    let chosen = CHOSEN.iter().filter(|targets| targets.len() <= goal).map(|targets| {
        let target = |square: usize| Some(targets[square - 1]).filter(|&target| target > 0);
        (WHY_CHOSEN, Builder::new(targets.len().isqrt()).fill(target))
    });
    builders.into_iter().chain(chosen).map(|(why, builder)| (why, builder.board())).collect()
}
