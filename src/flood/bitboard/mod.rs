//! The kernel for open ground: water and walker move as bitboards, and head for `D`.
//!
//! Both move at the same speed, so each cell can simply be given to whoever gets there first, with
//! ties going to the water. A plain search hands the cells out second by second. This one goes by
//! *detours* instead: a step towards `D` is free, and a step away from it waits for the next round.
//!
//! ```text
//!   the grid      the round that claims each cell
//!   . . . . .      8 8 8 8 8
//!   . . X . .      6 6 X 8 8      S is 4 steps from D, so its first round is 4, and ends at the
//!   S . X . D      4 4 X 8 8      stones. Each step up is a detour, and from the top row all the
//!                                 way is free: round 8 claims D, and 8 is the answer.
//! ```
//!
//! A cell's round is the second at which it is reached plus its Manhattan distance to `D`. A free
//! step keeps that sum and a detour adds 2, so the rounds count in twos. Two rivals for one cell
//! add the same distance, so rounds decide every race as seconds do, provided that each spring joins
//! in the round that fits its own distance, and that the water goes first. The gain is that far
//! water never moves at all, and that free steps along a row are one addition for up to 64 cells.

mod goal;
mod mask;
mod packed;
mod pocket;
mod springs;

use std::mem;

use super::survey::Survey;
use goal::Goal;
use mask::{CellMask, slide_left, slide_right};
use packed::Packed;
pub(super) use packed::pack;
use springs::Springs;

/// The search was not over after the rounds that it was given.
#[derive(Debug)]
pub(super) struct TooManyDetours;

type Outcome = Result<Option<u32>, TooManyDetours>;

pub(super) fn solve(ground: Packed, survey: &Survey, rounds: usize) -> Outcome {
    let mut search = Search::start(ground, survey, rounds);
    loop {
        if let Some(outcome) = search.round() {
            return outcome;
        }
    }
}

/// The masks that a list has room for at first. Growing the lists slows a small grid by a tenth.
const CAPACITY: usize = 64;

/// Between rounds, a cell is claimed exactly if it belongs to an earlier round than `second`.
struct Search {
    ground: Packed,
    goal: Goal,
    start_distance: u32,
    rounds_left: usize,
    /// The next round, named by the second at which it would reach `D`.
    second: u32,
    springs: Springs,
    /// The cells that each side enters in its next round, if they are still free by then.
    water: Vec<CellMask>,
    walker: Vec<CellMask>,
    /// Empty between rounds. It is kept for its capacity.
    later: Vec<CellMask>,
}

impl Search {
    fn start(ground: Packed, survey: &Survey, rounds_left: usize) -> Self {
        let goal = Goal::new(survey.destination);
        let start = CellMask::one(survey.start);
        let start_distance = goal.distance(start);
        let springs = Springs::new(&ground.springs, goal);
        // Water that is nearer to `D` than the walker has a head start: rounds in which it moves
        // alone. One step nearer needs none, since the water goes first in every round.
        let head_start = start_distance.saturating_sub(springs.nearest()) / 2;
        let second = start_distance - 2 * head_start;
        let (water, later) = (Vec::with_capacity(CAPACITY), Vec::with_capacity(CAPACITY));
        let mut walker = Vec::with_capacity(CAPACITY);
        walker.push(start);
        Self { ground, goal, start_distance, rounds_left, second, springs, water, walker, later }
    }

    /// The search ends when the walker claims `D`, has nowhere left to go, or is cut off from it.
    fn round(&mut self) -> Option<Outcome> {
        if self.rounds_left == 0 {
            return Some(Err(TooManyDetours));
        }
        let (goal, second) = (self.goal, self.second);
        let CellMask { row, word, bits } = goal.cell;

        // Both sides read one map of free cells, and `D` is a stone to the water alone.
        self.ground.set_free_word(row, word, self.ground.free_word(row, word) & !bits);
        self.springs.release(second, &mut self.water);
        spread(&mut self.ground, goal, &mut self.water, &mut self.later);
        mem::swap(&mut self.water, &mut self.later);

        if second >= self.start_distance {
            self.ground.set_free_word(row, word, self.ground.free_word(row, word) | bits);
            if spread(&mut self.ground, goal, &mut self.walker, &mut self.later) {
                return Some(Ok(Some(second)));
            }
            mem::swap(&mut self.walker, &mut self.later);
        }
        if self.walker.is_empty() || self.is_cut_off() {
            return Some(Ok(None));
        }
        self.rounds_left -= 1;
        self.second += 2;
        None
    }

    /// The look around costs a small part of the next round, however long that is.
    fn is_cut_off(&self) -> bool {
        let frontier = self.water.len().max(self.walker.len());
        let limit = if frontier < 256 { frontier / 8 + 1 } else { 32 };
        pocket::is_cut_off(&self.ground, self.goal, &self.walker, limit)
    }
}

/// One side's round: claims all that free steps lead to from `now`, and leaves in `later` the cells
/// that are one detour away. Returns whether it claimed `D`.
fn spread(
    ground: &mut Packed,
    goal: Goal,
    now: &mut Vec<CellMask>,
    later: &mut Vec<CellMask>,
) -> bool {
    while let Some(CellMask { row, word, bits }) = now.pop() {
        let free = ground.free_word(row, word);
        let entered = bits & free;
        if entered == 0 {
            continue;
        }
        let (left, right) = goal.sides(word);
        let claimed = slide_right(entered, free & left) | slide_left(entered, free & right);
        // Every pass that gets here takes a free cell, so the loop ends.
        ground.set_free_word(row, word, free & !claimed);
        if (CellMask { row, word, bits: claimed }).meets(goal.cell) {
            return true;
        }

        let sideways = (claimed & left) >> 1 | (claimed & right) << 1;
        step(ground, now, later, (row, word, sideways), false);
        step(ground, now, later, (row, word - 1, claimed << 63), word > goal.cell.word);
        step(ground, now, later, (row, word + 1, claimed >> 63), word < goal.cell.word);
        step(ground, now, later, (row - 1, word, claimed), row > goal.cell.row);
        step(ground, now, later, (row + 1, word, claimed), row < goal.cell.row);
    }
    false
}

/// Lists the free cells that a step leads to, for this round or, after a detour, for the next.
#[inline]
fn step(
    ground: &Packed,
    now: &mut Vec<CellMask>,
    later: &mut Vec<CellMask>,
    (row, word, bits): (u32, u32, u64),
    towards_goal: bool,
) {
    let bits = ground.free_among(CellMask { row, word, bits });
    if bits != 0 {
        if towards_goal {
            now.push(CellMask { row, word, bits });
        } else {
            later.push(CellMask { row, word, bits });
        }
    }
}

#[cfg(test)]
mod tests;
