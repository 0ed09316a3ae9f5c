//! The shapes and the extremes of BOJ 16928.

use std::ops::Range;

use super::layout::Layout;
use super::rules::{GOAL, MOST};
use crate::snakes::Board;
use crate::verify::generate::{Dice, Shape, Sides};

#[rustfmt::skip]
pub const SHAPES: &[Shape<Board>] = &[
    Shape::pattern("uniform", 250, |dice, _| uniform(dice), "jumps from anywhere to anywhere"),
    Shape::pattern("crowded", 150, |dice, _| scattered(dice, MOST, MOST, GOAL), "15 ladders and 15 snakes"),
    Shape::pattern("local", 200, |dice, _| local(dice), "short jumps, so games are long"),
    Shape::pattern("wall-gap", 200, |dice, _| walls_with_gaps(dice), "walls of snakes with one way through"),
    Shape::pattern("wall-ladder", 150, |dice, _| wall_with_ladder(dice), "a wall with one ladder over it"),
    Shape::pattern("ladder-wall", 150, |dice, _| ladder_wall(dice), "six ladders in a row, which lead past a better one"),
    Shape::pattern("greedy-trap", 200, |dice, _| greedy_trap(dice), "the first ladder leads past a better one"),
    Shape::pattern("snake-needed", 200, |dice, _| snake_needed(dice), "the goal cannot be reached without a snake"),
    Shape::pattern("snake-shortcut", 200, |dice, _| snake_shortcut(dice), "the best route goes up, down and up again"),
    Shape::pattern("descent", 150, |dice, _| any_descent(dice), "a long route that takes up to ten snakes"),
    Shape::pattern("ends", 150, |dice, _| ends(dice), "jumps from and to the squares beside the first and the last"),
];

fn scattered(dice: &mut Dice, ladders: usize, snakes: usize, reach: usize) -> Board {
    let mut layout = Layout::default();
    layout.scatter(dice, true, ladders, reach);
    layout.scatter(dice, false, snakes, reach);
    layout.finish(dice)
}

fn uniform(dice: &mut Dice) -> Board {
    let (ladders, snakes) = (dice.between(1, MOST), dice.between(1, MOST));
    scattered(dice, ladders, snakes, GOAL)
}

fn local(dice: &mut Dice) -> Board {
    let (ladders, reach) = (dice.between(1, MOST), dice.between(4, 14));
    scattered(dice, ladders, MOST, reach)
}

fn walls_with_gaps(dice: &mut Dice) -> Board {
    let mut layout = Layout::default();
    let mut first = GOAL - dice.pick(&[6, 7, 12, 30]);
    for _ in 0..dice.between(1, 3) {
        let gap = first + dice.pick(&[0, 0, 1, 2, 3, 4, 5, 5]);
        for square in (first..first + 6).filter(|&square| square != gap) {
            layout.add_into(dice, square, 2..first);
        }
        first -= dice.between(6, 25);
    }
    layout.finish(dice)
}

fn wall_with_ladder(dice: &mut Dice) -> Board {
    let (mut layout, first) = (Layout::default(), dice.between(9, GOAL - 7));
    layout.add(dice.between(2, first - 1), dice.between(first + 6, GOAL - 1));
    layout.wall(dice, first);
    layout.finish(dice)
}

fn ladder_wall(dice: &mut Dice) -> Board {
    let (mut layout, first) = (Layout::default(), dice.between(2, 40));
    let better = first + dice.between(6, 12);
    layout.add(better, dice.between(85, GOAL - 1));
    (first..first + 6).for_each(|square| layout.add_into(dice, square, better..better + 12));
    layout.finish(dice)
}

fn greedy_trap(dice: &mut Dice) -> Board {
    let (mut layout, bait) = (Layout::default(), dice.between(2, 30));
    let better = bait + dice.between(1, 14);
    layout.add(bait, better + dice.between(1, 30));
    layout.add(better, dice.between(85, GOAL - 1));
    layout.finish(dice)
}

/// The ladder over the first wall ends past the foot of the ladder over the second.
fn snake_needed(dice: &mut Dice) -> Board {
    let (mut layout, first) = (Layout::default(), dice.between(9, 60));
    let second = dice.between(first + 14, GOAL - 7);
    let foot = dice.between(first + 7, second - 2);
    layout.add(dice.between(2, first - 1), dice.between(foot + 1, second - 1));
    layout.add(foot, dice.between(second + 6, GOAL - 1));
    layout.add(second + dice.below(6), dice.between(first + 6, foot - 1));
    layout.wall(dice, first);
    layout.wall(dice, second);
    layout.finish(dice)
}

fn snake_shortcut(dice: &mut Dice) -> Board {
    let mut layout = Layout::default();
    let (mut at, high) = (dice.between(45, 60), dice.between(94, GOAL - 1));
    layout.add(dice.between(2, 7), at);
    for _ in 0..dice.between(1, 3) {
        let tail = at - dice.between(2, 12);
        layout.add(at + dice.between(1, 6), tail);
        at = tail;
    }
    layout.add(at + 1, high);
    layout.finish(dice)
}

/// Six ladders from `gate` on lead to the foot of the wall at `wall`. From there the only way on is
/// down `steps` snakes, to a ladder over the wall.
fn descent(gate: usize, wall: usize, steps: usize) -> Layout {
    let (mut layout, mut at) = (Layout::default(), wall - 8);
    (0..6).for_each(|offset| layout.add(gate + offset, wall - 6 + offset));
    (0..5).for_each(|offset| layout.add(wall + offset, 2 + offset));
    layout.add(wall + 5, at);
    for _ in 1..steps {
        layout.add(at + 1, at - 2);
        at -= 2;
    }
    layout.add(at + 1, wall + 6);
    layout
}

fn any_descent(dice: &mut Dice) -> Board {
    let (steps, wall) = (dice.between(2, 13).min(10), dice.between(45, GOAL - 7));
    descent(dice.between(7, wall - 12 - 2 * steps), wall, steps).finish(dice)
}

fn ends(dice: &mut Dice) -> Board {
    let near_an_end = |dice: &mut Dice| {
        let (offset, anywhere) = (dice.pick(&[0, 0, 0, 1, 2, 3, 4, 5, 6]), dice.between(2, 99));
        dice.pick(&[2 + offset, GOAL - 1 - offset, GOAL - 1 - offset, anywhere])
    };
    let mut layout = Layout::default();
    for _ in 0..dice.between(2, 14) {
        layout.add(near_an_end(dice), near_an_end(dice));
    }
    layout.finish(dice)
}

pub fn extremes(_: Sides) -> Vec<(&'static str, Board)> {
    let last_wall = |squares: Range<usize>| squares.map(|square| (square, square - 90));
    let crowded = (0..MOST).flat_map(|at| [(2 + at, 40 + at), (84 - at, 35 - at)]);
    let layouts = [
        ("the fewest jumps, and neither helps", vec![(2, 3), (5, 4)]),
        ("the shortest game: the longest ladder", vec![(2, 99), (98, 3)]),
        ("the longest snake", vec![(3, 98), (99, 2)]),
        ("only a six reaches the goal", last_wall(95..100).chain([(2, 93)]).collect()),
        ("a wall just before the goal", last_wall(93..99).chain([(92, 99)]).collect()),
        ("15 ladders and 15 snakes, and the last of each matters", {
            crowded.take(2 * MOST - 2).chain([(55, 88), (94, 89)]).collect()
        }),
        ("a very long route, which takes ten snakes", descent(61, 93, 10).0),
    ];
    layouts.map(|(why, jumps)| (why, Layout(jumps).board())).into()
}
