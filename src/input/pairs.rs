//! Lists of jumps on a 10 × 10 board, one `from to` a line: the ladders, and then the snakes.

use std::cmp::Ordering;

use super::error::{ErrorKind, Flaw};
use super::line::{Line, words};
use super::table::next_line;
use super::text::Text;
use crate::snakes::{Board, square_to_cell};

const SIDE: usize = 10;
const OFF_BOARD: &str = "a square is out of range: they run from 1 to 100";

/// Whether a case in HackerRank's form starts at the cursor, and not just a column of numbers, such
/// as an editor's line numbers. The cursor stays.
pub(super) fn starts_case(text: &mut Text) -> bool {
    text.look_from(text.at, |text| {
        let mut count =
            || if let Ok((_, Line::Count(count))) = take_line(text) { Some(count) } else { None };
        let pairs = count().and_then(|ladders| if ladders == 0 { count() } else { Some(ladders) });
        let next = pairs.filter(|&pairs| pairs > 0).and_then(|_| next_line(text));
        let next = next.map_or("", |(range, _)| text.slice(range).trim_start());
        pairs == Some(0) || words(next).count() == 2 && next.starts_with(char::is_numeric)
    })
}

/// Reads one board. BOJ 16928 gives both `counts` first, on the line that starts at the offset
/// beside them. HackerRank gives each before its list.
pub(super) fn read(text: &mut Text, counts: Option<(usize, [usize; 2])>) -> Result<Board, Flaw> {
    let disagrees = |at, how| Err(Flaw::new(at, ErrorKind::Header(how)));
    let mut rows = vec![vec![-1; SIDE]; SIDE];
    // The pairs that start in a corner are the only ones that can make the board invalid.
    let mut corner = None;
    for (list, name, way) in [(0, "ladders", Ordering::Less), (1, "snakes", Ordering::Greater)] {
        let (at, count) = match counts {
            Some((at, counts)) => (at, counts[list]),
            None => match take_line(text)? {
                (at, Line::Count(count)) => (at, count),
                (at, _) => return disagrees(at, format!("the number of {name} belongs here")),
            },
        };
        for listed in 0..count {
            let (place, Line::Pair(from, to)) = take_line(text)? else {
                return disagrees(at, format!("it says {count} {name}, but {listed} follow"));
            };
            let cell = square_to_cell(SIDE, to).and(square_to_cell(SIDE, from));
            let (row, column) = cell.ok_or_else(|| Flaw::syntax(place, OFF_BOARD))?;
            if from.cmp(&to) == way.reverse() {
                let leads = if from < to { "up" } else { "down" };
                let how = format!("it says {count} {name}, but this is not one: it leads {leads}");
                return disagrees(place, how);
            }
            if std::mem::replace(&mut rows[row][column], to as i32) != -1 {
                return Err(Flaw::syntax(place, format!("square {from} starts a second jump")));
            }
            if from == SIDE * SIDE || from == 1 && corner.is_none() {
                corner = Some(place);
            }
        }
    }
    Board::new(rows).map_err(|error| Flaw::new(corner.unwrap_or(text.at), ErrorKind::Snakes(error)))
}

fn take_line(text: &mut Text) -> Result<(usize, Line), Flaw> {
    let (range, line) = next_line(text).ok_or_else(|| Flaw::new(text.at, ErrorKind::CutOff))?;
    text.pass(&range);
    Ok((range.start, line))
}
