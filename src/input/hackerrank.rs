//! HackerRank's lists for a 10 × 10 board: a count and that many ladders, then a count and that
//! many snakes.

use super::error::{ErrorKind, Fault};
use super::line::Line;
use super::table::{next_line, peek_line};
use super::text::Text;
use crate::snakes::{Board, square_to_cell};

const SIDE: usize = 10;

/// Reads one case from the cursor.
pub(super) fn read(text: &mut Text) -> Result<Board, Fault> {
    let mut rows = vec![vec![-1; SIDE]; SIDE];
    // The pairs that start in a corner are the only ones that can make the board invalid.
    let mut corner = None;
    for name in ["ladders", "snakes"] {
        let (at, line) = take_line(text)?;
        let Line::Count(count) = line else {
            return Err(disagrees(at, format!("the number of {name} belongs here")));
        };
        for listed in 0..count {
            let (place, Line::Pair(from, to)) = take_line(text)? else {
                return Err(disagrees(at, format!("it says {count} {name}, but {listed} follow")));
            };
            let (Some((row, column)), Some(_)) =
                (square_to_cell(SIDE, from), square_to_cell(SIDE, to))
            else {
                return Err(Fault::syntax(
                    place,
                    "a square is out of range: they run from 1 to 100",
                ));
            };
            if std::mem::replace(&mut rows[row][column], to as i32) != -1 {
                return Err(Fault::syntax(place, format!("square {from} starts a second jump")));
            }
            if from == SIDE * SIDE || from == 1 && corner.is_none() {
                corner = Some(place);
            }
        }
        if text.has_arrived() && matches!(peek_line(text), Some((_, Line::Pair(..)))) {
            return Err(disagrees(at, format!("it says {count} {name}, but more follow")));
        }
    }
    Board::new(rows)
        .map_err(|error| Fault::new(corner.unwrap_or(text.at), ErrorKind::Snakes(error)))
}

fn take_line(text: &mut Text) -> Result<(usize, Line), Fault> {
    let (range, line) = next_line(text).ok_or_else(|| Fault::new(text.at, ErrorKind::CutOff))?;
    text.pass(&range);
    Ok((range.start, line))
}

fn disagrees(at: usize, how: String) -> Fault {
    Fault::new(at, ErrorKind::Header(how))
}
