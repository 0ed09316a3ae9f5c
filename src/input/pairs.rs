//! Lists of jumps on a 10 × 10 board, one `from to` a line: the ladders, and then the snakes.

use super::draft::{Found, entry};
use super::line::{Line, words};
use super::{ErrorKind, Flaw, Text, table::next_line, table::take_line};
use crate::snakes::{Board, square_to_cell};

const SIDE: usize = 10;
const OFF_BOARD: &str = "a square is out of range: they run from 1 to 100";

/// Whether a case in HackerRank's form starts at the cursor, and not just a column of numbers, such
/// as an editor's line numbers. The cursor stays.
pub(super) fn starts_case(text: &mut Text) -> bool {
    text.look_from(text.at, |text| {
        let mut count = || if let Line::Count(it) = take_line(text)?.1 { Some(it) } else { None };
        let pairs = count().and_then(|ladders| if ladders == 0 { count() } else { Some(ladders) });
        let next = pairs.filter(|&pairs| pairs > 0).and_then(|_| next_line(text));
        let next = next.map_or("", |(range, _)| text.slice(range).trim_start());
        pairs == Some(0) || words(next).count() == 2 && next.starts_with(char::is_numeric)
    })
}

/// Reads one board. BOJ 16928 gives both `counts` first, on the line that starts at the offset
/// beside them. HackerRank gives each before its list.
pub(super) fn read(text: &mut Text, counts: Option<(usize, [usize; 2])>) -> Found {
    next_line(text);
    let start = counts.map_or(text.at, |(at, _)| at);
    let disagrees = |at, how| Err(Flaw::new(at, ErrorKind::Header(how)));
    let cut_off = || Flaw::new(usize::MAX, ErrorKind::CutOff);
    let mut take = || take_line(text).map(|it| (it.0.start, it.1)).ok_or_else(cut_off);
    let mut rows = vec![vec![-1; SIDE]; SIDE];
    for (list, name) in ["ladders", "snakes"].into_iter().enumerate() {
        let (at, count) = match counts {
            Some((at, counts)) => (at, counts[list]),
            None => match take()? {
                (at, Line::Count(count)) => (at, count),
                (at, _) => return disagrees(at, format!("the number of {name} belongs here")),
            },
        };
        for listed in 0..count {
            let (place, Line::Pair(from, to)) = take()? else {
                return disagrees(at, format!("it says {count} {name}, but {listed} follow"));
            };
            let cell = square_to_cell(SIDE, to).and(square_to_cell(SIDE, from));
            let (row, column) = cell.ok_or_else(|| Flaw::syntax(place, OFF_BOARD))?;
            if [to < from, from < to][list] {
                return disagrees(place, format!("it says {count} {name}, but this is not one"));
            }
            if std::mem::replace(&mut rows[row][column], to as i32) != -1 {
                return Err(Flaw::syntax(place, format!("square {from} starts a second jump")));
            }
            // Only a jump from a corner makes the board invalid.
            if let Some(Err(error)) = matches!(from, 1 | 100).then(|| Board::new(rows.clone())) {
                return Err(Flaw::new(place, ErrorKind::Snakes(error)));
            }
        }
    }
    Ok(Some(entry(text, start, Ok(Board::new(rows).expect("each jump is checked").into()))))
}
