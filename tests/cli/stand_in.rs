//! `boardproof`, but its `verify` tests the model's textbook search in place of our solvers. So the tests of campaigns
//! and checkpoints do not depend on the kernels, and can plant a bug with the variable `PLANTED`.

use std::process::ExitCode;
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, thread};

use boardproof::AnyBoard::{self, Flood, Snakes};
use boardproof::cli::{self, StandIn};
use boardproof::verify::Verifiable;

static PLANTED: LazyLock<String> = LazyLock::new(|| env::var("PLANTED").unwrap_or_default());

fn textbook<P: Verifiable>(board: &P) -> Option<u32> {
    P::TEXTBOOK(board)
}

fn solve(board: AnyBoard) -> Option<u32> {
    match (PLANTED.as_str(), board) {
        ("capped", Snakes(board)) => textbook(&board).map(|rolls| rolls.min(5)),
        ("hangs", Snakes(board)) if board.side() == 7 => loop {
            thread::park();
        },
        ("panics", Flood(grid)) if grid.width() >= 5 => panic!("planted"),
        ("wrong-once", Flood(grid)) if grid.rows().eq([b"SX*", b"..D"]) => None,
        (_, Snakes(board)) => textbook(&board),
        (_, Flood(grid)) => textbook(&grid),
        _ => unreachable!("there are two puzzles"),
    }
}

fn main() -> ExitCode {
    // By default so long that no busy machine makes the model count as hung.
    let milliseconds = env::var("HANG_MILLISECONDS").map_or(3_600_000, |it| it.parse().unwrap());
    let code = env::var("CODE").map_or("0123456789abcdef", |code| code.leak());
    cli::main(Some(StandIn { code, solve, timeout: Duration::from_millis(milliseconds) }))
}
