//! Near twins of the catalogued snakes mistakes: the same slip in another direction, in another
//! order, or with another constant.

use std::collections::VecDeque;

use super::rules::{Ends, Rules};
use crate::snakes::Board;
use crate::verify::diagnose::mistake::Mistake;
use crate::verify::verifiable::Verifiable;

const GIVES_UP: &str = "gives up after some number of rolls";

type Resting = fn(&Rules, usize) -> usize;

/// Where the player is taken to rest after landing on a square.
#[rustfmt::skip]
const RESTINGS: &[(&str, Resting)] = &[
    ("takes snakes but ignores ladders", |game, at| game.ends[at].min(at)),
    ("ignores every jump", |_, at| at),
    ("never lands on a ladder", |game, at| if game.ends[at] > at { 1 } else { game.ends[at] }),
    ("takes up to three jumps in one roll", |game, at| game.ends[game.ends[game.ends[at]]]),
    ("takes a ladder where a jump ends", |game, at| game.ends[at].max(game.ends[game.ends[at]])),
    ("counts squares from 1 but takes 1 off the targets", |game, at| game.ends[at] - usize::from(game.jumps[at])),
    ("stores targets in 7 bits", |game, at| if game.jumps[at] { game.ends[at] % 128 } else { at }),
    ("overlooks a ladder that ends on the goal", |game, at| if game.ends[at] == game.goal { at } else { game.ends[at] }),
    ("overlooks a jump on the square before the goal", |game, at| if at + 1 == game.goal { at } else { game.ends[at] }),
];

pub fn all(answer: Option<u32>) -> Vec<Mistake<Board>> {
    let mut twins = vec![
        Mistake::twin("lets the player decline a snake", |b| declining(b, |at, end| end < at)),
        Mistake::twin("lets the player decline a ladder", |b| declining(b, |at, end| end > at)),
        Mistake::twin("never rolls a 1", |b| {
            let game = Rules::new(b);
            game.search_by(|from| game.moves(from).skip(1).collect())
        }),
        Mistake::twin("takes the goal to be one square early", |b: &Board| {
            Rules { goal: b.goal() - 1, ..Rules::new(b) }.resting(|game, at| game.ends[at]).search()
        }),
        Mistake::twin("takes the goal to be the top right square", |b: &Board| {
            let goal = b.goal() - (1 - b.side() % 2) * (b.side() - 1);
            Rules { goal, ..Rules::new(b) }.search()
        }),
        Mistake::twin("searches depth first, and keeps the first route that it finds", |b| {
            let game = Rules { tries_high_faces_first: true, ..Rules::new(b) };
            game.explore(VecDeque::pop_back, |from| game.moves(from).collect())
        }),
    ];
    twins.extend(RESTINGS.iter().map(|&(description, resting)| {
        Mistake::twin(description, move |b| Rules::new(b).resting(resting).search())
    }));
    twins.extend([2, 3, 4, 8].map(|faces| {
        let description = if faces < 6 { "rolls too few faces" } else { "rolls too many faces" };
        Mistake::twin(description, move |b| Rules { faces, ..Rules::new(b) }.search())
    }));
    twins.extend([2, 3, 4, 5, 10].map(|passes| {
        Mistake::twin("relaxes the distances too few times", move |b| Rules::new(b).relax(passes))
    }));
    let caps: [fn(u32) -> u32; 5] = [|n| n, |n| 2 * n, |n| n * n / 6, |n| n * n / 4, |n| n * n / 3];
    for (cap, shift) in caps.into_iter().flat_map(|cap| [(cap, 0), (cap, 1), (cap, 2)]) {
        let is_within = move |b: &Board, rolls| rolls < cap(b.side() as u32) + shift;
        twins.push(Mistake::twin(GIVES_UP, move |b: &Board| {
            Board::TEXTBOOK(b).filter(|&it| is_within(b, it))
        }));
    }
    twins.extend(
        Mistake::miscounts(GIVES_UP, answer).into_iter().chain(misreadings()).chain(visited_sets()),
    );
    twins
}

fn declining(board: &Board, may_decline: fn(usize, usize) -> bool) -> Option<u32> {
    let game = Rules::new(board);
    game.search_by(|from| {
        let declined = game.landings(from).filter(|&at| may_decline(at, game.ends[at]));
        declined.chain(game.moves(from)).collect()
    })
}

/// Each way to choose the rows that run from right to left, from the bottom and from the top.
fn misreadings() -> impl Iterator<Item = Mistake<Board>> {
    let turns: [fn(usize, usize) -> bool; 6] = [
        |_, _| false,
        |_, _| true,
        |_, height| height % 2 == 0,
        |_, height| height % 2 == 1,
        |n, height| (n - height) % 2 == 0,
        |n, height| (n - height) % 2 == 1,
    ];
    turns.into_iter().flat_map(|turns| {
        let upwards = move |n, height| (n - 1 - height, turns(n, height));
        let downwards = move |n, height| (height, turns(n, height));
        [
            Mistake::twin("reads some rows in the wrong direction", move |b| {
                Rules::read(b, upwards).search()
            }),
            Mistake::twin("numbers the squares from the top row", move |b| {
                Rules::read(b, downwards).search()
            }),
        ]
    })
}

fn visited_sets() -> impl Iterator<Item = Mistake<Board>> {
    let ends = [Ends::Landing, Ends::Rest, Ends::Both];
    let pairs = ends.into_iter().flat_map(move |tested| ends.map(|marked| (tested, marked)));
    pairs.flat_map(|(tested, marked)| {
        [false, true].map(|tries_high_faces_first| {
            Mistake::twin(
                "keeps one visited set for squares landed on and squares rested on",
                move |b| {
                    let game = Rules { tries_high_faces_first, ..Rules::new(b) };
                    game.search_with_one_visited_set(tested, marked)
                },
            )
        })
    })
}
