//! Plain tables: one row a line, with or without a header that gives the size.

use std::ops::Range;

use super::cells::{self, Cells, Checked};
use super::error::{ErrorKind, Fault};
use super::line::{self, Line, is_wrapper, marks_among, resembles_row};
use super::text::Text;
use crate::flood::GridError;

const EMPTY_CELL: &str = "a cell is empty: write -1 for no jump, or . for open ground";

/// A line that gives the number of rows, and perhaps of columns.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub at: usize,
    pub rows: usize,
    pub columns: Option<usize>,
}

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
            (range, Line::Blank | Line::Rule) => text.pass(&range),
            found => return Some(found),
        }
    }
}

/// Whether the line at the cursor is Markdown's `***`, with no grid that it could be a row of.
pub(super) fn is_rule_of_stars(text: &mut Text, line: &Range<usize>) -> bool {
    if !matches!(text.slice(line.clone()).trim(), "***" | "* * *") {
        return false;
    }
    text.pass(line);
    let stands_alone = matches!(peek_line(text), Some((_, Line::Blank | Line::Input)))
        && !matches!(next_line(text), Some((_, Line::Marks)));
    text.rewind(line.start);
    stands_alone
}

/// Reads the table whose first row is at the cursor. `title` is the line just above, if it is prose.
pub(super) fn read(
    text: &mut Text,
    flood: bool,
    header: Option<Header>,
    title: Option<Range<usize>>,
) -> Result<Checked, Fault> {
    let first = text.line();
    let first = text.slice(first);
    let width = if flood { marks_among(first).1 } else { line::words(first).count() };
    if let Some(title) = title {
        let words = text.slice(title.clone());
        let is_doubtful = if flood {
            resembles_row(words, width)
        } else {
            line::words(words).count() == width && line::words(words).any(|word| word == "-1")
        };
        if is_doubtful {
            return Err(doubtful_line(text, title, flood));
        }
    }
    let board = cells::gather(text, |text, cells| rows(text, flood, header, cells))?;
    if flood && header.is_none() {
        match board {
            Ok(_) => check_no_more_rows(text, width)?,
            // The rest of this grid may follow, and would pass for a whole one.
            Err(Fault { at, kind: kind @ ErrorKind::Flood(GridError::Missing { .. }) }) => {
                let goes_on =
                    text.has_arrived() && matches!(next_line(text), Some((_, Line::Marks)));
                let hint = || format!("{kind}. If the rows below belong to it, close the gap");
                return Err(if goes_on { Fault::syntax(at, hint()) } else { Fault::new(at, kind) });
            }
            Err(_) => {}
        }
    }
    Ok(board)
}

/// Points at the first thing in `line` that is no cell.
fn doubtful_line(text: &Text, line: Range<usize>, flood: bool) -> Fault {
    let whole = text.slice(line.clone());
    let bad = line::words(whole).find_map(|word| {
        if flood {
            word.matches(|c| !cells::is_mark(c)).next()
        } else {
            cells::integer(word).is_none().then_some(word)
        }
    });
    let bad = bad.unwrap_or(whole);
    let Fault { at, kind } = Fault::unknown_cell(line.start + offset(whole, bad), bad);
    Fault::syntax(at, format!("{kind}. If this line is no row, set it off with an empty line"))
}

fn rows(
    text: &mut Text,
    flood: bool,
    header: Option<Header>,
    cells: &mut Cells,
) -> Result<(), Fault> {
    let (mut range, mut indent) = (text.line(), None);
    loop {
        row(text.slice(range.clone()), range.start, flood, &mut indent, cells)?;
        text.pass(&range);
        let height = header.map(|header| header.rows).or((!flood).then_some(cells.width()));
        let complete = height.is_some_and(|height| cells.rows() >= height);
        if complete && !text.has_arrived() {
            break;
        }
        // Only where the height is known can an empty line be told from the end of the table.
        let following = if height.is_some() && !complete { next_line } else { peek_line };
        let Some((next, line)) = following(text) else { break };
        let words = text.slice(next.clone());
        let continues = match line {
            Line::Marks => flood,
            Line::Numbers if !flood => !complete || line::words(words).nth(1).is_some(),
            _ if complete => false,
            _ if flood && resembles_row(words, cells.width()) => {
                return Err(doubtful_line(text, next, flood));
            }
            Line::Pair(..) | Line::Count(_) => !flood,
            Line::Prose => !flood && line::words(words).count() == cells.width(),
            _ => false,
        };
        if !continues {
            break;
        }
        range = next;
    }
    let Some(Header { at, rows, columns }) = header else { return Ok(()) };
    let (height, width) = (cells.rows(), cells.width());
    if rows == height && columns.is_none_or(|columns| columns == width) {
        return Ok(());
    }
    let promised = columns.map_or(format!("{rows} rows"), |columns| format!("{rows} × {columns}"));
    let how = format!("it says {promised}, but the rows below make {height} × {width}");
    Err(Fault::new(at, ErrorKind::Header(how)))
}

/// Adds the cells of `line`, which starts at `at`. A spreadsheet pads rows with empty fields, and
/// `indent` is how many of those come before each row.
fn row(
    line: &str,
    at: usize,
    flood: bool,
    indent: &mut Option<usize>,
    cells: &mut Cells,
) -> Result<(), Fault> {
    let delimiter = [';', ','].into_iter().find(|&c| line.contains(c)).unwrap_or('\t');
    let packed = flood && line::words(line).nth(1).is_none();
    let (mut empty_fields, mut started) = (0, false);
    for field in line.split(delimiter) {
        let words = field.split_ascii_whitespace().map(|word| word.trim_matches(is_wrapper));
        let mut empty = true;
        for word in words.filter(|word| !word.is_empty()) {
            let at = at + offset(line, word);
            if empty_fields != if started { 0 } else { *indent.get_or_insert(empty_fields) } {
                return Err(Fault::syntax(
                    at.saturating_sub(usize::from(empty_fields > 0)),
                    EMPTY_CELL,
                ));
            }
            match (flood, packed) {
                (false, _) => cells.push_number(word, at)?,
                (true, false) => cells.push_mark(word, at)?,
                (true, true) => cells.push_marks(word, at)?,
            }
            (empty_fields, started, empty) = (0, true, false);
        }
        empty_fields += usize::from(empty);
    }
    cells.end_row(at)
}

/// Where `part` starts in `whole`, of which it is a slice.
fn offset(whole: &str, part: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// Refuses a grid that seems to go on after a gap, with rows that are no grid of their own. It
/// looks only at what has arrived, so that an empty line ends a grid that is typed in.
fn check_no_more_rows(text: &mut Text, width: usize) -> Result<(), Fault> {
    let (end, mut prose, mut more) = (text.at, 0, None);
    while text.has_arrived()
        && !matches!(text.peek(), Some(b'[' | b'{'))
        && let Some((range, line)) = peek_line(text)
    {
        let words = text.slice(range.clone());
        match line {
            Line::Marks
                if marks_among(words).1 != width || words.contains(['S', 'D', 's', 'd']) =>
            {
                more = None;
                break;
            }
            Line::Marks => more = more.or(Some(range.start)),
            Line::Blank | Line::Rule if more.is_none() => {}
            _ if more.is_none() && prose == 0 => prose += 1,
            _ => break,
        }
        text.pass(&range);
    }
    text.rewind(end);
    let message = "these rows have no S and no D: if they belong to the grid above, close the gap";
    more.map_or(Ok(()), |at| Err(Fault::syntax(at, message)))
}
