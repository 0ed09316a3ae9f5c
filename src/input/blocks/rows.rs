//! What becomes of a run of rows: a table, a list of jumps, or an ornament in prose.

use std::ops::Range;

use super::state::{Blocks, Within};
use crate::any_board::PuzzleName::{Flood, Snakes};
use crate::input::draft::{Checked, Found, entry};
use crate::input::guess::{holds_row, may_be_row};
use crate::input::line::{self, Divider, Line, Shape, width};
use crate::input::{ErrorKind, Flaw, Text, pairs, table, table::next_line};
use crate::{AnyBoard, MAX_CELLS};

impl Blocks {
    /// Reads the board that starts with the line at the cursor. `None` if that is prose after all.
    pub(super) fn rows(&mut self, text: &mut Text, kind: Line) -> Found {
        let (at, first) = (text.at, text.line());
        text.pass(&first);
        let next = matches!(kind, Line::Count(_) | Line::Pair(..)).then(|| next_line(text));
        let sized = |puzzle, rows, columns| (puzzle, Some((at, rows, columns)));
        let (puzzle, header) = match (kind, next.flatten()) {
            (Line::Row(puzzle), _) => (puzzle, None),
            (Line::Count(cases @ 1..), Some((_, Line::Count(_)))) if pairs::starts_case(text) => {
                self.within = Within::Jumps(cases - 1);
                return pairs::read(text, None);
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
                self.within = Within::Jumps(0);
                return pairs::read(text, Some((at, [up, down])));
            }
            // The top row of a board of side 2 starts with -1, so it is never taken for a header.
            (Line::Pair(0, _) | Line::Pair(_, 0), _) => (Snakes, None),
            (Line::Pair(..), None) => return Err(Flaw::new(text.at, ErrorKind::CutOff)),
            (Line::Pair(rows, n), Some((next, kind))) => {
                // A page counts submissions as `215,342`, but next to a list that is one more jump.
                let (is_apart, next) = (self.is_page && at > self.prose.start, text.slice(next));
                let is_words = matches!(kind, Line::Prose | Line::Input);
                let shape = Shape { puzzle: Flood, columns: n.min(MAX_CELLS), has_commas: true };
                if is_apart && is_words && !holds_row(next, shape) {
                    return Ok(None);
                }
                let is_snakes = matches!(kind, Line::Row(Snakes) | Line::Pair(..) | Line::Count(_));
                sized(if is_snakes || next.contains("-1") { Snakes } else { Flood }, rows, Some(n))
            }
            _ => return Ok(None),
        };
        let first = if header.is_some() { text.line() } else { first };
        let shape = Shape::of(text.slice(first.clone()), puzzle);
        let open = (puzzle == Flood && header.is_none()).then_some(shape.columns);
        let skips = ![None, self.open_table].contains(&open) && is_ornament(text, &first, shape);
        let title = text.slice(self.prose.title.clone());
        let is_row = if skips { makes_table(title, shape) } else { may_be_row(title, shape) };
        if header.is_none() && is_row {
            return Err(table::doubtful(text, self.prose.title.clone(), puzzle));
        } else if skips {
            return Ok(None);
        }
        text.rewind(first.start);
        (self.within, self.open_table) = (Within::Table(shape), open);
        let board = table::read(text, shape, header);
        // A table of known height passes over rules, but tildes may be a row of water.
        let passed = text.slice(at..text.at);
        let water = passed.lines().find(|it| it.contains('~') && line::classify(it) == Line::Blank);
        water.map_or(Ok(()), |it| Err(Flaw::unknown_cell(at + line::offset(passed, it), it)))?;
        let mut lines = text.slice(first.start..text.at).trim_end().lines().map(line::classify);
        let has_gap = matches!(board, Ok(Err(_))) && lines.any(|kind| kind == Line::Blank);
        let board = match board.map_err(|flaw| table::name_numbering(text, at, flaw))? {
            // The rest of this grid may follow, and would pass for a whole one.
            Err(flaw) if open.is_some() && flaw.lacks_end() => return Err(flaw.advise(table::GAP)),
            // The rows after a gap may have been the next table's.
            Err(flaw) if has_gap => return Err(table::name_numbering(text, at, flaw)),
            board => board.map_err(|flaw| table::name_numbering(text, at, flaw)),
        };
        if let (Some(_), Ok(AnyBoard::Flood(grid))) = (open, &board) {
            self.check_dividers(text, (grid.height(), grid.width()))?;
        }
        Ok(Some(entry(text, at, board)))
    }

    /// Refuses a divider that could be a row of the grid that ends at the cursor: a rule with
    /// nothing to divide, a size that fits no table, or an answer that no walk could take.
    fn check_dividers(&self, text: &mut Text, size: (usize, usize)) -> Checked {
        let lines = [self.prose.title.clone(), text.line()];
        let dividers = lines.clone().map(|line| line::divider(text.slice(line)));
        let is_framed = dividers == [Some(Divider::Rule); 2];
        for (line, divider) in lines.into_iter().zip(dividers) {
            let Some(divider) = divider else { continue };
            let (is_below, cells) = (line.start == text.at, width(text.slice(line.clone()), Flood));
            // A row of digits or underscores may also have lost or gained one.
            let is_dashes = divider == Divider::Rule && !text.slice(line.clone()).contains('_');
            let slack = usize::from((is_below || cells > 2) && !is_dashes);
            let is_first = !self.started && (is_below || self.prose.intruders.is_none());
            let end = text.at.max(line.end);
            let mut is_alone = || is_first && text.look_from(end, next_line).is_none();
            let is_sure = match divider {
                _ if cells.abs_diff(size.1) > slack => true,
                Divider::Rule => is_framed || !is_alone(),
                Divider::Size(a, b) if size == (a, b) || size == (b, a) => true,
                Divider::Size(..) => is_below && !is_alone(),
                Divider::Answer(seconds) => seconds < size.0 * size.1,
            };
            if !is_sure {
                return Err(table::doubtful(text, line, Flood));
            }
        }
        Ok(())
    }
}

/// Whether the `line` before the cursor is Markdown's `***`, code's `...` or one letter, with no
/// row after it.
fn is_ornament(text: &mut Text, line: &Range<usize>, shape: Shape) -> bool {
    let cells: String = line::words(text.slice(line.clone())).take(4).collect();
    (cells.len() == 1 || cells == "..." || cells == "***")
        && table::peek_line(text).is_none_or(|(next, _)| !makes_table(text.slice(next), shape))
        && next_line(text).is_none_or(|(next, kind)| {
            kind != Line::Row(Flood) || width(text.slice(next), Flood) != cells.len()
        })
}

/// Whether a `line` that touches what may be an ornament makes a table of it. Code does not.
fn makes_table(line: &str, shape: Shape) -> bool {
    let has_sign = |text: &str| text.contains(['=', '(', ')', '{', '}', '[', ']']);
    let is_code = line::words(line).next().is_some_and(has_sign);
    !is_code && (!has_sign(line) || holds_row(line, shape)) && may_be_row(line, shape)
}
