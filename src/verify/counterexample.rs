//! What a failed [`check`](super::check()) returns, and how any failure of Rust code prints.

use std::fmt::{self, Write};

use super::campaign::{Failure, Fault};
use super::diagnose::Diagnosis;
use super::verifiable::{Law, Verifiable};
use crate::{AnyBoard, puzzle::answer_number};

const COLUMNS: usize = 100;
/// The lines that the board may take, and the lines for each of the earlier boards that are shown.
const BOARD_LINES: usize = 24;
const EARLIER_LINES: usize = 5;
const EARLIER_BOARDS: usize = 2;
/// A panic's message is cut off after so many lines.
const MESSAGE_LINES: usize = 4;

/// A board that a solver gets wrong. It prints as a report of one screen, also through `unwrap`.
#[derive(Clone)]
pub struct Counterexample<P: 'static> {
    failure: Box<Failure<P>>,
    report: String,
}

impl<P> Counterexample<P> {
    pub(super) fn new(failure: Failure<P>, diagnosis: &Diagnosis) -> Self
    where
        P: Verifiable,
    {
        let Failure { case, fault, .. } = &failure;
        let report = account(None, &case.board, case.expected, fault, diagnosis);
        Self { report, failure: failure.into() }
    }

    /// The board.
    #[must_use]
    pub fn board(&self) -> &P {
        &self.failure.case.board
    }

    /// The right answer.
    #[must_use]
    pub fn expected(&self) -> Option<u32> {
        self.failure.case.expected
    }

    /// The solver's answer, or `None` if it panicked or hung.
    #[must_use]
    pub fn got(&self) -> Option<Option<u32>> {
        match self.failure.fault {
            Fault::Wrong(answer) => Some(u32::try_from(answer).ok()),
            _ => None,
        }
    }
}

impl<P: fmt::Display> fmt::Display for Counterexample<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl<P: fmt::Display> fmt::Debug for Counterexample<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl<P: fmt::Display> std::error::Error for Counterexample<P> {}

/// The board, both answers and what is known of the cause, within one screen.
pub fn account<P: Verifiable>(
    law: Option<&Law<P>>,
    board: &P,
    expected: Option<u32>,
    fault: &Fault,
    diagnosis: &Diagnosis,
) -> String {
    let mut lines = vec![format!("The {} solver fails:", P::NAME)];
    lines.extend(law.map(|law| format!("law:      {}", law.name)));
    let (earlier, mut room) = (&diagnosis.earlier, BOARD_LINES);
    let (hidden, shown) = earlier.split_at(earlier.len().saturating_sub(EARLIER_BOARDS));
    lines.extend((!hidden.is_empty()).then(|| format!("earlier:  {} more boards", hidden.len())));
    for board in shown {
        lines.push(listing("earlier:", board, EARLIER_LINES));
        room -= EARLIER_LINES;
    }
    lines.push(listing("board:", &board.clone().into(), room));
    let json = format!("as JSON:  {board}");
    lines.extend((json.len() <= 3 * COLUMNS).then_some(json));
    lines.push(format!("expected: {}", answer_number(expected)));
    let got = format!("got:      {fault}");
    lines.extend(got.lines().take(MESSAGE_LINES).map(|line| {
        let end = line.char_indices().nth(2 * COLUMNS - 1);
        end.map_or_else(|| line.to_owned(), |(end, _)| format!("{}…", &line[..end]))
    }));
    lines.extend(diagnosis.sentences());
    lines.join("\n")
}

/// The size, and then the board as Rust in at most `room` lines.
fn listing(label: &str, board: &AnyBoard, room: usize) -> String {
    let (height, width) = board.dimensions();
    let text = match board {
        AnyBoard::Flood(grid) => {
            let rows: Vec<_> = grid.rows().collect();
            array(&rows, room, |row| format!("{:?}", String::from_utf8_lossy(row)))
                .unwrap_or_else(|| program(&rows, room, |cell| format!("b'{}'", char::from(cell))))
        }
        AnyBoard::Snakes(board) => {
            let rows: Vec<_> = board.rows().iter().map(Vec::as_slice).collect();
            let digits = board.goal().to_string().len().max(2);
            let cells = |row: &[i32]| joined(row.iter().map(|it| format!("{it:digits$}")), ",");
            array(&rows, room, |row| format!("[{}]", cells(row)))
                .unwrap_or_else(|| program(&rows, room, |cell| cell.to_string()))
        }
    };
    format!("{label:10}{height} × {width}\n{text}")
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

/// An array of the rows, which is also JSON, if it fits. Many short rows share their lines.
fn array<T>(rows: &[&[T]], room: usize, literal: impl Fn(&[T]) -> String) -> Option<String> {
    let length = literal(rows[0]).len() + 2;
    let abreast = if rows.len() <= room { 1 } else { (COLUMNS / length).max(1) };
    (rows.len().div_ceil(abreast) * length.div_ceil(COLUMNS) <= room).then(|| {
        let line = |rows: &[&[T]]| joined(rows.iter().map(|row| literal(row)), ", ");
        format!("[{}]", joined(rows.chunks(abreast).map(line), ",\n "))
    })
}

/// Statements that build the rows, or as many of them as fit. Shrinking leaves little on a board.
fn program<T: Copy + Eq>(rows: &[&[T]], room: usize, literal: impl Fn(T) -> String) -> String {
    let runs = || rows.iter().flat_map(|row| row.chunk_by(T::eq));
    let ground = runs().max_by_key(|run| run.len()).map_or(rows[0][0], |run| run[0]);
    let (height, width) = (rows.len(), rows[0].len());
    let first = format!("let mut rows = vec![vec![{}; {width}]; {height}];", literal(ground));
    let (mut lines, mut at) = (vec![first, String::new()], 0);
    for run in runs() {
        let (row, column) = (at / width, at % width);
        at += run.len();
        let statement = match run {
            [cell, ..] if *cell == ground => continue,
            [cell] => format!("rows[{row}][{column}] = {};", literal(*cell)),
            _ => {
                format!("rows[{row}][{column}..{}].fill({});", column + run.len(), literal(run[0]))
            }
        };
        match lines.last_mut() {
            Some(line) if line.len() + statement.len() < COLUMNS => {
                let _ = write!(line, "{}{statement}", if line.is_empty() { "" } else { " " });
            }
            _ => lines.push(statement),
        }
        if lines.len() > room {
            lines.truncate(room - 1);
            lines.push("// The rest does not fit.".into());
            break;
        }
    }
    lines.join("\n").trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{flood::Grid, snakes::Board, verify::shapes};

    #[test]
    fn every_board_fits_and_an_array_reads_back() {
        fn check<P: Verifiable>() {
            for shape in shapes::<P>() {
                for (seed, sides) in (0..).zip([2..=6, 2..=20, 20..=20, 2..=140]) {
                    let board = shape.generate(sides, seed);
                    let text = listing("", &board.clone().into(), BOARD_LINES);
                    let rows = text.split_once('\n').unwrap().1;
                    let lines = rows.lines().map(|line| line.len().div_ceil(COLUMNS));
                    assert!(lines.sum::<usize>() <= BOARD_LINES, "{text}");
                    if rows.starts_with('[') || board.cell_count() <= 400 {
                        assert_eq!(rows.parse::<AnyBoard>().unwrap(), board.into());
                    }
                }
            }
        }
        check::<Board>();
        check::<Grid>();
    }

    #[test]
    fn a_large_and_sparse_board_is_the_code_that_builds_it() {
        let mut rows = vec![vec![b'.'; 257]; 256];
        rows[0][3..9].fill(b'X');
        rows[255][255] = b'S';
        rows[255][256] = b'D';
        assert_eq!(
            listing("board:", &Grid::new(&rows).unwrap().into(), BOARD_LINES),
            "board:    256 × 257\nlet mut rows = vec![vec![b'.'; 257]; 256];\n\
             rows[0][3..9].fill(b'X'); rows[255][255] = b'S'; rows[255][256] = b'D';"
        );
    }
}
