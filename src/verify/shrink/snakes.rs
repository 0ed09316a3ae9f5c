//! Edits that simplify a snakes board. They work along the track, where the game happens.

use super::{Edit, halvings, pieces};
use crate::snakes::Board;
use crate::verify::generate::Track;

pub fn edits(board: &Board) -> Vec<Edit> {
    let (n, goal) = (board.side(), board.goal());
    let mut edits = Vec::new();
    for side in halvings(n).map(|cut| n - cut).filter(|&side| side >= 2) {
        let (kept, dropped) = (side * side, goal - side * side);
        let starts = (0..=kept).rev().step_by(kept.div_ceil(24));
        edits.extend(starts.map(|start| Edit::DropSquares(start..start + dropped)));
    }
    edits.extend(pieces(goal).map(Edit::Clear));
    edits
}

pub fn edited(board: &Board, edit: Edit) -> Option<Board> {
    let (gone, closes_up) = match edit {
        Edit::DropSquares(gone) => (gone, true),
        Edit::Clear(gone) if gone.clone().any(|at| board.jump(at + 1).is_some()) => (gone, false),
        _ => return None,
    };
    // A jump into the squares that go ends just after them.
    let dropped = if closes_up { gone.len() } else { 0 };
    let moved = |square: usize| square - (square - 1).saturating_sub(gone.start).min(dropped);
    let mut track = Track::new((board.goal() - dropped).isqrt());
    for square in (1..=board.goal()).filter(|square| !gone.contains(&(square - 1))) {
        if let Some(target) = board.jump(square) {
            track.set(moved(square), moved(target));
        }
    }
    Some(track.board())
}

pub fn clutter(board: &Board) -> usize {
    board.rows().iter().flatten().filter(|&&cell| cell != -1).count()
}
