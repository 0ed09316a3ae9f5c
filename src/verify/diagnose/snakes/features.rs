//! What a report can say about snakes boards. Of two that tell as much, it takes the earlier.

use crate::snakes::Board;
use crate::verify::diagnose::feature::Feature::{self, Count, Fact};
use crate::verify::snakes::builder::Builder;
use crate::verify::verifiable::Verifiable;

#[rustfmt::skip]
pub const FEATURES: &[Feature<Board>] = &[
    Fact("n is odd", |b| b.side() % 2 == 1),
    Fact("n is even", |b| b.side() % 2 == 0),
    Fact("the goal cannot be reached", |b| Board::TEXTBOOK(b).is_none()),
    // With the other parity, that corner is the goal.
    Fact("n is odd and the top left square holds a jump", |b| b.rows()[0][0] != -1),
    Fact("n is even and the top right square holds a jump", |b| b.rows()[0][b.side() - 1] != -1),
    Fact("the bottom right square holds a jump", |b| b.jump(b.side()).is_some()),
    Fact("square 2 holds a jump", |b| b.jump(2).is_some()),
    Fact("the square before the goal holds a jump", |b| b.jump(b.goal() - 1).is_some()),
    Fact("there is no jump", |b| jumps(b).next().is_none()),
    Fact("there is a ladder", |b| ladders(b).next().is_some()),
    Fact("there is a snake", |b| snakes(b).next().is_some()),
    Fact("the first roll can land on a jump", |b| jumps(b).any(|(from, _)| from <= 7)),
    Fact("one of the six squares before the goal holds a jump", |b| jumps(b).any(|(from, _)| from + 6 >= b.goal())),
    Fact("the top row holds a jump", |b| jumps(b).any(|(from, _)| from + b.side() > b.goal())),
    Fact("the bottom row holds a jump", |b| jumps(b).any(|(from, _)| from <= b.side())),
    Fact("the left column holds a jump", |b| b.rows().iter().any(|row| row[0] != -1)),
    Fact("the right column holds a jump", |b| b.rows().iter().any(|row| row[b.side() - 1] != -1)),
    Fact("a ladder ends on the goal", |b| jumps(b).any(|(_, to)| to == b.goal())),
    Fact("a jump ends on the square before the goal", |b| jumps(b).any(|(_, to)| to + 1 == b.goal())),
    Fact("a snake ends on square 1", |b| jumps(b).any(|(_, to)| to == 1)),
    Fact("a jump leads to its own square", |b| jumps(b).any(|(from, to)| from == to)),
    Fact("a jump leads to the square beside it", |b| jumps(b).any(|(from, to)| from.abs_diff(to) == 1)),
    Fact("a jump stays in its row", |b| jumps(b).any(|(from, to)| (from - 1) / b.side() == (to - 1) / b.side())),
    Fact("a jump ends where another starts", |b| jumps(b).any(|(from, to)| from != to && b.jump(to).is_some())),
    Fact("two jumps lead to each other", |b| jumps(b).any(|(from, to)| from != to && b.jump(to) == Some(from))),
    Fact("two jumps end on the same square", share_an_end),
    Fact("every shortest route takes a ladder", |b| needs(b, |from, to| to > from)),
    Fact("every shortest route takes a snake", |b| needs(b, |from, to| to < from)),
    Fact("every shortest route ends with a ladder", |b| needs(b, |_, to| to == b.goal())),
    Count("n", |b| Some(b.side())),
    Count("the right answer", |b| Board::TEXTBOOK(b).map(|rolls| rolls as usize)),
    Count("the number of jumps", |b| Some(jumps(b).count())),
    Count("the number of ladders", |b| Some(ladders(b).count())),
    Count("the number of snakes", |b| Some(snakes(b).count())),
    Count("the length of the longest ladder", |b| ladders(b).map(|(from, to)| to - from).max()),
    Count("the length of the longest snake", |b| snakes(b).map(|(from, to)| from - to).max()),
    Count("the highest square that a jump leads to", |b| jumps(b).map(|(_, to)| to).max()),
    Count("the most jumps on consecutive squares", longest_run),
];

/// The start and the end of each jump, in order of start.
pub fn jumps(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    (2..board.goal()).filter_map(|from| Some((from, board.jump(from)?)))
}

pub fn ladders(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    jumps(board).filter(|(from, to)| to > from)
}

pub fn snakes(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    jumps(board).filter(|(from, to)| to < from)
}

fn share_an_end(board: &Board) -> bool {
    let mut taken = vec![false; board.goal() + 1];
    jumps(board).any(|(_, to)| std::mem::replace(&mut taken[to], true))
}

/// Whether the answer changes once these jumps lead back to the start, where they help no route.
fn needs(board: &Board, chosen: impl Fn(usize, usize) -> bool) -> bool {
    let spoilt = |from| board.jump(from).map(|to| if chosen(from, to) { 1 } else { to });
    Board::TEXTBOOK(&Builder::new(board.side()).fill(spoilt).board()) != Board::TEXTBOOK(board)
}

fn longest_run(board: &Board) -> Option<usize> {
    let starts: Vec<usize> = jumps(board).map(|(from, _)| from).collect();
    starts.chunk_by(|one, next| one + 1 == *next).map(<[usize]>::len).max()
}
