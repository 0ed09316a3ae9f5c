//! The board as a graph, for the plain search and the audit. Here squares count from 0.

use super::board::Board;

pub(super) struct Moves {
    /// Where the player rests after landing on each square.
    resting: Vec<u32>,
}

impl Moves {
    #[expect(clippy::needless_range_loop, reason = "the translator takes no `iter_mut`")]
    pub fn of(board: &Board) -> Self {
        let mut resting = vec![0; board.goal()];
        for at in 0..board.goal() {
            resting[at] = board.jump(at + 1).map_or(at, |end| end - 1) as u32;
        }
        Self { resting }
    }

    /// The squares on which one roll from `at` can end.
    pub fn after(&self, at: usize) -> &[u32] {
        let ahead = &self.resting[at + 1..];
        if ahead.len() > 6 { &ahead[..6] } else { ahead }
    }
}
