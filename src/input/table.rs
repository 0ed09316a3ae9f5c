//! Plain tables: one row a line, with or without a header that gives the size.

use std::ops::Range;

use super::draft::{self, Checked, Draft, ENDS, Gathered, is_mark};
use super::line::{self, Line, Shape, is_wrapper, offset};
use super::{ErrorKind, Flaw, Text, guess::may_be_row};
use crate::any_board::PuzzleName::{self, Flood, Snakes};

const EMPTY_CELL: &str = "a cell is empty: write -1 for no jump, or . for open ground";
pub(super) const GAP: &str = ". If rows above or below belong to this grid, close the gap";
const NUMBERED: &str = ". If it has an index column or a header row of numbers, drop them";

/// A line that gives a table's size: its offset, the number of rows, and perhaps of columns.
pub(super) type Header = (usize, usize, Option<usize>);

/// The line at the cursor, and what it is. `None` at the end.
pub(super) fn peek_line(text: &mut Text) -> Option<(Range<usize>, Line)> {
    text.peek()?;
    let range = text.line();
    Some((range.clone(), line::classify(text.slice(range))))
}

/// Moves to the next line that is not blank.
pub(super) fn next_line(text: &mut Text) -> Option<(Range<usize>, Line)> {
    loop {
        match peek_line(text)? {
            (range, Line::Blank) => text.pass(&range),
            found => return Some(found),
        }
    }
}

/// Moves past the next line that is not blank.
pub(super) fn take_line(text: &mut Text) -> Option<(Range<usize>, Line)> {
    next_line(text).inspect(|(range, _)| text.pass(range))
}

/// Reads the table whose first row is at the cursor. One whose height is known, from its header or
/// because it is square, ends with its last row, so that a pipe gets its answer at once.
pub(super) fn read(text: &mut Text, shape: Shape, header: Option<Header>) -> Gathered {
    let (puzzle, is_square) = (shape.puzzle, shape.puzzle == Snakes);
    let is_open = !is_square && header.is_none();
    draft::gather(text, |text, draft| {
        let (mut range, mut has_gap) = (text.line(), false);
        loop {
            row(text.slice(range.clone()), range.start, puzzle, draft)?;
            text.pass(&range);
            let next = match header.map(|(_, rows, _)| rows).or(is_square.then_some(draft.width)) {
                // A table that lacks a row must not take it from the next table.
                Some(height) if draft.rows >= height && has_gap => break check_end(text, shape)?,
                Some(height) if draft.rows >= height => None,
                // Only where the height is known can an empty line be told from the table's end.
                Some(_) => next_line(text),
                None => peek_line(text),
            };
            let Some((next, kind)) = next.filter(|it| !it.0.is_empty()) else { break };
            let words = text.slice(next.clone());
            let is_gap = || kind == Line::Prose || line::divider(words).is_some();
            match kind {
                _ if kind == Line::Row(puzzle) => {}
                Line::Pair(..) | Line::Count(_) if is_square => {}
                Line::Prose if is_square && line::width(words, puzzle) == draft.width => {}
                _ if may_be_row(words, shape) || !is_open && matches!(kind, Line::Row(_)) => {
                    return Err(doubtful(text, next, puzzle));
                }
                _ if is_open && is_gap() => break check_gap(text, &next)?,
                _ => break,
            }
            (has_gap, range) = (next.start > range.end + 1, next);
        }
        let (height, width) = (draft.rows, draft.width);
        let (at, rows, columns) = header.unwrap_or((0, height, None));
        if (rows, columns.unwrap_or(width)) == (height, width) {
            return Ok(());
        }
        let says = columns.map_or(format!("{rows} rows"), |columns| format!("{rows} × {columns}"));
        let how = format!("it says {says}, but the rows below make {height} × {width}");
        Err(Flaw::new(at, ErrorKind::Header(how)))
    })
}

/// Whether the table at the cursor is valid with this `header`, and has no further row.
pub(super) fn fits(text: &mut Text, shape: Shape, header: Header) -> bool {
    let is_last = |it: &mut Text| peek_line(it).is_none_or(|it| it.1 != Line::Row(shape.puzzle));
    text.look_from(text.at, |it| matches!(read(it, shape, Some(header)), Ok(Ok(_))) && is_last(it))
}

/// The error for a `line` that may be a row. It points at the first thing that is no cell.
pub(super) fn doubtful(text: &Text, line: Range<usize>, puzzle: PuzzleName) -> Flaw {
    let whole = text.slice(line.clone());
    let bad = line::words(whole).find_map(|word| match puzzle {
        Snakes => draft::integer(word).is_none().then_some(word),
        Flood if word.contains(is_mark) => word.matches(|c| !is_mark(c)).next(),
        Flood => Some(word),
    });
    let bad = bad.unwrap_or(whole);
    let flaw = Flaw::unknown_cell(line.start + offset(whole, bad), bad);
    flaw.advise(". If this line is no row, set it off with an empty line")
}

/// Refuses a grid that goes on after the line at the cursor, with rows that are no grid themselves.
fn check_gap(text: &mut Text, gap: &Range<usize>) -> Checked {
    text.look_from(gap.end, |text| {
        text.pass(gap);
        while let Some((range, Line::Row(Flood))) = peek_line(text) {
            if text.slice(range.clone()).contains(ENDS) {
                return Ok(());
            }
            text.pass(&range);
        }
        let flaw = || Flaw::syntax(gap.end + 1, "these rows have no S and no D").advise(GAP);
        if text.at > gap.end + 1 { Err(flaw()) } else { Ok(()) }
    })
}

/// Refuses one more row at the cursor, below a table that was answered when it reached its height.
pub(super) fn check_end(text: &mut Text, shape: Shape) -> Checked {
    let next = peek_line(text).filter(|it| !matches!(it.1, Line::Count(_) | Line::Pair(..)));
    let is_row = next.is_some_and(|(next, _)| may_be_row(text.slice(next), shape));
    let message = "this may be one row too many: the table above is not square, or is taller than \
                   its header says. If it is no part of that table, set it off with an empty line";
    if is_row { Err(Flaw::syntax(text.at, message)) } else { Ok(()) }
}

/// Adds to the `flaw` of the table that starts `at`, if its rows or columns are numbered.
pub(super) fn name_numbering(text: &mut Text, at: usize, flaw: Flaw) -> Flaw {
    let is_numbered = text.look_from(at, |text| {
        let (top, _) = take_line(text)?;
        let next = text.line();
        let [mut top, mut next] = [top, next].map(|line| line::words(text.slice(line)));
        let starts = (top.next()?, [top.next()?, next.next()?]);
        Some(matches!(starts, ("0", ["1", _] | [_, "1"]) | ("1", ["2", _] | [_, "2"])))
    });
    let is_header = matches!(flaw.kind, ErrorKind::Header(_));
    if is_numbered == Some(true) && !is_header { flaw.advise(NUMBERED) } else { flaw }
}

/// Adds the cells of `line`, which starts at `at`.
fn row(line: &str, at: usize, puzzle: PuzzleName, draft: &mut Draft) -> Checked {
    let delimiter = [';', ','].into_iter().find(|&c| line.contains(c)).unwrap_or('\t');
    // After a bullet or a row's number, it is that which has to be refused.
    let has_prefix = || line::words(line).next().is_some_and(|word| !word.contains(is_mark));
    let push = match puzzle {
        Snakes => Draft::push_number,
        Flood if line::words(line).nth(1).is_some() && !has_prefix() => Draft::push_mark,
        Flood => Draft::push_marks,
    };
    let (mut empty_fields, mut started) = (0, false);
    for field in line.split(delimiter) {
        let words = field.split_ascii_whitespace().map(|word| word.trim_matches(is_wrapper));
        let mut empty = true;
        for word in words.filter(|word| !word.is_empty()) {
            let at = at + offset(line, word);
            if empty_fields != if started { 0 } else { *draft.indent.get_or_insert(empty_fields) } {
                return Err(Flaw::syntax(at - usize::from(empty_fields > 0), EMPTY_CELL));
            }
            push(draft, word, at)?;
            (empty_fields, started, empty) = (0, true, false);
        }
        empty_fields += usize::from(empty);
    }
    draft.end_row(at)
}
