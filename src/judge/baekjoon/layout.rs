//! A board of BOJ 16928 under construction.

use std::ops::Range;

use super::rules::{GOAL, INNER, MOST, SIDE};
use crate::snakes::Board;
use crate::verify::Verifiable;
use crate::verify::generate::Dice;
use crate::verify::snakes::builder::Builder;

/// The start and the end of each jump. One that would break a rule is left out.
#[derive(Default)]
pub struct Layout(pub Vec<(usize, usize)>);

impl Layout {
    fn is_free(&self, square: usize) -> bool {
        INNER.contains(&square) && self.0.iter().all(|&(from, to)| from != square && to != square)
    }

    fn count(&self, ladders: bool) -> usize {
        self.0.iter().filter(|(from, to)| (to > from) == ladders).count()
    }

    pub fn add(&mut self, from: usize, to: usize) {
        if from != to && self.is_free(from) && self.is_free(to) && self.count(to > from) < MOST {
            self.0.push((from, to));
        }
    }

    /// Adds a jump from `from` to any free square of `ends`.
    pub fn add_into(&mut self, dice: &mut Dice, from: usize, ends: Range<usize>) {
        let free: Vec<usize> = ends.filter(|&to| to != from && self.is_free(to)).collect();
        if !free.is_empty() {
            self.add(from, dice.pick(&free));
        }
    }

    /// Adds jumps of at most `reach` squares until there are `count` ladders, or snakes.
    pub fn scatter(&mut self, dice: &mut Dice, ladders: bool, count: usize, reach: usize) {
        while self.count(ladders) < count {
            let from = dice.between(2, GOAL - 1);
            let ends =
                if ladders { from..from + reach + 1 } else { from.saturating_sub(reach)..from };
            self.add_into(dice, from, ends);
        }
    }

    /// Makes the free ones of the six squares from `first` on lead back.
    pub fn wall(&mut self, dice: &mut Dice, first: usize) {
        (first..first + 6).for_each(|square| self.add_into(dice, square, 2..first));
    }

    pub fn board(&self) -> Board {
        let mut builder = Builder::new(SIDE);
        self.0.iter().for_each(|&(from, to)| builder.set(from, to));
        builder.board()
    }

    /// The board, with a jump of each kind, often some noise, and a way to the goal.
    pub fn finish(mut self, dice: &mut Dice) -> Board {
        let (least, reach) = dice.pick(&[(1, 4), (1, 4), (4, 12), (MOST, 8)]);
        self.scatter(dice, true, least, reach);
        self.scatter(dice, false, least, reach);
        loop {
            let board = self.board();
            // Only six snakes in a row stop the player, so five at least stay.
            match self.0.iter().rposition(|(from, to)| to < from) {
                Some(snake) if Board::TEXTBOOK(&board).is_none() => self.0.remove(snake),
                _ => return board,
            };
        }
    }
}
