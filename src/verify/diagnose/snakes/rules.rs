//! The textbook's search, with a setting for each thing that solutions get wrong.

use std::collections::{BTreeSet, VecDeque};

use crate::snakes::Board;

/// The game as a solution understands it. A move to square 1 leads nowhere new, so that stands for
/// a move that the solution does not make.
pub struct Rules {
    /// Where the player rests after landing on each square. Entry 0 is unused.
    pub ends: Vec<usize>,
    pub jumps: Vec<bool>,
    pub goal: usize,
    pub faces: usize,
    pub tries_high_faces_first: bool,
}

/// Of the two ends of a move: the square landed on, the one rested on, or both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    Landing,
    Rest,
    Both,
}

impl Rules {
    pub fn new(board: &Board) -> Self {
        Self::read(board, |n, height| (n - 1 - height, height % 2 == 1))
    }

    /// `row_at(n, height)` names a row of the matrix, and whether it runs from right to left.
    pub fn read(board: &Board, row_at: impl Fn(usize, usize) -> (usize, bool)) -> Self {
        let mut cells = vec![-1];
        for height in 0..board.side() {
            let (row, backwards) = row_at(board.side(), height);
            cells.extend(&board.rows()[row]);
            if backwards {
                cells[1 + height * board.side()..].reverse();
            }
        }
        let ends =
            (0..).zip(&cells).map(|(at, &cell)| usize::try_from(cell).unwrap_or(at)).collect();
        Self {
            ends,
            jumps: cells.iter().map(|&cell| cell != -1).collect(),
            goal: board.goal(),
            faces: 6,
            tries_high_faces_first: false,
        }
    }

    pub fn resting(self, end: fn(&Self, usize) -> usize) -> Self {
        let ends = (0..self.ends.len()).map(|at| end(&self, at).clamp(1, self.goal)).collect();
        Self { ends, ..self }
    }

    pub fn end_of_chain(&self, landed: usize) -> usize {
        let chain =
            std::iter::successors(Some(landed), |&at| self.jumps[at].then(|| self.ends[at]));
        chain.take(self.goal + 1).last().unwrap_or(landed)
    }

    pub fn has_endless_chain(&self) -> bool {
        (1..=self.goal).any(|landed| self.jumps[self.end_of_chain(landed)])
    }

    pub fn landings(&self, from: usize) -> impl Iterator<Item = usize> {
        let (last, is_reversed) =
            ((from + self.faces).min(self.ends.len() - 1), self.tries_high_faces_first);
        (from + 1..=last).map(move |at| if is_reversed { from + 1 + last - at } else { at })
    }

    pub fn moves(&self, from: usize) -> impl Iterator<Item = usize> {
        self.landings(from).map(|landed| self.ends[landed])
    }

    pub fn search(&self) -> Option<u32> {
        self.search_by(|from| self.moves(from).collect())
    }

    pub fn search_by(&self, moves: impl FnMut(usize) -> Vec<usize>) -> Option<u32> {
        self.explore(VecDeque::pop_front, moves)
    }

    pub fn explore(
        &self,
        take: fn(&mut VecDeque<usize>) -> Option<usize>,
        mut moves: impl FnMut(usize) -> Vec<usize>,
    ) -> Option<u32> {
        let (mut rolls, mut queue) = (vec![None; self.ends.len()], VecDeque::from([1]));
        rolls[1] = Some(0);
        while let Some(from) = take(&mut queue) {
            for to in moves(from) {
                if rolls[to].is_none() {
                    rolls[to] = rolls[from].map(|rolls| rolls + 1);
                    queue.push_back(to);
                }
            }
        }
        rolls[self.goal]
    }

    /// One set serves for the squares landed on and the squares rested on. A move is skipped if one
    /// of its `tested` ends is in it, and its `marked` ends are put there.
    pub fn search_with_one_visited_set(&self, tested: Ends, marked: Ends) -> Option<u32> {
        let mut visited = vec![false; self.ends.len()];
        self.search_by(|from| {
            let mut moves = Vec::new();
            for landed in self.landings(from) {
                let end = self.ends[landed];
                let is_seen = tested != Ends::Rest && visited[landed]
                    || tested != Ends::Landing && visited[end];
                if !is_seen {
                    moves.push(end);
                    visited[end] |= marked != Ends::Landing;
                }
                visited[landed] |= marked != Ends::Rest;
            }
            moves
        })
    }

    /// Passes over the squares in order.
    pub fn relax(&self, passes: usize) -> Option<u32> {
        let mut rolls = vec![u32::MAX; self.ends.len()];
        rolls[1] = 0;
        for from in (0..passes).flat_map(|_| 1..self.goal) {
            for to in self.moves(from) {
                rolls[to] = rolls[to].min(rolls[from].saturating_add(1));
            }
        }
        Some(rolls[self.goal]).filter(|&rolls| rolls != u32::MAX)
    }

    /// The real thing never ends. This one returns the number of rolls at which it was stopped.
    pub fn search_without_visited_set(&self) -> Option<u32> {
        let (mut frontier, limit) = (BTreeSet::from([1]), self.goal as u32);
        if let Some(rolls) = self.search() {
            return Some(rolls);
        }
        for _ in 0..limit {
            let next = frontier.iter().flat_map(|&from| self.moves(from)).collect();
            if frontier == next {
                return None;
            }
            frontier = next;
        }
        Some(limit)
    }
}
