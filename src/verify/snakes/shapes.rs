//! Shapes of snakes boards. On a board too small for its pattern, a shape keeps the part that fits.

use super::builder::Builder;
use super::routes::{fan, lanes};
use crate::snakes::Board;
use crate::verify::generate::{Dice, Shape, Sides, Size, any_pattern};

pub fn usual_size(dice: &mut Dice, sides: Sides) -> Size {
    let high = dice.pick(&[5, 8, 20, 20]);
    square(dice, sides, 3, high)
}

#[rustfmt::skip]
pub const SHAPES: &[Shape<Board>] = &[
    Shape::pattern("empty", 20, |_, (n, _)| Builder::new(n).board(), "no jump at all"),
    Shape::pattern("uniform", 120, |dice, (n, _)| anywhere(dice, n, &[2, 5, 10, 20, 35, 50]).board(), "jumps from anywhere to anywhere"),
    Shape::pattern("dense", 120, |dice, (n, _)| anywhere(dice, n, &[70, 90, 100]).board(), "most squares jump"),
    Shape::pattern("local", 120, local, "short jumps, so games are long"),
    Shape::pattern("mostly-snakes", 140, mostly_snakes, "many snakes and few ladders"),
    Shape::pattern("wall", 140, |dice, (n, _)| wall(dice, n).0.board(), "six snakes in a row that nothing passes"),
    Shape::pattern("wall-gap", 120, wall_with_gap, "a wall with one way through"),
    Shape::pattern("wall-ladder", 120, wall_with_ladder, "a wall with one ladder over it"),
    Shape::pattern("chain", 140, chain, "jumps that end where others start"),
    Shape::pattern("cycle", 100, cycle, "rings of jumps, often in front of a wall"),
    Shape::pattern("self-loops", 80, self_loops, "jumps to their own square"),
    Shape::pattern("snake-needed", 120, snake_needed, "walled rooms that only snakes and ladders connect"),
    Shape::pattern("snake-shortcut", 80, snake_shortcut, "the best route goes up, down and up again"),
    Shape::pattern("ends", 120, ends, "jumps from, to and beside the first and the last square"),
    Shape::pattern("long", 140, long, "each roll gains one square, or a few"),
    Shape::pattern("descent", 70, descent, "a long route that runs backwards"),
    Shape::pattern("lanes", 30, any_lanes, "a long route on which every roll takes a long jump"),
    Shape::pattern("smallest", 20, any_pattern, "n = 2").sized(|dice, sides| square(dice, sides, 2, 2)),
    Shape::pattern("odd", 60, any_pattern, "odd n: the goal is top right").sized(|dice, sides| of_parity(dice, sides, 1)),
    Shape::pattern("even", 40, any_pattern, "even n: the goal is top left").sized(|dice, sides| of_parity(dice, sides, 0)),
    Shape::pattern("full-size", 100, any_pattern, "n = 20").sized(|dice, sides| square(dice, sides, 20, 20)),
    Shape::pattern("wide-frontier", 20, |dice, (n, _)| fan(n, dice.between(0, 100), dice.between(0, 100)).board(), "one roll reaches most squares, and one of them leads on").sized(|dice, sides| square(dice, sides, 20, 20)),
    Shape::pattern("large", 19, any_pattern, "past the statement, with rows longer than a word").sized(|dice, sides| square(dice, sides, 21, 70)),
    Shape::pattern("huge", 1, huge, "more than 65,536 squares, often with as many rolls").sized(|dice, sides| square(dice, sides, 257, 280)),
];

fn square(dice: &mut Dice, sides: Sides, low: usize, high: usize) -> Size {
    let side = sides.choose(dice, low, high);
    (side, side)
}

fn of_parity(dice: &mut Dice, sides: Sides, parity: usize) -> Size {
    let (side, _) = square(dice, sides, 3, 20);
    let fits = |other: &usize| other % 2 == parity && sides.allow((*other, *other));
    let side = [side, side - 1].into_iter().filter(|&side| side >= 2).find(fits).unwrap_or(side);
    (side, side)
}

fn huge(dice: &mut Dice, size: Size) -> Board {
    if dice.chance(40) { longest(size.0).board() } else { any_pattern(dice, size) }
}

/// Jumps to anywhere, on one of these shares of the squares.
fn anywhere(dice: &mut Dice, n: usize, percents: &[usize]) -> Builder {
    let percent = dice.pick(percents);
    Builder::new(n).scatter(dice, percent, |dice, _| dice.between(1, n * n))
}

/// A little noise, or none.
fn background(dice: &mut Dice, n: usize) -> Builder {
    anywhere(dice, n, &[0, 0, 3, 15])
}

fn local(dice: &mut Dice, (n, _): Size) -> Board {
    let (percent, back) = (dice.between(10, 100), dice.between(1, 14));
    let forward = dice.between(0, back);
    let nearby = |dice: &mut Dice, square: usize| {
        dice.between(square.saturating_sub(back), square + forward)
    };
    Builder::new(n).scatter(dice, percent, nearby).board()
}

fn mostly_snakes(dice: &mut Dice, (n, _): Size) -> Board {
    let (percent, ladders) = (dice.between(40, 95), dice.pick(&[0, 3, 10]));
    let target = |dice: &mut Dice, square| {
        let highest = if dice.chance(ladders) { n * n } else { square };
        dice.between(1, highest)
    };
    Builder::new(n).scatter(dice, percent, target).board()
}

/// A board on which nothing leads past the six squares from the returned one on.
fn wall(dice: &mut Dice, n: usize) -> (Builder, usize) {
    let last_place = (n * n).saturating_sub(6).max(2);
    let anywhere = dice.between(2, last_place);
    let first = dice.pick(&[2, last_place, anywhere, anywhere, anywhere]);
    let percent = dice.pick(&[0, 10, 40]);
    let mut builder = Builder::new(n).scatter(dice, percent, |dice, square| {
        dice.between(1, if square < first { first - 1 } else { n * n })
    });
    for square in first..first + 6 {
        builder.set(square, dice.between(1, first - 1));
    }
    (builder, first)
}

fn wall_with_gap(dice: &mut Dice, (n, _): Size) -> Board {
    let (mut builder, first) = wall(dice, n);
    let gap = first + dice.below(6);
    match dice.below(4) {
        0 => builder.set(gap, gap),
        // The player rests on the wall itself, and must not slide down from there.
        1 => builder.set(dice.between(2, first + 5), gap),
        _ => builder.clear(gap),
    }
    builder.board()
}

fn wall_with_ladder(dice: &mut Dice, (n, _): Size) -> Board {
    let (mut builder, first) = wall(dice, n);
    let beyond = dice.between(first + 6, builder.goal);
    builder.set(dice.between(2, first + 5), dice.pick(&[first + 6, beyond, beyond, builder.goal]));
    builder.board()
}

/// Links `links` squares below `limit`, each to the next. Returns the first and the last.
fn link(dice: &mut Dice, builder: &mut Builder, links: usize, limit: usize) -> (usize, usize) {
    let (start, stride) = (dice.between(2, limit.min(13)), dice.pick(&[6, 12, limit]));
    let mut end = start;
    for _ in 0..links {
        let next = dice.between(end.saturating_sub(stride / 2).max(2), (end + stride).min(limit));
        builder.set(end, next);
        end = next;
    }
    (start, end)
}

fn chain(dice: &mut Dice, (n, _): Size) -> Board {
    let mut builder = background(dice, n);
    let links = dice.between(1, 2 * n);
    let (_, end) = link(dice, &mut builder, links, n * n - 1);
    builder.set(end, dice.pick(&[1, n * n, n * n]));
    builder.board()
}

fn cycle(dice: &mut Dice, (n, _): Size) -> Board {
    let (mut builder, limit) =
        if dice.chance(60) { wall(dice, n) } else { (background(dice, n), n * n) };
    if dice.chance(50) {
        let links = dice.between(1, n);
        let (start, end) = link(dice, &mut builder, links, (limit - 1).max(2));
        builder.set(end, start);
    } else if limit > 2 {
        // Each roll is forced, so the whole frontier goes round.
        let stops: Vec<usize> =
            (1..limit.saturating_sub(6)).step_by(7).take(dice.between(2, 6)).collect();
        for (stop, next) in stops.iter().zip(stops.iter().cycle().skip(1)) {
            (stop + 1..=stop + 6).for_each(|square| builder.set(square, *next));
        }
    }
    builder.board()
}

fn self_loops(dice: &mut Dice, (n, _): Size) -> Board {
    let percent = dice.pick(&[10, 50, 100]);
    background(dice, n).scatter(dice, percent, |_, square| square).board()
}

fn snake_needed(dice: &mut Dice, (n, _): Size) -> Board {
    let (mut builder, roomiest) = (Builder::new(n), dice.pick(&[1, 3, 2 * n]));
    // Each room is its first square and the first square of the wall that ends it.
    let (mut rooms, mut last_room) = (Vec::new(), 1);
    while last_room + 7 <= builder.goal {
        let wall = dice.between(last_room + 1, (last_room + roomiest).min(builder.goal - 6));
        (wall..wall + 6).for_each(|square| builder.set(square, last_room));
        rooms.push((last_room, wall));
        last_room = wall + 6;
    }
    if let Some(middle) = rooms.get_mut(1..) {
        dice.shuffle(middle);
        if middle.is_sorted() {
            middle.reverse();
        }
    }
    let next_rooms = rooms.iter().skip(1).map(|&(first, _)| first).chain([last_room]);
    for (&(_, wall), next_room) in rooms.iter().zip(next_rooms) {
        builder.set(wall + dice.below(6), next_room);
    }
    builder.board()
}

fn snake_shortcut(dice: &mut Dice, (n, _): Size) -> Board {
    let (mut builder, goal) = (background(dice, n), n * n);
    let low = dice.between(goal / 4, goal / 2);
    let high = dice.between(low + 6, goal * 3 / 4);
    builder.set(dice.between(2, 7), high);
    builder.set(high + dice.between(1, 6), low);
    builder.set(low + dice.between(1, 6), goal - dice.below(3));
    builder.board()
}

fn ends(dice: &mut Dice, (n, _): Size) -> Board {
    let (mut builder, goal) = (background(dice, n), n * n);
    let near_an_end = |dice: &mut Dice| {
        let (reach, top_corners) = (dice.pick(&[0, 1, 7, 7]), [goal - n + 1, goal - n]);
        let offset = dice.between(0, reach);
        let corner = dice.pick(&top_corners);
        dice.pick(&[
            1 + offset,
            1 + offset,
            goal.saturating_sub(offset),
            goal.saturating_sub(offset),
            corner,
        ])
    };
    for _ in 0..dice.between(1, 20) {
        builder.set(near_an_end(dice), near_an_end(dice));
    }
    builder.board()
}

/// Only a six gains anything, and then one square.
pub fn longest(n: usize) -> Builder {
    Builder::new(n).fill(|square| Some(square.saturating_sub(5)))
}

fn long(dice: &mut Dice, (n, _): Size) -> Board {
    let back = dice.pick(&[5, 5, 5, 4, 3]);
    let mut builder = Builder::new(n).fill(|square| Some(square.saturating_sub(back)));
    for _ in 0..dice.pick(&[0, 1, n]) {
        let square = dice.between(2, builder.goal);
        builder.set(square, square.saturating_sub(dice.below(9)));
    }
    builder.board()
}

/// One ladder to near the top, a snake for each square on the way down, and a ladder to the goal.
pub fn backwards(n: usize) -> Builder {
    let top = (n * n).saturating_sub(7);
    Builder::new(n).fill(|square| match square {
        2 => Some(top),
        8 => Some(n * n),
        _ if (9..=top + 1).contains(&square) => Some(square - 2),
        _ => Some(1),
    })
}

fn descent(dice: &mut Dice, (n, _): Size) -> Board {
    let mut builder = backwards(n);
    if dice.chance(50) {
        let square = dice.between(8, 8 + n);
        builder.set(square, dice.pick(&[1, builder.goal, builder.goal - 1]));
    }
    builder.board()
}

fn any_lanes(dice: &mut Dice, (n, _): Size) -> Board {
    let mut order: Vec<usize> = (0..dice.between(2, n / 2)).collect();
    dice.shuffle(&mut order);
    lanes(n, &order).board()
}
