//! What becomes of a run of rows: a table, a list of jumps, or an ornament in prose.

use std::ops::Range;

use super::state::{Blocks, Within};
use crate::AnyBoard;
use crate::any_board::PuzzleName::{Flood, Snakes};
use crate::input::draft::{Checked, Found, entry, is_mark};
use crate::input::error::{ErrorKind, Flaw};
use crate::input::guess::{self, holds_row, is_no_row};
use crate::input::line::{self, Divider, Line, Shape};
use crate::input::{pairs, table, text::Text};

impl Blocks {
    /// Reads the board that starts with the line at the cursor. `None` if that is prose after all.
    pub(super) fn rows(&mut self, text: &mut Text, kind: Line) -> Found {
        let (at, first) = (text.at, text.line());
        text.pass(&first);
        let next = matches!(kind, Line::Count(_) | Line::Pair(..)).then(|| table::next_line(text));
        let sized = |puzzle, rows, columns| (puzzle, Some((at, rows, columns)));
        let (puzzle, header) = match (kind, next.flatten()) {
            (Line::Row(puzzle), _) => (puzzle, None),
            (Line::Count(cases @ 1..), Some((_, Line::Count(_)))) if pairs::starts_case(text) => {
                return self.case(text, cases);
            }
            (Line::Count(rows), Some((next, Line::Row(puzzle)))) => {
                // After a board, a number may be its answer, unless it leans towards the next.
                let leans = next.start == first.end + 1 && text.byte(at.max(2) - 2) == Some(b'\n');
                self.has_counts |= !self.started || leans;
                let shape = Shape::of(text.slice(next), puzzle);
                if !self.has_counts && !table::fits(text, shape, (at, rows, None)) {
                    return Ok(None);
                }
                sized(puzzle, rows, None)
            }
            (Line::Pair(up, down), Some((_, Line::Pair(1.., 1..)))) if up > 0 || down > 0 => {
                let board = pairs::read(text, Some((at, [up, down])))?;
                self.within = Within::Jumps(0);
                return Ok(Some(entry(text, at, Ok(board.into()))));
            }
            // The top row of a board of side 2 starts with -1, so it is never taken for a header.
            (Line::Pair(0, _) | Line::Pair(_, 0), _) => (Snakes, None),
            (Line::Pair(..), None) => return Err(Flaw::new(text.at, ErrorKind::CutOff)),
            (Line::Pair(rows, n), Some((next, kind))) => {
                // A page counts submissions as `215,342`, but next to a list that is one more jump.
                let is_apart = self.is_page && at > self.prose.start;
                let is_words = matches!(kind, Line::Prose | Line::Input);
                let shape = Shape { puzzle: Flood, columns: n, has_commas: true };
                if is_apart && is_words && !holds_row(text.slice(next), shape) {
                    return Ok(None);
                }
                let is_snakes = matches!(kind, Line::Row(Snakes) | Line::Pair(..) | Line::Count(_));
                sized(if is_snakes { Snakes } else { Flood }, rows, Some(n))
            }
            _ => return Ok(None),
        };
        let first = if header.is_some() { text.line() } else { first };
        let shape = Shape::of(text.slice(first.clone()), puzzle);
        let (width, is_open) = (shape.columns, puzzle == Flood && header.is_none());
        let is_ornament =
            is_open && self.open_table != Some(width) && is_ornament(text, &first, shape);
        let title = text.slice(self.prose.title.clone());
        let is_row = if is_ornament { makes_table(title, shape) } else { !is_no_row(title, shape) };
        if header.is_none() && is_row && line::divider(title).is_none() {
            return Err(table::doubtful(text, self.prose.title.clone(), puzzle));
        } else if is_ornament {
            return Ok(None);
        }
        text.rewind(first.start);
        (self.within, self.open_table) = (Within::Table(shape), is_open.then_some(width));
        let board = table::read(text, shape, header);
        let board = match board.map_err(|flaw| table::name_numbering(text, at, flaw))? {
            // The rest of this grid may follow, and would pass for a whole one.
            Err(flaw) if is_open && flaw.lacks_end() => return Err(flaw.advise(table::GAP)),
            board => board.map_err(|flaw| table::name_numbering(text, at, flaw)),
        };
        if is_open && let Ok(AnyBoard::Flood(grid)) = &board {
            self.check_dividers(text, grid.height(), shape)?;
        }
        Ok(Some(entry(text, at, board)))
    }

    /// Refuses a divider that could really be a row of the grid that ends at the cursor.
    fn check_dividers(&self, text: &mut Text, height: usize, shape: Shape) -> Checked<()> {
        let lines = [self.prose.title.clone(), text.line()];
        let dividers = lines.clone().map(|line| line::divider(text.slice(line)));
        let is_framed = dividers == [Some(Divider::Rule); 2];
        for (line, divider) in lines.into_iter().zip(dividers) {
            let Some(divider) = divider else { continue };
            let (is_below, cells) =
                (line.start == text.at, line::width(text.slice(line.clone()), Flood));
            // A row of digits may also have lost or gained one.
            let slack = usize::from(divider != Divider::Rule && (is_below || cells > 2));
            if cells.abs_diff(shape.columns) <= slack {
                let is_first = !self.started && (is_below || self.prose.intruders.is_none());
                let is_alone = is_first
                    && !is_framed
                    && text.look_from(text.at.max(line.end), table::next_line).is_none();
                if !guess::divides(divider, (height, shape.columns), is_below, is_alone) {
                    return Err(table::doubtful(text, line, Flood));
                }
            }
        }
        Ok(())
    }

    /// Reads one of HackerRank's cases, of which `left` are to come.
    pub(super) fn case(&mut self, text: &mut Text, left: usize) -> Found {
        self.within = Within::Jumps(left - 1);
        table::next_line(text);
        let (at, board) = (text.at, pairs::read(text, None)?);
        Ok(Some(entry(text, at, Ok(board.into()))))
    }
}

/// Whether the `line` before the cursor is Markdown's `***`, code's `...` or one letter, with no
/// row after it.
fn is_ornament(text: &mut Text, line: &Range<usize>, shape: Shape) -> bool {
    let cells: String = line::words(text.slice(line.clone())).take(4).collect();
    (cells.len() == 1 || cells == "..." || cells == "***")
        && table::peek_line(text).is_none_or(|(next, _)| !makes_table(text.slice(next), shape))
        && table::next_line(text).is_none_or(|(next, kind)| {
            kind != Line::Row(Flood) || line::width(text.slice(next), Flood) != cells.len()
        })
}

/// Whether a `line` that touches what may be an ornament makes a table of it. Code does not.
fn makes_table(line: &str, shape: Shape) -> bool {
    let has_cells = line::words(line).next().is_some_and(|word| word.chars().all(is_mark));
    let is_code = line.contains(['=', '(', ')', '{', '}', '[', ']']) && !has_cells;
    !is_code && !is_no_row(line, shape) && line::divider(line).is_none()
}
