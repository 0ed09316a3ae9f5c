//! What there is to show and to say about a snakes board.

use std::ops::Range;

use boardproof::internals::Puzzle;
use boardproof::snakes::{Board, cell_to_square};

use super::{counted, finite, first_few, indented};

const DIE: usize = 6;

/// One roll. `landed` and `to` differ if it takes a jump.
#[derive(Clone, Copy)]
pub struct Move {
    pub from: usize,
    pub landed: usize,
    pub to: usize,
}

/// A board and one shortest game on it.
pub struct Game<'a> {
    pub board: &'a Board,
    /// Empty if the goal is out of reach.
    pub moves: Vec<Move>,
    /// The six snakes after the furthest square in reach. Empty if that square is the goal.
    pub wall: Range<usize>,
    labels: Vec<i32>,
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board) -> Self {
        let evidence = board.evidence();
        let roll = |pair: &[i64]| {
            let (from, to) = (pair[0] as usize, pair[1] as usize);
            // Where a roll with no jump does as well, that is the one to tell.
            let landed = (from + 1..=board.goal().min(from + DIE))
                .filter(|&square| board.jump(square).unwrap_or(square) == to)
                .min_by_key(|&square| square != to)
                .expect("a route holds legal moves");
            Move { from, landed, to }
        };
        let moves: Vec<Move> = evidence.route.windows(2).map(roll).collect();
        let furthest = evidence.labels.iter().rposition(|&label| label >= 0).map_or(1, |at| at + 1);
        let wall = if moves.is_empty() { furthest + 1..furthest + 1 + DIE } else { 0..0 };
        Self { board, moves, wall, labels: evidence.labels }
    }

    pub fn square(&self, row: usize, column: usize) -> usize {
        cell_to_square(self.board.side(), row, column).expect("the cell is on the board")
    }

    /// The end of the jump from `square`, unless there is none or it leads nowhere else.
    pub fn jump(&self, square: usize) -> Option<usize> {
        self.board.jump(square).filter(|&end| end != square)
    }

    /// The roll after which the route rests on `square`. With no route, the fewest rolls to it.
    pub fn rests(&self, square: usize) -> Option<usize> {
        let roll = finite(self.labels[square - 1])?;
        let on_route = || self.moves.get(roll - 1).is_some_and(|step| step.to == square);
        (roll == 0 || self.moves.is_empty() || on_route()).then_some(roll)
    }

    /// The roll with which the route lands on `square` and jumps from it.
    pub fn jumps(&self, square: usize) -> Option<usize> {
        let roll = self.rests(self.jump(square)?)?;
        (self.moves.get(roll.checked_sub(1)?)?.landed == square).then_some(roll)
    }

    pub fn setting(&self) -> String {
        let (n, goal) = (self.board.side(), self.board.goal());
        let side = if n % 2 == 0 { "left" } else { "right" };
        format!("{n} × {n} board: start on 1 at the bottom left, goal {goal} at the top {side}")
    }

    pub fn answer(&self) -> String {
        match self.moves.len() {
            0 => "-1, the goal cannot be reached".to_owned(),
            rolls => counted(rolls, "roll"),
        }
    }

    pub fn moves_in_words(&self) -> impl Iterator<Item = String> {
        (1..).zip(&self.moves).map(|(roll, &Move { landed, to, .. })| {
            if landed == to {
                format!("roll {roll}: land on {landed}")
            } else {
                format!("roll {roll}: land on {landed}, {} to {to}", kind(landed, to))
            }
        })
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut lines = self.chains();
        if self.moves.is_empty() {
            let reached = counted(self.labels.iter().filter(|&&l| l >= 0).count(), "square");
            let furthest = self.wall.start - 1;
            lines.push(format!("the player can rest on {reached}, and the furthest is {furthest}"));
            lines.push("the next six squares are a wall, and no ladder in reach passes it:".into());
            let snake = |head| Some(format!("  snake from {head} to {}", self.jump(head)?));
            lines.extend(self.wall.clone().filter_map(snake));
        }
        lines
    }

    /// Jumps that end where another starts, those of the route first. The others in reach matter
    /// too: whoever chains them finds a shorter route than the one drawn.
    fn chains(&self) -> Vec<String> {
        let in_reach = |square: usize| {
            self.labels[square.saturating_sub(DIE + 1)..square - 1].iter().any(|&label| label >= 0)
        };
        let others = (2..self.board.goal()).filter(|&s| self.jumps(s).is_none() && in_reach(s));
        let chains = self.moves.iter().map(|step| step.landed).chain(others).filter_map(|start| {
            let middle = self.jump(start)?;
            Some((start, middle, self.jump(middle)?))
        });
        let lines = first_few(chains, |(start, middle, end)| {
            let when = self.jumps(start).map_or("off the route".into(), |n| format!("on roll {n}"));
            let (first, second) = (kind(start, middle), kind(middle, end));
            format!(
                "{when}, the {second} from {middle} to {end} is not taken \
                 after the {first} from {start} to {middle}"
            )
        });
        let heading = (!lines.is_empty()).then(|| "one roll takes one jump at most:".to_owned());
        heading.into_iter().chain(indented(lines)).collect()
    }
}

fn kind(start: usize, end: usize) -> &'static str {
    if end > start { "ladder" } else { "snake" }
}
