//! A board and its route, for the terminal and as SVG.
//!
//! Everything drawn comes from the plain search behind certificates and nothing from the tuned
//! solvers, because these pictures also have to explain a tuned solver's failure.

mod flood;
mod snakes;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

use crate::AnyBoard;
use flood::Escape;
use snakes::Game;
pub use words::counted;
use words::first_few;

/// The most rows, and the most columns, that are drawn.
const MAX_SIDE: usize = 100;

/// Evaluates `$body` with `$scene` as the [`Game`] or the [`Escape`] of `$board`.
macro_rules! with_scene {
    ($board:expr, |$scene:ident| $body:expr) => {
        match $board {
            AnyBoard::Snakes(board) => (|$scene: Game| $body)(Game::new(board)),
            AnyBoard::Flood(grid) => (|$scene: Escape| $body)(Escape::new(grid)),
        }
    };
}

/// The board, the moves in words and the answer, with colour codes and no final newline. A board
/// that is too large to draw gets a summary.
pub fn explain(board: &AnyBoard) -> String {
    with_scene!(board, |scene| {
        let (mut lines, moves) = (vec![scene.setting()], scene.moves_in_words());
        if let Err(refusal) = fits(board) {
            lines.push(refusal.to_string());
            lines.extend(first_few(moves, "", |line| line));
        } else {
            lines.extend(scene.text(usize::MAX).into_iter().chain([String::new()]).chain(moves));
        }
        lines.extend(scene.remarks());
        format!("{}\nanswer: {}", lines.join("\n"), scene.answer())
    })
}

/// The route on one line, after the best picture that leaves the whole within `rows` lines, if one
/// does. It reminds of no rule, since that would point at a bug that the reader may not have.
pub fn sketch(board: &AnyBoard, rows: usize) -> String {
    let room = rows.saturating_sub(2);
    let (setting, picture, route) =
        with_scene!(board, |scene| (scene.setting(), scene.text(room), scene.route_in_short()));
    if picture.len() > room { route } else { [setting, picture.join("\n"), route].join("\n") }
}

/// One self-contained picture, with a caption and a legend.
pub fn svg(board: &AnyBoard) -> anyhow::Result<String> {
    fits(board).map(|()| with_scene!(board, |scene| scene.svg()))
}

fn fits(board: &AnyBoard) -> anyhow::Result<()> {
    let ((rows, columns), limit) = (board.dimensions(), format!("{MAX_SIDE} × {MAX_SIDE}"));
    let fits = rows.max(columns) <= MAX_SIDE;
    anyhow::ensure!(fits, "cannot draw a board of {rows} × {columns}: the limit is {limit}");
    Ok(())
}
