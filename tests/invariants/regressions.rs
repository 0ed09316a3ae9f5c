//! Boards that a solver once got wrong. To add one, copy its file to `tests/regressions`.

use std::fs::File;

use boardproof::AnyBoard;
use boardproof::input::Reader;
use boardproof::internals::{Law, assert_laws};
use boardproof::verify::{Verifiable, model};

fn check<P: Verifiable>(board: &P) -> Option<u32> {
    assert_laws(Law::ALL, [board.clone()]);
    model(board)
}

#[test]
fn every_saved_board_keeps_every_law() {
    for path in crate::files("tests/regressions") {
        for entry in Reader::new(File::open(&path).unwrap()) {
            let entry = entry.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
            let answer = match entry.board {
                AnyBoard::Snakes(board) => check(&board),
                AnyBoard::Flood(grid) => check(&grid),
                _ => unreachable!("there are two puzzles"),
            };
            assert_eq!(entry.expected.unwrap_or(answer), answer, "{}", path.display());
        }
    }
}
