//! The certificate checker. `crate::evidence` says why these conditions are enough, and
//! `snakes_audit_sound` in `proofs/` proves it.

use super::board::Board;
use super::evidence::Evidence;
use super::moves::Moves;
use crate::evidence::{Fault, NEVER, check_answer, check_table, rank};

pub fn audit(board: &Board, answer: i64, evidence: &Evidence) -> Result<(), Fault> {
    let Evidence { route, labels } = evidence;
    let goal = board.goal();
    check_table("labels", labels, goal)?;
    if labels[0] != 0 {
        return Err(Fault::StartLabel { start: "square 1", label: labels[0] });
    }
    let moves = Moves::of(board);
    check_labels(&moves, labels)?;
    check_answer(answer, labels[goal - 1], route.len())?;
    check_route(&moves, route, goal as i64)
}

fn check_labels(moves: &Moves, labels: &[i32]) -> Result<(), Fault> {
    for (from, &label) in labels.iter().enumerate() {
        if label == NEVER {
            continue;
        }
        for &to in moves.after(from) {
            let (to, next) = (to as usize, labels[to as usize]);
            if rank(next) > rank(label) + 1 {
                return Err(Fault::SquareLabels { from: from + 1, label, to: to + 1, next });
            }
        }
    }
    Ok(())
}

fn check_route(moves: &Moves, route: &[i64], goal: i64) -> Result<(), Fault> {
    if route.is_empty() {
        return Ok(());
    }
    let (first, last) = (route[0], route[route.len() - 1]);
    if first != 1 {
        return Err(Fault::EndSquare { verb: "starts", found: first, due: 1 });
    }
    if last != goal {
        return Err(Fault::EndSquare { verb: "ends", found: last, due: goal });
    }
    for number in 1..route.len() {
        // `from` is on the board: it is the start, or the end of a legal move.
        let (from, to) = (route[number - 1], route[number]);
        if !moves.after(from as usize - 1).iter().any(|&end| i64::from(end) + 1 == to) {
            return Err(Fault::Roll { number, from, to });
        }
    }
    Ok(())
}
