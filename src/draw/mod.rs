//! A board and its route, for the terminal and as SVG.
//!
//! Everything drawn comes from the plain search behind certificates and nothing from the tuned
//! solvers, because these pictures also have to explain a tuned solver's failure.

mod escape;
mod game;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;

use boardproof::AnyBoard;
use boardproof::internals::Puzzle;

use escape::Escape;
use game::Game;

/// The most rows, and the most columns, that are drawn.
const MAX_SIDE: usize = 100;
/// How many items stand for a list that is cut short.
const FEW: usize = 8;

/// A board has too many rows or columns for a picture.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw a board of {rows} × {columns}: the limit is {MAX_SIDE} × {MAX_SIDE}")]
pub struct TooLarge {
    rows: usize,
    columns: usize,
}

/// The board, the moves in words and the answer, with colour codes and no final newline. A board
/// that is too large to draw gets a summary.
pub fn explain(board: &AnyBoard) -> String {
    let lines = match board {
        AnyBoard::Snakes(board) => {
            let game = Game::new(board);
            let picture = fits(board).map(|()| terminal::snakes(&game));
            arrange(game.setting(), picture, game.moves_in_words(), game.remarks(), &game.answer())
        }
        AnyBoard::Flood(grid) => {
            let escape = Escape::new(grid);
            let picture = fits(grid).map(|()| terminal::flood(&escape));
            let moves = escape.moves_in_words();
            arrange(escape.setting(), picture, moves, escape.remarks(), &escape.answer())
        }
        _ => unreachable!("every puzzle has a drawing"),
    };
    lines.join("\n")
}

/// One self-contained picture, with a caption and a legend.
pub fn svg(board: &AnyBoard) -> Result<String, TooLarge> {
    match board {
        AnyBoard::Snakes(board) => fits(board).map(|()| svg::snakes(&Game::new(board))),
        AnyBoard::Flood(grid) => fits(grid).map(|()| svg::flood(&Escape::new(grid))),
        _ => unreachable!("every puzzle has a drawing"),
    }
}

fn fits(board: &impl Puzzle) -> Result<(), TooLarge> {
    let (rows, columns) = board.dimensions();
    if rows.max(columns) <= MAX_SIDE { Ok(()) } else { Err(TooLarge { rows, columns }) }
}

fn arrange(
    setting: String,
    picture: Result<Vec<String>, TooLarge>,
    moves: impl Iterator<Item = String>,
    remarks: Vec<String>,
    answer: &str,
) -> Vec<String> {
    let mut lines = vec![setting];
    match picture {
        Ok(picture) => lines.extend(picture.into_iter().chain([String::new()]).chain(moves)),
        Err(refusal) => {
            lines.push(refusal.to_string());
            lines.extend(first_few(moves, |line| line));
        }
    }
    lines.extend(remarks);
    lines.push(format!("answer: {answer}"));
    lines
}

/// The first few `items` in words, and then how many were left out.
fn first_few<T>(mut items: impl Iterator<Item = T>, words: impl Fn(T) -> String) -> Vec<String> {
    let mut shown: Vec<String> = items.by_ref().take(FEW).map(words).collect();
    let rest = items.count();
    shown.extend((rest > 0).then(|| format!("and {rest} more")));
    shown
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}

/// "1 roll", "2 rolls".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A label or a flood time, where -1 is never.
fn finite(entry: i32) -> Option<usize> {
    usize::try_from(entry).ok()
}
