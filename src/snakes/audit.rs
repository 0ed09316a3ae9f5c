//! The certificate checker. `crate::evidence` says why these conditions are enough, and
//! `Snakes.check_sound` in `proofs/` proves it.

use super::board::Board;
use super::evidence::Evidence;
use crate::evidence::{NEVER, Violation, check_answer, check_table, rank, require};

pub(super) fn audit(board: &Board, answer: i64, evidence: &Evidence) -> Result<(), Violation> {
    let Evidence { route, labels } = evidence;
    let goal = board.goal();
    check_table("labels", labels, goal)?;

    let label = |square: usize| labels[square - 1];
    let resting = board.resting_squares();
    let moves = |from: usize| resting.iter().skip(from).take(6).map(|&to| to as usize);

    require!(label(1) == 0, StartLabel, "square 1 has label {}, not 0", label(1));
    for from in (1..=goal).filter(|&square| label(square) != NEVER) {
        for to in moves(from) {
            require!(
                rank(label(to)) <= rank(label(from)) + 1,
                Labels,
                "one roll leads from square {from} (label {}) to square {to} (label {})",
                label(from),
                label(to)
            );
        }
    }
    // `from` is on the board: it is the start, or the end of a legal move.
    check_answer(answer, label(goal), route, [1, goal as i64], |_, from, to| {
        moves(from as usize).any(|end| end as i64 == to)
    })
}
